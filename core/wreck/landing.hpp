// Where one top-level assembly comes to rest, and how it gets there.
#pragma once

#include <bitset>
#include <vector>

#include "scene/still.hpp"

namespace riglab {

/// A part gives way before it turns; this is the share of the fall that passes first.
inline constexpr double kTumbleDelay = 0.25;

/// Every part shown, at its build pose with the holds applied.
struct Standing {
  Layout* layout;
  std::vector<Channels> channels;      ///< for each part
  std::vector<std::bitset<9>> pinned;  ///< for each part: the channels that are held

  std::optional<Affine> localOf(int node) const;
};

struct Assembly {
  int part;
  Affine above;  ///< the world transform of its object's parent
  Still still;   ///< as it stands, until it has landed

  const Box& box() const { return still.parts.front().whole; }
  /// Whether a position axis runs level with the ground, so that sliding along it changes no height.
  bool isLevel(int axis) const;
  /// The change of position channels that moves it by a world offset.
  Vec3 localOffset(const Vec3& world) const;
};

struct Landing {
  Channels end;
  double drop;  ///< of the box's centre
  Still still;
};

/// A rest just above the ground, reached without rising or dipping under, that breaks no acceptance rule within
/// the assembly or against those already `settled`. Where there is none, the rest that breaks fewest.
Landing chooseLanding(const Standing& standing, const Assembly& assembly, const std::vector<Assembly>& settled);

}  // namespace riglab
