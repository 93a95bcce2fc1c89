// The C library's trigonometry is the oracle here.
#include <gtest/gtest.h>

#include "machine/gears.hpp"
#include "machine/linkages.hpp"

namespace riglab::machine {
namespace {

constexpr double kStep = 1e-5;

template <class Solve>
void expectRatesAreDerivatives(Solve at, double angle) {
  const Motion before = at(angle - kStep);
  const Motion after = at(angle + kStep);
  EXPECT_NEAR(at(angle).velocity, (after.position - before.position) / (2 * kStep), 1e-6) << angle;
  EXPECT_NEAR(at(angle).acceleration, (after.velocity - before.velocity) / (2 * kStep), 1e-6) << angle;
}

TEST(Angles, AgreeWithTheLibrary) {
  for (int i = -3141; i <= 3141; ++i) {
    const double angle = i / 1000.0;
    EXPECT_NEAR(angleOf(7 * std::cos(angle), 7 * std::sin(angle)), angle, 1e-15);
  }
  EXPECT_EQ(arcCos(1 + 1e-15), 0);
}

TEST(SliderCrank, KeepsItsRodWhole) {
  const SliderCrank linkage{.crank = 3, .rod = 8, .offset = 1.5};
  for (int i = 0; i < 70; ++i) {
    const double angle = 0.1 * i;
    const SliderPose pose = solve(linkage, angle);
    EXPECT_NEAR(3 * std::cos(angle) + 8 * std::cos(pose.rodAngle), pose.slider.position, 1e-12);
    EXPECT_NEAR(3 * std::sin(angle) + 8 * std::sin(pose.rodAngle), 1.5, 1e-12);
    expectRatesAreDerivatives([&](double at) { return solve(linkage, at).slider; }, angle);
  }
}

TEST(FourBar, KeepsItsLinksWholeInBothAssemblies) {
  for (const bool crossed : {false, true}) {
    const FourBar linkage{.ground = 7, .crank = 2, .coupler = 6, .rocker = 5, .crossed = crossed};
    for (int i = 0; i < 70; ++i) {
      const double angle = 0.1 * i;
      const FourBarPose pose = solve(linkage, angle);
      EXPECT_NEAR(2 * std::cos(angle) + 6 * std::cos(pose.couplerAngle), pose.joint.x, 1e-12);
      EXPECT_NEAR(7 + 5 * std::cos(pose.rockerAngle), pose.joint.x, 1e-12);
      EXPECT_NEAR(5 * std::sin(pose.rockerAngle), pose.joint.y, 1e-12);
      EXPECT_EQ(pose.joint.y < 0, crossed);
    }
  }
}

TEST(Cam, ItsOutlinePushesAFlatFollowerByItsLift) {
  for (const CamLaw law : {CamLaw::Harmonic, CamLaw::Cycloidal, CamLaw::Valve}) {
    const Cam cam{.lift = 5, .start = -0.4, .rise = 1.3, .dwell = 0.5, .fall = 1.7, .law = law};
    ASSERT_EQ(outlineProblem(cam, 20), "");
    EXPECT_NE(outlineProblem(cam, 3), "");
    const std::vector<Point> points = outline(cam, 20);
    for (int i = 0; i < 70; ++i) {
      const double angle = 0.013 + 0.1 * i;
      double reach = 0;
      for (const Point& p : points) reach = std::max(reach, p.x * std::cos(angle) - p.y * std::sin(angle));
      EXPECT_NEAR(reach - 20, solve(cam, angle).position, 0.01);
      expectRatesAreDerivatives([&](double at) { return solve(cam, at); }, angle);
    }
    EXPECT_EQ(solve(cam, 1).position, 5);
    EXPECT_EQ(solve(cam, 4).position, 0);
  }
}

TEST(Gears, SpurFlanksAreInvolutes) {
  const auto involute = [](double angle) { return std::tan(angle) - angle; };
  const double base = 20 * std::cos(0.35);
  int checked = 0;
  for (const Point& p : spurOutline({.count = 20, .module = 2, .pressureAngle = 0.35, .backlash = 0}, false)) {
    const double radius = std::hypot(p.x, p.y);
    if (radius < base + 1e-6) continue;
    EXPECT_NEAR(std::abs(std::remainder(std::atan2(p.y, p.x), kTurn / 20)),
                kHalfTurn / 40 + involute(0.35) - involute(std::acos(base / radius)), 1e-12);
    ++checked;
  }
  EXPECT_GT(checked, 200);
}

TEST(Gears, MatingBevelsShareAnApexAndFillARightAngle) {
  const Bevel pinion = bevel({.count = 12, .module = 5, .pressureAngle = 0.4, .backlash = 0}, 41);
  const Bevel wheel = bevel({.count = 41, .module = 5, .pressureAngle = 0.4, .backlash = 0}, 12);
  EXPECT_NEAR(pinion.pitchAngle + wheel.pitchAngle, kHalfTurn / 2, 1e-15);
  EXPECT_EQ(pinion.coneDistance, wheel.coneDistance);
  EXPECT_NEAR(wheel.coneDistance * std::sin(wheel.pitchAngle), 102.5, 1e-12);
}

TEST(Gears, WillisSolvesForAnyShaft) {
  EXPECT_DOUBLE_EQ(willis(-0.25, {.first = 10, .last = 5, .carrier = {}}).carrier, 6);
  EXPECT_DOUBLE_EQ(willis(-0.25, {.first = 10, .last = {}, .carrier = 6}).last, 5);
  EXPECT_DOUBLE_EQ(willis(-0.25, {.first = {}, .last = 5, .carrier = 6}).first, 10);
}

TEST(Gears, EveryPlanetOfATrainThatAssemblesMeshesWithTheRing) {
  for (const Epicyclic train : {Epicyclic{18, 72, 3}, Epicyclic{17, 53, 2}, Epicyclic{31, 69, 5}}) {
    ASSERT_EQ(problem(train), "");
    const SolvedShafts shafts = willis(basicRatio(train), {.first = 1.234, .last = -0.3, .carrier = {}});
    for (int planet = 0; planet < train.planets; ++planet) {
      const auto [orbit, spin] = planetPose(train, shafts, planet);
      const double needed = meshedAngle({planetTeeth(train), train.ring, true}, orbit, spin);
      EXPECT_NEAR(std::remainder(needed - shafts.last - ringOffset(train), kTurn / train.ring), 0, 1e-12);
    }
  }
}

}  // namespace
}  // namespace riglab::machine
