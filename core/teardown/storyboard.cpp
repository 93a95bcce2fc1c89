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

/// Chooses the parts that are labelled while the product is held open.
class Overview {
 public:
  Overview(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Move> moves)
      : parts_(parts),
        moves_(moves),
        offsets_(offsetsOf(moves)),
        view_(heldView(parts, offsets_)),
        size_(diagonalOf(boxOf(parts))),
        chooser_(parts, towardsEye(view_.from.azimuth + 50, 0)),
        seen_(parts.size()) {
    const auto prominence = [&](int part) { return chooser_.prominence(part); };
    // One for each layer, even if a macro stop names it again.
    for (const Layer& layer : layers) {
      lookAt(layer);
      if (const int part = chooser_.take(worthNaming(layer.parts), prominence); part >= 0) named_.push_back(part);
    }
    while (countOf(named_) > kMostLabels) named_.erase(std::ranges::min_element(named_, {}, prominence));
  }

  /// More are added only if they have something to say, or there is next to nothing.
  void fillFrom(const std::vector<int>& all) {
    std::vector<int> others = worthNaming(all);
    std::erase_if(others, [&](int part) { return parts_[part].name.empty() && parts_[part].family == "other"; });
    fillTo(kMostLabels, others);
    std::vector<int> inView = all;
    std::erase_if(inView, [&](int part) { return !seen_[part]; });
    if (countOf(named_) < 3) fillTo(4, inView);
    fillTo(1, all);
  }

  /// As their leaders end, from the top of the picture down.
  std::vector<int> inOrder() const {
    std::array<Key, 2> keys{view_.from, view_.to};
    keys[1].time = 1;
    const Scene open{.parts = parts_, .moves = moves_, .cues = {.open = -1e3, .close = kInfinity}};
    const Key middle = cameraAt(keys, 0.5);
    const Vec3 up = towardsEye(middle.azimuth, middle.elevation + 90);
    std::vector<double> heights;
    heights.reserve(named_.size());
    for (const int part : named_)
      heights.push_back(
          glm::dot(glm::normalize(anchorOn(open, part, keys, 0, 1) + offsets_[part] - eyeOf(middle)), up));
    std::vector<int> ordered;
    for (const int i : sortedOrder(named_.size(), [&](int a, int b) { return heights[a] > heights[b]; }))
      ordered.push_back(named_[i]);
    return ordered;
  }

 private:
  void lookAt(const Layer& layer) {
    const auto sizeAt = [&](int i) { return diagonalOf(parts_[layer.parts[i]].solid.box); };
    const std::vector<int> order = sortedOrder(layer.parts.size(), [&](int a, int b) { return sizeAt(a) > sizeAt(b); });
    for (int i = 0; i < std::min(countOf(order), kMostLookedFor); ++i) {
      const int part = layer.parts[order[i]];
      seen_[part] = !underItsBoard(parts_, offsets_, part) && canBeSeen(parts_, offsets_, part, view_);
    }
  }

  /// A speck is lost under its own dot, and of a small, nameless lump there is nothing to say.
  bool isSlight(const Part& part) const {
    const double across = diagonalOf(part.solid.box);
    if (across < kSpeck * 2 * kHalfHeight * view_.from.distance) return true;
    return part.name.empty() && part.family.empty() && across < 0.3 * size_ && shapeOf(part.solid).empty();
  }

  std::vector<int> worthNaming(std::vector<int> some) const {
    std::erase_if(some, [&](int part) { return !seen_[part] || isMinor(parts_, part) || isSlight(parts_[part]); });
    return some;
  }

  /// A second pin header or connector says nothing new, unless there is little else.
  bool saidAlready(const Part& part) const {
    const auto alike = [&](int other) { return parts_[other].family == part.family; };
    const int limit = isDevice(part) || named_.size() < 4 ? 2 : 1;
    return part.host >= 0 && std::ranges::count_if(named_, alike) >= limit;
  }

  void fillTo(int count, std::vector<int> among) {
    // A device counts by its own size, since the largest is the one that matters.
    const auto interest = [&](int part) {
      return isDevice(parts_[part]) ? 4 * diagonalOf(parts_[part].solid.box) : chooser_.prominence(part);
    };
    while (countOf(named_) < count) {
      std::erase_if(among, [&](int part) { return saidAlready(parts_[part]); });
      const int part = chooser_.take(among, interest);
      if (part < 0) break;
      named_.push_back(part);
    }
  }

  std::span<const Part> parts_;
  std::span<const Move> moves_;
  std::vector<Vec3> offsets_;
  HeldView view_;
  double size_;
  Chooser chooser_;
  std::vector<bool> seen_;
  std::vector<int> named_;
};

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
  Overview overview(parts, layers, moves);
  overview.fillFrom(all);
  highlights.overview = overview.inOrder();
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
