#include "wreck/collapse.hpp"

#include <gtest/gtest.h>

#include "rig/playhead.hpp"
#include "wreck_rigs.hpp"

namespace riglab {
namespace {

constexpr int kRoof = 5;
constexpr int kUp = kPosition + 1;

CompiledRig collapsed(const RigBuilder& rig, const Standstill& still) {
  Description wrecked = rig.snapshot.description;
  wrecked.clips = {{.name = "collapse", .sequences = planCollapse(wrecked, rig.snapshot.scene, still)}};
  return compile(wrecked);
}

TEST(Collapse, StartsWhereTheMachineStoodAndNeverLiftsARoof) {
  const RigBuilder rig = risingShed();
  const CompiledRig before = compile(rig.snapshot.description);
  const CompiledRig after = collapsed(rig, standstillOf(rig, 1.5, 4));
  for (int slot = 0; slot < countOf(before.build); ++slot)
    EXPECT_EQ(after.valueAt(0, slot, 0), before.valueAt(0, slot, 1.5)) << slot;
  const double duration = after.clips[0].duration;
  double height = after.valueAt(0, slotOf(kRoof, kUp), 0);
  for (int step = 1; step <= 50; ++step) {
    const double lower = after.valueAt(0, slotOf(kRoof, kUp), duration * step / 50);
    EXPECT_LE(lower, height);
    height = lower;
  }
  EXPECT_LT(height, 1);
}

TEST(Collapse, WhatHasNotAppearedStaysHidden) {
  const RigBuilder rig = risingShed();
  const CompiledRig after = collapsed(rig, standstillOf(rig, 0.5, 4));
  EXPECT_EQ(after.valueAt(0, slotOf(kRoof, kVisibility), after.clips[0].duration), 0);
  EXPECT_EQ(after.valueAt(0, slotOf(1, kVisibility), after.clips[0].duration), 1);
}

TEST(Collapse, AShiftMovesTheStartButNoLanding) {
  const RigBuilder rig = risingShed();
  Standstill shifted = standstillOf(rig, 2, 4);
  const CompiledRig plain = collapsed(rig, shifted);
  shifted.shifts[slotOf(kRoof, kUp)] = 0.25;
  const CompiledRig after = collapsed(rig, shifted);
  EXPECT_DOUBLE_EQ(after.valueAt(0, slotOf(kRoof, kUp), 0), 2.11);
  for (int slot = 0; slot < countOf(plain.build); ++slot)
    EXPECT_EQ(after.valueAt(0, slot, 99), plain.valueAt(0, slot, 99)) << slot;
}

TEST(Transport, ADrivenHeadLeavesDueTheCuesThatItCrossed) {
  RigBuilder rig = tower(2);
  for (int part = 0; part < 3; ++part) {
    rig.deploy().push_back(slide("p" + std::to_string(part), part, 1, {.target = "position.x", .from = 1, .to = 0}));
    rig.deploy().back().sound = Sound{.id = "lock", .at = 0};
  }
  const CompiledRig compiled = compile(rig.snapshot.description);
  Playhead head;
  const auto heardOnTheWayTo = [&](double time, bool soundBackwards) {
    head.drive(compiled, 0, time, soundBackwards);
    std::vector<int> parts;
    while (const Cue* cue = head.nextCue(compiled, [](int) { return true; })) parts.push_back(cue->part);
    return parts;
  };
  head.seek(compiled, 0, 0);
  EXPECT_EQ(heardOnTheWayTo(1, false), (std::vector{0, 1}));
  EXPECT_EQ(heardOnTheWayTo(3, false), std::vector{2});
  EXPECT_EQ(heardOnTheWayTo(1.5, false), std::vector<int>{});
  EXPECT_EQ(heardOnTheWayTo(0, true), (std::vector{1, 0}));
}

}  // namespace
}  // namespace riglab
