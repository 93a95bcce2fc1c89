#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <span>

namespace riglab {

using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;

struct Affine {
  Mat3 linear{1};
  Vec3 origin{0};

  bool operator==(const Affine&) const = default;
};

Affine operator*(const Affine& outer, const Affine& inner);

/// From a column-major 4 × 4 matrix, as three.js stores it.
Affine affineFrom(std::span<const double, 16> elements);

Mat3 rotationAbout(int axis, double radians);

bool isFinite(const Vec3& v);
bool isFinite(const Affine& transform);

}  // namespace riglab
