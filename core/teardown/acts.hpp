// What parts do in a film besides opening and closing: gathering round one part, a real motion, and the landing.
#pragma once

#include "teardown/motion.hpp"

namespace riglab::teardown {

enum class Curve : std::uint8_t { Arrive, Press, Swing, Seat, Rebound };

/// A part turns about `pivot` and is displaced, by a share of `degrees` and `by` that follows the curve.
struct Act {
  int part = 0;
  Curve curve = Curve::Arrive;
  double at = 0;
  double seconds = 1;
  Vec3 by{0};
  double degrees = 0;
  Vec3 axis{0, 1, 0};
  Vec3 pivot{0};
};

/// From 0 to 1. Only an arrival is away before it starts, and every act ends at 0.
double shareAt(const Act& act, double time);

enum class MotionKind : std::uint8_t { Press, Hinge, Turn };

/// What is left out is assumed from the parts' box.
struct RealMotion {
  MotionKind kind = MotionKind::Press;
  std::vector<int> parts;
  std::optional<double> by = std::nullopt;  ///< a press's travel, or else degrees
  std::optional<Vec3> axis = std::nullopt;
  std::optional<Vec3> pivot = std::nullopt;
};

/// A keycap or a button that is a part of its own, or -1. Of several, the one furthest along `front`.
int keyToPress(std::span<const Part> parts, const Vec3& front);

/// The motion, there and back from `at`, as an act of its first part.
Act actOf(std::span<const Part> parts, const RealMotion& motion, double at);

/// The same for each of its parts, and for what is soldered to them.
std::vector<Act> planRealMotion(std::span<const Part> parts, const RealMotion& motion, double at);

/// Around its parts, at both ends of the motion.
Box sweptBy(std::span<const Part> parts, const RealMotion& motion);

inline constexpr double kGatherSeconds = 1.5;

/// By part: all but `around` come in along the stack's axis, nearest first, and are in their open places by `at`.
std::vector<Act> planArrivals(std::span<const Part> parts, std::span<const Move> moves, int around, double at);

/// How the top layer lands in a closing that starts at `close`. Parts like a pressed one travel their stroke and
/// return, `rubber` ones rebound once, and the rest stop short and snap home.
std::vector<Act> planLanding(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Move> moves,
                             const std::optional<RealMotion>& motion, std::span<const int> rubber, double close);

}  // namespace riglab::teardown
