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

double series(const std::array<double, kTerms>& terms, double squared) {
  double sum = terms[kTerms - 1];
  for (int i = kTerms - 2; i >= 0; --i) sum = terms[i] + squared * sum;
  return sum;
}

constexpr std::array kCosine = coefficients(0);
constexpr std::array kSine = coefficients(1);

}  // namespace

SinCos sinCos(double radians) {
  if (radians == 0) return {.sin = radians, .cos = 1};
  if (std::abs(radians) > kExactRange) radians = std::fmod(radians, 2 * std::numbers::pi);
  if (std::isnan(radians)) return {.sin = radians, .cos = radians};
  const double quarters = std::floor(radians * (2 / std::numbers::pi) + 0.5);
  const double x = radians - quarters * kQuarterHigh - quarters * kQuarterMiddle - quarters * kQuarterLow;
  const double sine = x * series(kSine, x * x);
  const double cosine = series(kCosine, x * x);
  switch (static_cast<int>(quarters) & 3) {
    case 0: return {.sin = sine, .cos = cosine};
    case 1: return {.sin = cosine, .cos = -sine};
    case 2: return {.sin = -sine, .cos = -cosine};
    default: return {.sin = -cosine, .cos = sine};
  }
}

}  // namespace riglab
