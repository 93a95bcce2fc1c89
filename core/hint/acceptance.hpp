#pragma once

#include <span>

#include "audit/subject.hpp"
#include "hint/move.hpp"

namespace riglab {

/// Gives the acceptance audits' findings in one clip the smallest change that clears each.
void addHints(const Subject& subject, int clip, std::span<Finding* const> findings, Movers& movers);

}  // namespace riglab
