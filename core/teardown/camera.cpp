#include "teardown/camera.hpp"

#include <cmath>
#include <numbers>

#include "geometry/body.hpp"
#include "math/order.hpp"
#include "math/trig.hpp"

namespace riglab::teardown {
namespace {

constexpr double kStepSeconds = 1.0 / 48;

using Components = std::array<double, 6>;

/// The fourth root of the distance is what eases, so that a dive slows as it nears its part.
Components componentsOf(const Key& key) {
  return {key.target.x, key.target.y, key.target.z, key.azimuth, key.elevation, std::sqrt(std::sqrt(key.distance))};
}

double secant(std::span<const Key> keys, int from, int component) {
  return (componentsOf(keys[from + 1])[component] - componentsOf(keys[from])[component]) /
         (keys[from + 1].time - keys[from].time);
}

/// Fritsch and Butland's weighted harmonic mean. The ends keep their speed, so a film starts and ends in motion.
double slopeAt(std::span<const Key> keys, int key, int component) {
  if (key == 0) return secant(keys, 0, component);
  const double before = secant(keys, key - 1, component);
  if (key == countOf(keys) - 1) return before;
  const double after = secant(keys, key, component);
  if (before * after <= 0) return 0;
  const double earlier = keys[key].time - keys[key - 1].time;
  const double later = keys[key + 1].time - keys[key].time;
  return 3 * (earlier + later) / ((2 * later + earlier) / before + (later + 2 * earlier) / after);
}

/// Calls `meets(part, from, to)` with each step of the eye as that part sees it, until one does.
template <class Test>
std::optional<Collision> sweep(const Scene& scene, std::span<const Key> keys, double from, double to, Test meets) {
  Vec3 eye = eyeOf(cameraAt(keys, from));
  for (int step = 0; from + step * kStepSeconds < to; ++step) {
    const double time = from + step * kStepSeconds;
    const Vec3 next = eyeOf(cameraAt(keys, time + kStepSeconds));
    for (int part = 0; part < countOf(scene.parts); ++part)
      if (meets(part, eye - scene.offsetOf(part, time), next - scene.offsetOf(part, time + kStepSeconds)))
        return Collision{.time = time, .part = part};
    eye = next;
  }
  return std::nullopt;
}

}  // namespace

Vec3 towardsEye(double azimuth, double elevation) {
  const SinCos round = sinCos(azimuth * std::numbers::pi / 180);
  const SinCos up = sinCos(elevation * std::numbers::pi / 180);
  return {round.sin * up.cos, up.sin, round.cos * up.cos};
}

Vec3 eyeOf(const Key& key) { return key.target + towardsEye(key.azimuth, key.elevation) * key.distance; }

Key cameraAt(std::span<const Key> keys, double time) {
  if (time <= keys.front().time) return keys.front();
  if (time >= keys.back().time) return keys.back();
  int key = 0;
  while (keys[key + 1].time <= time) ++key;
  const double span = keys[key + 1].time - keys[key].time;
  const double u = (time - keys[key].time) / span;
  Components at = componentsOf(keys[key]);
  for (int i = 0; i < countOf(at); ++i) {
    const double mean = secant(keys, key, i);
    const double leaving = slopeAt(keys, key, i);
    const double arriving = slopeAt(keys, key + 1, i);
    at[i] += span * u * (leaving + u * (3 * mean - 2 * leaving - arriving + u * (leaving + arriving - 2 * mean)));
  }
  return {.time = time,
          .stop = keys[u < 0.5 ? key : key + 1].stop,
          .target = {at[0], at[1], at[2]},
          .azimuth = at[3],
          .elevation = at[4],
          .distance = at[5] * at[5] * at[5] * at[5]};
}

std::optional<Collision> firstCollision(const Scene& scene, std::span<const Key> keys, double seconds) {
  for (int part = 0; part < countOf(scene.parts); ++part)
    if (contains(scene.parts[part].solid, eyeOf(cameraAt(keys, 0)) - scene.offsetOf(part, 0)))
      return Collision{.time = 0, .part = part};
  return sweep(scene, keys, 0, seconds, [&](int part, const Vec3& from, const Vec3& to) {
    return firstHit(scene.parts[part].solid, from, to).has_value();
  });
}

bool keepsClear(const Scene& scene, std::span<const Key> keys, double from, double to, double margin) {
  for (int step = 0; from + step * kStepSeconds < to; ++step)
    if (eyeOf(cameraAt(keys, from + step * kStepSeconds)).y < margin) return false;
  return !sweep(scene, keys, from, to, [&](int part, const Vec3& start, const Vec3& end) {
    return segmentMeets(scene.parts[part].solid.box.grown(margin), start, end);
  });
}

bool inSight(const Scene& scene, int part, const Vec3& point, const Vec3& eye, double time) {
  for (int other = 0; other < countOf(scene.parts); ++other) {
    const Vec3 offset = scene.offsetOf(other, time);
    if (other != part && firstHit(scene.parts[other].solid, eye - offset, point - offset).value_or(1) < 0.999)
      return false;
  }
  return true;
}

Vec3 anchorOn(const Scene& scene, int part, std::span<const Key> keys, double from, double to, bool labelOnTheLeft) {
  const Solid& solid = scene.parts[part].solid;
  const double middle = (from + to) / 2;
  const Key view = cameraAt(keys, middle);
  const Vec3 eye = eyeOf(view) - scene.offsetOf(part, middle);
  // From afar, a leader should land on the side of the part that faces the labels.
  const double aside = view.stop == Stop::Macro ? 0 : 0.3;
  const Vec3 wanted =
      solid.box.centre() + towardsEye(view.azimuth + (labelOnTheLeft ? -60 : 60), 0) * solid.box.size() * aside;

  constexpr int kAcross = 9;
  std::vector<Vec3> aims;
  for (int row = 0; row < kAcross; ++row)
    for (int file = 0; file < kAcross; ++file)
      aims.push_back(solid.box.min + solid.box.size() * Vec3((file + 0.5) / kAcross, 0.5, (row + 0.5) / kAcross));
  // A thin frame may lie between the grid's points, so aim at some of its triangles too.
  const std::size_t stride = solid.triangles.size() / 16 + 1;
  for (std::size_t i = 0; i < solid.triangles.size(); i += stride) aims.push_back(centreOf(solid.triangles[i]));

  Vec3 best = aims.back();
  int most = -1;
  // At twice the part's distance, where each ray ends.
  const double margin = 2 * std::min(0.12 * diagonalOf(solid.box), 0.008 * view.distance);
  const Vec3 right = towardsEye(view.azimuth + 90, 0) * margin;
  const Vec3 up = towardsEye(view.azimuth, view.elevation + 90) * margin;
  const auto nearer = [&](int a, int b) { return glm::length(aims[a] - wanted) < glm::length(aims[b] - wanted); };
  for (const int aim : sortedOrder(aims.size(), nearer)) {
    const Vec3 reach = (aims[aim] - eye) * 2.0;
    const std::optional<double> hit = firstHit(solid, eye, eye + reach);
    if (!hit) continue;
    const Vec3 point = eye + reach * *hit;
    int seen = 0;
    for (const double time : {from, middle, to})
      seen += inSight(scene, part, point + scene.offsetOf(part, time), eyeOf(cameraAt(keys, time)), time) ? 1 : 0;
    // A dot on an edge could belong to either neighbour, so the part should show all round it.
    int merit = 5 * seen;
    for (const Vec3& step : {right, -right, up, -up})
      if (const std::optional<double> beside = seen == 3 ? firstHit(solid, eye, eye + reach + step) : std::nullopt) {
        const Vec3 near = eye + (reach + step) * *beside + scene.offsetOf(part, middle);
        merit += inSight(scene, part, near, eyeOf(view), middle) ? 1 : 0;
      }
    if (merit > most) best = point;
    most = std::max(most, merit);
    if (merit == 5 * 3 + 4) break;
  }
  return best;
}

}  // namespace riglab::teardown
