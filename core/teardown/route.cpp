#include "teardown/route.hpp"

#include <cmath>

#include "math/order.hpp"

namespace riglab::teardown {
namespace {

/// Frames the box in a 16:9 picture, leaving room for labels beside it and captions below.
Key orbitKey(double time, const Box& box, double azimuth, double elevation, double fill) {
  const Vec3 back = towardsEye(azimuth, elevation);
  const Vec3 right = towardsEye(azimuth + 90, 0);
  const Vec3 up = glm::cross(back, right);
  double distance = 0.6 * diagonalOf(box);
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point = box.size() * (Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 0.5);
    const double reach = std::max(std::abs(glm::dot(point, right)) / 1.35, std::abs(glm::dot(point, up)));
    distance = std::max(distance, glm::dot(point, back) + reach / (kHalfHeight * fill));
  }
  return {.time = time, .target = box.centre(), .azimuth = azimuth, .elevation = elevation, .distance = distance};
}

struct Approach {
  double azimuth;
  double elevation;
  double reach;  ///< a multiple of the distance that would frame the part best
};

class Route {
 public:
  Route(const Scene& scene, const Beats& beats) : scene_(scene), beats_(beats), closed_(boxOf(scene.parts)) {
    for (int part = 0; part < countOf(scene.parts); ++part) open_.add(openBoxOf(part));
    held_ = heldView(scene.parts, offsetsOf(scene.moves));
    held_.from.time = beats.held.from;
    held_.to.time = beats.held.to;
    keys_ = {orbitKey(beats.cues.open, closed_, held_.from.azimuth - 11, 28, 0.66), held_.from, held_.to};
  }

  /// Each shot of the opening is put before the one that follows it.
  void openWith(const Cast& cast) {
    const double turningFrom = beats_.graze.empty() ? beats_.gather.to : beats_.motion.from - 0.3;
    if (beats_.motionInMacro)
      prepend(motionShots(cast.moving));
    else if (beats_.graze.empty() || !beats_.motion.empty())
      keys_.insert(keys_.begin(), orbitKey(turningFrom, closed_, keys_[0].azimuth - turnBefore(turningFrom), 24, 0.72));
    if (!beats_.graze.empty()) prepend(grazes());
    if (!beats_.gather.empty()) prepend(gatherings(cast.alone));
  }

  /// Up the side of the open stack, close enough to look into each gap.
  void rise() {
    Box low;
    Box high;
    for (int part = 0; part < countOf(scene_.parts); ++part)
      (openBoxOf(part).centre().y < open_.centre().y ? low : high).add(openBoxOf(part));
    const auto key = [&](double time, const Box& half, double height, double turn, double elevation, double distance) {
      Vec3 target = (half.empty() ? open_ : half).centre();
      target.y = open_.min.y + height * open_.size().y;
      return Key{.time = time,
                 .stop = Stop::Rise,
                 .target = target,
                 .azimuth = held_.to.azimuth + turn,
                 .elevation = elevation,
                 .distance = distance};
    };
    const double far = std::max(held_.to.distance, 2.8 * diagonalOf(closed_));
    for (const double share : {0.42, 0.55, 0.7, 1.0, 1.5}) {
      std::vector<Key> best;
      double mostSeen = 0;
      for (const double turn : {12.0, -35.0, 55.0, -65.0}) {
        std::vector<Key> keys = keys_;
        keys.push_back(key(beats_.rise.from, low, 0.14, turn, 16, share * far));
        keys.push_back(key(beats_.rise.to, high, 0.88, turn + 18, 12, share * far));
        // Turning further must show clearly more.
        const double seen = 1.0 + partsSeen(keys, beats_.rise);
        if (seen <= 1.15 * mostSeen || !keepsClear(scene_, ended(keys), beats_.held.to, beats_.seconds, margin()))
          continue;
        best = keys;
        mostSeen = seen;
      }
      if (best.empty()) continue;
      keys_ = best;
      return;
    }
  }

