#pragma once

#include <span>

#include "wreck/landing.hpp"

namespace riglab {

/// How many overlap, exposure and attachment violations an assembly would take part in, resting as in `still`.
int countClashes(const Layout& layout, const Still& still, std::span<const Assembly> settled);

}  // namespace riglab
