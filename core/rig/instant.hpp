#pragma once

#include <cmath>

namespace riglab {

/// A whole number of nanoseconds. Instants are compared as ticks, so that 0.1 + 0.2 is 0.3.
using Tick = double;

inline constexpr double kTicksPerSecond = 1e9;

inline Tick tickOf(double seconds) { return std::floor(seconds * kTicksPerSecond + 0.5); }
inline double secondsOf(Tick tick) { return tick / kTicksPerSecond; }

}  // namespace riglab