  /// Adds the best stop from which the part can be seen; failing that, any that is safe.
  void visit(int part, const Span& label) {
    const double since = keys_[keys_.size() - 2].time;
    for (const bool mustSee : {true, false})
      for (const double reach : {1.0, 1.5, 2.3, 3.5, 6.0, 12.0})
        for (const double elevation : {34.0, 25.0, 17.0, 10.0})
          for (const double turn : {0.0, 25.0, -35.0, 55.0, -70.0, 95.0, 140.0, 180.0}) {
            const Approach approach{
                .azimuth = keys_.back().azimuth + 20 + turn, .elevation = elevation, .reach = reach};
            const std::array<Key, 4> stop = stopAt(part, label, approach);
            if (mustSee && !(sees(part, stop[1]) && sees(part, stop[2]))) continue;
            std::vector<Key> keys = keys_;
            keys.insert(keys.end(), stop.begin(), stop.end());
            if (!keepsClear(scene_, ended(keys), since, beats_.seconds, margin())) continue;
            keys_ = keys;
            return;
          }
  }

  std::vector<Key> keys() const { return ended(keys_); }

 private:
  using Shot = std::vector<Key>;

  double margin() const { return 0.015 * diagonalOf(closed_); }
  Box openBoxOf(int part) const { return scene_.parts[part].solid.box.moved(scene_.moves[part].offset); }

  /// A film that opens on the turning product turns it further.
  double turnBefore(double from) const { return beats_.card.empty() ? 11 : 14 * (beats_.cues.open - from); }

  /// Takes the first of the shots that is safe; failing that, a plain view from afar.
  void prepend(const std::vector<Shot>& shots) {
    for (Shot keys : shots) {
      keys.insert(keys.end(), keys_.begin(), keys_.end());
      if (!keepsClear(scene_, keys, keys[0].time, keys_[0].time, margin())) continue;
      keys_ = keys;
      return;
    }
    keys_.insert(keys_.begin(), orbitKey(shots[0][0].time, open_, keys_[0].azimuth - 20, 24, 0.7));
  }

  /// Low enough to show the travel, and first from where the parts' near side is not hidden.
  std::vector<Shot> motionShots(const Box& box) const {
    const double framing = std::clamp(0.8 * diagonalOf(box) / kHalfHeight, 0.4 * diagonalOf(closed_),
                                      std::max(1.15 * keys_[0].distance, 0.4 * diagonalOf(closed_)));
    const double from = beats_.graze.empty() ? 0 : beats_.motion.from - 0.6;
    std::array<std::vector<Shot>, 2> hiddenOrNot;
    for (const double reach : {1.0, 1.6, 2.6})
      for (const double elevation : {18.0, 32.0})
        for (const double turn : {-25.0, -60.0, 15.0, 55.0, -100.0, 100.0}) {
          const Key first{.time = from,
                          .stop = Stop::Macro,
                          .target = box.centre(),
                          .azimuth = keys_[0].azimuth + turn,
                          .elevation = elevation,
                          .distance = 1.06 * framing * reach};
          Key last = first;
          last.time = beats_.motion.to + 0.4;
          last.azimuth += 10;
          last.distance = 0.96 * framing * reach;
          const Vec3 side = box.centre() + towardsEye(first.azimuth, 0) * box.size() * 0.72;
          hiddenOrNot[inSight(scene_, -1, side, eyeOf(first), from) ? 0 : 1].push_back({first, last});
        }
    hiddenOrNot[0].insert(hiddenOrNot[0].end(), hiddenOrNot[1].begin(), hiddenOrNot[1].end());
    return hiddenOrNot[0];
  }

