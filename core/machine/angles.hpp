#pragma once

#include <numbers>

#include "math/angles.hpp"

namespace riglab::machine {

constexpr double kHalfTurn = std::numbers::pi;
constexpr double kTurn = 2 * kHalfTurn;

struct Point {
  double x;
  double y;
};

inline Point polar(double radius, double angle) {
  const SinCos turn = sinCos(angle);
  return {.x = radius * turn.cos, .y = radius * turn.sin};
}

}  // namespace riglab::machine
