#include <gtest/gtest.h>

#include <random>

#include "shapes.hpp"
#include "teardown/shape.hpp"
#include "teardown/soldered.hpp"

namespace riglab::teardown {
namespace {

Pattern patternAt(std::initializer_list<Vec3> centres) {
  Pattern pattern;
  for (const Vec3& centre : centres) {
    pattern.holes.push_back({.centre = centre, .diameter = 2});
    pattern.box.add(centre);
  }
  return pattern;
}

Pattern lopsided() { return patternAt({{0, 2, 0}, {70, 2, 3}, {0, 2, 19}, {64, 2, 41}}); }

TEST(TeardownSolid, MeasuresAPartThatLiesAskew) {
  const Solid solid = block({0, 0, 0}, {30, 2, 10}, rotationAbout(2, 0.7) * rotationAbout(1, 0.3));
  EXPECT_LT(glm::length(sizeOf(solid) - Vec3(30, 10, 2)), 1e-9);
  EXPECT_NEAR(volumeOf(solid), 600, 1e-9);
  EXPECT_NEAR(std::abs(glm::dot(stackAxis({&solid, 1}), rotationAbout(2, 0.7)[1])), 1, 1e-9);
}

TEST(TeardownSolid, MeasuresTheSameHoweverItIsTurned) {
  // The studs' facets outweigh the sheet's edges, and lie at no round angle to them.
  Solid sheet = block({0, 0, 0}, {230, 1, 100});
  for (int stud = 0; stud < 20; ++stud)
    sheet = joined(
        {sheet, placed(washer({0, 1, 0}, 1, 9, 3.6, 6),
                       {.linear = rotationAbout(1, 0.014), .origin = {20 + stud / 2 * 21, 0, 30 + stud % 2 * 40}})});
  for (const double angle : {0.0, 0.01, 0.3, 0.785, 2.0}) {
    const Affine turn{.linear = rotationAbout(0, angle) * rotationAbout(1, 2 * angle), .origin = {5, 6, 7}};
    EXPECT_LT(glm::length(sizeOf(placed(sheet, turn)) - Vec3(230, 100, 4.6)), 1e-6) << angle;
    EXPECT_LT(glm::length(sizeOf(placed(washer({0, 0, 0}, 5, 15, 4), turn)) - Vec3(30, 30, 4)), 1e-6) << angle;
  }
}

TEST(TeardownSolid, HasAWordForItsShapeHoweverItIsTurned) {
  const Solid frame = joined({block({0, 0, 0}, {60, 2, 3}), block({0, 0, 37}, {60, 2, 40}),
                              block({0, 0, 3}, {3, 2, 37}), block({57, 0, 3}, {60, 2, 37})});
  const std::vector<std::pair<Solid, std::string_view>> cases{
      {tray(12), "shell"},
      {frame, "frame"},
      {block({0, 0, 0}, {60, 2, 40}), "plate"},
      {block({0, 0, 0}, {60, 4, 5}), "bar"},
      {block({0, 0, 0}, {12, 9, 8}), "block"},
      {washer({0, 0, 0}, 2, 5, 1), "ring"},
      {washer({0, 0, 0}, 2, 3, 20), "tube"},
      {washer({0, 0, 0}, 0, 9, 2), "disc"},
      {washer({0, 0, 0}, 0, 2, 30), "rod"},
      {joined({washer({0, 0, 0}, 0, 1.5, 10), washer({0, 10, 0}, 0, 2.75, 3)}), "screw"}};
  for (const auto& [solid, word] : cases)
    EXPECT_EQ(shapeOf(placed(solid, {.linear = rotationAbout(0, 0.6) * rotationAbout(1, 0.3)})), word);
}

TEST(TeardownParts, CountsLikePartsAndNotLikeShapes) {
  const Solid bracket =
      joined({block({0, 0, 0}, {30, 2, 4}), block({0, 2, 0}, {2, 14, 4}), block({26, 0, 4}, {30, 2, 12})});
  Solid mirrored;
  for (const Triangle& t : bracket.triangles)
    mirrored.add({t[0] * Vec3(-1, 1, 1), t[2] * Vec3(-1, 1, 1), t[1] * Vec3(-1, 1, 1)});
  std::vector<Part> parts{partOf(bracket), partOf(placed(bracket, {.linear = rotationAbout(0, 1)})), partOf(mirrored)};
  for (const char* name : {"R1", "R22", "C1", "Spacer <1>", "Spacer <2>"}) {
    parts.push_back(partOf(block({0, 0, 0}, {2, 1, 1})));
    parts.back().name = name;
  }
  EXPECT_EQ(kindsOf(parts), (std::vector{0, 0, 2, 3, 3, 5, 6, 6}));
}

TEST(TeardownParts, FindsABoardThatIsDrawnInCad) {
  const auto mountsWith = [](std::initializer_list<const char*> names) {
    std::vector<Part> parts{partOf(block({0, 0, 0}, {50, 1.6, 40}))};
    for (const char* name : names) {
      const double x = 8.0 * static_cast<double>(parts.size());
      parts.push_back(partOf(block({x, 1.6, 5}, {x + 3, 3, 7})));
      parts.back().name = name;
    }
    std::string families;
    for (const Mount& mount : findMounts(parts)) families += std::string(mount.family) + (mount.host == 0 ? "," : ";");
    return families;
  };
  EXPECT_EQ(mountsWith({"R_0603", "C12", "SOIC-8", "M3 screw", "Thing"}), "board;resistor,capacitor,chip,;other,");
  EXPECT_EQ(mountsWith({"Switch", "USB socket", "LED", "Clip"}), ";;;;;");
}

TEST(TeardownSolid, AHoleIsNotInside) {
  const Solid ring = washer({0, 0, 0}, 5, 8, 3);
  EXPECT_TRUE(contains(ring, {6.5, 1, 0.2}));
  EXPECT_FALSE(contains(ring, {4.9, 0.1, 0.2}));
  EXPECT_FALSE(firstHit(ring, {0, 9, 0}, {0, -9, 0}));
  EXPECT_NEAR(firstHit(ring, {6.5, 9, 0.2}, {6.5, -3, 0.2}).value_or(-1), 0.5, 1e-12);
}

TEST(TeardownSolid, JoinsFacesThatShareAnEdgeButNotAPoint) {
  std::vector<Solid> faces(4);
  faces[0].add({Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)});
  faces[1].add({Vec3(1, 1, 0), Vec3(1, 0, 0), Vec3(2, 0, 0)});
  faces[2].add({Vec3(2, 0, 0), Vec3(3, 0, 0), Vec3(3, 1, 0)});
  faces[3].add({Vec3(1, 0, 0), Vec3(1, 1, 0), Vec3(0, 1, 0)});
  EXPECT_EQ(joinFaces(faces), (std::vector{0, 0, 2, 0}));
}

TEST(TeardownHoles, FindsARoundHoleAtItsUpperRim) {
  const std::vector<Hole> holes = findHoles(washer({10, 1, -4}, 1.1, 3, 4));
  ASSERT_EQ(holes.size(), 1U);
  EXPECT_LT(glm::length(holes[0].centre - Vec3(10, 5, -4)), 1e-9);
  EXPECT_NEAR(holes[0].diameter, 2.2, 1e-9);
  EXPECT_TRUE(findHoles(washer({0, 0, 0}, 1.1, 3, 4, 4)).empty());
}

TEST(TeardownHoles, RecoversAnyTurnShiftAndFlipAmongOtherHoles) {
  std::mt19937 random(8);
  const auto between = [&](double low, double high) { return low + (high - low) * (random() % 10000) / 10000; };
  for (int trial = 0; trial < 40; ++trial) {
    const bool flip = trial % 2 == 1;
    const Mat3 turn = rotationAbout(1, between(0, 6.28)) * rotationAbout(2, flip ? std::numbers::pi : 0);
    const Vec3 shift(between(-200, 200), 0, between(-200, 200));
    Pattern moving;
    for (const Hole& hole : lopsided().holes) moving.holes.push_back({.centre = turn * hole.centre + shift});
    for (int i = 0; i < 10; ++i)
      moving.holes.push_back({.centre = shift + Vec3(between(-50, 50), 0, between(-50, 50))});
    for (const Hole& hole : moving.holes) moving.box.add(hole.centre);
    const Fit fit = fitHoles(moving, lopsided());
    EXPECT_EQ(fit.matched, 4) << trial;
    EXPECT_EQ(fit.flipped, flip) << trial;
    EXPECT_LT(fit.error, 0.05) << trial;
  }
}

TEST(TeardownHoles, LeavesASymmetricalPatternFaceUpAndUnturned) {
  const Pattern square = patternAt({{0, 0, 0}, {30, 0, 0}, {0, 0, 30}, {30, 0, 30}});
  const Fit fit = fitHoles(square, square);
  EXPECT_EQ(fit.matched, 4);
  EXPECT_EQ(fit.transform, Affine{});
}

TEST(TeardownHoles, TwoHolesOfManyAreChance) {
  EXPECT_EQ(fitHoles(patternAt({{0, 0, 0}, {0, 0, 19}, {7, 0, 100}}), lopsided()).matched, 0);
  EXPECT_EQ(fitHoles(patternAt({{0, 0, 0}, {19, 0, 0}}), lopsided()).matched, 2);
}

TEST(TeardownHoles, ReportsAHoleThatHasMoved) {
  Pattern revised = lopsided();
  revised.holes[3].centre.x += 1.5;
  const Agreement agreement = compareHoles(revised.holes, lopsided().holes);
  EXPECT_EQ(agreement.matched, 3);
  ASSERT_EQ(agreement.misses.size(), 1U);
  EXPECT_DOUBLE_EQ(agreement.misses[0].by, 1.5);
}

TEST(TeardownHoles, SeatsABoardOnItsStandoffsAndUnderItsLid) {
  const std::vector<Solid> around{block({0, 0, 0}, {40, 2, 40}), washer({9, 2, 9}, 1, 3, 4),
                                  block({0, 11, 0}, {40, 12, 40})};
  const std::vector<Solid> board{block({1, 0, 1}, {39, 1.6, 39}), block({20, -5, 20}, {25, 0, 25})};
  EXPECT_EQ(freestSeat(board[0], around, std::array{2.0, 6.0, 12.0}), 6);
  EXPECT_NEAR(restingLift(board, around, 6, {}).value_or(0), 7, 1e-9);  // the part under it needs more room
  EXPECT_NEAR(restingLift(board, {}, 6, around).value_or(0), 17, 1e-9);
  EXPECT_FALSE(restingLift(board, {}, 6, {}));
}

TEST(TeardownParts, GuessesMaterialsFromWholeWords) {
  const auto finish = [](const char* name) { return guessMaterial(name, Role::Solid, "").finish; };
  EXPECT_EQ(finish("M2x6_Screws"), "metal");
  EXPECT_EQ(finish("nylonScrew"), "plastic");
  EXPECT_EQ(finish("RUBBER FOOT"), "rubber");
  EXPECT_EQ(finish("Walnut sled"), "plastic");
  EXPECT_EQ(guessMaterial("D1", Role::Component, "led").finish, "emitter");
}

TEST(TeardownParts, TellsABoardsTwinAndItsComponentsFromTheCase) {
  const Box board = block({0, 0, 0}, {18, 1.6, 16}).box;
  const std::vector<Box> solids{block({-2, -3, -2}, {20, 8, 18}).box, block({0, 0, 0}, {18, 1.51, 17}).box,
                                block({4, 1.6, 4}, {6, 2, 5}).box, block({12, 1.6, 4}, {14, 2, 5}).box};
  EXPECT_EQ(twinOf(board, solids), 1);
  EXPECT_EQ(misfitWithTwin(board, solids[1]).plan, 1);
  EXPECT_EQ(misfitWithTwin(board, solids[1]).thickness, 0);
  EXPECT_EQ(misfitWithCase(board.moved({3, 0, 0}), solids[0]).plan, 1);
  const std::vector<Box> packages{block({4, -1, 4}, {6, 0, 5}).box, block({4.1, 1.6, 4}, {6, 3, 5.2}).box};
  EXPECT_EQ(packagesModelled(solids, packages, board), (std::vector{-1, -1, 1, -1}));
  EXPECT_EQ(straysOn(board, patternAt({{5, 0, 4.5}}).holes, solids), std::vector{3});
}

}  // namespace
}  // namespace riglab::teardown