  /// The middling height of the closed product's top, along a line in its plan.
  double surfaceAlong(const Vec3& from, const Vec3& to) const {
    constexpr int kSteps = 8;
    const Vec3 drop(0, closed_.size().y + 2, 0);
    std::vector<double> heights;
    for (int step = 0; step <= kSteps; ++step) {
      Vec3 sky = from + (to - from) * (1.0 * step / kSteps);
      sky.y = closed_.max.y + 1;
      double first = 1;
      for (const Part& part : scene_.parts) first = std::min(first, firstHit(part.solid, sky, sky - drop).value_or(1));
      if (first < 1) heights.push_back(sky.y - first * drop.y);
    }
    std::ranges::sort(heights);
    return heights.empty() ? closed_.centre().y : heights[heights.size() / 2];
  }

  /// How often a part's middle is in sight, over a few moments.
  int partsSeen(std::span<const Key> keys, const Span& span) const {
    int count = 0;
    for (const double time : {span.from, (span.from + span.to) / 2, span.to}) {
      const Vec3 eye = eyeOf(cameraAt(keys, time));
      for (int part = 0; part < countOf(scene_.parts); part += countOf(scene_.parts) / 100 + 1)
        count += inSight(scene_, part, openBoxOf(part).centre(), eye, time) ? 1 : 0;
    }
    return count;
  }

  /// Along the product's length, just above its top.
  std::vector<Shot> grazes() const {
    const double across = closed_.size().x >= closed_.size().z ? 0 : 90;
    const double facing = across + 180 * std::round((keys_[0].azimuth - across) / 180);
    const Vec3 run = towardsEye(facing + 90, 0) * closed_.size() * 0.26;
    Vec3 middle = closed_.centre() + towardsEye(facing, 0) * closed_.size() * 0.15;
    middle.y = surfaceAlong(middle - run, middle + run);
    std::vector<Shot> shots;
    for (const double share : {0.55, 0.8, 1.2})
      for (const double elevation : {15.0, 24.0, 36.0}) {
        const auto key = [&](double time, double along) {
          return Key{.time = time,
                     .stop = Stop::Graze,
                     .target = middle + run * along,
                     .azimuth = facing - 28 + 3 * along,
                     .elevation = elevation,
                     .distance = share * diagonalOf(closed_)};
        };
        shots.push_back({key(beats_.graze.from, -1), key(beats_.graze.to, 1)});
      }
    return shots;
  }

  /// Close on the lone part, then back in time to see the rest arrive.
  std::vector<Shot> gatherings(int part) const {
    const Box box = openBoxOf(part);
    const double azimuth = keys_[0].azimuth;
    const Key wide = orbitKey(beats_.cues.assemble, open_, azimuth - 22, 20, 0.8);
    // The top layer comes down last, so the view stays wide for a while.
    const Key closing = orbitKey((beats_.cues.assemble + beats_.gather.to) / 2, open_, azimuth - 12, 22, 0.86);
    std::vector<Shot> shots;
    for (const double reach : {1.0, 1.6, 2.6, 4.0})
      for (const double elevation : {32 * sideOf(part), 16 * sideOf(part)}) {
        const auto key = [&](double time, double turn, double share) {
          return Key{.time = time,
                     .stop = Stop::Macro,
                     .target = box.centre(),
                     .azimuth = azimuth + turn,
                     .elevation = elevation,
                     .distance = share * reach * diagonalOf(box) / kHalfHeight};
        };
        shots.push_back({key(0, -75, 0.68), key(beats_.gather.from - 0.3, -45, 0.78), wide, closing});
      }
    return shots;
  }

