// Where a CAD file goes: where it is drawn, or on another file's holes or outline.
#pragma once

#include "teardown/build.hpp"

namespace riglab::teardown {

/// Whether a file, which `solids` has upright, is drawn where it belongs. Files of one assembly touch, and do not cut
/// into each other.
std::optional<Evidence> drawnInPlace(const SourceFile& file, std::span<const Solid> solids, const Build& build,
                                     bool boardsToCome);

/// Whether solids that are drawn away from their origin hover in or over the product, as a keycap does where no file
/// draws its switch. Where many files have `oneFrame`, anywhere near will do.
bool hovers(std::span<const Solid> solids, const Build& build, bool oneFrame);

/// Tries the file each way up. Most matched holes win, then a lid that closes the case, then the lowest product.
std::optional<Placement> fitCad(const SourceFile& file, const Build& build);

}  // namespace riglab::teardown
