#include "fleet/fleet.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <random>

#include "rig_builder.hpp"

namespace riglab {
namespace {

/// A base that turns, carrying a glowing mast that rises; `retract` is renamed `destroyed`.
Snapshot turret() {
  RigBuilder rig;
  rig.add("mast", {1, 1, 0}, Vec3(0.5), rig.add("base", {0, 0.5, 0}, Vec3(1)));
  rig.deploy() = {slide("base", 0, 1, {.target = "rotation.y", .from = 2, .to = 0}),
                  slide("mast", 0.5, 1, {.target = "position.y", .from = 0, .to = 1}), appear("mast", 0.5)};
  rig.deploy()[1].sound = Sound{.id = "lock"};
  rig.snapshot.description.clips[1].name = "destroyed";
  return rig.snapshot;
}

std::vector<Look> looks() { return {{.id = 0}, {.id = 1, .glows = true}}; }

bool same(const Matrix& a, const Matrix& b) {
  using Floats = std::array<float, 16>;
  return std::bit_cast<Floats>(a) == std::bit_cast<Floats>(b);
}

TEST(Fleet, OnlyTheDestroyedUnitGoesDark) {
  Fleet fleet(turret(), looks(), 2);
  ASSERT_EQ(fleet.model().batches.size(), 3U);
  fleet.seek(fleet.spawn({}), 0, 9);
  EXPECT_FALSE(fleet.anyDestroyed());
  fleet.seek(fleet.spawn({}), 1, 0);
  EXPECT_TRUE(fleet.anyDestroyed());
  EXPECT_EQ(fleet.spawn({}), -1);
  std::vector<bool> hidden;
  for (const Matrix& matrix : fleet.matrices()) hidden.push_back(same(matrix, kHidden));
  EXPECT_EQ(hidden, (std::vector{false, false, false, true, true, false}));
}

TEST(Fleet, TouchesOnlyPlayingUnitsAndReportsTheirCues) {
  Fleet fleet(turret(), looks(), 200);
  for (int i = 0; i < 200; ++i) fleet.spawn({});
  fleet.play(130, 0, 0);
  std::ranges::fill(fleet.touched(), Touched{});
  fleet.advance(9);
  EXPECT_EQ(fleet.touched()[0].begin, 130);
  EXPECT_EQ(fleet.touched()[0].end, 131);
  EXPECT_EQ(fleet.nextDue(), 130);
  EXPECT_EQ(fleet.nextCue(130), 1);
  EXPECT_TRUE(fleet.head(130).finish());
  EXPECT_EQ(fleet.nextDue(), -1);
  std::ranges::fill(fleet.touched(), Touched{});
  fleet.advance(1);
  EXPECT_EQ(fleet.touched()[0].end, 0);
}

TEST(Fleet, AnyHistoryLeavesTheMatricesOfAFreshPose) {
  constexpr int kCapacity = 70;
  std::mt19937 random(5);
  const auto placeOf = [](int id) { return Affine{.linear = rotationAbout(1, id), .origin = {id, 0, 0}}; };
  Fleet fleet(turret(), looks(), kCapacity);
  for (int step = 0; step < 2000; ++step) {
    const unsigned action = fleet.size() == 0 ? 0 : random() % 8;
    const int id = action < 2 ? fleet.spawn({}) : fleet.unitAt(static_cast<int>(random() % fleet.size()));
    if (action < 2 && id >= 0) fleet.place(id, placeOf(id));
    if (action == 2) fleet.remove(id);
    if (action == 3 || action == 4) fleet.play(id, random() % 4 == 0 ? 1 : 0, 0);
    if (action == 5) fleet.reverse(id);
    if (action > 5) fleet.advance(0.01);
  }

  ASSERT_GT(fleet.size(), 60);
  Fleet fresh(turret(), looks(), kCapacity);
  for (int slot = 0; slot < fleet.size(); ++slot) {
    const int id = fleet.unitAt(slot);
    fresh.seek(fresh.spawn(placeOf(id)), fleet.head(id).clip(), fleet.head(id).time());
    for (int at = slot; at < countOf(fleet.matrices()); at += kCapacity) {
      EXPECT_TRUE(same(fleet.matrices()[at], fresh.matrices()[at])) << "matrix " << at;
    }
  }
}

}  // namespace
}  // namespace riglab
