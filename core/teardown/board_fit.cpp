#include "teardown/board_fit.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/mating.hpp"
#include "teardown/upright.hpp"

namespace riglab::teardown {
namespace {

Pattern screwsOf(const BoardShape& board) { return {.holes = board.screws, .box = board.solids[0].box}; }

struct BoardFit {
  Fit fit;
  int board = 0;
  double middle = 0;  ///< the height of its twin's centre
};

/// The fit onto the CAD solid that is one of these boards drawn again. A plate of the same outline is not: it lacks
/// the holes for leads.
std::optional<BoardFit> fitTwin(std::span<const BoardShape> boards, std::span<const Solid> solids) {
  std::optional<BoardFit> best;
  for (const Solid& twin : solids)
    for (int i = 0; i < countOf(boards); ++i) {
      const BoardShape& board = boards[i];
      const Box& box = board.solids[0].box;
      const double ratio = planArea(twin.box) / planArea(box);
      if (twin.box.size().y > kThickestBoard || ratio < 0.7 || ratio > 1.4) continue;
      const Fit fit = fitHoles({.holes = board.drills, .box = box}, patternOf({&twin, 1}));
      const bool asThick = std::abs(twin.box.size().y - box.size().y) <= 0.25;
      const bool same = board.drills.size() < 2 ? asThick && std::abs(ratio - 1) < 0.02
                                                : 2 * fit.matched >= countOf(board.drills) &&
                                                      (asThick || fit.matched > countOf(board.screws));
      if (same && (!best || fitsBetter(fit, best->fit))) best = {.fit = fit, .board = i, .middle = twin.box.centre().y};
    }
  return best;
}

std::optional<BoardFit> fitScrews(std::span<const BoardShape> boards, std::span<const Pattern> fixed) {
  std::optional<BoardFit> best;
  for (int i = 0; i < countOf(boards); ++i)
    for (const Pattern& pattern : fixed)
      if (const Fit fit = fitHoles(screwsOf(boards[i]), pattern); !best || fitsBetter(fit, best->fit))
        best = {.fit = fit, .board = i};
  return best;
}

Pattern patternOfKeys(std::span<const Box> keys) {
  Pattern pattern;
  for (const Box& key : keys) {
    pattern.holes.push_back({.centre = key.centre()});
    pattern.box.add(key);
  }
  return pattern;
}

/// The squares that key switches clip into.
Pattern keyOpenings(std::span<const Box> outlines, const Box& whole) {
  Pattern openings{.holes = {}, .box = whole};
  for (const Box& outline : outlines)
    if (std::abs(outline.size().x - 14) < 0.6 && std::abs(outline.size().z - 14) < 0.6)
      openings.holes.push_back({.centre = outline.centre()});
  return openings;
}

Pattern keyOpenings(std::span<const Solid> solids) {
  std::vector<Box> outlines;
  for (const Solid& solid : solids)
    for (const Box& outline : findOutlines(solid)) outlines.push_back(outline);
  return keyOpenings(outlines, boxOf(solids));
}

/// How far the top of a plate is over the board: 5 mm for a full-height switch, and 2.2 mm for a low one.
double plateHeight(const Box& key) { return key.size().y > 12 ? 5 : 2.2; }

bool mostKeysFit(const Fit& fit, std::span<const Box> keys) {
  return fit.matched >= 3 && 2 * fit.matched > countOf(keys);
}

/// A keyboard's board often has no screws, and hangs by its switches from the square openings of a plate.
std::optional<Affine> hangByKeys(const BoardShape& board, std::span<const Solid> solids) {
  if (board.keys.size() < 3) return std::nullopt;
  const Affine keysUp = uprightFor({0, board.keys[0].centre().y < 0 ? -1 : 1, 0});
  Pattern keys = patternOfKeys(board.keys);
  for (Hole& hole : keys.holes) hole.centre = apply(keysUp, hole.centre);
  keys.box = transformed(board.solids[0].box, keysUp);
  const Fit fit = fitHoles(keys, keyOpenings(solids), false);
  if (!mostKeysFit(fit, board.keys)) return std::nullopt;
  return raisedBy(fit.seats.back() - plateHeight(board.keys[0]) - keys.box.max.y) * fit.transform * keysUp;
}

/// The other way round: a plate with no screws is held by the switches of a board that has its place.
std::optional<Affine> holdByKeys(const BoardShape& plate, const Build& build) {
  if (!plate.plate || build.keys.size() < 3) return std::nullopt;
  const Fit fit = fitHoles(keyOpenings(plate.cutouts, plate.solids[0].box), patternOfKeys(build.keys));
  if (!mostKeysFit(fit, build.keys)) return std::nullopt;
  const double top = build.keys[0].min.y + plateHeight(build.keys[0]);
  return raisedBy(top - transformed(plate.solids[0].box, fit.transform).max.y) * fit.transform;
}

double boardLift(std::span<const Solid> solids, const Fit& fit, const Build& build) {
  const double onSeat = seatedLift(solids, build.firm, fit);
  std::vector<Solid> beneath = build.stacked;
  beneath.insert(beneath.end(), build.packages.begin(), build.packages.end());
  const double seat = onSeat + solids[0].box.min.y;
  // Standoffs say where the board is, whatever height its packages are assumed to have. A bare floor does not.
  const std::vector<double> ground = Columns(solids[0].box).skyline(build.firm);
  const auto level = std::ranges::count_if(ground, [&](double height) { return std::abs(height - seat) < 0.1; });
  const bool onStandoffs = fit.matched > 0 && level < Columns::kCount / 2;
  const std::optional<double> onCase = restingLift(onStandoffs ? solids.first(1) : solids, build.firm, seat, {});
  const std::optional<double> onBoards = restingLift(solids, {}, seat, beneath);
  if (!onCase && !onBoards) return onSeat;
  const double resting = std::max(onCase.value_or(-kInfinity), onBoards.value_or(-kInfinity));
  return fit.matched > 0 ? std::max(onSeat, resting) : resting;
}

}  // namespace

std::optional<Placement> fitBoard(const SourceFile& file, const Build& build, bool lastResort) {
  const std::optional<BoardFit> twin = fitTwin(file.boards, build.cad);
  const std::optional<BoardFit> found = twin ? twin : fitScrews(file.boards, build.patterns);
  Placement placement{.transform = {}, .board = found ? found->board : 0, .evidence = Evidence::Assumed};
  if (!found) return placement;
  const BoardShape& board = file.boards[placement.board];
  Fit fit = found->fit;
  if (!twin && fit.matched == 0) {
    if (const auto byKeys = board.plate ? holdByKeys(board, build) : hangByKeys(board, build.cad)) {
      placement.transform = *byKeys;
      return placement;
    }
    if (!lastResort && (board.plate || !board.keys.empty())) return std::nullopt;
    if (!build.firm.empty()) fit.transform = fitOutline(board.solids[0].box, build.firm).value_or(fit.transform);
  }
  const std::vector<Solid> turned = placed(board.solids, fit.transform);
  const double lift = twin ? twin->middle - turned[0].box.centre().y : boardLift(turned, fit, build);
  placement.transform = raisedBy(lift) * fit.transform;
  return placement;
}

std::optional<Vec3> upForBoards(std::span<const Solid> solids, std::span<const SourceFile> files) {
  std::optional<Vec3> best;
  std::pair<int, double> most{0, kInfinity};
  for (const Vec3& up : waysUp(solids)) {
    const std::vector<Solid> upright = placed(solids, uprightFor(up));
    const Pattern fixed = patternOf(upright);
    for (const SourceFile& file : files) {
      std::pair<int, double> score{0, 0};
      if (const auto twin = fitTwin(file.boards, upright))
        score = {1000 + twin->fit.matched, twin->fit.flipped ? -1 : 1};
      else if (const auto found = fitScrews(file.boards, {&fixed, 1}))
        score = {found->fit.matched,
                 -std::floor(10 * (found->fit.seats[0] - fixed.box.min.y) / (fixed.box.size().y + 1e-9) + 0.5)};
      if (score <= most) continue;
      most = score;
      best = up;
    }
  }
  return best;
}

bool fullerBelow(const BoardShape& board) {
  double above = 0;
  double below = 0;
  for (const Solid& package : std::span(board.solids).subspan(1))
    (package.box.centre().y > board.solids[0].box.centre().y ? above : below) += planArea(package.box);
  return below > 3 * above;
}

}  // namespace riglab::teardown
