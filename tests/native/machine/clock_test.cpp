#include <gtest/gtest.h>

#include <cmath>

#include "machine/tour.hpp"

namespace riglab::machine {
namespace {

using Events = std::vector<Event>;

// One cycle a second.
Cycle strokes() {
  return {.minRpm = 30, .defaultRpm = 120, .maxRpm = 600, .turns = 2, .steps = {{"a", 0}, {"b", 0.25}, {"c", 0.5}}};
}

Events drain(Clock& clock) {
  Events events;
  while (const std::optional<Event> event = clock.nextEvent()) events.push_back(*event);
  return events;
}

Clock playing(const Cycle& cycle = strokes()) {
  Clock clock(cycle);
  clock.play();
  drain(clock);
  return clock;
}

TEST(Clock, NamesWhatIsWrongWithACycle) {
  EXPECT_EQ(problem(strokes()), "");
  Cycle cycle = strokes();
  cycle.steps[2].phase = 0.25;
  EXPECT_EQ(problem(cycle), R"(step "c" must begin after step "b")");
  cycle.steps[1].phase = NAN;
  EXPECT_EQ(problem(cycle), R"(step "b": phase must be at least 0 and below 1, not NaN)");
  cycle.defaultRpm = 601;
  EXPECT_EQ(problem(cycle), "rpm.default must be from 30 to 600, not 601");
}

TEST(Clock, TellsOfEveryStepAndLoopInOrder) {
  Clock clock = playing();
  clock.advance(1.375);
  EXPECT_EQ(drain(clock), (Events{{Hook::Step, 1}, {Hook::Step, 2}, {Hook::Loop}, {Hook::Step, 0}, {Hook::Step, 1}}));
  EXPECT_EQ(clock.count(), 1);
  EXPECT_EQ(clock.phase(), 0.375);
  EXPECT_EQ(clock.time(), 1.375);
}

TEST(Clock, TheLastStepRunsOnRoundToALateFirstOne) {
  Cycle cycle = strokes();
  cycle.steps.erase(cycle.steps.begin());
  Clock clock = playing(cycle);
  EXPECT_EQ(clock.step(), 1);
  clock.advance(1.125);
  EXPECT_EQ(drain(clock), (Events{{Hook::Step, 0}, {Hook::Step, 1}, {Hook::Loop}}));
}

TEST(Clock, CountsAnyNumberOfCyclesButTellsOfFew) {
  Clock clock = playing();
  clock.advance(1e9 + 0.25);
  EXPECT_EQ(clock.count(), 1e9);
  EXPECT_EQ(clock.phase(), 0.25);
  EXPECT_EQ(drain(clock).size(), 4 * kMostReportedCycles + 1);
  clock.advance(1e308);
  EXPECT_TRUE(std::isfinite(clock.angle()));
}

TEST(Clock, AJumpDropsWhatWasStillToBeTold) {
  Clock clock = playing();
  clock.advance(2.5);
  clock.nextEvent();
  clock.seek(0.25);
  EXPECT_EQ(drain(clock), (Events{{Hook::Seek}, {Hook::Step, 1}}));
}

TEST(Clock, StepsBothWaysAcrossTheEnd) {
  Clock clock(strokes());
  clock.seek(0.75);
  clock.nextStep();
  EXPECT_EQ(clock.count() + clock.phase(), 1);
  clock.previousStep();
  EXPECT_EQ(clock.count() + clock.phase(), 0.5);
  clock.setLoop(false);
  clock.nextStep();
  EXPECT_EQ(clock.status(), Status::Finished);
  EXPECT_EQ(clock.phase(), 1);
}

TEST(Clock, SteppingPastTheEndTellsOfTheLoopAndOfAnOnlyStep) {
  Cycle cycle = strokes();
  cycle.steps.resize(1);
  Clock clock(cycle);
  clock.nextStep();
  EXPECT_EQ(drain(clock), (Events{{Hook::Seek}, {Hook::Loop}, {Hook::Step, 0}}));
}

TEST(Clock, AOneShotNeverStepsBackForwards) {
  Cycle cycle = strokes();
  cycle.steps.erase(cycle.steps.begin());
  Clock clock = playing(cycle);
  clock.setLoop(false);
  clock.advance(0.125);
  clock.previousStep();
  EXPECT_EQ(clock.phase(), 0);
  EXPECT_EQ(clock.status(), Status::Paused);
}

TEST(Tour, ItsEndDoesNotReplayAFinishedOneShot) {
  Clock clock = playing();
  clock.setLoop(false);
  Tour tour(clock);
  tour.add({.playback = Playback::Play});
  tour.start();
  clock.advance(2);
  tour.stop();
  EXPECT_EQ(clock.status(), Status::Finished);
}

TEST(Tour, GivesAutoplayBackOnlyIfReducedMotionStillAllowsIt) {
  for (const bool reduced : {false, true}) {
    Clock clock(strokes());
    clock.autoplay();
    Tour tour(clock);
    tour.add({.playback = Playback::Pause});
    tour.start();
    clock.setMotion(MotionPolicy::PauseAutoplay, reduced);
    tour.stop();
    EXPECT_EQ(clock.status(), reduced ? Status::Paused : Status::Playing);
  }
}

TEST(Tour, EachStepOverridesTheUsersSettingsAndNotTheStepBefore) {
  Clock clock = playing();
  clock.setRpm(240);
  Tour tour(clock);
  tour.add({.duration = 1, .rpm = 30, .playback = Playback::Pause});
  tour.add({.duration = 2, .phase = 0.5, .timeScale = 2});
  tour.start();
  EXPECT_EQ(clock.rpm(), 30);
  tour.advance(1.5);
  EXPECT_EQ(tour.progress(), 0.25);
  EXPECT_EQ(clock.rpm(), 240);
  EXPECT_EQ(clock.timeScale(), 2);
  EXPECT_EQ(clock.status(), Status::Paused);
  tour.advance(1e300);
  EXPECT_EQ(tour.status(), TourStatus::Idle);
  EXPECT_EQ(clock.timeScale(), 1);
  EXPECT_EQ(clock.status(), Status::Playing);
}

}  // namespace
}  // namespace riglab::machine
