#include "math/trig.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace riglab {
namespace {

// A quarter turn in three pieces. The first two are short enough to multiply exactly by any turn count in range.
constexpr double kQuarterHigh = 0x1.921fb544p0;
constexpr double kQuarterMiddle = 0x1.0b4611a6p-34;
constexpr double kQuarterLow = 0x1.3198a2e037073p-69;
constexpr double kExactRange = 1e6;

constexpr int kTerms = 9;

// Taylor coefficients in x², from 1/first! on: the cosine for first = 0, and sine over x for first = 1.
constexpr std::array<double, kTerms> coefficients(int first) {
  std::array<double, kTerms> terms{1};
  for (int i = 1; i < kTerms; ++i) terms[i] = -terms[i - 1] / ((2 * i + first - 1) * (2 * i + first));
  return terms;
}

// Grouped in pairs, so that the processor can work on them side by side; one long chain takes twice as long.
inline double series(const std::array<double, kTerms>& c, double y) {
  const double y2 = y * y;
  const double low = (c[1] + c[2] * y) + y2 * (c[3] + c[4] * y);
  const double high = (c[5] + c[6] * y) + y2 * (c[7] + c[8] * y);
  return c[0] + y * (low + y2 * y2 * high);
}

constexpr std::array kCosine = coefficients(0);
constexpr std::array kSine = coefficients(1);

inline SinCos nearZero(double x) { return {.sin = x * series(kSine, x * x), .cos = series(kCosine, x * x)}; }

}  // namespace

SinCos sinCos(double radians) {
  if (std::abs(radians) <= std::numbers::pi / 4) return nearZero(radians);
  if (std::abs(radians) > kExactRange) radians = std::fmod(radians, 2 * std::numbers::pi);
  if (std::isnan(radians)) return {.sin = radians, .cos = radians};
  const double quarters = std::floor(radians * (2 / std::numbers::pi) + 0.5);
  const double x = radians - quarters * kQuarterHigh - quarters * kQuarterMiddle - quarters * kQuarterLow;
  const auto [sine, cosine] = nearZero(x);
  switch (static_cast<int>(quarters) & 3) {
    case 0: return {.sin = sine, .cos = cosine};
    case 1: return {.sin = cosine, .cos = -sine};
    case 2: return {.sin = -sine, .cos = -cosine};
    default: return {.sin = -cosine, .cos = sine};
  }
}

}  // namespace riglab