  std::vector<Key> ended(std::vector<Key> keys) const {
    const double azimuth = keys.back().azimuth;
    if (!beats_.drawing.empty()) {
      // The long side lies across the sheet.
      const double across = closed_.size().x >= closed_.size().z ? 0 : 90;
      const double square = across + 180 * std::round((azimuth - across) / 180);
      keys.push_back(orbitKey(beats_.closed - 0.7, closed_, (azimuth + 2 * square) / 3, 42, 0.56));
      keys.push_back(orbitKey(beats_.drawing.from, closed_, square, 89.9, 0.66));
      // The lines have no height, so they can be seen from nearer.
      const Vec3 half = closed_.size() * Vec3(0.5, 0, 0.5);
      const Box plan{.min = closed_.centre() - half, .max = closed_.centre() + half};
      for (const auto& [time, fill] : {std::pair{beats_.dimensions.from + 0.2, 0.64}, {beats_.seconds, 0.66}}) {
        keys.push_back(orbitKey(time, plan, square, 89.9, fill));
        keys.back().distance = std::max(keys.back().distance, closed_.size().y);
      }
    } else if (!beats_.frozen.empty()) {
      Key frozen = held_.from;
      frozen.time = beats_.frozen.from;
      frozen.azimuth += 360 * std::round((azimuth - frozen.azimuth) / 360);
      frozen.distance *= std::max(1.08, held_.width / 0.46);
      keys.push_back(orbitKey(beats_.closed, closed_, (azimuth + frozen.azimuth) / 2, 30, 0.66));
      // The top layer goes up first, so the view is wide early.
      Key early = frozen;
      early.time = std::min(beats_.cues.sheet + 1.1, frozen.time - 0.3);
      early.azimuth += (azimuth - frozen.azimuth) / 8;
      keys.insert(keys.end(), {early, frozen});
    } else {
      // A three-quarter view shows all three dimensions.
      const double corner = 90 * std::ceil((azimuth - 36) / 90) + 38;
      keys.push_back(orbitKey(beats_.closed, closed_, corner, 30, 0.66));
      keys.push_back(orbitKey(beats_.seconds, closed_, corner + 11, 34, 0.72));
    }
    return keys;
  }

  bool sees(int part, const Key& key) const { return inSight(scene_, part, key.target, eyeOf(key), key.time); }

  /// A part on the back of a board is seen from below.
  double sideOf(int part) const {
    const int host = scene_.parts[part].host;
    const auto height = [&](int which) { return scene_.parts[which].solid.box.centre().y; };
    return host >= 0 && height(part) < height(host) ? -1 : 1;
  }

  /// In through the gap, a slow push, and out the way it came.
  std::array<Key, 4> stopAt(int part, const Span& label, const Approach& approach) const {
    const Box box = openBoxOf(part);
    const Vec3 target = box.centre() + Vec3(0, sideOf(part) * box.size().y * 0.25, 0);
    const double framing = std::clamp(1.1 * diagonalOf(box) / kHalfHeight, 0.25 * diagonalOf(closed_),
                                      std::max(0.5 * held_.to.distance, 0.25 * diagonalOf(closed_)));
    const double near = framing * approach.reach;
    const Vec3 out = towardsEye(approach.azimuth, 0);
    const double edge = glm::dot(glm::abs(out), open_.size()) / 2 - glm::dot(out, target - open_.centre());
    const double far = std::max(1.7 * near, edge + 0.35 * diagonalOf(closed_));
    const auto key = [&](double time, Stop stop, double turn, double distance) {
      // The eye stays at about one height, so that it travels along the gap.
      return Key{.time = time,
                 .stop = stop,
                 .target = target,
                 .azimuth = approach.azimuth + turn,
                 .elevation = sideOf(part) * approach.elevation * std::min(1.0, near / distance),
                 .distance = distance};
    };
    const double settled = label.from + kLabelLead;
    return {key(settled - kLeaveSeconds, Stop::Dive, -8, far), key(settled, Stop::Macro, 0, near * 1.08),
            key(label.to, Stop::Macro, 14, near * 0.94), key(label.to + kLeaveSeconds, Stop::Dive, 22, far * 1.3)};
  }

  const Scene& scene_;
  const Beats& beats_;
  Box closed_;
  Box open_;
  HeldView held_;
  std::vector<Key> keys_;
};

}  // namespace

std::vector<Key> planCamera(const Scene& scene, const Beats& beats, std::span<const int> macros, const Cast& cast) {
  Route route(scene, beats);
  route.openWith(cast);
  if (!beats.rise.empty()) route.rise();
  for (int i = 0; i < countOf(macros); ++i) route.visit(macros[i], beats.macros[i]);
  return route.keys();
}

}  // namespace riglab::teardown
