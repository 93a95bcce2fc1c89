// A rig as its author wrote it: editable, unchecked, and named by strings.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "math/affine.hpp"
#include "rig/vocabulary.hpp"

namespace riglab {

/// Position, Euler rotation and scale, in the order of kTargets.
using Channels = std::array<double, 9>;

struct Channel {
  std::string target;
  double from = 0;
  double to = 0;
};

struct Sound {
  std::string id;
  double rate = 1;
  double gain = 1;
  double at = 1;
};

struct Sequence {
  std::string name;
  std::string part;
  double at = 0;
  double dur = 0;
  std::vector<Channel> channels{};
  std::string ease{kDefaultEase};
  bool appear = false;
  bool vanish = false;
  std::optional<Sound> sound{};

  bool moves() const {
    return std::ranges::any_of(channels, [](const Channel& c) { return c.from != c.to; });
  }
};

struct Clip {
  std::string name;
  std::vector<Sequence> sequences{};
};

inline constexpr int kOutsideRoot = -1;

struct Part {
  std::string name;
  std::string group{};  ///< empty for none
  std::optional<double> index{};
  std::optional<Vec3> explode{};
  int node = kOutsideRoot;  ///< identifies the object; in a snapshot, its place among the scene's nodes
  Channels build{0, 0, 0, 0, 0, 0, 1, 1, 1};
  std::array<int, 3> eulerOrder{0, 1, 2};
  Vec3 pivot{0};
  bool frozen = false;  ///< the object keeps a matrix of its own, so its channels move nothing
};

/// From three.js's name for it, such as "YXZ". Any other name gives XYZ.
inline std::array<int, 3> eulerOrderFrom(std::string_view name) {
  if (!std::ranges::is_permutation(name, std::string_view("XYZ"))) return {0, 1, 2};
  return {name[0] - 'X', name[1] - 'X', name[2] - 'X'};
}

/// A value of the wrong type, which the host could not put in the description.
struct Malformed {
  std::string clip;
  std::string sequence;
  std::string field;
  std::string expected;
  std::string found;
};

/// What the host saw of a finished deployable, beyond its description.
struct Interface {
  double api = 0;
  std::vector<std::string> methods{};
  std::vector<double> durations{};  ///< what `duration` gave for each clip; NaN where it gave no number

  bool has(std::string_view method) const { return std::ranges::find(methods, method) != methods.end(); }
};

struct Description {
  std::string name;
  std::vector<Part> parts{};
  std::vector<Clip> clips{};
  std::vector<Malformed> malformed{};
};

}  // namespace riglab
