#pragma once

#include <optional>
#include <vector>

#include "rig/description.hpp"
#include "scene/scene.hpp"

namespace riglab {

/// A node's state from `time` until its next key.
struct PoseKey {
  int node = 0;
  double time = 0;
  bool visible = true;
  Affine local{};
};

/// What a hand-rolled deployable did when posed through one clip.
struct Recording {
  double duration = 0;
  std::vector<PoseKey> keys{};  ///< in time order; before its first key a node is as the scene has it
};

/// The strongest light that a mesh gave off while `fx` ran at the end of `destroyed`.
struct Glow {
  int mesh = 0;
  double strength = 0;
};

/// Everything the tools know about a rig.
struct Snapshot {
  Description description;
  Interface members;
  Scene scene;  ///< has no nodes when the deployable could not be posed
  bool handRolled = false;
  std::vector<Recording> recordings;      ///< one for each clip of a hand-rolled rig that could be posed
  std::optional<std::vector<Glow>> glow;  ///< absent unless a second instance was watched; never in a dump
  std::optional<double> speed;            ///< at which that instance played, as its factory left it
};

}  // namespace riglab
