// A plain word for the shape of a part that no file names.
#pragma once

#include <string_view>

#include "teardown/solid.hpp"

namespace riglab::teardown {

/// "ball", "ring", "disc", "tube", "screw", "rod", "cylinder", "shell", "frame", "plate", "bar", "block", or nothing.
std::string_view shapeOf(const Solid& solid);

}  // namespace riglab::teardown
