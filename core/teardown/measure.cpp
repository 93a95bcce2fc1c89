#include "teardown/measure.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <numbers>

#include "math/order.hpp"
#include "math/trig.hpp"

namespace riglab::teardown {
namespace {

constexpr int kMostFacings = 48;
constexpr double kParallel = 0.99999;  // the cosine of a quarter of a degree

std::vector<Vec3> normalsOf(std::span<const Solid> solids) {
  std::vector<Vec3> normals;
  for (const Solid& solid : solids)
    for (const Triangle& triangle : solid.triangles)
      if (areaOf(triangle) > 0) normals.push_back(areaVector(triangle));
  return normals;
}

/// The directions that most area faces, commonest first. Opposite directions count as one.
std::vector<Vec3> commonest(std::span<const Vec3> each, int most) {
  // A fine grid gathers the triangles of each flat face. It turns with the axes and not with the part, so the cells
  // are then merged around the fullest ones.
  std::map<Corner, Vec3> cells;
  for (const Vec3& normal : each) cells.try_emplace(cornerAt(glm::normalize(normal)), 0).first->second += normal;
  std::vector<Vec3> normals;
  normals.reserve(cells.size());
  for (const auto& [cell, sum] : cells) normals.push_back(sum);
  std::ranges::stable_sort(normals, std::greater(), [](const Vec3& normal) { return glm::dot(normal, normal); });
  std::vector<Vec3> seeds;
  std::vector<Vec3> sums;
  for (const Vec3& normal : normals) {
    const Vec3 unit = glm::normalize(normal);
    int facing = 0;
    while (facing < countOf(seeds) && std::abs(glm::dot(seeds[facing], unit)) < kParallel) ++facing;
    if (facing == kMostFacings) continue;
    if (facing == countOf(seeds)) {
      seeds.push_back(unit);
      sums.emplace_back(0);
    }
    sums[facing] += glm::dot(seeds[facing], unit) > 0 ? normal : -normal;
  }
  std::vector<Vec3> directions;
  for (const int i :
       sortedOrder(sums.size(), [&](int a, int b) { return glm::length(sums[a]) > glm::length(sums[b]); }))
    // The seed is the flat face itself. The sum leans towards any curved face that blends into it.
    if (countOf(directions) < most) directions.push_back(seeds[i]);
  return directions;
}

/// The normals of the walls that stand along an axis, made level. A drafted wall counts as upright.
std::vector<Vec3> wallsAround(const Vec3& axis, std::span<const Vec3> normals) {
  std::vector<Vec3> walls;
  for (const Vec3& normal : normals)
    if (const Vec3 level = normal - axis * glm::dot(normal, axis); glm::length(level) > 0.7 * glm::length(normal))
      walls.push_back(level);
  return walls;
}

/// The convex outline as it is seen along an axis, by Andrew's monotone chain.
std::vector<Vec3> hullAround(const Vec3& axis, const Solid& solid) {
  const Vec3 u = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.6 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
  const Vec3 v = glm::cross(axis, u);
  // In whole micrometres the test of a turn is exact, so rounding cannot fold a straight side.
  std::vector<std::pair<Corner, const Vec3*>> points;
  for (const Triangle& triangle : solid.triangles)
    for (const Vec3& corner : triangle)
      points.emplace_back(cornerAt({glm::dot(corner, u), glm::dot(corner, v), 0}), &corner);
  std::ranges::stable_sort(points, {}, [](const auto& point) { return point.first; });
  const auto turnsLeft = [](const Corner& a, const Corner& b, const Corner& c) {
    return (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]);
  };
  std::vector<Vec3> hull;
  for (int half = 0; half < 2; ++half) {
    decltype(points) chain;
    for (const auto& point : points) {
      while (chain.size() >= 2 && !turnsLeft(chain[chain.size() - 2].first, chain.back().first, point.first))
        chain.pop_back();
      chain.push_back(point);
    }
    for (int i = 0; i + 1 < countOf(chain); ++i)
      hull.push_back(*chain[i].second - axis * glm::dot(*chain[i].second, axis));
    std::ranges::reverse(points);
  }
  return hull;
}

/// The directions of the longest sides of a polygon.
std::vector<Vec3> sidesOf(std::span<const Vec3> polygon, int most) {
  std::vector<Vec3> sides;
  for (int i = 0; i < countOf(polygon); ++i)
    if (const Vec3 side = polygon[(i + 1) % countOf(polygon)] - polygon[i]; glm::length(side) > 0.01)
      sides.push_back(side);
  return commonest(sides, most);
}

/// The share of the surface that faces along one of the axes.
double shareFacing(std::span<const Vec3> normals, const Mat3& axes) {
  double facing = 0;
  double all = 1e-12;
  for (const Vec3& normal : normals) {
    const double area = glm::length(normal);
    all += area;
    if (largest(glm::abs(normal * axes)) > kParallel * area) facing += area;
  }
  return facing / all;
}

Vec3 extentAlong(std::span<const Solid> solids, const Mat3& axes) {
  Box box;
  for (const Solid& solid : solids)
    for (const Triangle& triangle : solid.triangles)
      for (const Vec3& corner : triangle) box.add(corner * axes);
  return box.size();
}

/// The diameter across two axes, if the solid is about as wide whichever way it is measured between them. A box would
/// touch the flats of its facets, and fall short.
std::optional<double> diameterAcross(const Solid& solid, const Vec3& u, const Vec3& v) {
  constexpr int kTurns = 24;
  double narrowest = kInfinity;
  double diameter = 0;
  for (int turn = 0; turn < kTurns; ++turn) {
    const SinCos angle = sinCos(std::numbers::pi * turn / kTurns);
    const Vec3 along = u * angle.cos + v * angle.sin;
    Vec3 low = solid.triangles[0][0];
    Vec3 high = low;
    for (const Triangle& triangle : solid.triangles)
      for (const Vec3& corner : triangle) {
        if (glm::dot(corner - low, along) < 0) low = corner;
        if (glm::dot(corner - high, along) > 0) high = corner;
      }
    narrowest = std::min(narrowest, glm::dot(high - low, along));
    diameter = std::max(diameter, glm::length(Vec3(glm::dot(high - low, u), glm::dot(high - low, v), 0)));
    if (narrowest < 0.98 * diameter) return std::nullopt;
  }
  return diameter;
}

/// Calls `add(point, weight)` so that the sum is the exact integral of any cubic over the surface.
template <class Add>
void integrate(const Solid& solid, Add add) {
  for (const Triangle& triangle : solid.triangles) {
    const double area = areaOf(triangle);
    const Vec3 centre = centreOf(triangle);
    add(centre, area * -27 / 48);
    for (const Vec3& corner : triangle) add(centre * 0.6 + corner * 0.4, area * 25 / 48);
  }
}

}  // namespace

