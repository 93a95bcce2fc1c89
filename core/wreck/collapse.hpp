// A wreck that starts from wherever a game interrupted the machine.
#pragma once

#include "wreck/wreck.hpp"

namespace riglab {

/// All that a collapse depends on, besides the rig.
struct Standstill {
  int clip = 0;
  double time = 0;
  double explode = 0;
  /// For each slot, its aim; for a visibility slot, 1 if the part is enabled and 0 if not.
  std::vector<double> switches{};
  /// For each slot, how far `fx` or the host has moved it off the pose. Its move starts from there, but no landing
  /// depends on this, since peers differ in it.
  std::vector<double> shifts{};
  double seed = 0;
};

/// A whole clip, for a player with the same aims and explosion: it starts in the standstill's pose, keeps hidden what
/// is hidden, and closes the ground. The rig must be playable, with every part in the scene.
std::vector<Sequence> planCollapse(Description rig, const Scene& scene, const Standstill& still);

}  // namespace riglab
