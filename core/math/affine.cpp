#include "math/affine.hpp"

#include <cmath>

#include "math/trig.hpp"

namespace riglab {

Affine operator*(const Affine& outer, const Affine& inner) {
  return {.linear = outer.linear * inner.linear, .origin = outer.linear * inner.origin + outer.origin};
}

Affine affineFrom(std::span<const double, 16> elements) {
  const auto column = [&](std::size_t c) { return Vec3(elements[c * 4], elements[c * 4 + 1], elements[c * 4 + 2]); };
  return {.linear = Mat3(column(0), column(1), column(2)), .origin = column(3)};
}

Mat3 rotationAbout(int axis, double radians) {
  const auto [sin, cos] = sinCos(radians);
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  Mat3 rotation(1);
  rotation[u][u] = cos;
  rotation[u][v] = sin;
  rotation[v][u] = -sin;
  rotation[v][v] = cos;
  return rotation;
}

bool isFinite(const Vec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

bool isFinite(const Affine& transform) {
  const Mat3& m = transform.linear;
  return isFinite(m[0]) && isFinite(m[1]) && isFinite(m[2]) && isFinite(transform.origin);
}

}  // namespace riglab
