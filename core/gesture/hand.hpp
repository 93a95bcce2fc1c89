// What one hand is doing in one picture.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "math/affine.hpp"

namespace riglab::gesture {

enum class Pose : std::uint8_t { None, Open, Fist, Point, Pinch };
inline constexpr std::array<std::string_view, 5> kPoseNames{"none", "open", "fist", "point", "pinch"};

/// The wrist, then four joints from base to tip for each of the thumb and the fingers. One unit serves all three axes;
/// z is 0 where depth is unknown.
using Landmarks = std::array<Vec3, 21>;
inline constexpr int kWrist = 0;
inline constexpr int kThumbTip = 4;
inline constexpr int kIndexTip = 8;

/// From wrist to knuckles, or what the palm's width implies when that line aims at the camera.
double palmLength(const Landmarks& hand);

/// Steadier than any fingertip, and unmoved by a pinch.
Vec3 palmCentre(const Landmarks& hand);

/// The same for either hand, at any place, size and angle. The limits of `held` are eased, so that it does not flicker.
/// A hand with no size or a coordinate that is not finite is `None`.
Pose classify(const Landmarks& hand, Pose held = Pose::None);

}  // namespace riglab::gesture