Mat3 axesOf(const Solid& solid) {
  const std::vector<Vec3> normals = normalsOf({&solid, 1});
  Mat3 best(1);
  double least = kInfinity;
  for (const Vec3& first : commonest(normals, 3)) {
    for (const Vec3& second : sidesOf(hullAround(first, solid), 16)) {
      const Mat3 axes(first, second, glm::cross(first, second));
      const Vec3 size = extentAlong({&solid, 1}, axes) + 0.01;
      // A box that lies along the faces is the one that people measure, even if another is a little smaller.
      const double volume = size.x * size.y * size.z * (1 - 0.4 * shareFacing(normals, axes));
      if (volume < 0.999 * least) {
        least = volume;
        best = axes;
      }
    }
  }
  return best;
}

Vec3 sizeOf(const Solid& solid) {
  if (solid.triangles.empty()) return Vec3(0);
  const Mat3 axes = axesOf(solid);
  Vec3 size = extentAlong({&solid, 1}, axes);
  Vec3 widths(0);
  for (int axis = 0; axis < 3; ++axis) {
    const int next = (axis + 1) % 3;
    if (const std::optional<double> diameter = diameterAcross(solid, axes[axis], axes[next]))
      widths[axis] = widths[next] = std::max(widths[axis], *diameter);
  }
  // A ball is round about every axis, and has one diameter.
  size = smallest(widths) > 0 ? Vec3(largest(widths)) : glm::max(size, widths);
  return {largest(size), std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z)),
          smallest(size)};
}

