#include "teardown/cad_fit.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/mating.hpp"
#include "teardown/parts.hpp"
#include "teardown/upright.hpp"

namespace riglab::teardown {
namespace {

double depthAcross(const Box& inner, const Box& outer, int axis) {
  Vec3 depth = glm::min(inner.min - outer.min, outer.max - inner.max);
  depth[axis] = kInfinity;
  return smallest(depth);
}

/// Parts that are sketched on one plane of the origin and extruded opposite ways touch by chance.
bool meetOnlyAtOrigin(const Box& a, const Box& b) {
  const Vec3 overlap = overlapOf(a, b);
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 misfit = glm::abs(a.min - b.min) + glm::abs(a.max - b.max);
    misfit[axis] = 0;
    // A foot under a base is where it belongs, unless its own corner is on the origin too.
    const bool cornered = largest(glm::min(glm::abs(a.min), glm::abs(a.max))) < 1e-3;
    const bool within = depthAcross(a, b, axis) >= 0 && !cornered;
    if (std::abs(overlap[axis]) < 1e-3 && std::abs(std::max(a.min[axis], b.min[axis])) < 1e-3 && largest(misfit) > 2 &&
        !within)
      return true;
  }
  return false;
}

/// Along how many axes the box has a face or its middle on the origin.
int axesOnOrigin(const Box& box) {
  const Vec3 off = glm::min(glm::min(glm::abs(box.min), glm::abs(box.max)), glm::abs(box.centre()));
  return (off.x < 0.01 ? 1 : 0) + (off.y < 0.01 ? 1 : 0) + (off.z < 0.01 ? 1 : 0);
}

/// Two parts that were each drawn on the origin touch by chance if one juts out of the other, and does not lie on it.
bool jutsFromOrigin(const Box& own, const Box& rest) {
  if (axesOnOrigin(own) < 3 || axesOnOrigin(rest) < 2) return false;
  const Vec3 beyond = glm::max(rest.min - own.min, own.max - rest.max);
  for (int axis = 0; axis < 3; ++axis)
    if (beyond[axis] > 2 && own.size()[axis] > 1.01 * smallest(own.size())) return true;
  return false;
}

/// A part that was drawn alone has a face or its middle at the height of the origin.
bool offItsOrigin(const Box& box) {
  return std::min({std::abs(box.min.y), std::abs(box.max.y), std::abs(box.centre().y)}) > 0.5;
}

bool awayFromOrigin(const Box& box) { return gapBetween(box, {.min = Vec3(0), .max = Vec3(0)}) > 2; }

/// A slab's edge fits a slot, or a row of holes, by chance.
bool standsOnEdge(const Vec3& size) {
  return std::min(size.x, size.z) < 0.5 * std::min(size.y, std::max(size.x, size.z));
}

struct Candidate {
  Placement placement;
  std::pair<double, double> merit;
  double height;  ///< of the product with it
};

/// A small cluster of holes, such as a servo horn's, says that two parts join but not at what angle.
std::optional<Fit> fitWidely(const Pattern& own, double across, const Build& build) {
  std::optional<Fit> fit;
  for (const Pattern& pattern : build.patterns)
    if (const Fit found = fitHoles(own, pattern, false);
        found.matched >= 2 && found.span > 0.5 * across && (!fit || fitsBetter(found, *fit)))
      fit = found;
  return fit;
}

std::optional<Candidate> mate(const SourceFile& file, std::span<const Solid> solids, const Build& build) {
  if (standsOnEdge(boxOf(solids).size())) return std::nullopt;
  const Pattern own = patternOf(solids);
  const double across = glm::length(own.box.size() * Vec3(1, 0, 1));
  const std::optional<Fit> fit = fitWidely(own, across, build);
  const int opens = openSide(solids);
  const bool closesCase = build.opens != 0 || opens != 0 || namedTop(file) || namedBottom(file);
  std::optional<Affine> plan = fit ? std::optional(fit->transform) : std::nullopt;
  if (!fit && closesCase && across > 0.3 * diagonalOf(boxOf(build.cad))) plan = fitOutline(own.box, build.cad);
  if (!plan) return std::nullopt;

  const std::vector<Solid> turned = placed(solids, *plan);
  const double side = namedBottom(file) && !build.hasBottom ? -1 : 1;
  const std::optional<Rest> onFirm = restAgainst(turned, build.firm, side);
  const std::optional<Rest> onStacked = restAgainst(turned, build.stacked, side);
  const bool assumed = onStacked && (!onFirm || side * (onStacked->lift - onFirm->lift) > 0.01);
  if (!assumed && (!onFirm || onFirm->quarters < (fit ? 2 : 4))) return std::nullopt;
  double lift = assumed ? onStacked->lift : onFirm->lift;
  if (const std::optional<Rest> onPackages = restAgainst(turned, build.packages, side); assumed && onPackages)
    lift = side * std::max(side * lift, side * onPackages->lift);
  // What belongs inside a case that is drawn closed cannot be let down into it.
  if (fit && rankOf(file) == Rank::Contents && depthAcross(boxOf(turned), boxOf(build.cad), 1) > 0)
    if (const double seated = seatedLift(turned, build.firm, *fit);
        seated < lift && !interpenetrate(placed(turned, raisedBy(seated)), build.cad))
      lift = seated;
  Box whole = boxOf(build.cad);
  whole.add(boxOf(turned).moved({0, lift, 0}));
  // A small part may fill some recess by chance, unless its name says that it closes one.
  const bool sure = fit || namedTop(file) || namedBottom(file) || planArea(own.box) > 0.6 * planArea(boxOf(build.cad));
  const Evidence evidence = fit ? Evidence::Holes : Evidence::Outline;
  return Candidate{
      .placement = {.transform = raisedBy(lift) * *plan, .evidence = assumed || !sure ? Evidence::Assumed : evidence},
      .merit = {fit ? fit->matched : 0.0, rankOf(file) == Rank::Contents ? 0 : -side * opens},
      .height = whole.size().y};
}

}  // namespace

