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

std::vector<Vec3> waysUp(std::span<const Solid> solids) {
  const Vec3 flattest = stackAxis(solids);
  std::vector<Vec3> ways{flattest, Vec3(0) - flattest};
  for (const Vec3& axis : {Vec3(0, 0, 1), Vec3(0, 1, 0), Vec3(1, 0, 0)})
    if (axis != flattest) ways.insert(ways.end(), {axis, Vec3(0) - axis});
  return ways;
}

}  // namespace riglab::teardown
