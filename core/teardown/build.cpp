#include "teardown/build.hpp"

namespace riglab::teardown {
namespace {

void append(std::vector<Solid>& to, std::span<const Solid> more) { to.insert(to.end(), more.begin(), more.end()); }

}  // namespace

void Build::add(const SourceFile& file, const Placement& placement) {
  if (file.boards.empty()) {
    const std::vector<Solid> solids = placed(file.solids, placement.transform);
    patterns.push_back(patternOf(solids));
    append(cad, solids);
    append(placement.evidence == Evidence::Assumed ? stacked : firm, solids);
    return;
  }
  const BoardShape& board = file.boards[placement.board];
  const std::vector<Solid> solids = placed(board.solids, placement.transform);
  Pattern pattern{.holes = board.screws, .box = solids[0].box};
  for (Hole& hole : pattern.holes) {
    hole.centre = apply(placement.transform, hole.centre);
    hole.centre.y = pattern.box.max.y;
  }
  patterns.push_back(pattern);
  stacked.push_back(solids[0]);
  append(packages, std::span(solids).subspan(1));
  for (const Box& key : board.keys) keys.push_back(transformed(key, placement.transform));
}

}  // namespace riglab::teardown
