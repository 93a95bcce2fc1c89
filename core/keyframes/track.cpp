#include "keyframes/track.hpp"

#include <algorithm>
#include <cmath>

#include "math/angles.hpp"
#include "text/format.hpp"

namespace riglab::keyframes {
namespace {

// Above this cosine the arc is a line to 1e-6, and dividing by its sine would lose more than that.
constexpr double kNearlyParallel = 0.9995;
// Exporters that sample every frame leave noise of about this size in keys that are meant to hold.
constexpr double kStill = 1e-6;

Value weighted(const Value& a, double aWeight, const Value& b, double bWeight) {
  Value sum{};
  for (int i = 0; i < 4; ++i) sum[i] = a[i] * aWeight + b[i] * bWeight;
  return sum;
}

Value normalised(Value value) {
  const double length = std::sqrt(dot(value, value));
  if (length == 0) return {0, 0, 0, 1};
  for (double& component : value) component /= length;
  return value;
}

Value element(const Track& track, int index) {
  Value value{};
  for (int i = 0; i < track.width(); ++i) value[i] = track.numbers[index * track.width() + i];
  return value;
}

Value hermite(const Track& track, int key, double share, double seconds) {
  const double square = share * share;
  const double cube = square * share;
  const double towards = 3 * square - 2 * cube;
  const Value ends = weighted(track.key(key), 1 - towards, track.key(key + 1), towards);
  const Value slopes =
      weighted(element(track, 3 * key + 2), cube - 2 * square + share, element(track, 3 * key + 3), cube - square);
  const Value value = weighted(ends, 1, slopes, seconds);
  return track.rotation ? normalised(value) : value;
}

bool isStill(const Value& change) { return dot(change, change) <= kStill * kStill; }

}  // namespace

Value Track::key(int index) const {
  return element(*this, interpolation == Interpolation::Cubic ? 3 * index + 1 : index);
}

void Track::addKey(double time, const Value& value) {
  times.push_back(time);
  for (int i = 0; i < width(); ++i) numbers.push_back(value[i]);
}

double dot(const Value& a, const Value& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

Value alignedWith(const Value& near, const Value& value, bool rotation) {
  return rotation && dot(near, value) < 0 ? Value{-value[0], -value[1], -value[2], -value[3]} : value;
}

Value blend(const Value& from, const Value& to, double share, bool rotation) {
  if (from == to) return from;
  if (!rotation) return weighted(from, 1 - share, to, share);
  const Value goal = alignedWith(from, to, true);
  const double cosine = dot(from, goal);
  if (cosine >= kNearlyParallel) return normalised(weighted(from, 1 - share, goal, share));
  const double sine = std::sqrt(1 - cosine * cosine);
  const double angle = angleOf(cosine, sine);
  return weighted(from, sinCos((1 - share) * angle).sin / sine, goal, sinCos(share * angle).sin / sine);
}

std::string problemOf(const Track& track) {
  if (track.times.empty()) return "it has no keys";
  const int perKey = track.width() * (track.interpolation == Interpolation::Cubic ? 3 : 1);
  const int found = static_cast<int>(track.numbers.size());
  if (found != perKey * track.keyCount()) {
    return fill("its {} keys need {} numbers, and it has {}",
                {decimal(track.keyCount()), decimal(perKey * track.keyCount()), decimal(found)});
  }
  for (int key = 0; key < track.keyCount(); ++key) {
    bool finite = std::isfinite(track.times[key]);
    for (int i = 0; i < perKey; ++i) finite = finite && std::isfinite(track.numbers[key * perKey + i]);
    if (!finite) return fill("key {} holds a number that is not finite", {decimal(key)});
    if (key == 0 || track.times[key] >= track.times[key - 1]) continue;
    return fill("key {} is at {} s, earlier than the key before it", {decimal(key), decimal(track.times[key])});
  }
  return {};
}

Value valueAt(const Track& track, double time) {
  const int next = static_cast<int>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  if (next == 0) return track.key(0);
  const int key = next - 1;
  if (next == track.keyCount() || track.interpolation == Interpolation::Step) return track.key(key);
  const double seconds = track.times[next] - track.times[key];
  const double share = (time - track.times[key]) / seconds;
  if (track.interpolation == Interpolation::Cubic) return hermite(track, key, share, seconds);
  return blend(track.key(key), track.key(next), share, track.rotation);
}

std::vector<Move> movesOf(const Track& track, int most) {
  std::vector<Move> moves;
  Value heading{};
  Value from = track.key(0);
  for (int next = 1; next < track.keyCount(); ++next) {
    const double end = track.times[next];
    const double start = track.interpolation == Interpolation::Step ? end : track.times[next - 1];
    const Value to = alignedWith(from, track.key(next), track.rotation);
    Value change = weighted(to, 1, from, -1);
    // A cubic can swing out and back between two equal keys.
    if (isStill(change) && track.interpolation == Interpolation::Cubic) {
      change = weighted(alignedWith(from, valueAt(track, (2 * start + end) / 3), track.rotation), 1, from, -1);
    }
    if (isStill(change)) continue;
    if (!moves.empty() && moves.back().end == start && dot(heading, change) >= 0) {
      moves.back().end = end;
      moves.back().to = to;
    } else {
      moves.push_back({.start = start, .end = end, .from = from, .to = to});
    }
    heading = change;
    from = to;
  }
  if (static_cast<int>(moves.size()) <= most) return moves;
  return {{.start = moves.front().start, .end = moves.back().end, .from = moves.front().from, .to = moves.back().to}};
}

}  // namespace riglab::keyframes
