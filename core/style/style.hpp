#pragma once

#include <span>
#include <vector>

#include "audit/subject.hpp"

namespace riglab {

std::span<const Rule> styleRules();

/// In the same order in every build.
std::vector<Finding> checkStyle(const Subject& subject, const Snapshot& snapshot);

}  // namespace riglab
