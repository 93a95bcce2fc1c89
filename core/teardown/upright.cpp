#include "teardown/upright.hpp"

#include "teardown/measure.hpp"

namespace riglab::teardown {

Affine uprightFor(const Vec3& up) {
  if (up.y < -0.999999) return {.linear = Mat3(-1, 0, 0, 0, -1, 0, 0, 0, 1)};
  const double k = 1 / (1 + up.y);
  return {.linear = Mat3(1 - up.x * up.x * k, up.x, -up.x * up.z * k, -up.x, up.y, -up.z, -up.x * up.z * k, up.z,
                         1 - up.z * up.z * k)};
}

Affine squaredUpright(std::span<const Solid> solids, const Vec3& up) {
  const Affine upright = uprightFor(up);
  return {.linear = squaringTurn(placed(solids, upright)) * upright.linear};
}

Affine lyingFlat(std::span<const Solid> solids) {
  const Affine upright = squaredUpright(solids, stackAxis(solids));
  const Vec3 size = boxOf(placed(solids, upright)).size();
  if (size.y < 1.2 * std::min(size.x, size.z)) return upright;
  return uprightFor(size.x < size.z ? Vec3(1, 0, 0) : Vec3(0, 0, 1)) * upright;
}

std::vector<Vec3> waysUp(const Vec3& likeliest) {
  std::vector<Vec3> ways{likeliest, Vec3(0) - likeliest};
  for (const Vec3& axis : {Vec3(0, 0, 1), Vec3(0, 1, 0), Vec3(1, 0, 0)})
    if (axis != ways[0] && axis != ways[1]) ways.insert(ways.end(), {axis, Vec3(0) - axis});
  return ways;
}

std::vector<Vec3> waysUp(std::span<const Solid> solids) { return waysUp(stackAxis(solids)); }

}  // namespace riglab::teardown
