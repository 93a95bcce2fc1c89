#include "teardown/stance.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/crossings.hpp"
#include "teardown/framing.hpp"
#include "teardown/order.hpp"
#include "teardown/soldered.hpp"
#include "teardown/source_file.hpp"
#include "teardown/upright.hpp"

namespace riglab::teardown {
namespace {

constexpr int kMostPartsTurned = 80;    // each way up is planned in full
constexpr double kEnoughCover = 0.085;  // of the frame

std::vector<Solid> solidsIn(std::span<const Part> parts) {
  std::vector<Solid> solids;
  for (const Part& part : parts) solids.push_back(part.solid);
  return solids;
}

/// The axis or its opposite. Large parts count for most, and with no names it stays as it is.
Vec3 topUppermost(std::span<const Part> parts, const Vec3& axis) {
  const Vec3 middle = boxOf(parts).centre();
  double vote = 0;
  for (const Part& part : parts) {
    const int side = (namedTop(part.name) ? 1 : 0) - (namedBottom(part.name) ? 1 : 0);
    const double size = diagonalOf(part.solid.box) / diagonalOf(boxOf(parts));
    if (size > 0.5) vote += side * size * glm::dot(part.solid.box.centre() - middle, axis);
  }
  return vote < -0.02 * std::abs(glm::dot(boxOf(parts).size(), glm::abs(axis))) ? Vec3(0) - axis : axis;
}

std::vector<Part> stoodUp(std::span<const Part> parts, const Vec3& up) {
  const Affine upright = squaredUpright(solidsIn(parts), up);
  std::vector<Part> turned(parts.begin(), parts.end());
  for (Part& part : turned) part.solid = placed(part.solid, upright);
  const std::vector<Mount> mounts = findMounts(turned);
  for (int part = 0; part < countOf(turned); ++part) {
    turned[part].host = mounts[part].host;
    turned[part].family = mounts[part].family;
  }
  return turned;
}

/// How much surface the open product shows, against the frame's area. It counts for less if parts pass through each
/// other.
double meritOf(std::span<const Part> parts) {
  Order order = planOrder(parts);
  nestIfTall(parts, order.layers, order.exits);
  const Motion motion = planMotion(parts, order.layers, chooseGap(parts, order.layers, order.exits), order.exits);
  return coverOf(parts, offsetsOf(motion.moves)) / (1 + 0.1 * countOf(findCrossings(parts, motion, 6)));
}

}  // namespace

Vec3 wayToStand(std::span<const Part> parts) {
  const std::vector<Solid> solids = solidsIn(parts);
  Vec3 best = topUppermost(parts, stackAxis(solids));
  if (parts.size() < 3 || countOf(parts) > kMostPartsTurned) return best;
  const std::vector<Part> first = stoodUp(parts, best);
  if (!opensAsColumn(first, findLayers(first))) return best;

  const Solid& body = *std::ranges::max_element(solids, {}, [](const Solid& solid) { return volumeOf(solid); });
  std::vector<Vec3> tried{best};
  double most = meritOf(first);
  if (most > kEnoughCover) return best;
  // The natural way up is given up only for a clear gain.
  most *= 1.3;
  for (const Mat3& axes : {Mat3(1), axesOf(body)})
    for (int index = 0; index < 3; ++index) {
      const auto parallel = [&](const Vec3& known) { return std::abs(glm::dot(known, axes[index])) > 0.999; };
      if (std::ranges::any_of(tried, parallel)) continue;
      tried.push_back(topUppermost(parts, axes[index] * (glm::dot(axes[index], tried[0]) < 0 ? -1.0 : 1.0)));
      if (const double merit = meritOf(stoodUp(parts, tried.back())); merit > most) {
        most = merit;
        best = tried.back();
      }
    }
  return best;
}

}  // namespace riglab::teardown
