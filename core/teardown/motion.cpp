#include "teardown/motion.hpp"

#include <cmath>

#include "math/order.hpp"
#include "rig/compiled.hpp"

namespace riglab::teardown {
namespace {

constexpr double kWaveSeconds = 0.17;

/// Each member's delay: repeated parts go by their distance from a corner.
std::vector<double> waveThrough(std::span<const Part> parts, std::span<const int> kinds, const Layer& layer) {
  const Box box = boxOfSome(parts, layer.parts);
  std::vector<double> delays;
  double first = kInfinity;
  double last = 0;
  for (const int part : layer.parts) {
    const auto repeats = [&](int other) { return other != part && kinds[other] == kinds[part]; };
    const Vec3 from = parts[part].solid.box.centre() - box.min;
    delays.push_back(std::ranges::any_of(layer.parts, repeats) ? std::sqrt(from.x * from.x + from.z * from.z) : -1);
    if (delays.back() < 0) continue;
    first = std::min(first, delays.back());
    last = std::max(last, delays.back());
  }
  for (double& delay : delays) delay = delay < 0 || last <= first ? 0 : kWaveSeconds * (delay - first) / (last - first);
  return delays;
}

/// How far a part reaches upwards and along the slopes around, over all the places that it takes in its layer.
/// It goes `from` one `to` another, and then by `last` in the step that all parts share.
class Reach {
 public:
  Reach(const Solid& solid, const Vec3& from, const Vec3& to, const Vec3& last) : last_(last) {
    for (const Vec3& offset : {from, to, to + last}) box_.add(solid.box.moved(offset));
    for (int i = 0; i < countOf(kSlopes); ++i) {
      const Vec3 slope = slopeAt(i);
      low_[i] = kInfinity;
      high_[i] = -kInfinity;
      for (const Triangle& triangle : solid.triangles)
        for (const Vec3& corner : triangle) {
          low_[i] = std::min(low_[i], glm::dot(corner, slope));
          high_[i] = std::max(high_[i], glm::dot(corner, slope));
        }
      low_[i] += std::min(glm::dot(from, slope), glm::dot(to, slope));
      high_[i] += std::max(glm::dot(from, slope), glm::dot(to, slope));
    }
  }

  /// How far it must rise for a plane to part it from the other.
  double riseToClear(const Reach& lower) const {
    if (planOverlap(box_, lower.box_) <= 0) return -kInfinity;
    double least = kInfinity;
    for (int i = 0; i < countOf(kSlopes); ++i)
      least = std::min(least, lower.high_[i] - low_[i] + std::max(glm::dot(lower.last_ - last_, slopeAt(i)), 0.0));
    return least;
  }

 private:
  static constexpr std::array<std::pair<double, double>, 9> kSlopes{
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7, 0.7}, {0.7, -0.7}, {-0.7, 0.7}, {-0.7, -0.7}}};
  static Vec3 slopeAt(int i) { return {kSlopes[i].first, 1, kSlopes[i].second}; }

  Vec3 last_;
  Box box_;
  std::array<double, kSlopes.size()> low_{};
  std::array<double, kSlopes.size()> high_{};
};

/// The steps in use, in order: those before the layers part, or those after.
std::vector<int> stepsOf(std::span<const Exit> exits, bool before) {
  std::vector<int> steps;
  for (const Exit& exit : exits)
    if ((exit.step < 0) == before && std::ranges::count(steps, exit.step) == 0) steps.push_back(exit.step);
  std::ranges::sort(steps);
  return steps;
}

