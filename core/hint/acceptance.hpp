#pragma once

#include <span>

#include "audit/subject.hpp"

namespace riglab {

/// Gives the acceptance audits' findings in one clip the smallest change that clears each.
void addHints(const Subject& subject, int clip, std::span<Finding* const> findings);

}  // namespace riglab
