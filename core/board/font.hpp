#pragma once

#include <string_view>
#include <vector>

#include "board/plane.hpp"

namespace riglab::board {

/// The pen strokes of `text`, with capitals one unit high and about as wide as KiCad's. Only ASCII, µ, Ω and ° are
/// drawn. `align` says where the origin is, from {0, 0} at the top left to {1, 1} at the bottom right.
std::vector<Path> letter(std::string_view text, Point align);

}  // namespace riglab::board
