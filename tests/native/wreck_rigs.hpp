// Machines to wreck, for the native tests and the parity cases.
#pragma once

#include "rig/compiled.hpp"
#include "rig_builder.hpp"
#include "wreck/collapse.hpp"
#include "wreck/dice.hpp"
#include "wreck/standing.hpp"

namespace riglab {

/// A base with `floors` blocks stacked on it, each a little narrower.
inline RigBuilder tower(int floors) {
  RigBuilder rig;
  for (int i = 0; i <= floors; ++i)
    rig.add("p" + std::to_string(i), {0, 0.27 + i * 0.5, 0}, {2 - i * 0.1, 0.5, 2 - i * 0.1});
  return rig;
}

/// Four walls and a roof, all 0.1 thick, on a deck.
inline RigBuilder shed() {
  RigBuilder rig;
  rig.add("deck", {0, 0.16, 0}, {3, 0.3, 3});
  rig.add("wall-0", {-1.2, 1.06, 0}, {0.1, 1.5, 2});
  rig.add("wall-1", {1.2, 1.06, 0}, {0.1, 1.5, 2});
  rig.add("wall-2", {0, 1.06, -1.2}, {2, 1.5, 0.1});
  rig.add("wall-3", {0, 1.06, 1.2}, {2, 1.5, 0.1});
  rig.add("roof", {0, 1.86, 0}, {2.8, 0.1, 2.8});
  return rig;
}

/// The shed with `wall-1` hidden, `wall-2` half in the ground, and the rest lifted, turned and shrunk at random.
inline std::vector<Stance> halfBuilt(RigBuilder& rig, int seed) {
  std::vector<Stance> start;
  for (const Part& part : rig.parts()) start.push_back({.channels = part.build, .shown = part.name != "wall-1"});
  start[3].channels[kPosition + 1] = 0;
  for (const int part : {1, 4, 5}) {
    PartDice dice(seed, part);
    Channels& channels = start[part].channels;
    channels[kPosition + 1] += 0.5 + dice.roll();
    for (int axis = 0; axis < 3; ++axis) {
      channels[kRotation + axis] = 6 * dice.roll() - 3;
      channels[kScale + axis] = 0.3 + 0.7 * dice.roll();
    }
  }
  return start;
}

/// The shed, whose roof appears after a second and comes down onto the walls, turning.
inline RigBuilder risingShed() {
  RigBuilder rig = shed();
  rig.deploy() = {slide("roof", 1, 1, {.target = "position.y", .from = 3, .to = 1.86}),
                  slide("roof", 1, 1, {.target = "rotation.y", .from = 2, .to = 0}), appear("roof", 1)};
  return rig;
}

/// In `deploy`, with every part enabled and none aimed.
inline Standstill standstillOf(const RigBuilder& rig, double time, double seed) {
  const std::vector<double> zeros(rig.snapshot.description.parts.size() * kChannelsPerPart);
  Standstill still{.time = time, .switches = zeros, .shifts = zeros, .seed = seed};
  for (int part = 0; part < countOf(rig.snapshot.description.parts); ++part)
    still.switches[slotOf(part, kVisibility)] = 1;
  return still;
}

}  // namespace riglab
