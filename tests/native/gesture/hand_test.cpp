#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "gesture/hand_model.hpp"

namespace riglab::gesture {
namespace {

constexpr std::array kPoses{Pose::Open, Pose::Fist, Pose::Point, Pose::Pinch};

TEST(Classify, IsTheSameAtAnyPlaceSizeAndAngleAndInAMirror) {
  std::mt19937 random(9);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<double> any(-3, 3);
  for (int trial = 0; trial < 400; ++trial) {
    const Pose pose = kPoses[trial % 4];
    const Mat3 turn = rotationAbout(0, any(random)) * rotationAbout(1, any(random)) * rotationAbout(2, any(random));
    const double size = std::pow(10, any(random)) * (trial % 8 < 4 ? 1 : -1);
    Landmarks hand = handOf(pose);
    for (Vec3& point : hand) point = turn * point * size + Vec3(trial);
    EXPECT_EQ(classify(hand), pose) << trial;
  }
}

TEST(Classify, RulesOutAFistBeforeAPinch) {
  const Landmarks fist = handOf(Pose::Fist, 0);
  ASSERT_EQ(fist[kThumbTip], fist[kIndexTip]);
  EXPECT_EQ(classify(fist), Pose::Fist);
  EXPECT_EQ(classify(fist, Pose::Pinch), Pose::Fist);
}

TEST(Classify, TakesAPinchWithTheOtherFingersCurled) {
  Landmarks hand = handOf(Pose::Pinch);
  std::copy_n(handOf(Pose::Fist).begin() + 9, 12, hand.begin() + 9);
  EXPECT_EQ(classify(hand), Pose::Pinch);
}

TEST(Classify, UsesDepthForAFingerThatAimsAtTheCamera) {
  Landmarks hand = handOf(Pose::Fist);
  for (int joint = 1; joint <= 3; ++joint) hand[5 + joint] = hand[5] + Vec3(0, -0.1, -0.28) * double(joint);
  EXPECT_EQ(classify(hand), Pose::Point);
  for (Vec3& point : hand) point.z = 0;
  EXPECT_EQ(classify(hand), Pose::Fist);
}

TEST(Classify, KeepsAPinchThroughAGapThatWouldNotStartOne) {
  EXPECT_NE(classify(handOf(Pose::Pinch, 0.42)), Pose::Pinch);
  EXPECT_EQ(classify(handOf(Pose::Pinch, 0.42), Pose::Pinch), Pose::Pinch);
  EXPECT_NE(classify(handOf(Pose::Pinch, 0.6), Pose::Pinch), Pose::Pinch);
}

TEST(Classify, GivesNoneForWhatIsNoHand) {
  EXPECT_EQ(classify({}), Pose::None);
  Landmarks hand = handOf(Pose::Open);
  hand[20].y = std::nan("");
  EXPECT_EQ(classify(hand), Pose::None);
}

TEST(OneEuro, CalmsJitterYetKeepsUpWithAQuickMove) {
  OneEuro filter(1.2, 4);
  OneEuro fixed(1.2, 0);
  for (int i = 0; i < 60; ++i) {
    filter.follow({i % 2 == 0 ? 0.01 : -0.01, 0, 0}, 1.0 / 30);
    EXPECT_LT(std::abs(filter.value().x), 0.003);
  }
  for (int i = 1; i <= 15; ++i)
    for (OneEuro* each : {&filter, &fixed}) each->follow({i * 0.1, 0, 0}, 1.0 / 30);
  EXPECT_LT(1.5 - filter.value().x, (1.5 - fixed.value().x) / 5);
}

/// Returns the seconds for which `seen` had to be shown before the working hand took `pose`.
double secondsUntil(Hands& hands, std::span<const Sighting> seen, Pose pose, double rate) {
  int frames = 0;
  for (; hands.working().pose() != pose && frames < 5 * rate; ++frames) {
    hands.report(seen, 1);
    hands.advance(1 / rate);
  }
  return frames / rate;
}

TEST(Hands, HoldAndLossAreMeasuredInTimeAndNotInFrames) {
  for (const double rate : {15.0, 30.0, 240.0}) {
    Hands hands;
    EXPECT_NEAR(secondsUntil(hands, std::array{sighting(false, Pose::Open)}, Pose::Open, rate), 0.16, 2.01 / rate);
    EXPECT_NEAR(secondsUntil(hands, {}, Pose::None, rate), 0.25, 1.01 / rate);
    EXPECT_FALSE(hands.working().present());
  }
}

TEST(Hands, IgnoreAStrayPictureAndADroppedOne) {
  Hands hands;
  const std::array pinch{sighting(false, Pose::Pinch)};
  const std::array open{sighting(false, Pose::Open)};
  secondsUntil(hands, pinch, Pose::Pinch, 30);
  for (int i = 0; i < 60; ++i) {
    hands.report(std::span(i % 4 == 0 ? open : pinch).first(i % 7 == 0 ? 0 : 1), 1);
    hands.advance(1.0 / 30);
    ASSERT_EQ(hands.working().pose(), Pose::Pinch);
  }
}

TEST(Hands, AreLostWhenTheCameraStalls) {
  Hands hands;
  secondsUntil(hands, std::array{sighting(false, Pose::Pinch)}, Pose::Pinch, 30);
  hands.advance(1);
  EXPECT_EQ(hands.working().pose(), Pose::Pinch);
  hands.advance(1);
  EXPECT_FALSE(hands.working().present());
}

TEST(Hands, KeepToTheSameHandWhenTwoShareALabel) {
  Hands hands;
  secondsUntil(hands, std::array{sighting(false, Pose::Point, 0.2)}, Pose::Point, 30);
  const std::array both{sighting(false, Pose::Fist, -0.2), sighting(false, Pose::Point, 0.2)};
  EXPECT_EQ(secondsUntil(hands, both, Pose::Fist, 30), 5);
}

TEST(Hands, CanBeSwapped) {
  Hands hands;
  hands.setSwapped(true);
  EXPECT_LT(secondsUntil(hands, std::array{sighting(true, Pose::Point), sighting(false, Pose::Fist)}, Pose::Point, 30),
            1);
  EXPECT_EQ(hands.commanding().pose(), Pose::Fist);
}

}  // namespace
}  // namespace riglab::gesture
