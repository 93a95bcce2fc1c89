#include "teardown/acts.hpp"

#include <cmath>
#include <numbers>

#include "math/order.hpp"
#include "math/trig.hpp"
#include "rig/compiled.hpp"

namespace riglab::teardown {
namespace {

constexpr double kLongestStroke = 4;
constexpr double kHingeDegrees = 60;
constexpr double kTurnDegrees = 90;

double rampOver(double u, double from, double to, Ease ease) {
  return eased(ease, std::clamp((u - from) / (to - from), 0.0, 1.0));
}

/// A round part is as wide one way as the other, and turns about the third.
Vec3 spindleOf(const Vec3& size) {
  const auto unevenness = [&](int axis) { return std::abs(size[(axis + 1) % 3] - size[(axis + 2) % 3]); };
  int best = 1;
  for (const int axis : {0, 2})
    if (unevenness(axis) < unevenness(best) - 0.02 * largest(size)) best = axis;
  return Mat3(1)[best];
}

}  // namespace

double shareAt(const Act& act, double time) {
  const double u = std::clamp((time - act.at) / act.seconds, 0.0, 1.0);
  switch (act.curve) {
    case Curve::Arrive: return 1 - eased(Ease::Out, u);
    case Curve::Press: return rampOver(u, 0, 0.3, Ease::InOut) - rampOver(u, 0.65, 1, Ease::Out);
    case Curve::Swing: return rampOver(u, 0, 0.45, Ease::InOut) - rampOver(u, 0.55, 1, Ease::InOut);
    case Curve::Seat: return rampOver(u, 0, 0.5, Ease::Out) - rampOver(u, 0.85, 1, Ease::In);
    case Curve::Rebound: return 4 * u * (1 - u);
  }
  return 0;
}

int keyToPress(std::span<const Part> parts, const Vec3& front) {
  const auto nearness = [&](int part) { return glm::dot(parts[part].solid.box.centre(), front); };
  const Box whole = boxOf(parts);
  int best = -1;
  for (int part = 0; part < countOf(parts); ++part) {
    const Part& key = parts[part];
    const bool onTop = key.solid.box.max.y > whole.max.y - 0.2 * whole.size().y;
    const bool small = diagonalOf(key.solid.box) < 0.5 * diagonalOf(whole);
    if (key.host < 0 && onTop && small && hasWord(key.name, " keycap key button ") &&
        (best < 0 || nearness(part) > nearness(best)))
      best = part;
  }
  return best;
}

Act actOf(std::span<const Part> parts, const RealMotion& motion, double at) {
  const Box box = boxOfSome(parts, motion.parts);
  const Vec3 size = box.size();
  const auto axisOr = [&](const Vec3& assumed) { return glm::normalize(motion.axis.value_or(assumed)); };
  Act act{.part = motion.parts[0], .curve = Curve::Swing, .at = at, .seconds = 2.2};
  if (motion.kind == MotionKind::Press) {
    act.curve = Curve::Press;
    act.seconds = 0.6;
    act.axis = axisOr({0, -1, 0});
    act.by = act.axis * motion.by.value_or(std::min(0.3 * glm::dot(glm::abs(act.axis), size), kLongestStroke));
  } else if (motion.kind == MotionKind::Turn) {
    act.degrees = motion.by.value_or(kTurnDegrees);
    act.axis = axisOr(spindleOf(size));
    act.pivot = motion.pivot.value_or(box.centre());
  } else {
    // The long lower edge at the back, so that a lid opens upwards and into nothing.
    act.degrees = motion.by.value_or(kHingeDegrees);
    act.axis = axisOr(size.x >= size.z ? Vec3(-1, 0, 0) : Vec3(0, 0, 1));
    act.pivot =
        motion.pivot.value_or(box.centre() - size * (glm::cross(Vec3(0, 1, 0), act.axis) + Vec3(0, 1, 0)) / 2.0);
  }
  return act;
}

std::vector<Act> planRealMotion(std::span<const Part> parts, const RealMotion& motion, double at) {
  Act act = actOf(parts, motion, at);
  std::vector<Act> acts;
  for (act.part = 0; act.part < countOf(parts); ++act.part)
    if (std::ranges::count(motion.parts, act.part) + std::ranges::count(motion.parts, parts[act.part].host) > 0)
      acts.push_back(act);
  return acts;
}

Box sweptBy(std::span<const Part> parts, const RealMotion& motion) {
  const Act act = actOf(parts, motion, 0);
  const SinCos turn = sinCos(act.degrees * std::numbers::pi / 180);
  Box swept = boxOfSome(parts, motion.parts);
  for (const int part : motion.parts)
    for (const Triangle& triangle : parts[part].solid.triangles) {
      const Vec3 arm = triangle[0] - act.pivot;
      const Vec3 along = act.axis * glm::dot(arm, act.axis);
      swept.add(act.pivot + act.by + along + (arm - along) * turn.cos + glm::cross(act.axis, arm) * turn.sin);
    }
  return swept;
}

std::vector<Act> planArrivals(std::span<const Part> parts, std::span<const Move> moves, int around, double at) {
  Box open;
  for (int part = 0; part < countOf(parts); ++part) open.add(parts[part].solid.box.moved(moves[part].offset));
  const auto heightOf = [&](int part) { return parts[part].solid.box.centre().y + moves[part].offset.y; };
  constexpr double kSpread = 0.4;
  std::vector<Act> acts;
  for (int part = 0; part < countOf(parts); ++part) {
    const int host = parts[part].host;
    const int carrier = host >= 0 && host != around && moves[host].offset == moves[part].offset ? host : part;
    const double above = (heightOf(carrier) - heightOf(around)) / std::max(open.size().y, 1e-9);
    const double away = part == around ? 0 : 2.5 * diagonalOf(open);
    acts.push_back({.part = part,
                    .at = at - kGatherSeconds + kSpread * std::abs(above),
                    .seconds = kGatherSeconds - kSpread,
                    .by = {0, above < 0 ? -away : away, 0}});
  }
  return acts;
}

std::vector<Act> planLanding(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Move> moves,
                             const std::optional<RealMotion>& motion, std::span<const int> rubber, double close) {
  std::span<const int> top;
  for (const Layer& layer : layers)
    if (!layer.parts.empty()) top = layer.parts;
  const std::vector<int> kinds = kindsOf(parts);
  const double size = diagonalOf(boxOf(parts));
  std::vector<Act> acts;
  for (const int part : top) {
    const int lead = std::ranges::count(top, parts[part].host) > 0 ? parts[part].host : part;
    const Move& move = moves[part];
    // One that still has to slide home does not land here.
    const auto comesLater = [&](const Slide& slide) { return slide.closeAt > move.closeAt; };
    if (liftOf(move).y <= 0 || std::ranges::any_of(move.slides, comesLater)) continue;
    const double lands = close + move.closeAt + kCloseSeconds;
    const Vec3 shortBy(0, std::min(0.012 * size, 0.05 * liftOf(move).y), 0);
    if (motion && motion->kind == MotionKind::Press && kinds[lead] == kinds[motion->parts[0]])
      acts.push_back({.part = part,
                      .curve = Curve::Press,
                      .at = lands - 0.15,
                      .seconds = 0.45,
                      .by = actOf(parts, *motion, 0).by});
    else if (std::ranges::count(rubber, lead) > 0)
      acts.push_back({.part = part, .curve = Curve::Rebound, .at = lands, .seconds = 0.25, .by = shortBy});
    else
      acts.push_back({.part = part, .curve = Curve::Seat, .at = lands - 0.5, .seconds = 0.5, .by = shortBy});
  }
  return acts;
}

}  // namespace riglab::teardown
