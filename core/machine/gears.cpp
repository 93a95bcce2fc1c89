#include "machine/gears.hpp"

#include <algorithm>

#include "machine/checks.hpp"

namespace riglab::machine {
namespace {

constexpr double kLeastTeeth = 4;
constexpr double kMostTeeth = 2000;
constexpr double kAddendum = 1;
constexpr double kDedendum = 1.25;
constexpr int kFlankPieces = 6;

std::string mustBeTeeth(std::string_view name, double count) {
  return mustBeWhole(name, count, kLeastTeeth, kMostTeeth);
}

// Half a tooth. A level is a radius on a spur gear, and an angle from the axis on a bevel gear.
struct FlankPoint {
  double level;
  double halfAngle;
};
using Flank = std::vector<FlankPoint>;

struct Levels {
  double root;
  double base;
  double pitch;
  double tip;
};

// Below the base circle there is no involute, and the flank runs straight to the root.
template <class Involute>
Flank flankOf(const Levels& levels, double halfAtPitch, Involute involute) {
  const double halfAtBase = halfAtPitch + involute(levels.pitch);
  const double from = std::max(levels.root, levels.base);
  Flank flank;
  if (levels.root < levels.base) flank.push_back({.level = levels.root, .halfAngle = halfAtBase});
  for (int i = 0; i <= kFlankPieces; ++i) {
    // Closer together near the base circle, where the curve is tightest.
    const double share = static_cast<double>(i) / kFlankPieces;
    const double level = from + (levels.tip - from) * share * (1 + share) / 2;
    flank.push_back({.level = level, .halfAngle = halfAtBase - involute(level)});
  }
  return flank;
}

template <class Visit>
void aroundTeeth(const Flank& flank, double count, double firstTooth, Visit visit) {
  for (int tooth = 0; tooth < count; ++tooth) {
    const double middle = firstTooth + kTurn * tooth / count;
    for (const FlankPoint& point : flank) visit(point.level, middle - point.halfAngle);
    for (std::size_t i = flank.size(); i-- > 0;) visit(flank[i].level, middle + flank[i].halfAngle);
  }
}

double halfToothAngle(const Teeth& teeth, double thinning) {
  return (kHalfTurn / 2 - thinning / teeth.module) / teeth.count;
}

// The gaps of an internal gear have the shape of an external gear's teeth.
Flank spurFlank(const Teeth& teeth, bool internal) {
  const double pitch = teeth.module * teeth.count / 2;
  const double base = pitch * sinCos(teeth.pressureAngle).cos;
  const Levels levels{.root = pitch - teeth.module * (internal ? kAddendum : kDedendum),
                      .base = base,
                      .pitch = pitch,
                      .tip = pitch + teeth.module * (internal ? kDedendum : kAddendum)};
  return flankOf(levels, halfToothAngle(teeth, internal ? -teeth.backlash : teeth.backlash), [base](double radius) {
    const double unwound = std::sqrt(std::max(0.0, radius * radius - base * base));
    return unwound / base - angleOf(base, unwound);
  });
}

double coneDistance(const Teeth& teeth, double mate) {
  return teeth.module * std::sqrt(teeth.count * teeth.count + mate * mate) / 2;
}

Flank bevelFlank(const Teeth& teeth, double mate) {
  const double pitch = angleOf(mate, teeth.count);
  const double distance = coneDistance(teeth, mate);
  const double baseSine = sinCos(pitch).sin * sinCos(teeth.pressureAngle).cos;
  const double baseCosine = std::sqrt(1 - baseSine * baseSine);
  const Levels levels{.root = pitch - angleOf(distance, kDedendum * teeth.module),
                      .base = angleOf(baseCosine, baseSine),
                      .pitch = pitch,
                      .tip = pitch + angleOf(distance, kAddendum * teeth.module)};
  return flankOf(levels, halfToothAngle(teeth, teeth.backlash), [=](double level) {
    // The arc of a great circle that has been unwound from the base cone.
    const double unwound = arcCos(sinCos(level).cos / baseCosine);
    const SinCos arc = sinCos(unwound);
    return unwound / baseSine - angleOf(baseSine * arc.cos, arc.sin);
  });
}

std::string teethProblem(const Teeth& teeth) {
  return firstOf({mustBeTeeth("teeth", teeth.count), mustBePositive("module", teeth.module),
                  mustBeWithin("pressureAngle, in radians,", teeth.pressureAngle, 0.1, 0.6),
                  mustBeWithin("backlash", teeth.backlash, 0, teeth.module / 2)});
}

std::string shapeProblem(const Flank& flank, const Teeth& teeth) {
  if (flank.back().halfAngle > 0 && flank.front().halfAngle < kHalfTurn / teeth.count) return {};
  return fill("{} teeth with a pressureAngle of {} come to a point before their full depth",
              {decimal(teeth.count), decimal(teeth.pressureAngle)});
}

}  // namespace

std::string problem(const GearPair& pair) {
  return firstOf({mustBeTeeth("driver", pair.driver), mustBeTeeth("driven", pair.driven)});
}

double meshedAngle(const GearPair& pair, double direction, double driverAngle) {
  const double contact = pair.sameSense ? direction : direction + kHalfTurn;
  return contact + kHalfTurn / pair.driven + ratio(pair) * (driverAngle - direction);
}

std::string problem(const Shafts& given, std::string_view names) {
  int count = 0;
  for (const std::optional<double>& value : {given.first, given.last, given.carrier}) {
    if (!value) continue;
    if (!std::isfinite(*value)) return fill("{} must be finite numbers, not {}", {names, decimal(*value)});
    ++count;
  }
  return count == 2 ? std::string() : fill("exactly two of {} must be given, not {}", {names, decimal(count)});
}

SolvedShafts willis(double basicRatio, const Shafts& given) {
  SolvedShafts s{
      .first = given.first.value_or(0), .last = given.last.value_or(0), .carrier = given.carrier.value_or(0)};
  if (!given.first)
    s.first = s.carrier + (s.last - s.carrier) / basicRatio;
  else if (!given.last)
    s.last = s.carrier + (s.first - s.carrier) * basicRatio;
  else
    s.carrier = (s.last - s.first * basicRatio) / (1 - basicRatio);
  return s;
}

std::string problem(const Epicyclic& train) {
  std::string text = firstOf({mustBeTeeth("sun", train.sun), mustBeTeeth("ring", train.ring),
                              mustBeTeeth("a planet's teeth, (ring - sun) / 2,", planetTeeth(train)),
                              mustBeWhole("planets", train.planets, 1, 64)});
  if (!text.empty()) return text;
  const double share = (train.sun + train.ring) / train.planets;
  if (share != std::floor(share))
    return fill("{} planets cannot be evenly spaced: sun + ring, {}, must be a multiple of their number",
                {decimal(train.planets), decimal(train.sun + train.ring)});
  const double apart = (train.sun + planetTeeth(train)) * sinCos(kHalfTurn / train.planets).sin;
  if (train.planets > 1 && apart <= planetTeeth(train) + 2 * kAddendum)
    return fill("{} planets of {} teeth would run into each other",
                {decimal(train.planets), decimal(planetTeeth(train))});
  return {};
}

double ringOffset(const Epicyclic& train) {
  const double spin = planetPose(train, {.first = 0, .last = 0, .carrier = 0}, 0).spin;
  return meshedAngle({.driver = planetTeeth(train), .driven = train.ring, .sameSense = true}, 0, spin);
}

PlanetPose planetPose(const Epicyclic& train, const SolvedShafts& shafts, int planet) {
  const double orbit = shafts.carrier + kTurn * planet / train.planets;
  return {.orbit = orbit,
          .spin = meshedAngle({.driver = train.sun, .driven = planetTeeth(train)}, orbit, shafts.first)};
}

std::string spurProblem(const Teeth& teeth, bool internal) {
  const std::string text = teethProblem(teeth);
  return text.empty() ? shapeProblem(spurFlank(teeth, internal), teeth) : text;
}

std::vector<Point> spurOutline(const Teeth& teeth, bool internal) {
  std::vector<Point> points;
  aroundTeeth(spurFlank(teeth, internal), teeth.count, internal ? kHalfTurn / teeth.count : 0,
              [&](double radius, double angle) { points.push_back(polar(radius, angle)); });
  return points;
}

std::string bevelProblem(const Teeth& teeth, double mate) {
  const std::string text = firstOf({teethProblem(teeth), mustBeTeeth("mate", mate)});
  return text.empty() ? shapeProblem(bevelFlank(teeth, mate), teeth) : text;
}

Bevel bevel(const Teeth& teeth, double mate) {
  const Flank flank = bevelFlank(teeth, mate);
  Bevel gear{.pitchAngle = angleOf(mate, teeth.count),
             .rootAngle = flank.front().level,
             .coneDistance = coneDistance(teeth, mate),
             .outline = {}};
  aroundTeeth(flank, teeth.count, 0, [&](double level, double angle) {
    const SinCos cone = sinCos(level);
    const Point around = polar(cone.sin, angle);
    gear.outline.push_back({.x = around.x, .y = around.y, .z = cone.cos});
  });
  return gear;
}

}  // namespace riglab::machine
