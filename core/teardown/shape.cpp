#include "teardown/shape.hpp"

#include <cmath>
#include <numbers>

#include "teardown/measure.hpp"

namespace riglab::teardown {
namespace {

bool openAlong(const Solid& solid, const Vec3& axis) {
  const Vec3 reach = axis * diagonalOf(solid.box);
  return !firstHit(solid, solid.box.centre() - reach, solid.box.centre() + reach);
}

std::string_view roundShape(const Solid& solid, const Round& round) {
  const double fill = volumeOf(solid) / (std::numbers::pi / 4 * round.diameter * round.diameter * round.length);
  if (std::abs(round.length / round.diameter - 1) < 0.02 && std::abs(fill - 2.0 / 3) < 0.03) return "ball";
  if (openAlong(solid, round.axis)) return round.length > round.diameter ? "tube" : "ring";
  if (round.length < 0.5 * round.diameter) return "disc";
  // A head on a shank leaves much of its cylinder empty.
  if (round.length > 1.2 * round.diameter && round.diameter <= 16 && fill < 0.7) return "screw";
  if (round.length > 3 * round.diameter) return "rod";
  return fill > 0.85 ? "cylinder" : "";
}

}  // namespace

std::string_view shapeOf(const Solid& solid) {
  if (!(volumeOf(solid) > 0)) return "";
  if (const std::optional<Round> round = roundOf(solid)) return roundShape(solid, *round);
  const Vec3 size = sizeOf(solid);
  const double fill = volumeOf(solid) / (size.x * size.y * size.z);
  const double wall = 2 * volumeOf(solid) / areaOf(solid);
  if (size.x > 5 * size.y) return "bar";
  if (size.y > 3 * size.z && fill < 0.4 && openAlong(solid, stackAxis({&solid, 1})) && size.z < 4 * wall)
    return "frame";
  if (size.y > 6 * size.z && size.z < 2.5 * wall) return "plate";
  if (size.x > 25 && size.x < 3 * size.y && size.y > 8 * wall && fill < 0.7) return "shell";
  if (size.y > 6 * size.z) return "plate";
  return fill > 0.8 ? "block" : "";
}

}  // namespace riglab::teardown
