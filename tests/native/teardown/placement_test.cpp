#include <gtest/gtest.h>

#include "shapes.hpp"
#include "teardown/upright.hpp"

namespace riglab::teardown {
namespace {

constexpr Affine kZUp{.linear = Mat3(1, 0, 0, 0, 0, 1, 0, -1, 0)};

SourceFile fileOf(const char* name, const Solid& solid, const Affine& saved = {}) {
  return {.name = name, .solids = {placed(solid, saved)}, .boards = {}};
}

struct Built {
  explicit Built(const std::vector<SourceFile>& files) : arrangement(arrange(files)) {
    for (std::size_t i = 0; i < files.size(); ++i) {
      boxes.push_back(boxOf(placed(files[i].solids, arrangement.files[i].transform)));
      evidence.push_back(arrangement.files[i].evidence);
    }
  }

  Arrangement arrangement;
  std::vector<Box> boxes;
  std::vector<Evidence> evidence;
};

void expectBox(const Box& box, const Vec3& min, const Vec3& max) {
  EXPECT_LT(glm::length(box.min - min) + glm::length(box.max - max), 1e-6)
      << box.min.x << ' ' << box.min.y << ' ' << box.min.z << " to " << box.max.x << ' ' << box.max.y << ' '
      << box.max.z;
}

/// Four bosses in no symmetrical pattern, on a solid.
Solid withBosses(const Solid& solid, double from, double height) {
  Solid all = solid;
  for (const Vec3& foot : {Vec3(8, from, 8), Vec3(52, from, 8), Vec3(8, from, 32), Vec3(47, from, 30)})
    all = joined({all, washer(foot, 1.2, 3, height)});
  return all;
}

TEST(TeardownPlacement, LeavesAnAssemblyAsItIsDrawn) {
  const Built built({fileOf("a", tray(12)), fileOf("knob", block({5, 14, 5}, {9, 20, 9})),
                     fileOf("b", block({0, 12, 0}, {60, 14, 40}))});
  EXPECT_EQ(built.evidence, std::vector(3, Evidence::Origin));
  expectBox(built.boxes[1], {5, 14, 5}, {9, 20, 9});
}

TEST(TeardownPlacement, PutsAPlateOnItsTrayWhereverItWasSaved) {
  for (const Affine& saved : {Affine{}, kZUp, Affine{.origin = {200, 50, 0}}, Affine{.origin = {0, -1.5, 0}},
                              Affine{.linear = rotationAbout(1, 0.5)}}) {
    const Built built({fileOf("top.step", block({0, 0, 0}, {60, 1.5, 40}), saved), fileOf("b.step", tray(12))});
    EXPECT_EQ(built.evidence, (std::vector{Evidence::Outline, Evidence::Origin}));
    expectBox(built.boxes[0], {0, 12, 0}, {60, 13.5, 40});
  }
}

TEST(TeardownPlacement, TurnsOverALidThatWasSavedAsItIsPrinted) {
  const Built built({fileOf("a", tray(12)), fileOf("b", tray(6))});
  expectBox(built.boxes[1], {0, 12, 0}, {60, 18, 40});
  EXPECT_NEAR(built.arrangement.files[1].transform.linear[1].y, -1, 1e-9);
}

TEST(TeardownPlacement, SeatsAZUpInsertOnTheBossesOfAYUpTray) {
  const Solid insert = withBosses(block({12, 0, 5}, {43, 1, 35}), 0, 1);
  const Built built({fileOf("a", withBosses(tray(12), 2, 3)), fileOf("b", insert, kZUp)});
  EXPECT_EQ(built.evidence[1], Evidence::Holes);
  expectBox(built.boxes[1], {5, 5, 5}, {55, 6, 35});
}

TEST(TeardownPlacement, LaysOutWhatNothingPlaces) {
  const Built built({fileOf("a", tray(12)), fileOf("b", block({0, 0, 0}, {25, 4, 17}), kZUp),
                     fileOf("c", block({0, 90, 0}, {31, 93, 9}))});
  EXPECT_EQ(built.evidence, (std::vector{Evidence::Origin, Evidence::Nothing, Evidence::Nothing}));
  for (int file = 1; file < 3; ++file) {
    EXPECT_NEAR(built.boxes[file].min.y, 0, 1e-9);
    for (int other = 0; other < file; ++other) EXPECT_GT(gapBetween(built.boxes[file], built.boxes[other]), 1);
  }
  EXPECT_NEAR(built.boxes[1].size().y, 4, 1e-9);
}

TEST(TeardownPlacement, PartsThatTouchByChanceAreNotAnAssembly) {
  // Both have a corner on the origin, so the plate stands along the tray's wall.
  const Built cornered({fileOf("base", tray(12)), fileOf("top", block({-1.5, 0, 0}, {0, 60, 40})),
                        fileOf("cover", block({0, 0, 0}, {0.4, 25, 17}))});
  EXPECT_EQ(cornered.evidence, (std::vector{Evidence::Origin, Evidence::Outline, Evidence::Nothing}));
  expectBox(cornered.boxes[1], {0, 12, 0}, {60, 13.5, 40});

  const Built grazing({fileOf("a", tray(12)), fileOf("b", block({-21, -9, -14}, {0.2, 0.3, 0.2}))});
  EXPECT_EQ(grazing.evidence[1], Evidence::Nothing);
}

TEST(TeardownPlacement, ASlabIsNotStoodOnEdgeInASlot) {
  const Solid slotted = joined({tray(12), block({10, 2, 10}, {50, 3, 11})});
  EXPECT_EQ(Built({fileOf("a", slotted), fileOf("cap", block({200, 0, 0}, {240, 1, 25}))}).evidence[1],
            Evidence::Nothing);
}

TEST(TeardownPlacement, ALidThatIsTurnedOverToHideItsPegsGivesNoHeight) {
  const Solid lid = joined({block({0, 0, 0}, {60, 2, 40}), block({25, -5, 15}, {29, 0, 19})});
  const Built asSaved({fileOf("base", tray(12)), fileOf("lid", lid)});
  const Built pegsUp({fileOf("base", tray(12)), fileOf("lid", lid, uprightFor({0, -1, 0}))});
  EXPECT_EQ(asSaved.evidence[1], Evidence::Outline);
  EXPECT_EQ(pegsUp.evidence[1], Evidence::Assumed);
  for (const Built& built : {asSaved, pegsUp}) expectBox(built.boxes[1], {0, 7, 0}, {60, 14, 40});
}

TEST(TeardownPlacement, TellsAFileThatIsNotAssembled) {
  const auto evidenceWith = [](const Solid& second) {
    return Built({{.name = "case", .solids = {tray(12), second}, .boards = {}}}).evidence[0];
  };
  EXPECT_EQ(evidenceWith(block({0, 12, 0}, {60, 14, 40})), Evidence::Origin);
  EXPECT_EQ(evidenceWith(block({70, 0, 0}, {130, 2, 40})), Evidence::Apart);
  EXPECT_EQ(evidenceWith(block({0, 0, 0}, {60, 1.5, 40})), Evidence::Apart);
  EXPECT_EQ(evidenceWith(block({70, 0, 0}, {75, 2, 5})), Evidence::Origin);
}

TEST(TeardownPlacement, LeavesOutACopyAndLaysOutARevision) {
  const Solid lid = block({0, 12, 0}, {60, 14, 40});
  const Built copied({fileOf("lid", lid, kZUp), {.name = "all", .solids = {tray(12), lid}, .boards = {}}});
  EXPECT_EQ(copied.evidence, (std::vector{Evidence::Copy, Evidence::Origin}));
  const Built revised({fileOf("base", tray(12)), fileOf("top v1", lid), fileOf("top v2", lid, raisedBy(-12))});
  EXPECT_EQ(revised.evidence, (std::vector{Evidence::Origin, Evidence::Origin, Evidence::Nothing}));
}

TEST(TeardownStance, ThePartNamedTopIsUppermost) {
  const SourceFile file{.name = "case",
                        .solids = {block({0, 0, 0}, {60, 2, 40}), block({0, 2, 0}, {60, 9, 40})},
                        .boards = {},
                        .names = {"Top", "Bottom"}};
  EXPECT_EQ(Built({file}).arrangement.up, Vec3(0, -1, 0));
}

TEST(TeardownStance, ASlopingTopDoesNotTiltTheProduct) {
  const Solid desk = joined({block({0, 0, 0}, {60, 4, 40}), block({0, 20, 0}, {70, 22, 40}, rotationAbout(2, 0.2))});
  EXPECT_EQ(stackAxis({&desk, 1}), Vec3(0, 1, 0));
}

TEST(TeardownStance, AMechanismThatWouldBeAColumnIsLaidDown) {
  SourceFile tower{.name = "tower", .solids = {}, .boards = {}};
  for (int i = 0; i < 12; ++i) tower.solids.push_back(block({0, 12 * i, 0}, {14 + 0.2 * i, 12 * i + 12, 14}));
  EXPECT_EQ(Built({tower}).arrangement.up.y, 0);
}

TEST(TeardownPlacement, SquaresAProductThatIsDrawnAskew) {
  const Built built({fileOf("a", tray(12), {.linear = rotationAbout(1, 0.3)})});
  EXPECT_LT(glm::length(built.boxes[0].size() - Vec3(60, 12, 40)), 1e-6);
}

TEST(TeardownPlacement, AnAssumedPackageDoesNotLiftABoardOffItsStandoffs) {
  BoardShape board{.solids = {block({4, 0, 4}, {56, 1.6, 36}), block({20, -9, 15}, {30, 0, 20})},
                   .screws = {},
                   .drills = {},
                   .keys = {}};
  for (const Hole& hole : findHoles(withBosses({}, 0, 1.6))) board.screws.push_back(hole);
  const std::vector<SourceFile> files{fileOf("a", withBosses(tray(12), 2, 3)),
                                      {.name = "b", .solids = {}, .boards = {board}}};
  EXPECT_LT(glm::length(arrange(files).files[1].transform.origin - Vec3(0, 5, 0)), 1e-6);
}

TEST(TeardownPlacement, ABoardWithNoScrewsHangsFromItsPlateByItsKeys) {
  BoardShape board{.solids = {block({0, 0, 0}, {50, 1.6, 36})}, .screws = {}, .drills = {}, .keys = {}};
  Solid plate = tray(9);
  for (const Vec3& at : {Vec3(2, 0, 2), Vec3(21, 0, 2), Vec3(2, 0, 20)}) {
    board.keys.push_back(block(at + Vec3(0, 1.6, 0), at + Vec3(14, 16, 14)).box);
    plate = joined({plate, block(at + Vec3(3, 8, 2), at + Vec3(17, 10, 16))});
  }
  const std::vector<SourceFile> files{fileOf("a", plate), {.name = "b", .solids = {}, .boards = {board}}};
  EXPECT_LT(glm::length(arrange(files).files[1].transform.origin - Vec3(3, 3.4, 2)), 1e-6);
}

}  // namespace
}  // namespace riglab::teardown
