// Where a board file goes: on its twin in CAD, on screw holes, or with its keys in a plate.
#pragma once

#include "teardown/build.hpp"

namespace riglab::teardown {

/// Nothing if it should wait for a plate that may come later, unless this is the last resort.
std::optional<Placement> fitBoard(const SourceFile& file, const Build& build, bool lastResort);

/// The way up in which a board's holes match the case best, with the board low in it. Nothing if they never match.
std::optional<Vec3> upForBoards(std::span<const Solid> solids, std::span<const SourceFile> files);

/// With no case to say otherwise, a board shows the side that has most on it.
bool fullerBelow(const BoardShape& board);

}  // namespace riglab::teardown