std::optional<Evidence> drawnInPlace(const SourceFile& file, std::span<const Solid> solids, const Build& build,
                                     bool boardsToCome) {
  const Pattern own = patternOf(solids);
  const Box rest = boxOf(build.cad);
  const bool aligned = std::ranges::any_of(
      build.patterns, [&](const Pattern& other) { return compareHoles(own.holes, other.holes).matched >= 2; });
  const bool isLid = namedTop(file) || (hasWord(file.name, " plate ") && !namedBottom(file) && !offItsOrigin(own.box));
  const bool lidBelow = isLid && build.opens > 0 && own.box.centre().y < rest.min.y;
  if (lidBelow || (!aligned && (meetOnlyAtOrigin(own.box, rest) || jutsFromOrigin(own.box, rest)))) return std::nullopt;
  if (interpenetrate(solids, build.cad)) {
    // Where other files share one frame, a further layer on the same screws does too, though it is drawn too deep.
    const bool furtherLayer = own.box.centre().y > rest.max.y || own.box.centre().y < rest.min.y;
    const bool sharesFrame = build.patterns.size() > 1 && aligned && offItsOrigin(own.box);
    return furtherLayer && sharesFrame ? std::optional(Evidence::Origin) : std::nullopt;
  }
  if (touch(solids, build.cad)) {
    // Parts that belong together bear on each other. Among loose parts, one pair in twenty grazes.
    constexpr double kBearing = 0.015;
    if (aligned || shareBearing(solids, build.cad) > kBearing || shareBearing(build.cad, solids) > kBearing)
      return Evidence::Origin;
    if (awayFromOrigin(own.box)) return Evidence::Assumed;
  }
  // A board may fill the gap under a plate that floats over its screws.
  return aligned && boardsToCome ? std::optional(Evidence::Assumed) : std::nullopt;
}

bool hovers(std::span<const Solid> solids, const Build& build, bool oneFrame) {
  const Box own = boxOf(solids);
  const Box rest = boxOf(build.cad);
  const bool over = offItsOrigin(own) && own.min.y > rest.min.y && depthAcross(own, rest, 1) >= 0;
  const double gap = gapBetween(own, rest) / diagonalOf(rest);
  return ((over && gap < 0.15) || (oneFrame && awayFromOrigin(own) && gap < 0.4)) && !interpenetrate(solids, build.cad);
}

std::optional<Placement> fitCad(const SourceFile& file, const Build& build) {
  constexpr double kSameHeight = 0.3;
  std::optional<Candidate> best;
  for (const Vec3& up : waysUp(file.solids)) {
    const Affine upright = squaredUpright(file.solids, up);
    std::optional<Candidate> found = mate(file, placed(file.solids, upright), build);
    if (!found) continue;
    found->placement.transform = found->placement.transform * upright;
    if (!best || found->merit > best->merit) {
      best = found;
    } else if (found->merit == best->merit && found->height < best->height - kSameHeight) {
      // Pegs and lips go inside, but a boss may stand proud. Turned over on that guess, it gives no height.
      best = found;
      best->placement.evidence = Evidence::Assumed;
    }
  }
  return best ? std::optional(best->placement) : std::nullopt;
}

}  // namespace riglab::teardown
