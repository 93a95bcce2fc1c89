// Which way up an assembly stands, where no board's holes say.
#pragma once

#include "teardown/parts.hpp"

namespace riglab::teardown {

/// The way that most of the surface faces, with any part named as a top over those named as a bottom. A mechanism that
/// would open into a thin column is laid along the axis on which it opens largest.
Vec3 wayToStand(std::span<const Part> parts);

}  // namespace riglab::teardown