/// Puts the exits around the layers' motion. Closing goes through the same steps backwards.
void addSlides(Motion& motion, std::span<const Part> parts, std::span<const Layer> layers,
               std::span<const Exit> exits) {
  const std::vector<int> before = stepsOf(exits, true);
  const std::vector<int> after = stepsOf(exits, false);
  const double lead = countOf(before) * kSlideSeconds;
  const double tail = countOf(after) * kSlideSeconds;
  for (Move& move : motion.moves) {
    move.openAt += lead;
    move.closeAt += tail;
  }
  for (const int i : sortedOrder(exits.size(), [&](int a, int b) { return exits[a].step < exits[b].step; })) {
    const auto& [part, by, step] = exits[i];
    const std::vector<int>& steps = step < 0 ? before : after;
    const double into = static_cast<double>(std::ranges::find(steps, step) - steps.begin()) * kSlideSeconds;
    const Slide slide{.by = by,
                      .openAt = into + (step < 0 ? 0 : lead + motion.openSeconds),
                      .closeAt = tail + (step < 0 ? motion.closeSeconds + lead : 0) - into - kSlideSeconds};
    motion.moves[part].slides.push_back(slide);
  }
  motion.openSeconds += lead + tail;
  motion.closeSeconds += lead + tail;
  for (const Layer& layer : layers)
    for (const int part : layer.parts)
      if (std::ranges::count(layer.parts, parts[part].host) > 0)
        motion.moves[part].slides = motion.moves[parts[part].host].slides;
}

}  // namespace

double readableGap(std::span<const Part> parts, std::span<const Layer> layers) {
  double total = 0;
  int count = 0;
  for (const Layer& layer : layers) {
    if (layer.parts.empty()) continue;
    total += largest(boxOfSome(parts, layer.parts).size());
    ++count;
  }
  return total / std::max(count, 1) * std::clamp(0.8 / std::max(count - 1, 1), 0.1, 0.28);
}

namespace {

/// For each part: all its exits, those before the layers rise, and those of the last step.
std::array<std::vector<Vec3>, 3> sumsOf(std::span<const Exit> exits, std::size_t parts) {
  std::array<std::vector<Vec3>, 3> sums;
  sums.fill(std::vector(parts, Vec3(0)));
  auto& [all, drawnOut, last] = sums;
  const std::vector<int> after = stepsOf(exits, false);
  for (const Exit& exit : exits) {
    all[exit.part] += exit.by;
    if (exit.step >= 0 && exit.step == after.back()) last[exit.part] += exit.by;
    if (exit.step < 0) drawnOut[exit.part] += exit.by;
  }
  return sums;
}

/// `below` holds each lower part with how far it has risen.
double liftToClear(const std::vector<Reach>& reaches, const std::vector<std::pair<Reach, double>>& below) {
  double lift = -kInfinity;
  for (const Reach& reach : reaches)
    for (const auto& [lower, risen] : below) lift = std::max(lift, risen + reach.riseToClear(lower));
  return lift;
}

}  // namespace

std::vector<Vec3> openOffsets(std::span<const Part> parts, std::span<const Layer> layers, double gap,
                              std::span<const Exit> exits) {
  auto [offsets, drawnOut, last] = sumsOf(exits, parts.size());
  const bool anyNests = std::ranges::any_of(layers, &Layer::nest);
  std::vector<std::pair<Reach, double>> below;
  std::optional<double> top;
  double lift = 0;
  for (const Layer& layer : layers) {
    if (layer.parts.empty()) continue;
    const Box closed = boxOfSome(parts, layer.parts);
    for (const int part : layer.parts)
      offsets[part] += (parts[part].solid.box.centre() - closed.centre()) * Vec3(1, 0, 1) * layer.spread;
    Box box;
    std::vector<Reach> reaches;
    for (const int part : layer.parts) {
      if (const int host = parts[part].host; std::ranges::count(layer.parts, host) > 0) {
        offsets[part] = offsets[host];
        drawnOut[part] = drawnOut[host];
        last[part] = last[host];
      }
      for (const Vec3& offset : {drawnOut[part], offsets[part]}) box.add(parts[part].solid.box.moved(offset));
      if (anyNests) reaches.emplace_back(parts[part].solid, drawnOut[part], offsets[part] - last[part], last[part]);
    }
    if (top && layer.nest) {
      lift = std::max(lift, liftToClear(reaches, below)) + gap;
    } else {
      lift = top ? *top + gap - box.min.y : std::max(closed.min.y - box.min.y, 0.0);
    }
    top = std::max(top.value_or(-kInfinity), box.max.y + lift);
    for (const int part : layer.parts) offsets[part].y += lift;
    for (const Reach& reach : reaches) below.emplace_back(reach, lift);
  }
  return offsets;
}

