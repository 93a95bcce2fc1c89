#pragma once

#include <string>
#include <vector>

#include "rig/validate.hpp"
#include "wreck/standing.hpp"

namespace riglab {

/// The sequences of a `destroyed` clip, or the problems that prevent one.
struct Wreck {
  std::vector<Sequence> sequences;
  std::vector<Problem> problems;
};

struct WreckOptions {
  std::vector<std::string> impacts{};  ///< the parts that should thud and bounce
  double seed = 0;
  bool bounces = true;
  /// One for each part, if the machine falls from somewhere other than its build pose with every part shown.
  /// The clip has only the moves, so its player must keep the other channels and the hidden parts as they start.
  std::vector<Stance> start{};
};

/// A part of the terrain, which is built flush.
bool isGround(const Part& part);
void addChannel(Sequence& sequence, int target, double from, double to);

/// The description's clips list the holds: sequences that each pin their channels at their `to` value.
Wreck planWreck(const Description& rig, const Scene& scene, const WreckOptions& options = {});

}  // namespace riglab
