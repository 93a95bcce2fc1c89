// The checks on triangles. They add warnings and notes, and never change a verdict.
#pragma once

#include <span>
#include <vector>

#include "audit/subject.hpp"
#include "exact/stage.hpp"

namespace riglab {

/// `boxFindings` are those of the acceptance audits in this clip. Overlaps among them get `visible` and a note.
std::vector<Finding> findFighting(const Subject& subject, int clip, Bodies& bodies,
                                  std::span<Finding* const> boxFindings);

/// Leaves out what `boxFindings` already call a violation.
std::vector<Finding> findPopping(const Subject& subject, int clip, Bodies& bodies,
                                 std::span<Finding* const> boxFindings);

/// Leaves out what `boxFindings` already call a violation.
std::vector<Finding> findFloating(const Subject& subject, int clip, Bodies& bodies,
                                  std::span<Finding* const> boxFindings);

}  // namespace riglab
