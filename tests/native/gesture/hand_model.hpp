// A jointed hand, which gives the landmarks that a tracker would report for it.
#pragma once

#include "gesture/hands.hpp"
#include "math/trig.hpp"

namespace riglab::gesture {

/// In palms, with the fingers up and the palm towards -z. `gap` parts the thumb from the index tip.
inline Landmarks handOf(Pose pose, double gap = 0.04) {
  constexpr std::array kLengths{0.42, 0.26, 0.22};
  constexpr std::array kFistAngles{1.4, 3.1, 4.1};
  const double others = pose == Pose::Fist || pose == Pose::Point ? 1 : 0.05;
  const double index = (pose == Pose::Fist ? 1 : 0) + (pose == Pose::Pinch ? 0.5 : 0);
  Landmarks hand{};
  for (int finger = 0; finger < 4; ++finger) {
    const int knuckle = 5 + 4 * finger;
    hand[knuckle] = {0.21 * finger - 0.3, finger == 1 ? 1 : 0.95, 0};
    for (int bone = 0; bone < 3; ++bone) {
      const SinCos bend = sinCos(kFistAngles[bone] * (finger == 0 ? index : others));
      hand[knuckle + bone + 1] = hand[knuckle + bone] + Vec3(0, bend.cos, -bend.sin) * kLengths[bone];
    }
  }
  const Vec3 tip = pose == Pose::Open ? Vec3(-0.9, 0.7, 0) : hand[pose == Pose::Point ? 12 : 8] - Vec3(gap, 0, 0);
  for (int joint = 1; joint <= 4; ++joint) hand[joint] = tip * (joint / 4.0);
  return hand;
}

/// In a square picture, with its wrist `x` and `y` from the middle.
inline Sighting sighting(bool left, Pose pose, double x = 0, double y = 0, double size = 0.1) {
  Sighting seen{.left = left, .points = handOf(pose)};
  for (Vec3& point : seen.points) point = Vec3(0.5 + x, 0.6 - y, 0) + point * Vec3(size, -size, size);
  return seen;
}

}  // namespace riglab::gesture
