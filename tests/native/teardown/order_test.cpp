#include <gtest/gtest.h>

#include "geometry/penetration.hpp"
#include "shapes.hpp"

namespace riglab::teardown {
namespace {

/// The slow twin of `findCrossings`: the penetration query on every pair, all through opening and closing.
double deepestDuring(std::span<const Part> parts, const Motion& motion) {
  const Cues cues{.open = 0, .close = motion.openSeconds};
  double deepest = 0;
  for (int step = 0; step * 0.15 < motion.openSeconds + motion.closeSeconds; ++step)
    for (std::size_t a = 0; a < parts.size(); ++a)
      for (std::size_t b = 0; b < a; ++b) {
        const Vec3 by = offsetAt(motion.moves[a], cues, step * 0.15) - offsetAt(motion.moves[b], cues, step * 0.15);
        const Body moved = parts[a].solid.body().placed({.origin = by});
        deepest = std::max(deepest, penetration(moved, parts[b].solid.body(), {.depth = 0.2}).depth - 0.2);
      }
  return deepest;
}

Motion motionOf(std::span<const Part> parts, const Order& order) {
  return planMotion(parts, order.layers, 12, order.exits);
}

TEST(TeardownOrder, APinLeavesHeadFirstBeforeTheLidLifts) {
  const std::vector<Part> parts = pinnedLid();
  const Order order = planOrder(parts);
  ASSERT_EQ(order.exits.size(), 1U);
  EXPECT_EQ(order.exits[0].part, 2);
  EXPECT_LT(order.exits[0].step, 0);
  EXPECT_NEAR(glm::normalize(order.exits[0].by).x, 1, 1e-9);
  EXPECT_EQ(deepestDuring(parts, motionOf(parts, order)), 0);
  EXPECT_TRUE(findCrossings(parts, motionOf(parts, order), 5).empty());

  const Motion straightUp = planMotion(parts, std::vector<Layer>{{{0}}, {{2}}, {{1}}}, 12);
  EXPECT_GT(deepestDuring(parts, straightUp), 0.5);
  EXPECT_EQ(findCrossings(parts, straightUp, 5).size(), 2U);
}

TEST(TeardownOrder, ARollerInATrayLiftsWithItsTyreAndThenLosesIt) {
  const std::vector<Part> parts{partOf(tray(20)), partOf(sleeve({30, 10, 20}, 1, 4, 52)),
                                partOf(sleeve({30, 10, 20}, 4.05, 7, 40))};
  const Order order = planOrder(parts);
  ASSERT_EQ(order.layers.size(), 2U);
  ASSERT_EQ(order.exits.size(), 1U);
  EXPECT_GT(order.exits[0].step, 0);
  const Motion motion = motionOf(parts, order);
  EXPECT_GT(
      gapBetween(parts[1].solid.box.moved(motion.moves[1].offset), parts[2].solid.box.moved(motion.moves[2].offset)),
      1);
  EXPECT_EQ(deepestDuring(parts, motion), 0);
}

TEST(TeardownOrder, APartBacksOutOfItsPortAndThenRises) {
  const Solid body = joined({tray(12), block({2, 8, 2}, {5, 12, 38})});
  const std::vector<Part> parts{partOf(body), partOf(block({2, 2, 4}, {50, 7, 36}))};
  const Order order = planOrder(parts);
  ASSERT_EQ(order.exits.size(), 1U);
  EXPECT_NEAR(order.exits[0].by.x, 7.8, 0.2);
  EXPECT_EQ(deepestDuring(parts, motionOf(parts, order)), 0);
}

TEST(TeardownOrder, ReportsAPartThatHasNoWayOut) {
  const std::vector<Part> parts{partOf(joined({tray(12), block({0, 12, 0}, {60, 15, 40})})),
                                partOf(block({20, 3, 10}, {40, 9, 30}))};
  const std::vector<Crossing> crossings = findCrossings(parts, motionOf(parts, planOrder(parts)), 5);
  ASSERT_EQ(crossings.size(), 1U);
  EXPECT_GT(crossings[0].depth, 1);
}

TEST(TeardownFraming, ATallStackStillFillsAThirdOfTheWidthAndHalfTheHeight) {
  for (const int count : {2, 4, 9}) {
    std::vector<Part> parts;
    parts.reserve(count);
    for (int i = 0; i < count; ++i) parts.push_back(partOf(block({0, 8 * i, 0}, {30 - i, 8 * i + 8, 20})));
    auto [layers, exits] = planOrder(parts);
    for (const Exit& exit : leanIfThin(parts, layers, exits)) exits.push_back(exit);
    const double gap = chooseGap(parts, layers, exits);
    const HeldView view = heldView(parts, openOffsets(parts, layers, gap, exits));
    EXPECT_GT(view.width, 1.0 / 3) << count;
    EXPECT_GT(view.height, 0.5) << count;
    EXPECT_EQ(exits.empty(), count == 2) << count;
    EXPECT_TRUE(findCrossings(parts, planMotion(parts, layers, gap, exits), 1).empty()) << count;
  }
}

TEST(TeardownFraming, ANestedLayerClearsOnlyWhatIsUnderIt) {
  const std::vector<Part> parts{partOf(block({0, 0, 0}, {40, 5, 40})), partOf(block({50, 0, 0}, {53, 90, 40})),
                                partOf(block({0, 5, 0}, {40, 7, 40}))};
  std::vector<Layer> layers{{{0, 1}}, {{2}}};
  EXPECT_EQ(openOffsets(parts, layers, 10, {})[2].y, 95);
  layers[1].nest = true;
  EXPECT_EQ(openOffsets(parts, layers, 10, {})[2].y, 10);
}

TEST(TeardownFraming, ASmallChipStaysOnItsBoardAndNoResistorIsNamedBeforeIt) {
  const std::vector<Part> parts{partOf(block({0, 0, 0}, {50, 1.6, 30}), Role::Board),
                                partOf(block({0, 1.6, 0}, {10, 6, 9}), Role::Component, "usb", 0),
                                partOf(block({30, 1.6, 14}, {34, 2.6, 18}), Role::Component, "chip", 0),
                                partOf(block({15, 1.6, 24}, {29, 4, 27}), Role::Component, "resistor", 0)};
  const std::vector<Layer> layers = findLayers(parts);
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[1].parts, std::vector{1});
  std::vector<int> named = chooseHighlights(parts, layers, planMotion(parts, layers, 12).moves, 20).overview;
  std::ranges::sort(named);
  EXPECT_EQ(named, (std::vector{0, 1, 2}));
}

TEST(TeardownFraming, APartThatStaysHiddenGetsNoLabel) {
  const std::vector<Part> parts{partOf(tray(30)), partOf(block({25, 2, 18}, {35, 4, 22})),
                                partOf(block({0, 30, 0}, {60, 32, 40}))};
  const std::vector<Layer> layers{{{0, 1}}, {{2}}};
  EXPECT_EQ(chooseHighlights(parts, layers, planMotion(parts, layers, 4).moves, 20).overview, (std::vector{2, 0}));
}

}  // namespace
}  // namespace riglab::teardown
