#include "machine/linkages.hpp"

#include <algorithm>

#include "machine/checks.hpp"

namespace riglab::machine {
namespace {

constexpr int kCamPoints = 180;
constexpr double kValveFlank = 0.25;

// From 0 to 1 as u goes from 0 to 1, at rest at both ends.
Motion riseOf(CamLaw law, double u) {
  if (law == CamLaw::Harmonic) {
    const SinCos turn = sinCos(kHalfTurn * u);
    return {(1 - turn.cos) / 2, kHalfTurn * turn.sin / 2, kHalfTurn * kHalfTurn * turn.cos / 2};
  }
  if (law == CamLaw::Cycloidal) {
    const SinCos turn = sinCos(kTurn * u);
    return {u - turn.sin / kTurn, 1 - turn.cos, kTurn * turn.sin};
  }
  if (u < kValveFlank) return {u * u / kValveFlank, 2 * u / kValveFlank, 2 / kValveFlank};
  constexpr double kNose = 1 - kValveFlank;
  return {1 - (1 - u) * (1 - u) / kNose, 2 * (1 - u) / kNose, -2 / kNose};
}

// `span` is negative for a fall.
Motion scaled(const Motion& unit, double lift, double span) {
  return {lift * unit.position, lift * unit.velocity / span, lift * unit.acceleration / (span * span)};
}

Point pinToPivot(const FourBar& linkage, double angle) {
  const Point pin = polar(linkage.crank, angle);
  return {.x = linkage.ground - pin.x, .y = -pin.y};
}

}  // namespace

std::string problem(const SliderCrank& linkage) {
  const auto [crank, rod, offset] = linkage;
  std::string text =
      firstOf({mustBePositive("crank", crank), mustBePositive("rod", rod), mustBeFinite("offset", offset)});
  if (!text.empty() || rod > crank + std::abs(offset)) return text;
  return fill("rod must be longer than {} for the crank to turn, not {}",
              {decimal(crank + std::abs(offset)), decimal(rod)});
}

SliderPose solve(const SliderCrank& linkage, double angle) {
  const Point pin = polar(linkage.crank, angle);
  const double across = pin.y - linkage.offset;
  const double along = std::sqrt(linkage.rod * linkage.rod - across * across);
  const double shortening = across * pin.x / along;
  return {.slider = {.position = pin.x + along,
                     .velocity = -pin.y - shortening,
                     .acceleration = -pin.x - (pin.x * pin.x - across * pin.y + shortening * shortening) / along},
          .rodAngle = angleOf(along, -across)};
}

std::string problem(const FourBar& linkage, double angle) {
  std::string text = firstOf({mustBePositive("ground", linkage.ground), mustBePositive("crank", linkage.crank),
                              mustBePositive("coupler", linkage.coupler), mustBePositive("rocker", linkage.rocker)});
  if (!text.empty()) return text;
  const Point gap = pinToPivot(linkage, angle);
  const double span = std::sqrt(gap.x * gap.x + gap.y * gap.y);
  const double slack = 1e-12 * (linkage.coupler + linkage.rocker);
  if (span > slack && span <= linkage.coupler + linkage.rocker + slack &&
      span >= std::abs(linkage.coupler - linkage.rocker) - slack)
    return {};
  return fill("coupler and rocker cannot span the gap of {} at angle {}", {decimal(span), decimal(angle)});
}

FourBarPose solve(const FourBar& linkage, double angle) {
  const Point gap = pinToPivot(linkage, angle);
  const double squared = gap.x * gap.x + gap.y * gap.y;
  const double opening = arcCos((linkage.coupler * linkage.coupler + squared - linkage.rocker * linkage.rocker) /
                                (2 * linkage.coupler * std::sqrt(squared)));
  const double couplerAngle = angleOf(gap.x, gap.y) + (linkage.crossed ? -opening : opening);
  const Point coupler = polar(linkage.coupler, couplerAngle);
  const Point rocker{.x = coupler.x - gap.x, .y = coupler.y - gap.y};
  return {.joint = {.x = linkage.ground + rocker.x, .y = rocker.y},
          .couplerAngle = couplerAngle,
          .rockerAngle = angleOf(rocker.x, rocker.y)};
}

std::string problem(const Cam& cam) {
  return firstOf({mustBePositive("lift", cam.lift), mustBeFinite("start", cam.start), mustBePositive("rise", cam.rise),
                  mustBeWithin("dwell", cam.dwell, 0, kTurn), mustBePositive("fall", cam.fall),
                  mustBeWithin("rise + dwell + fall", cam.rise + cam.dwell + cam.fall, 0, kTurn + 1e-12)});
}

Motion solve(const Cam& cam, double angle) {
  const double turns = (angle - cam.start) / kTurn;
  const double since = (turns - std::floor(turns)) * kTurn;
  const double end = cam.rise + cam.dwell + cam.fall;
  if (since < cam.rise) return scaled(riseOf(cam.law, since / cam.rise), cam.lift, cam.rise);
  if (since < cam.rise + cam.dwell) return {cam.lift, 0, 0};
  if (since < end) return scaled(riseOf(cam.law, (end - since) / cam.fall), cam.lift, -cam.fall);
  return {0, 0, 0};
}

std::string outlineProblem(const Cam& cam, double baseRadius) {
  std::string text = firstOf({problem(cam), mustBePositive("baseRadius", baseRadius)});
  if (!text.empty()) return text;
  // The outline's radius of curvature is base + lift + acceleration, and a flat follower cannot enter a hollow.
  double least = 0;
  for (const double span : {cam.rise, cam.fall}) {
    for (int i = 0; i <= kCamPoints; ++i) {
      const Motion motion = scaled(riseOf(cam.law, static_cast<double>(i) / kCamPoints), cam.lift, span);
      least = std::max(least, -motion.position - motion.acceleration);
    }
  }
  if (baseRadius > least) return {};
  return fill("baseRadius must be above {} for a flat follower to follow this cam, not {}",
              {decimal(least), decimal(baseRadius)});
}

std::vector<Point> outline(const Cam& cam, double baseRadius) {
  std::vector<Point> points;
  points.reserve(kCamPoints);
  for (int i = 0; i < kCamPoints; ++i) {
    const double facing = kTurn * i / kCamPoints;
    const Motion motion = solve(cam, -facing);
    const Point normal = polar(1, facing);
    const double reach = baseRadius + motion.position;
    points.push_back(
        {.x = reach * normal.x + motion.velocity * normal.y, .y = reach * normal.y - motion.velocity * normal.x});
  }
  return points;
}

}  // namespace riglab::machine
