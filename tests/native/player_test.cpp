#include "rig/player.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "rig/mirror.hpp"
#include "rig_builder.hpp"

namespace riglab {
namespace {

constexpr int kHeight = kPosition + 1;

Sequence lift(double at, double dur, double from, double to) {
  return slide("a", at, dur, {.target = "position.y", .from = from, .to = to});
}

Sequence sounding(Sequence sequence, double at) {
  sequence.sound = Sound{.id = "heavy", .at = at};
  return sequence;
}

CompiledRig compileOne(std::vector<Sequence> deploy) {
  RigBuilder rig;
  rig.add("a", Vec3(0, 7, 0), Vec3(1));
  rig.deploy() = std::move(deploy);
  return compile(rig.snapshot.description);
}

/// A player with a buffer of its own.
struct Host : Player {
  explicit Host(const CompiledRig& rig) : Player(rig), buffer(rig.build.size()) {}
  void play(int clip, double from) { count = Player::play(buffer.data(), clip, from); }
  void advance(double dt) { count = Player::advance(buffer.data(), dt); }
  std::span<const Write> writes() const { return std::span(buffer).first(count); }

  std::vector<Write> buffer;
  int count = 0;
};

std::vector<int> drainCues(Player& player) {
  std::vector<int> cues;
  for (int cue = player.nextCue(); cue >= 0; cue = player.nextCue()) cues.push_back(cue);
  return cues;
}

TEST(Pose, Eases) {
  EXPECT_EQ(eased(Ease::Linear, 0.25), 0.25);
  EXPECT_EQ(eased(Ease::In, 0.5), 0.125);
  EXPECT_EQ(eased(Ease::Out, 0.5), 0.875);
  EXPECT_EQ(eased(Ease::InOut, 0.25), 0.0625);
  EXPECT_EQ(eased(Ease::InOut, 0.75), 0.9375);
  EXPECT_EQ(eased(Ease::Gravity, 0.5), 0.25);
}

TEST(Pose, TheSequenceThatStartedLastRules) {
  const CompiledRig rig = compileOne({lift(2, 1, 50, 60), lift(1, 4, 10, 14), lift(2, 1, 20, 30)});
  EXPECT_EQ(rig.valueAt(0, kHeight, 0), 10);
  EXPECT_EQ(rig.valueAt(0, kHeight, 1.5), 10.5);
  EXPECT_EQ(rig.valueAt(0, kHeight, 2.5), 25);
  EXPECT_EQ(rig.valueAt(0, kHeight, 4), 30);
  EXPECT_EQ(rig.valueAt(1, kHeight, 0), 7);
  EXPECT_EQ(rig.clips[0].duration, 5);
}

TEST(Pose, InstantsAreComparedToTheNanosecond) {
  Sequence leaving = lift(0.1, 0.2, 0, 0.7);
  leaving.vanish = true;
  const CompiledRig rig = compileOne({appear("a", 0.3), leaving});
  EXPECT_EQ(rig.valueAt(0, kHeight, 0.3), 0.7);
  EXPECT_EQ(rig.valueAt(0, kVisibility, 0), 1);
  EXPECT_EQ(rig.valueAt(0, kVisibility, 1), 1);
}

TEST(Player, WritesOnlyWhatChanged) {
  const CompiledRig rig = compileOne({lift(1, 1, 0, 2), lift(3, 1, 2, 2)});
  Host player(rig);
  player.play(0, 0);
  EXPECT_EQ(player.writes().size(), 2U);
  player.advance(0.5);
  EXPECT_TRUE(player.writes().empty());
  player.advance(1);
  ASSERT_EQ(player.writes().size(), 1U);
  EXPECT_EQ(player.writes()[0].value, 1);
  player.advance(1);
  player.advance(1);
  EXPECT_TRUE(player.writes().empty());
}

TEST(Player, FiresEachCueOnceInOrderAndThenFinishes) {
  const CompiledRig rig = compileOne({sounding(lift(1, 1, 0, 1), 1), sounding(lift(0, 2, 0, 1), 1),
                                      sounding(lift(0, 1, 0, 1), 0.5), sounding(lift(0, 1, 0, 1), 0)});
  Host player(rig);
  player.play(0, 0.5);
  EXPECT_FALSE(player.due());
  player.advance(NAN);
  EXPECT_EQ(drainCues(player), std::vector{2});
  EXPECT_FALSE(player.head().finish());
  player.advance(1e300);
  EXPECT_EQ(drainCues(player), (std::vector{1, 0}));
  EXPECT_TRUE(player.head().finish());
  EXPECT_FALSE(player.head().finish());
  EXPECT_EQ(player.head().time(), 2);
}

TEST(Player, ReplayingEndsTheUpdatesCues) {
  const CompiledRig rig = compileOne({sounding(lift(0, 1, 0, 1), 0), sounding(lift(0, 1, 0, 1), 1)});
  Host player(rig);
  player.play(0, 0);
  player.advance(5);
  EXPECT_EQ(player.nextCue(), 0);
  player.play(0, 0);
  EXPECT_EQ(player.nextCue(), -1);
  EXPECT_FALSE(player.head().finish());
}

TEST(Player, AnyWalkOfThePlayheadEndsInThePoseOfItsTime) {
  std::mt19937 random(3);
  const auto draw = [&](unsigned most) { return static_cast<double>(random() % most) / 10; };
  for (int round = 0; round < 200; ++round) {
    std::vector<Sequence> sequences(6);
    std::ranges::generate(sequences, [&] { return lift(draw(30), draw(10), draw(50), draw(50)); });
    const CompiledRig rig = compileOne(sequences);
    Host player(rig);
    player.play(0, draw(20));
    double height = player.writes()[0].value;
    for (int step = 0; step < 20; ++step) {
      player.head().setSpeed(draw(30) - 1);
      if (random() % 4 == 0) player.reverse();
      player.advance(draw(4));
      ASSERT_LE(player.writes().size(), 1U);
      for (const Write& write : player.writes()) height = write.value;
      ASSERT_EQ(height, rig.valueAt(0, kHeight, player.head().time())) << "round " << round;
    }
  }
}

TEST(Mirror, RunsAClipBackwards) {
  std::vector<Sequence> sequences{sounding(lift(0.5, 1, 0, 4), 0.25), lift(2, 0.5, 4, 3)};
  sequences[0].ease = "easeIn";
  sequences[0].appear = true;
  const CompiledRig forwards = compileOne(sequences);
  mirrorSequences(sequences, 2);
  const CompiledRig backwards = compileOne(sequences);
  for (const double time : {0.6, 1.0, 1.7, 2.2, 2.5}) {
    EXPECT_NEAR(backwards.valueAt(0, kHeight, (2.5 - time) / 2), forwards.valueAt(0, kHeight, time), 1e-12);
  }
  EXPECT_EQ(backwards.valueAt(0, kVisibility, 1), 0);
  EXPECT_EQ(secondsOf(backwards.clips[0].cues.at(0).tick), (2.5 - 0.75) / 2);
}

TEST(Compiled, RigsPlayAlikeOnlyWhenEveryValueIsTheSame) {
  const CompiledRig rig = compileOne({lift(0, 1, 0, 1)});
  EXPECT_TRUE(playAlike(rig, compileOne({lift(0, 1, 0, 1)})));
  EXPECT_FALSE(playAlike(rig, compileOne({lift(0, 1, -0.0, 1)})));
  EXPECT_FALSE(playAlike(rig, compileOne({sounding(lift(0, 1, 0, 1), 1)})));
}

}  // namespace
}  // namespace riglab
