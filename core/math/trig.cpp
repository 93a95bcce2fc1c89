#include "math/trig.hpp"

#include <cmath>
#include <numbers>

namespace riglab {
namespace {

// A quarter turn in three pieces. The first two are short enough to multiply exactly by any turn count in range.
constexpr double kQuarterHigh = 0x1.921fb544p0;
constexpr double kQuarterMiddle = 0x1.0b4611a6p-34;
constexpr double kQuarterLow = 0x1.3198a2e037073p-69;
constexpr double kExactRange = 1e6;

// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the cosine series for n = 1, and sine over x for n = 2.
double series(double squared, int first) {
  double sum = 1;
  for (int n = first + 16; n >= first; n -= 2) sum = 1 - squared / (n * (n + 1)) * sum;
  return sum;
}

}  // namespace

SinCos sinCos(double radians) {
  if (radians == 0) return {.sin = radians, .cos = 1};
  if (std::abs(radians) > kExactRange) radians = std::fmod(radians, 2 * std::numbers::pi);
  if (std::isnan(radians)) return {.sin = radians, .cos = radians};
  const double quarters = std::floor(radians * (2 / std::numbers::pi) + 0.5);
  const double x = radians - quarters * kQuarterHigh - quarters * kQuarterMiddle - quarters * kQuarterLow;
  const double sine = x * series(x * x, 2);
  const double cosine = series(x * x, 1);
  switch (static_cast<int>(quarters) & 3) {
    case 0: return {.sin = sine, .cos = cosine};
    case 1: return {.sin = cosine, .cos = -sine};
    case 2: return {.sin = -sine, .cos = -cosine};
    default: return {.sin = -cosine, .cos = sine};
  }
}

}  // namespace riglab
