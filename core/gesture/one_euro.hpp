// The 1€ filter of Casiez, Roussel and Vogel (CHI 2012): a low-pass whose cutoff rises with speed, so that a still hand
// does not jitter and a quick one does not lag.
#pragma once

#include <numbers>

#include "math/affine.hpp"

namespace riglab::gesture {

/// How far a first-order low-pass moves towards its input in `dt` seconds.
inline double blendFor(double dt, double hertz) { return dt / (dt + 1 / (2 * std::numbers::pi * hertz)); }

class OneEuro {
 public:
  /// The cutoff is `leastHertz` at rest, and rises by `hertzPerSpeed` for each unit a second.
  OneEuro(double leastHertz, double hertzPerSpeed) : leastHertz_(leastHertz), hertzPerSpeed_(hertzPerSpeed) {}

  void restart(const Vec3& value) {
    value_ = input_ = value;
    velocity_ = Vec3(0);
  }

  void follow(const Vec3& input, double dt) {
    if (dt <= 0) return;
    velocity_ += ((input - input_) / dt - velocity_) * blendFor(dt, kVelocityHertz);
    input_ = input;
    value_ += (input - value_) * blendFor(dt, leastHertz_ + hertzPerSpeed_ * speed());
  }

  const Vec3& value() const { return value_; }
  double speed() const { return glm::length(velocity_); }

 private:
  static constexpr double kVelocityHertz = 1.5;
  double leastHertz_;
  double hertzPerSpeed_;
  Vec3 input_{0};
  Vec3 value_{0};
  Vec3 velocity_{0};
};

}  // namespace riglab::gesture
