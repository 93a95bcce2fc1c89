#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "math/box_tree.hpp"
#include "math/order.hpp"
#include "math/trig.hpp"
#include "scene/scene.hpp"

namespace riglab {
namespace {

TEST(Trig, AgreesWithTheCLibraryToRoundingError) {
  for (int i = -20'000; i <= 20'000; ++i) {
    const double angle = i * std::abs(i) * 0.000731;
    EXPECT_NEAR(sinCos(angle).sin, std::sin(angle), 4e-16) << angle;
    EXPECT_NEAR(sinCos(angle).cos, std::cos(angle), 4e-16) << angle;
  }
}

TEST(Trig, StaysOnTheCircleForHugeAnglesAndPassesNaNOn) {
  const auto [sin, cos] = sinCos(1e300);
  EXPECT_NEAR(sin * sin + cos * cos, 1, 1e-15);
  EXPECT_TRUE(std::isnan(sinCos(kInfinity).sin));
}

TEST(Order, KeepsTiesInPlace) {
  const std::vector keys{2, 1, 2, 1, 0, 2};
  EXPECT_EQ(sortedOrder(keys.size(), [&](int a, int b) { return keys[a] < keys[b]; }), (std::vector{4, 1, 3, 0, 2, 5}));
}

TEST(Placement, AppliesEulerAnglesInThePartsOrder) {
  constexpr double kQuarter = std::numbers::pi / 2;
  const Channels channels{0, 0, 0, kQuarter, kQuarter, 0, 2, 1, 1};
  const Vec3 xFirst = placement({.name = "a"}, channels).linear[0];
  const Vec3 yFirst = placement({.name = "a", .eulerOrder = eulerOrderFrom("YXZ")}, channels).linear[0];
  EXPECT_LT(glm::distance(xFirst, Vec3(0, 2, 0)), 1e-15);
  EXPECT_LT(glm::distance(yFirst, Vec3(0, 0, -2)), 1e-15);
}

TEST(BoxTree, FindsWhatAScanFinds) {
  std::mt19937 random(7);
  const auto randomBox = [&] {
    const auto draw = [&](unsigned most) { return static_cast<double>(random() % most); };
    const Vec3 corner{draw(30), draw(30), draw(30)};
    const double from = draw(10);
    return TimedBox{.box = {.min = corner, .max = corner + draw(9)}, .from = from, .to = from + draw(4)};
  };
  std::vector<TimedBox> items(400);
  std::ranges::generate(items, randomBox);
  const BoxTree tree(items);
  std::size_t total = 0;
  for (int query = 0; query < 100; ++query) {
    const TimedBox region = randomBox();
    std::vector<int> expected;
    for (int i = 0; i < countOf(items); ++i) {
      const bool together = items[i].from <= region.to && region.from <= items[i].to;
      if (together && gapBetween(items[i].box, region.box) <= 0) expected.push_back(i);
    }
    EXPECT_EQ(tree.touching(region), expected);
    total += expected.size();
  }
  EXPECT_GT(total, 100U);
}

}  // namespace
}  // namespace riglab
