#include "teardown/mating.hpp"

#include <bit>
#include <cmath>

#include "geometry/body.hpp"
#include "teardown/probes.hpp"

namespace riglab::teardown {
namespace {

constexpr double kClearance = 0.5;

/// How far the walls stand above the middle, on one side.
double wallHeight(std::span<const Solid> solids, double side) {
  constexpr int kSide = Columns::kSide;
  const std::vector<double> heights = Columns(boxOf(solids)).skyline(solids, side);
  std::vector<double> walls;
  std::vector<double> middles;
  for (int line = kSide / 4; line < 3 * kSide / 4; ++line) {
    for (const bool alongX : {true, false}) {
      std::array<double, 2> ends{-kInfinity, -kInfinity};
      for (int i = 0; i < kSide; ++i) {
        const double height = heights[alongX ? line * kSide + i : i * kSide + line];
        if (i < kSide / 4 || i >= 3 * kSide / 4)
          ends[i < kSide / 4 ? 0 : 1] = std::max(ends[i < kSide / 4 ? 0 : 1], height);
        else if (height > -kInfinity)
          middles.push_back(height);
      }
      walls.push_back(std::min(ends[0], ends[1]));
    }
  }
  if (middles.empty()) return 0;
  std::ranges::sort(walls);
  std::ranges::sort(middles);
  return walls[walls.size() / 2] - middles[middles.size() / 2];
}

}  // namespace

double shareInside(std::span<const Solid> some, std::span<const Solid> others) {
  constexpr int kPoints = 1500;
  double total = 0;
  for (const Solid& solid : some) total += areaOf(solid);
  if (!(total > 0)) return 0;
  const Box reach = boxOf(others);
  int inside = 0;
  for (const Solid& solid : some) {
    const int count = static_cast<int>(kPoints * areaOf(solid) / total);
    if (count == 0 || gapBetween(solid.box, reach) >= 0) continue;
    for (const Vec3& point : corePoints(solid, count))
      inside += std::ranges::any_of(others, [&](const Solid& other) { return contains(other, point); }) ? 1 : 0;
  }
  return static_cast<double>(inside) / kPoints;
}

bool interpenetrate(std::span<const Solid> a, std::span<const Solid> b) {
  return shareInside(a, b) > 0.02 || shareInside(b, a) > 0.02;
}

bool touch(std::span<const Solid> some, std::span<const Solid> others) {
  for (const Solid& solid : some)
    for (const Solid& other : others)
      if (gapBetween(solid.box, other.box) <= kClearance && solid.body().nearest(other.body(), kClearance, kClearance))
        return true;
  return false;
}

double shareBearing(std::span<const Solid> some, std::span<const Solid> others) {
  constexpr int kPoints = 2000;
  double total = 1e-12;
  for (const Solid& solid : some) total += areaOf(solid);
  int bearing = 0;
  for (const Solid& solid : some)
    for (const Vec3& point : surfacePoints(solid, static_cast<int>(kPoints * areaOf(solid) / total))) {
      const auto near = [&](const Solid& other) {
        return gapBetween(other.box, {.min = point, .max = point}) <= kClearance &&
               other.body().nearest(point).span.length <= kClearance;
      };
      bearing += std::ranges::any_of(others, near) ? 1 : 0;
    }
  return static_cast<double>(bearing) / kPoints;
}

int openSide(std::span<const Solid> solids) {
  const double above = std::max(wallHeight(solids, 1), 0.0);
  const double below = std::max(wallHeight(solids, -1), 0.0);
  if (std::abs(above - below) < 0.25 * boxOf(solids).size().y) return 0;
  return above > below ? 1 : -1;
}

std::optional<Affine> fitOutline(const Box& moving, std::span<const Solid> fixed) {
  std::vector<Box> outlines{boxOf(fixed)};
  for (const Solid& solid : fixed)
    for (const Box& outline : findOutlines(solid)) outlines.push_back(outline);
  std::optional<Affine> best;
  double least = 4 * kClearance;
  for (const Mat3& turn : {Mat3(1), Mat3(0, 0, -1, 0, 1, 0, 1, 0, 0)})
    for (const Box& outline : outlines) {
      const Vec3 play = outline.size() - glm::abs(turn * moving.size());
      const double misfit = std::max(std::abs(play.x), std::abs(play.z));
      if (std::min(play.x, play.z) < -kClearance || misfit >= least - 0.01) continue;
      least = misfit;
      best = {.linear = turn, .origin = (outline.centre() - turn * moving.centre()) * Vec3(1, 0, 1)};
    }
  return best;
}

std::optional<Rest> restAgainst(std::span<const Solid> moving, std::span<const Solid> fixed, double side) {
  constexpr int kSide = Columns::kSide;
  const Columns columns(boxOf(moving));
  const std::vector<double> ground = columns.skyline(fixed, side);
  const std::vector<double> underside = columns.skyline(moving, -side);
  std::vector<double> lifts;
  for (int column = 0; column < Columns::kCount; ++column)
    if (ground[column] + underside[column] > -kInfinity) lifts.push_back(ground[column] + underside[column]);
  if (lifts.empty()) return std::nullopt;
  // Where a round spigot fills its hole, a few lines catch the facets of both.
  std::ranges::sort(lifts, std::greater());
  const double lift = lifts[lifts.size() > 100 ? 3 : 0];
  unsigned quarters = 0;
  for (int column = 0; column < Columns::kCount; ++column)
    if (ground[column] + underside[column] > lift - 0.1)
      quarters |= 1U << ((column / kSide < kSide / 2 ? 0U : 2U) + (column % kSide < kSide / 2 ? 0U : 1U));
  return Rest{.lift = side * lift, .quarters = std::popcount(quarters)};
}

double seatedLift(std::span<const Solid> solids, std::span<const Solid> fixed, const Fit& fit) {
  const Solid& widest = *std::ranges::max_element(solids, {}, [](const Solid& solid) { return planArea(solid.box); });
  return freestSeat(widest, fixed, fit.seats) - widest.box.min.y;
}

}  // namespace riglab::teardown
