// The closed product's top view, as the lines of a technical drawing.
#pragma once

#include "teardown/parts.hpp"

namespace riglab::teardown {

/// The outlines and creases that can be seen from straight above.
std::vector<std::array<Vec3, 2>> linesFromAbove(std::span<const Part> parts);

}  // namespace riglab::teardown
