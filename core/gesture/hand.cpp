#include "gesture/hand.hpp"

#include <algorithm>
#include <cmath>

namespace riglab::gesture {
namespace {

constexpr int kIndex = 5;
constexpr int kMiddle = 9;
constexpr int kRing = 13;
constexpr int kLittle = 17;
constexpr double kLengthPerWidth = 1.4;

/// Lengths are in palms.
struct Finger {
  Vec3 span;            ///< from knuckle to tip
  double straightness;  ///< that span over the length of the bones
  double reach;         ///< how much further from the wrist the tip is than the knuckle
  double unfolding;     ///< and than the middle joint
};

Finger measure(const Landmarks& hand, int knuckle, double palm) {
  const Vec3& tip = hand[knuckle + 3];
  double bones = 0;
  for (int joint = knuckle; joint < knuckle + 3; ++joint) bones += glm::distance(hand[joint], hand[joint + 1]);
  const auto beyond = [&](int joint) {
    return (glm::distance(hand[kWrist], tip) - glm::distance(hand[kWrist], hand[joint])) / palm;
  };
  return {.span = (tip - hand[knuckle]) / palm,
          .straightness = bones > 0 ? glm::distance(hand[knuckle], tip) / bones : 0,
          .reach = beyond(knuckle),
          .unfolding = beyond(knuckle + 1)};
}

/// The median, so that one finger that is hidden or badly tracked decides nothing.
double typical(const std::array<Finger, 3>& fingers, double Finger::* measurement) {
  const double a = fingers[0].*measurement;
  const double b = fingers[1].*measurement;
  return std::clamp(fingers[2].*measurement, std::min(a, b), std::max(a, b));
}

/// In a fist the index is short, lies alongside the middle finger, and has the thumb near. One that aims at the camera
/// looks short too, so the three signs are weighed together. The weights are a logistic fit to recorded hands.
bool standsOut(const Finger& index, const Finger& middle, double thumbAway, bool touching, double doubt) {
  const double parting = glm::distance(index.span, middle.span);
  // The thumb of a fist often lies on the index tip, so only a clear parting makes that a pinch.
  if (touching) return parting > 0.5 + doubt;
  // A thumb that sticks out says nothing about an index that is plainly folded.
  if (index.straightness < 0.65) thumbAway = 0;
  return parting + 0.75 * glm::length(index.span) + 0.79 * thumbAway > 0.9 + doubt;
}

}  // namespace

double palmLength(const Landmarks& hand) {
  return std::max({glm::distance(hand[kWrist], hand[kIndex]), glm::distance(hand[kWrist], hand[kMiddle]),
                   glm::distance(hand[kWrist], hand[kLittle]),
                   kLengthPerWidth * glm::distance(hand[kIndex], hand[kLittle])});
}

Vec3 palmCentre(const Landmarks& hand) {
  return (hand[kWrist] + hand[kIndex] + hand[kMiddle] + hand[kRing] + hand[kLittle]) / 5.0;
}

Pose classify(const Landmarks& hand, Pose held) {
  if (!std::ranges::all_of(hand, [](const Vec3& point) { return isFinite(point); })) return Pose::None;
  const double palm = palmLength(hand);
  if (palm <= 0 || !std::isfinite(palm)) return Pose::None;
  const auto ease = [held](Pose pose, double by) { return held == pose ? by : 0; };

  const Finger index = measure(hand, kIndex, palm);
  const std::array others{measure(hand, kMiddle, palm), measure(hand, kRing, palm), measure(hand, kLittle, palm)};
  const Finger& middle = others[0];
  const double straightness = typical(others, &Finger::straightness);
  const double slack = ease(Pose::Fist, 0.06) - ease(Pose::Open, 0.06);
  const bool folded = typical(others, &Finger::unfolding) < 0.12 + slack;
  const bool curled = straightness < 0.7 + slack || (folded && typical(others, &Finger::reach) < 0.4 + slack);
  // From the side, the thumb can pass in front of a straight index without touching it.
  const bool touching = glm::distance(hand[kThumbTip], hand[kIndexTip]) / palm <
                        (index.straightness > 0.92 ? 0.2 : 0.33) + ease(Pose::Pinch, 0.17);

  const double doubt = ease(Pose::Fist, 0.08) - ease(Pose::Point, 0.08) - ease(Pose::Pinch, 0.15);
  const double thumbAway = glm::distance(hand[kThumbTip], hand[kMiddle + 1]) / palm;
  if (curled && !standsOut(index, middle, thumbAway, touching, doubt)) return Pose::Fist;
  if (touching) return Pose::Pinch;

  const double lead = index.reach - middle.reach;
  const bool alone = curled || lead > 0.5;
  const double straight = 0.85 - ease(Pose::Open, 0.06);
  if (!alone && index.straightness > straight && straightness > straight && index.unfolding > 0.1) return Pose::Open;

  const bool twoFingers = middle.unfolding > 0.3 && lead < 0.2;
  const bool extended = index.straightness > 0.8 - ease(Pose::Point, 0.08);
  return extended && (alone || folded) && !twoFingers ? Pose::Point : Pose::None;
}

}  // namespace riglab::gesture