Motion planMotion(std::span<const Part> parts, std::span<const Layer> layers, double gap, std::span<const Exit> exits) {
  const std::vector<int> kinds = kindsOf(parts);
  const std::vector<Vec3> offsets = openOffsets(parts, layers, gap, exits);
  Motion motion{.moves = std::vector<Move>(parts.size())};
  int rank = 0;
  const auto count = std::ranges::count_if(layers, [](const Layer& layer) { return !layer.parts.empty(); });
  for (const Layer& layer : layers) {
    if (layer.parts.empty()) continue;
    // Parts that slide apart later are still interlocked, so they must rise as one.
    const bool asOne = std::ranges::any_of(
        exits, [&](const Exit& exit) { return exit.step >= 0 && std::ranges::count(layer.parts, exit.part) > 0; });
    const std::vector<double> wave = asOne ? std::vector<double>(layer.parts.size()) : waveThrough(parts, kinds, layer);
    for (int i = 0; i < countOf(layer.parts); ++i)
      motion.moves[layer.parts[i]] = {.offset = offsets[layer.parts[i]],
                                      .openAt = (count - 1 - rank) * kStagger + wave[i],
                                      .closeAt = std::max(rank - 1, 0) * kStagger + wave[i],
                                      .slides = {}};
    for (const int part : layer.parts)
      if (std::ranges::count(layer.parts, parts[part].host) > 0) motion.moves[part] = motion.moves[parts[part].host];
    ++rank;
  }
  for (const Move& move : motion.moves) {
    if (move.offset == Vec3(0)) continue;
    motion.openSeconds = std::max(motion.openSeconds, move.openAt + kOpenSeconds);
    motion.closeSeconds = std::max(motion.closeSeconds, move.closeAt + kCloseSeconds);
  }
  if (!exits.empty()) addSlides(motion, parts, layers, exits);
  return motion;
}

Vec3 liftOf(const Move& move) {
  Vec3 lift = move.offset;
  for (const Slide& slide : move.slides) lift -= slide.by;
  return glm::length(lift) < 1e-9 ? Vec3(0) : lift;
}

std::vector<Vec3> offsetsOf(std::span<const Move> moves) {
  std::vector<Vec3> offsets;
  for (const Move& move : moves) offsets.push_back(move.offset);
  return offsets;
}

Playing playingAt(const Cues& cues, double time) {
  if (time >= cues.sheet) return {.opening = true, .since = cues.sheet};
  if (time >= cues.close) return {.opening = false, .since = cues.close};
  if (time < cues.open && cues.assemble < kInfinity) return {.opening = false, .since = cues.assemble};
  return {.opening = true, .since = cues.open};
}

Vec3 offsetAt(const Move& move, const Cues& cues, double time) {
  const auto progress = [&](double start, double seconds) {
    return eased(Ease::InOut, std::clamp((time - start) / seconds, 0.0, 1.0));
  };
  const auto [opening, since] = playingAt(cues, time);
  Vec3 offset = liftOf(move) * (opening ? progress(since + move.openAt, kOpenSeconds)
                                        : 1 - progress(since + move.closeAt, kCloseSeconds));
  for (const Slide& slide : move.slides)
    offset += slide.by * (opening ? progress(since + slide.openAt, kSlideSeconds)
                                  : 1 - progress(since + slide.closeAt, kSlideSeconds));
  return offset;
}

}  // namespace riglab::teardown
