#include "teardown/layers.hpp"

#include <cmath>
#include <map>

#include "math/order.hpp"
#include "teardown/soldered.hpp"

namespace riglab::teardown {
namespace {

constexpr int kKeyboard = 4;  // keys enough to be the whole story
constexpr int kEnoughLayers = 3;

/// Which soldered parts leave their board.
enum class Lift : std::uint8_t { Keys, Major, All };

bool sameHeights(const Box& a, const Box& b) {
  const double slack = 0.1 * std::max(a.size().y, b.size().y);
  return std::abs(a.min.y - b.min.y) <= slack && std::abs(a.max.y - b.max.y) <= slack;
}

/// Off its board, a smaller part would be a speck in the air.
bool standsOut(std::span<const Part> parts, int part) {
  return !isMinor(parts, part) &&
         diagonalOf(parts[part].solid.box) > 0.12 * diagonalOf(parts[parts[part].host].solid.box);
}

/// A frame is beneath what floats inside it, but what stands on something else is not beneath the frame around it.
bool seemsBeneath(const Box& lower, const Box& upper, bool supported) {
  if (planOverlap(lower, upper) <= 0.5 * std::min(planArea(lower), planArea(upper))) return false;
  const double tallest = std::max(lower.size().y, upper.size().y);
  const bool centredBelow = upper.centre().y - lower.centre().y > 0.25 * tallest;
  if (planArea(lower) < planArea(upper)) return centredBelow && !supported;
  return centredBelow || upper.min.y - lower.min.y > 0.1 * tallest;
}

/// Parts that must share a layer, and what lies on what.
class Stack {
 public:
  Stack(std::span<const Part> parts, std::span<const int> kinds, const Constraints& constraints, Lift lift)
      : parts_(parts) {
    gather(kinds, constraints.knots, lift);
    votes_.assign(groups_.size(), std::vector<int>(groups_.size()));
    required_.assign(groups_.size(), std::vector<bool>(groups_.size()));
    for (const auto& [lower, upper] : constraints.beneath)
      if (groupOf_[lower] != groupOf_[upper]) required_[groupOf_[lower]][groupOf_[upper]] = true;
    voteByColumns();
    voteBySides();
    voteByBoxes();
  }

  std::vector<Layer> layers() const {
    std::vector<int> level = levels();
    settleUnsupported(level);
    std::vector<Layer> layers(groups_.size());
    for (int part = 0; part < countOf(parts_); ++part) layers[level[groupOf_[part]]].parts.push_back(part);
    std::erase_if(layers, [](const Layer& layer) { return layer.parts.empty(); });
    return layers;
  }

 private:
  struct Group {
    int first;
    Box box;
  };

  bool inFront(int part) const {
    return parts_[part].solid.box.centre().y > parts_[parts_[part].host].solid.box.centre().y;
  }

  bool leavesBoard(int part, Lift lift) const {
    const Vec3 board = parts_[parts_[part].host].solid.box.size();
    if (board.y > smallest(board)) return false;
    return lift == Lift::All || isKey(parts_[part]) || (lift == Lift::Major && standsOut(parts_, part));
  }

  void gather(std::span<const int> kinds, std::span<const int> knots, Lift lift) {
    const auto knotOf = [&](int part) { return knots.empty() ? -1 : knots[part]; };
    groupOf_.assign(parts_.size(), -1);
    const auto join = [&](int part, auto belongs) {
      int group = 0;
      while (group < countOf(groups_) && !belongs(groups_[group].first)) ++group;
      if (group == countOf(groups_)) groups_.push_back({.first = part, .box = {}});
      groups_[group].box.add(parts_[part].solid.box);
      groupOf_[part] = group;
    };
    for (int part = 0; part < countOf(parts_); ++part)
      if (parts_[part].host < 0)
        join(part, [&](int other) {
          if (knotOf(part) >= 0 || knotOf(other) >= 0) return knotOf(part) == knotOf(other);
          return kinds[other] == kinds[part] && sameHeights(parts_[other].solid.box, parts_[part].solid.box);
        });
    for (int part = 0; part < countOf(parts_); ++part) {
      const int host = parts_[part].host;
      if (host < 0) continue;
      if (knotOf(host) < 0 && leavesBoard(part, lift))
        join(part, [&](int other) { return parts_[other].host == host && inFront(other) == inFront(part); });
      else
        groupOf_[part] = groupOf_[host];
    }
  }

  /// In each column, the part that starts lower is beneath. That orders a tray, its contents and its lid.
  void voteByColumns() {
    const Columns columns(boxOf(parts_));
    std::vector<std::map<int, double>> lowest(Columns::kCount);
    for (int part = 0; part < countOf(parts_); ++part)
      for (const auto& [column, height] : columns.through(parts_[part].solid)) {
        double& low = lowest[column].try_emplace(groupOf_[part], height).first->second;
        low = std::min(low, height);
      }
    for (const auto& column : lowest)
      for (const auto& [a, low] : column)
        for (const auto& [b, high] : column)
          if (low < high - 1e-3 && !sameHeights(groups_[a].box, groups_[b].box)) ++votes_[a][b];
  }

