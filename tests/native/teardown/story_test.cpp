#include <gtest/gtest.h>

#include "shapes.hpp"
#include "teardown/drawing.hpp"

namespace riglab::teardown {
namespace {

struct Told {
  explicit Told(Script script) {
    script.overview = {3.5};
    script.macros = {3.2};
    beats = planBeats(motion, script);
    scene.cues = beats.cues;
    if (script.opening == Opening::Assemble) scene.arrivals = planArrivals(parts, motion.moves, 2, beats.cues.assemble);
    keys = planCamera(scene, beats, std::array{2}, {.moving = parts[7].solid.box, .alone = 2});
  }

  std::vector<Part> parts = gadget();
  std::vector<Layer> layers = findLayers(parts);
  Motion motion = planMotion(parts, layers, 20);
  Scene scene{.parts = parts, .moves = motion.moves, .cues = {}};
  Beats beats;
  std::vector<Key> keys;
};

Script scriptOf(Opening opening, Ending ending, bool moves = false, double motion = 0) {
  return {.overview = {},
          .macros = {},
          .opening = opening,
          .ending = ending,
          .graze = moves,
          .rise = moves,
          .card = 2.4,
          .motion = motion};
}

TEST(TeardownStory, EveryStoryHasKeysInOrderAndEntersNothing) {
  for (const Opening opening : {Opening::Turn, Opening::Motion, Opening::Assemble})
    for (const Ending ending : {Ending::Dimensions, Ending::Drawing, Ending::Sheet})
      for (int variant = opening == Opening::Motion ? 2 : 0; variant < 4; ++variant) {
        const Told film(scriptOf(opening, ending, variant % 2 == 1, variant >= 2 ? 0.6 : 0));
        SCOPED_TRACE(testing::Message() << static_cast<int>(opening) << static_cast<int>(ending) << variant);
        EXPECT_EQ(film.keys[0].time, 0);
        for (std::size_t i = 1; i < film.keys.size(); ++i) EXPECT_GT(film.keys[i].time, film.keys[i - 1].time + 0.2);
        EXPECT_FALSE(firstCollision(film.scene, film.keys, film.beats.seconds));
        EXPECT_LE(film.beats.card.to, film.beats.held.from);
        EXPECT_LE(film.beats.motion.to, film.beats.cues.open);
        for (const Stop stop : {Stop::Graze, Stop::Rise})
          EXPECT_EQ(std::ranges::count(film.keys, stop, &Key::stop), variant % 2 * 2);
      }
}

TEST(TeardownStory, TheGrazeRunsLowAlongTheTopAndTheRiseClimbsTheStack) {
  const Told film(scriptOf(Opening::Turn, Ending::Dimensions, true));
  const auto at = [&](double time) { return cameraAt(film.keys, time); };
  EXPECT_LT(at(1.5).elevation, 20);
  EXPECT_GT(at(1.5).target.y, 9.9);
  EXPECT_GT(std::abs(at(film.beats.graze.to).target.x - at(0).target.x), 35);
  EXPECT_LT(at(film.beats.rise.from).target.y, 5 + film.motion.moves[1].offset.y);
  EXPECT_GT(at(film.beats.rise.to).target.y, 10 + film.motion.moves[3].offset.y);
}

TEST(TeardownStory, TheRestGatherRoundOnePartWithoutPassingEachOther) {
  const Told film(scriptOf(Opening::Assemble, Ending::Dimensions));
  const auto lift = [&](int part, double time) { return film.scene.offsetOf(part, time).y; };
  EXPECT_EQ(lift(2, 0), film.motion.moves[2].offset.y);
  for (const int part : {0, 1, 3, 7}) EXPECT_GT(std::abs(lift(part, 0)), 200);
  for (int frame = 0; frame < film.beats.cues.open * 24; ++frame)
    for (const auto& [upper, lower] : {std::pair{7, 3}, {3, 1}, {1, 2}, {2, 0}})
      ASSERT_GE(lift(upper, frame / 24.0), lift(lower, frame / 24.0) - 1e-9) << frame;
  for (const int part : {0, 1, 2, 3, 7}) EXPECT_NEAR(lift(part, film.beats.gather.to), 0, 1e-9);
}

TEST(TeardownStory, AHingeOpensUpwardsAboutItsBackEdge) {
  const std::vector<Part> parts = gadget();
  const Box swept = sweptBy(parts, {.kind = MotionKind::Hinge, .parts = {3}, .by = 90});
  EXPECT_NEAR(swept.max.y, 9 + 50, 1e-9);
  EXPECT_NEAR(swept.min.y, 9, 1e-9);
  EXPECT_EQ(planRealMotion(parts, {.kind = MotionKind::Turn, .parts = {1}}, 0).size(), 2U);  // with its chip
  const std::vector<Part> wheel{partOf(sleeve({0, 9, 0}, 2, 9, 4))};
  EXPECT_EQ(actOf(wheel, {.kind = MotionKind::Turn, .parts = {0}}, 0).axis, Vec3(1, 0, 0));
}

TEST(TeardownStory, KeysTravelOnLandingRubberReboundsAndTheRestSnapHome) {
  const Told film(scriptOf(Opening::Turn, Ending::Dimensions));
  const double lands = film.motion.moves[4].closeAt + kCloseSeconds;
  const auto heightAt = [&](const std::optional<RealMotion>& motion, const std::vector<int>& rubber, double since) {
    const std::vector<Act> acts = planLanding(film.parts, film.layers, film.motion.moves, motion, rubber, 0);
    EXPECT_EQ(acts.size(), 4U);
    return acts[0].by.y * shareAt(acts[0], lands + since);
  };
  const RealMotion press{.parts = {7}, .by = 2};
  EXPECT_NEAR(heightAt(press, {}, 0.05), -2, 1e-9);
  EXPECT_EQ(heightAt(press, {}, 0.5), 0);
  EXPECT_GT(heightAt({}, {4}, 0.1), 0.5);
  EXPECT_GT(heightAt({}, {}, -0.1), 0.5);
  EXPECT_EQ(heightAt({}, {}, 0.1), 0);
}

TEST(TeardownStory, SpokenCaptionsAllFindRoomAndLeaveTheSilencesAlone) {
  const Told film({.overview = {}, .macros = {}, .captions = {7, 9, 12, 8}, .spoken = true});
  const auto& [title, parts, board, credit] = film.beats.captions;
  EXPECT_LE(title.from + 7, film.beats.cues.open);
  EXPECT_EQ(parts.from, film.beats.held.from);
  EXPECT_GE(board.to - board.from, 12);
  EXPECT_LE(board.from + 12, film.beats.cues.close);
  EXPECT_GE(credit.to - credit.from, 8);
}

TEST(TeardownStory, ADrawingHasOnlyTheEdgesSeenFromAbove) {
  const std::vector<Part> parts{partOf(block({0, 0, 0}, {40, 2, 20})), partOf(block({30, 2, -5}, {50, 4, 25}))};
  double length = 0;
  for (const auto& [from, to] : linesFromAbove(parts)) length += glm::length(to - from);
  EXPECT_NEAR(length, (30 + 20 + 30) + 100, 0.5);
}

}  // namespace
}  // namespace riglab::teardown
