#include "math/box_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "math/order.hpp"

namespace riglab {
namespace {

constexpr int kTimeAxis = 3;

double middle(const TimedBox& item, int axis) {
  const double sum = axis == kTimeAxis ? item.from + item.to : item.box.min[axis] + item.box.max[axis];
  return std::isfinite(sum) ? sum / 2 : 0;
}

int widestAxis(const std::vector<TimedBox>& items, std::span<const int> members) {
  std::array<double, 4> spread{};
  for (int axis = 0; axis <= kTimeAxis; ++axis) {
    const auto [low, high] = std::ranges::minmax(members, {}, [&](int i) { return middle(items[i], axis); });
    spread[axis] = middle(items[high], axis) - middle(items[low], axis);
  }
  return static_cast<int>(std::ranges::max_element(spread) - spread.begin());
}

bool touch(const TimedBox& a, const TimedBox& b) {
  for (int axis = 0; axis < 3; ++axis) {
    if (a.box.min[axis] > b.box.max[axis] || b.box.min[axis] > a.box.max[axis]) return false;
  }
  return a.from <= b.to && b.from <= a.to;
}

}  // namespace

BoxTree::BoxTree(const std::vector<TimedBox>& items) {
  std::vector<int> members;
  for (int i = 0; i < countOf(items); ++i) {
    if (!items[i].box.empty()) members.push_back(i);
  }
  branches_.reserve(members.size() * 2);
  if (!members.empty()) build(items, members);
}

void BoxTree::build(const std::vector<TimedBox>& items, std::span<int> members) {
  const int self = countOf(branches_);
  branches_.push_back({.bounds = items[members[0]], .item = members[0], .end = self + 1});
  if (members.size() == 1) return;

  const int axis = widestAxis(items, members);
  const auto half = members.first(members.size() / 2);
  std::ranges::nth_element(members, members.begin() + countOf(half), {},
                           [&](int i) { return std::pair(middle(items[i], axis), i); });
  build(items, half);
  const int second = countOf(branches_);
  build(items, members.subspan(half.size()));

  TimedBox bounds = branches_[self + 1].bounds;
  const TimedBox& other = branches_[second].bounds;
  bounds.box.add(other.box);
  bounds.from = std::min(bounds.from, other.from);
  bounds.to = std::max(bounds.to, other.to);
  branches_[self] = {.bounds = bounds, .item = -1, .end = countOf(branches_)};
}

bool BoxTree::any(const TimedBox& region, const std::function<bool(int)>& accept) const {
  return anyWhere([&](const TimedBox& bounds) { return touch(bounds, region); }, std::cref(accept));
}

std::vector<int> BoxTree::touching(const TimedBox& region) const {
  std::vector<int> found;
  any(region, [&](int item) {
    found.push_back(item);
    return false;
  });
  std::ranges::sort(found);
  return found;
}

}  // namespace riglab
