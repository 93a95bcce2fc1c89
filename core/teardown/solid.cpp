#include "teardown/solid.hpp"

#include <cmath>
#include <map>

#include "math/order.hpp"

namespace riglab::teardown {
namespace {

struct Facing {
  Vec3 direction{0};
  double area = 0;
};

/// Surface by direction, with opposite directions counted as one.
class Facings {
 public:
  void add(const Solid& solid) {
    for (const Triangle& triangle : solid.triangles) {
      Vec3 normal = areaVector(triangle);
      const double area = glm::length(normal);
      if (area <= 0) continue;
      if (glm::dot(normal, Vec3(0.31, 0.53, 0.79)) < 0) normal = -normal;
      const Vec3 cell = glm::floor(normal / area * 50.0 + 0.5);
      Facing& facing = cells_[static_cast<int>((cell.x * 128 + cell.y) * 128 + cell.z)];
      facing.direction += normal;
      facing.area += area;
    }
  }

  /// The commonest direction at right angles to `across`, which may be zero.
  std::optional<Vec3> commonest(const Vec3& across) const {
    Facing best;
    for (const auto& [cell, facing] : cells_) {
      const Vec3 direction = glm::normalize(facing.direction);
      if (facing.area > best.area && std::abs(glm::dot(direction, across)) < 0.01)
        best = {.direction = direction, .area = facing.area};
    }
    if (best.area == 0) return std::nullopt;
    return best.direction;
  }

 private:
  std::map<int, Facing> cells_;
};

/// Möller and Trumbore's test, giving the multiple of `along` at which the line meets the triangle.
std::optional<double> meet(const Triangle& triangle, const Vec3& from, const Vec3& along) {
  const Vec3 first = triangle[1] - triangle[0];
  const Vec3 second = triangle[2] - triangle[0];
  const Vec3 across = glm::cross(along, second);
  const double determinant = glm::dot(first, across);
  if (determinant == 0) return std::nullopt;
  const Vec3 start = from - triangle[0];
  const double u = glm::dot(start, across) / determinant;
  if (u < 0 || u > 1) return std::nullopt;
  const Vec3 side = glm::cross(start, first);
  const double v = glm::dot(along, side) / determinant;
  if (v < 0 || u + v > 1) return std::nullopt;
  return glm::dot(second, side) / determinant;
}

double product(const Vec3& v) { return v.x * v.y * v.z; }

}  // namespace

Corner cornerAt(const Vec3& point) {
  const Vec3 cell = glm::floor(point * 1000.0 + 0.5);
  return {cell.x, cell.y, cell.z};
}

void Solid::add(const Triangle& triangle) {
  triangles.push_back(triangle);
  for (const Vec3& corner : triangle) box.add(corner);
}

Vec3 areaVector(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) * 0.5;
}

double areaOf(const Solid& solid) {
  double area = 0;
  for (const Triangle& triangle : solid.triangles) area += glm::length(areaVector(triangle));
  return area;
}

double volumeOf(const Solid& solid) {
  double volume = 0;
  for (const Triangle& triangle : solid.triangles)
    volume += glm::dot(triangle[0] - solid.box.centre(), areaVector(triangle)) / 3;
  return std::abs(volume);
}

Vec3 sizeOf(const Solid& solid) {
  Vec3 size = solid.box.size();
  Facings facings;
  facings.add(solid);
  const std::optional<Vec3> first = facings.commonest(Vec3(0));
  if (const std::optional<Vec3> second = first ? facings.commonest(*first) : std::nullopt; first && second) {
    const Vec3 third = glm::normalize(glm::cross(*first, *second));
    const Mat3 axes(*first, glm::cross(third, *first), third);
    Box own;
    for (const Triangle& triangle : solid.triangles)
      for (const Vec3& corner : triangle) own.add(corner * axes);
    if (product(own.size()) < 0.9 * product(size)) size = own.size();
  }
  return {largest(size), std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z)),
          smallest(size)};
}

Vec3 stackAxis(std::span<const Solid> solids) {
  Facings facings;
  for (const Solid& solid : solids) facings.add(solid);
  const Vec3 axis = facings.commonest(Vec3(0)).value_or(Vec3(0, 0, 1));
  for (int index = 0; index < 3; ++index)
    if (std::abs(axis[index]) > 0.9995) return Mat3(1)[index];
  return axis;
}