  /// For parts that pass through one another's openings, and so share no column. It never overrides the columns' order.
  void voteByBoxes() {
    const std::vector<int> level = levels();
    for (int a = 0; a < countOf(groups_); ++a)
      for (int b = 0; b < countOf(groups_); ++b)
        if (votes_[a][b] == 0 && votes_[b][a] == 0 && (level[a] <= level[b] || level[b] == 0) &&
            (seemsBeneath(groups_[a].box, groups_[b].box, level[a] > 0) || keysStandIn(a, b)))
          votes_[a][b] = 1;
  }

  /// Keys that stand in the openings of a plate would be lost in its layer.
  bool keysStandIn(int keys, int plate) const {
    const Box& inner = groups_[keys].box;
    const Box& outer = groups_[plate].box;
    return keys != plate && isKey(parts_[groups_[keys].first]) && outer.min.y > inner.min.y &&
           outer.max.y < inner.max.y && planOverlap(inner, outer) > 0.9 * planArea(inner);
  }

  void voteBySides() {
    for (int part = 0; part < countOf(parts_); ++part) {
      if (parts_[part].host < 0) continue;
      const int own = groupOf_[part];
      const int board = groupOf_[parts_[part].host];
      if (own != board) required_[inFront(part) ? board : own][inFront(part) ? own : board] = true;
    }
  }

  bool mustBeBeneath(int a, int b) const { return required_[a][b] && !required_[b][a]; }
  bool beneath(int a, int b) const {
    return mustBeBeneath(a, b) || (!mustBeBeneath(b, a) && votes_[a][b] > votes_[b][a]);
  }

  /// The longest chain under each group. Where the votes go round in a ring, the lowest free group goes first.
  std::vector<int> levels() const {
    const int count = countOf(groups_);
    const std::vector<int> byHeight =
        sortedOrder(count, [&](int a, int b) { return groups_[a].box.min.y < groups_[b].box.min.y; });
    std::vector<int> waiting(count);
    const auto weight = [&](int a, int b) { return mustBeBeneath(a, b) ? count : 1; };
    const auto readiness = [&](int group) { return (waiting[group] == 0 ? 1 : 0) + (waiting[group] < count ? 1 : 0); };
    for (int a = 0; a < count; ++a)
      for (int b = 0; b < count; ++b) waiting[b] += beneath(a, b) ? weight(a, b) : 0;
    std::vector<int> level(count);
    std::vector<bool> done(count);
    for (int round = 0; round < count; ++round) {
      int next = -1;
      for (const int group : byHeight)
        if (!done[group] && (next < 0 || readiness(group) > readiness(next))) next = group;
      done[next] = true;
      for (int above = 0; above < count; ++above) {
        if (done[above] || !beneath(next, above)) continue;
        waiting[above] -= weight(next, above);
        level[above] = std::max(level[above], level[next] + 1);
      }
    }
    return level;
  }

  /// A part with nothing under it joins the layer nearest its own height, but stays below any part that it carries.
  void settleUnsupported(std::vector<int>& level) const {
    const std::vector<int> before = level;
    const double ground = boxOf(parts_).min.y;
    for (int group = 0; group < countOf(groups_); ++group) {
      if (before[group] > 0) continue;
      int ceiling = countOf(groups_);
      for (int other = 0; other < countOf(groups_); ++other)
        if (beneath(group, other)) ceiling = std::min(ceiling, before[other]);
      double nearest = groups_[group].box.min.y - ground + 0.01;
      for (int other = 0; other < countOf(groups_); ++other) {
        const double distance = std::abs(groups_[other].box.centre().y - groups_[group].box.centre().y);
        if (before[other] == 0 || before[other] >= ceiling || distance >= nearest) continue;
        nearest = distance;
        level[group] = before[other];
      }
    }
  }

  std::span<const Part> parts_;
  std::vector<Group> groups_;
  std::vector<int> groupOf_;
  std::vector<std::vector<int>> votes_;
  std::vector<std::vector<bool>> required_;
};

}  // namespace

std::vector<Layer> findLayers(std::span<const Part> parts, const Constraints& constraints) {
  if (parts.empty()) return {};
  const std::vector<int> kinds = kindsOf(parts);
  std::vector<Layer> layers = Stack(parts, kinds, constraints, Lift::Keys).layers();
  // A board's components are the story if the board is most of the product, and there is little else to take off.
  const double whole = diagonalOf(boxOf(parts));
  bool worthLifting = false;
  for (int part = 0; part < countOf(parts); ++part)
    if (const int host = parts[part].host; host >= 0)
      worthLifting |= diagonalOf(parts[host].solid.box) > 0.5 * whole && standsOut(parts, part);
  if (countOf(layers) < kEnoughLayers && worthLifting && std::ranges::count_if(parts, isKey) < kKeyboard)
    return Stack(parts, kinds, constraints, Lift::Major).layers();
  if (layers.size() == 1 && std::ranges::count(parts, -1, &Part::host) == 1)
    return Stack(parts, kinds, constraints, Lift::All).layers();
  return layers;
}

Box boxOfSome(std::span<const Part> parts, std::span<const int> members) {
  Box box;
  for (const int member : members) box.add(parts[member].solid.box);
  return box;
}

}  // namespace riglab::teardown
