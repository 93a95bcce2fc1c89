#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "math/box.hpp"

namespace riglab {

enum class Severity : std::uint8_t { Error, Warning };

/// Enough to find a mesh in the rig file and in the live object tree.
struct MeshRef {
  std::string part;
  int ordinal;  ///< among the part's own meshes, from 1, in the order they were added
  std::string name;
  std::string geometry;
  std::vector<int> path;  ///< child indices from the root
  std::optional<int> instance;
  Box box;
};

/// Two same-facing faces in one plane; the second is the ground where there is only one mesh.
struct FacePair {
  int face;
  double time;
  double position;
  double otherPosition;
};

struct Probe {
  Vec3 point;
  bool covered;
};

/// Empty strings and absent numbers mean that the field does not apply.
struct Finding {
  std::string_view audit;
  std::string_view code;
  Severity severity = Severity::Error;
  std::string clip{};
  std::optional<double> time{};
  std::string sequence{};
  std::vector<std::string> parts{};  ///< the part at fault first
  std::optional<double> measured{};
  std::optional<double> limit{};
  std::string message{};
  std::vector<MeshRef> meshes{};
  std::vector<FacePair> faces{};
  std::vector<Probe> probes{};
  std::vector<Box> boxes{};  ///< the boxes that were judged, the one at fault first
  std::string nearest{};     ///< for a floating part, the part it comes closest to
};

inline constexpr std::array<std::string_view, 6> kFaceNames = {"-x", "+x", "-y", "+y", "-z", "+z"};

}  // namespace riglab
