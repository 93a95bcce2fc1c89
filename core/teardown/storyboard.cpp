#include "teardown/storyboard.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/shape.hpp"
#include "teardown/soldered.hpp"

namespace riglab::teardown {
namespace {

constexpr int kMostLabels = 6;
constexpr double kSpeck = 0.035;     // of the frame's height
constexpr int kMostLookedFor = 100;  // in each layer, largest first
constexpr int kMostOnSheet = 18;

bool isDevice(const Part& part) { return part.family == "chip" || part.family == "module"; }

double macroInterest(std::span<const Part> parts, int index, double productSize) {
  const Part& part = parts[index];
  const double share = diagonalOf(part.solid.box) / productSize;
  if (isDevice(part)) return share + 4;
  if (isMinor(parts, index)) return share;
  if (part.host >= 0) return share + 2;
  if (part.role == Role::Board) return 1.5;
  // Otherwise prefer a small, detailed part.
  const auto detail = static_cast<double>(part.solid.triangles.size());
  return (share < 0.25 ? 0.5 : 0) + (part.name.empty() ? 0 : 0.25) + 0.25 * detail / (detail + 1000);
}

class Chooser {
 public:
  explicit Chooser(std::span<const Part> parts, const Vec3& near = {1, 0, 1})
      : parts_(parts), near_(near), kinds_(kindsOf(parts)), taken_(parts.size()) {}

  /// The best of the kinds not yet taken, or -1. Of several alike, the one nearest the camera and the labels.
  template <class Score>
  int take(std::span<const int> among, Score score) {
    const auto nearness = [&](int part) { return glm::dot(parts_[part].solid.box.centre(), near_); };
    int best = -1;
    for (const int part : among)
      if (!taken_[kinds_[part]] && (best < 0 || score(part) > score(best))) best = part;
    if (best < 0) return best;
    for (const int part : among)
      if (kinds_[part] == kinds_[best] && nearness(part) > nearness(best)) best = part;
    taken_[kinds_[best]] = true;
    return best;
  }

  double prominence(int part) const {
    const auto count = static_cast<double>(std::ranges::count(kinds_, kinds_[part]));
    const bool nameless = parts_[part].name.empty() && parts_[part].family != "board";
    return diagonalOf(parts_[part].solid.box) * std::sqrt(count) * (nameless ? 0.2 : 1) *
           (isMinor(parts_, part) ? 1e-3 : 1);
  }