std::optional<Round> roundOf(const Solid& solid) {
  if (solid.triangles.empty()) return std::nullopt;
  const Mat3 axes = axesOf(solid);
  for (int axis = 0; axis < 3; ++axis)
    if (const std::optional<double> diameter = diameterAcross(solid, axes[(axis + 1) % 3], axes[(axis + 2) % 3]))
      return Round{.axis = axes[axis], .diameter = *diameter, .length = extentAlong({&solid, 1}, axes)[axis]};
  return std::nullopt;
}

Box boundsOf(const Solid& solid) {
  Box box = solid.box;
  for (int axis = 0; axis < 3 && !solid.triangles.empty(); ++axis) {
    const Vec3 u = Mat3(1)[axis];
    const Vec3 v = Mat3(1)[(axis + 1) % 3];
    const std::optional<double> diameter = diameterAcross(solid, u, v);
    // More than facets would explain means an oval.
    if (!diameter || *diameter > 1.005 * std::min(glm::dot(solid.box.size(), u), glm::dot(solid.box.size(), v)))
      continue;
    for (const double sign : {0.5, -0.5}) box.add(solid.box.centre() + (u + v) * (sign * *diameter));
  }
  return box;
}

Vec3 stackAxis(std::span<const Solid> solids) {
  const std::vector<Vec3> normals = normalsOf(solids);
  const std::vector<Vec3> facings = commonest(normals, 1);
  const Vec3 axis = facings.empty() ? Vec3(0, 0, 1) : facings[0];
  const auto areaFacing = [&](const Vec3& way) {
    double area = 0;
    for (const Vec3& normal : normals)
      if (std::abs(glm::dot(normal, way)) > kParallel * glm::length(normal)) area += glm::length(normal);
    return area;
  };
  for (int index = 0; index < 3; ++index) {
    const bool slopes = std::abs(axis[index]) > 0.9 && std::abs(axis[index]) < kParallel;
    if (std::abs(axis[index]) > 0.9999995 || (slopes && areaFacing(Mat3(1)[index]) > 0.3 * areaFacing(axis)))
      return Mat3(1)[index];
  }
  return glm::dot(axis, Vec3(0.31, 0.53, 0.79)) < 0 ? -axis : axis;
}

Mat3 squaringTurn(std::span<const Solid> solids) {
  const Vec3 up(0, 1, 0);
  const std::vector<Vec3> walls = commonest(wallsAround(up, normalsOf(solids)), 1);
  if (walls.empty()) return Mat3(1);
  // Of the four turns that square the wall, the least.
  Vec3 wall = walls[0];
  while (wall.x < std::abs(wall.z) - 1e-9) wall = glm::cross(up, wall);
  const Mat3 axes(wall, up, glm::cross(wall, up));
  const Vec3 size = extentAlong(solids, axes);
  return size.x * size.z < 0.98 * planArea(boxOf(solids)) ? glm::transpose(axes) : Mat3(1);
}

Moments momentsOf(const Solid& solid) {
  Moments moments{.area = areaOf(solid), .volume = volumeOf(solid)};
  if (!(moments.area > 0)) return moments;
  Vec3 centre(0);
  integrate(solid, [&](const Vec3& point, double weight) { centre += point * (weight / moments.area); });
  Mat3 second(0);
  Vec3 skew(0);
  integrate(solid, [&](const Vec3& point, double weight) {
    const Vec3 r = point - centre;
    const Vec3 share = r * (weight / moments.area);
    second += Mat3(share * r.x, share * r.y, share * r.z);
    skew += share * glm::dot(r, r);
  });
  moments.spread = second[0].x + second[1].y + second[2].z;
  second /= moments.spread;
  skew /= moments.spread * std::sqrt(moments.spread);
  // The three vectors lie in any plane of symmetry, so their triple product is 0 if there is one. Less skew than
  // this may be the tessellation's.
  if (const double length = glm::length(skew); length > 2e-3)
    moments.hand = glm::dot(skew, glm::cross(second * skew, second * (second * skew))) / (length * length * length);
  return moments;
}

bool congruent(const Moments& a, const Moments& b, double tolerance) {
  const auto near = [&](double x, double y) { return std::abs(x - y) <= tolerance * std::max(x, y); };
  const bool mirrored = std::abs(a.hand) > 1e-4 && std::abs(a.hand + b.hand) < 0.1 * std::abs(a.hand);
  return near(a.area, b.area) && near(a.volume, b.volume) && near(a.spread, b.spread) && !mirrored;
}

}  // namespace riglab::teardown
