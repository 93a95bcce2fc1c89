// The core's work on the 40-part rig, the same in both builds.
#pragma once

#include <array>
#include <string_view>

namespace riglab {

inline constexpr std::array<std::string_view, 4> kWorkloads = {"players-1000", "fleet-1000", "audit", "wreck"};

/// Sets the workload up, warms it, and returns the median seconds of one run.
double measure(std::string_view workload);

}  // namespace riglab