std::vector<int> joinFaces(std::span<const Solid> faces) {
  std::vector<int> first;
  const auto rootOf = [&](int face) {
    while (first[face] != face) face = first[face] = first[first[face]];
    return face;
  };
  std::map<Corner, std::vector<int>> facesAt;
  for (int face = 0; face < countOf(faces); ++face) {
    first.push_back(face);
    std::map<int, int> shared;
    for (const Triangle& triangle : faces[face].triangles)
      for (const Vec3& corner : triangle) {
        std::vector<int>& there = facesAt[cornerAt(corner)];
        if (!there.empty() && there.back() == face) continue;
        for (const int other : there) ++shared[other];
        there.push_back(face);
      }
    for (const auto& [other, corners] : shared) {
      const int ours = rootOf(face);
      const int theirs = rootOf(other);
      if (corners >= 2) first[std::max(ours, theirs)] = std::min(ours, theirs);
    }
  }
  for (int face = 0; face < countOf(faces); ++face) first[face] = rootOf(face);
  return first;
}

bool crosses(const Box& box, const Vec3& from, const Vec3& to) {
  double enter = 0;
  double leave = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double step = to[axis] - from[axis];
    if (step == 0) {
      if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return false;
      continue;
    }
    const double low = (box.min[axis] - from[axis]) / step;
    const double high = (box.max[axis] - from[axis]) / step;
    enter = std::max(enter, std::min(low, high));
    leave = std::min(leave, std::max(low, high));
  }
  return enter <= leave;
}

std::optional<double> firstHit(const Solid& solid, const Vec3& from, const Vec3& to) {
  std::optional<double> first;
  if (!crosses(solid.box, from, to)) return first;
  for (const Triangle& triangle : solid.triangles) {
    const double along = meet(triangle, from, to - from).value_or(-1);
    if (along >= 0 && along <= first.value_or(1)) first = along;
  }
  return first;
}

bool contains(const Solid& solid, const Vec3& point) {
  if (!crosses(solid.box, point, point)) return false;
  // A skew ray meets no edge of a machined part. Counting with signs allows for bodies that overlap.
  const Vec3 ray(0.2718, 0.9134, 0.3031);
  int exits = 0;
  for (const Triangle& triangle : solid.triangles)
    if (meet(triangle, point, ray).value_or(-1) > 0) exits += glm::dot(areaVector(triangle), ray) > 0 ? 1 : -1;
  return exits != 0;
}

double planOverlap(const Box& a, const Box& b) {
  const Vec3 overlap = glm::max(overlapOf(a, b), Vec3(0));
  return overlap.x * overlap.z;
}

int Columns::indexAlong(int axis, double value) const {
  const double share = (value - box_.min[axis]) / std::max(box_.size()[axis], 1e-9);
  return static_cast<int>(std::clamp(share * kSide, 0.0, kSide - 1.0));
}

double Columns::lineAt(int axis, int index) const { return box_.min[axis] + box_.size()[axis] * (index + 0.5) / kSide; }

std::vector<Columns::Crossing> Columns::through(const Solid& solid) const {
  std::vector<Crossing> crossings;
  for (const Triangle& triangle : solid.triangles) {
    if (areaVector(triangle).y == 0) continue;
    Box reach;
    for (const Vec3& corner : triangle) reach.add(corner);
    for (int row = indexAlong(2, reach.min.z); row <= indexAlong(2, reach.max.z); ++row)
      for (int file = indexAlong(0, reach.min.x); file <= indexAlong(0, reach.max.x); ++file)
        if (const auto height = meet(triangle, {lineAt(0, file), 0, lineAt(2, row)}, {0, 1, 0}))
          crossings.push_back({.column = row * kSide + file, .height = *height});
  }
  if (crossings.empty() && planOverlap(solid.box, box_) > 0) {
    const int column = indexAlong(2, solid.box.centre().z) * kSide + indexAlong(0, solid.box.centre().x);
    crossings = {{.column = column, .height = solid.box.min.y}, {.column = column, .height = solid.box.max.y}};
  }
  return crossings;
}

}  // namespace riglab::teardown