 private:
  std::span<const Part> parts_;
  Vec3 near_;
  std::vector<int> kinds_;
  std::vector<bool> taken_;
};

/// It may show through a hole, but not as itself.
bool underItsBoard(std::span<const Part> parts, std::span<const Vec3> offsets, int part) {
  const int host = parts[part].host;
  return host >= 0 && offsets[part] == offsets[host] && parts[part].solid.box.centre().y < parts[host].solid.box.min.y;
}

}  // namespace

Highlights chooseHighlights(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Move> moves,
                            double seconds) {
  std::vector<int> all;
  for (const Layer& layer : layers) all.insert(all.end(), layer.parts.begin(), layer.parts.end());
  Highlights highlights;
  Chooser chooser(parts);
  const double size = diagonalOf(boxOf(parts));
  const int stops = std::clamp(static_cast<int>((seconds - 14) / 6), 1, 4);
  for (int stop = 0; stop < stops; ++stop)
    if (const int part = chooser.take(all, [&](int p) { return macroInterest(parts, p, size); }); part >= 0)
      highlights.macros.push_back(part);

  // One for each layer, even if a macro stop names it again.
  const std::vector<Vec3> offsets = offsetsOf(moves);
  const HeldView view = heldView(parts, offsets);
  Chooser again(parts, towardsEye(view.from.azimuth + 50, 0));
  const auto prominence = [&](int part) { return again.prominence(part); };
  std::vector<bool> seen(parts.size());
  for (const Layer& layer : layers) {
    const auto sizeAt = [&](int i) { return diagonalOf(parts[layer.parts[i]].solid.box); };
    const std::vector<int> order = sortedOrder(layer.parts.size(), [&](int a, int b) { return sizeAt(a) > sizeAt(b); });
    for (int i = 0; i < std::min(countOf(order), kMostLookedFor); ++i)
      seen[layer.parts[order[i]]] = !underItsBoard(parts, offsets, layer.parts[order[i]]) &&
                                    canBeSeen(parts, offsets, layer.parts[order[i]], view);
  }
  // A speck is lost under its own dot, and of a small, nameless lump there is nothing to say.
  const auto isSlight = [&](int index) {
    const Part& part = parts[index];
    const double across = diagonalOf(part.solid.box);
    if (across < kSpeck * 2 * kHalfHeight * view.from.distance) return true;
    return part.name.empty() && part.family.empty() && across < 0.3 * size && shapeOf(part.solid).empty();
  };
  const auto worthNaming = [&](std::vector<int> some) {
    std::erase_if(some, [&](int part) { return !seen[part] || isMinor(parts, part) || isSlight(part); });
    return some;
  };
  std::vector<int> named;
  for (const Layer& layer : layers)
    if (const int part = again.take(worthNaming(layer.parts), prominence); part >= 0) named.push_back(part);
  while (countOf(named) > kMostLabels) named.erase(std::ranges::min_element(named, {}, prominence));
  // More are added only if they have something to say.
  std::vector<int> others = worthNaming(all);
  std::erase_if(others, [&](int part) { return parts[part].name.empty() && parts[part].family == "other"; });
  const auto interest = [&](int part) {
    // A device counts by its own size, since the largest is the one that matters.
    return isDevice(parts[part]) ? 4 * diagonalOf(parts[part].solid.box) : prominence(part);
  };
  // A second pin header or connector says nothing new, unless there is little else.
  const auto saidAlready = [&](int part) {
    const auto alike = [&](int other) { return parts[other].family == parts[part].family; };
    const auto limit = isDevice(parts[part]) || named.size() < 4 ? 2 : 1;
    return parts[part].host >= 0 && std::ranges::count_if(named, alike) >= limit;
  };
  const auto fillTo = [&](int count, std::vector<int> among) {
    while (countOf(named) < count) {
      std::erase_if(among, saidAlready);
      const int part = again.take(among, interest);
      if (part < 0) break;
      named.push_back(part);
    }
  };
  fillTo(kMostLabels, others);
  std::vector<int> inView = all;
  std::erase_if(inView, [&](int part) { return !seen[part]; });
  if (countOf(named) < 3) fillTo(4, inView);
  fillTo(1, all);
  // They are numbered as their leaders end, from the top of the picture down.
  std::array<Key, 2> keys{view.from, view.to};
  keys[1].time = 1;
  const Scene open{.parts = parts, .moves = moves, .cues = {.open = -1e3, .close = kInfinity}};
  const Key middle = cameraAt(keys, 0.5);
  const Vec3 up = towardsEye(middle.azimuth, middle.elevation + 90);
  std::vector<double> heights;
  heights.reserve(named.size());
  for (const int part : named)
    heights.push_back(glm::dot(glm::normalize(anchorOn(open, part, keys, 0, 1) + offsets[part] - eyeOf(middle)), up));
  for (const int i : sortedOrder(named.size(), [&](int a, int b) { return heights[a] > heights[b]; }))
    highlights.overview.push_back(named[i]);
  return highlights;
}

Sheet chooseSheet(std::span<const Part> parts, std::span<const Move> moves) {
  const std::vector<Vec3> offsets = offsetsOf(moves);
  const HeldView view = heldView(parts, offsets);
  const std::vector<int> kinds = kindsOf(parts);
  const Vec3 right = towardsEye(view.from.azimuth + 90, 0);
  const auto across = [&](int part) { return glm::dot(parts[part].solid.box.centre() + offsets[part], right); };
  const std::vector<int> leftFirst = sortedOrder(parts.size(), [&](int a, int b) { return across(a) < across(b); });
  Chooser chooser(parts);
  std::vector<double> prominences;
  prominences.reserve(parts.size());
  for (int part = 0; part < countOf(parts); ++part) prominences.push_back(chooser.prominence(part));
  const auto prominence = [&](int part) { return prominences[part]; };
  Sheet sheet;
  for (int part = chooser.take(leftFirst, prominence); part >= 0; part = chooser.take(leftFirst, prominence)) {
    std::vector<int> alike = leftFirst;
    std::erase_if(alike, [&](int other) { return kinds[other] != kinds[part]; });
    // The labels stand on both sides, so repeated parts are named at each end in turn.
    if (sheet.named.size() % 2 == 1) std::ranges::reverse(alike);
    const auto seen = std::ranges::find_if(alike, [&](int one) {
      return countOf(sheet.named) < kMostOnSheet && !underItsBoard(parts, offsets, one) &&
             canBeSeen(parts, offsets, one, view);
    });
    if (seen == alike.end())
      sheet.leftOut.push_back(part);
    else
      sheet.named.push_back(*seen);
  }
  return sheet;
}

std::vector<int> labelledOnTheLeft(const Scene& scene, std::span<const int> parts, const Key& view) {
  const auto across = [&](int i) {
    return glm::dot(scene.parts[parts[i]].solid.box.centre() + scene.moves[parts[i]].offset,
                    towardsEye(view.azimuth + 90, 0));
  };
  std::vector<int> left = sortedOrder(parts.size(), [&](int a, int b) { return across(a) < across(b); });
  left.resize(left.size() / 2);
  return left;
}

std::array<Dimension, 3> dimensionsOf(const Box& box, const Vec3& eye) {
  const Vec3 size = box.size();
  const double away = 0.08 * largest(size);
  const Vec3 side(eye.x < box.centre().x ? -1 : 1, 0, eye.z < box.centre().z ? -1 : 1);
  const Vec3 nearest = Vec3(box.centre().x, box.min.y, box.centre().z) + side * size / 2.0;
  const Vec3 alongX = nearest - Vec3(side.x * size.x, 0, 0);
  const Vec3 alongZ = nearest - Vec3(0, 0, side.z * size.z);
  return {{{.start = alongX, .end = nearest, .offset = {0, 0, side.z * away}, .length = size.x},
           {.start = nearest, .end = alongZ, .offset = {side.x * away, 0, 0}, .length = size.z},
           {.start = alongX, .end = alongX + Vec3(0, size.y, 0), .offset = {-side.x * away, 0, 0}, .length = size.y}}};
}

}  // namespace riglab::teardown
