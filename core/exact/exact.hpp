// The checks on triangles. They add warnings and notes, and never change a verdict.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "audit/subject.hpp"
#include "exact/stage.hpp"
#include "hint/move.hpp"

namespace riglab {

/// What the hints of earlier clips said about each pair of solids, so that those of later clips agree.
struct Precedents {
  Movers movers{};
  std::map<std::pair<int, int>, Fix> withinParts{};  ///< for two meshes of one part, which no clip parts
};

/// `boxFindings` are those of the acceptance audits in this clip. Overlaps among them get `visible` and a note.
std::vector<Finding> findFighting(const Subject& subject, int clip, Bodies& bodies,
                                  std::span<Finding* const> boxFindings, Precedents& precedents);

/// Whether as much of a part shows, among all the solids of a pose, as would make its appearing there a pop.
bool isInPlainView(const Layout& layout, Bodies& bodies, std::vector<PlacedSolid> solids, int part);

/// Leaves out what `boxFindings` already call a violation.
std::vector<Finding> findPopping(const Subject& subject, int clip, Bodies& bodies,
                                 std::span<Finding* const> boxFindings);

/// Leaves out what `boxFindings` already call a violation.
std::vector<Finding> findFloating(const Subject& subject, int clip, Bodies& bodies,
                                  std::span<Finding* const> boxFindings);

}  // namespace riglab
