#include "teardown/order.hpp"

#include <cmath>
#include <map>
#include <set>

#include "math/order.hpp"
#include "teardown/probes.hpp"
#include "teardown/soldered.hpp"

namespace riglab::teardown {
namespace {

constexpr int kMostSteps = 3;
constexpr int kMostRounds = 40;
constexpr int kLargestPeeled = 12;
constexpr int kFirmHold = 24;         // probes that hit; more are not counted
constexpr int kMostSweeps = 2000000;  // bounds the search in a heap of parts

using Units = std::vector<int>;

/// A unit is a part with whatever is soldered to it, other than keys. It goes by that part's index.
class Planner {
 public:
  explicit Planner(std::span<const Part> parts)
      : parts_(parts),
        whole_(boxOf(parts)),
        kinds_(kindsOf(parts)),
        members_(parts.size()),
        boxes_(parts.size()),
        at_(parts.size(), Vec3(0)),
        knotOf_(parts.size(), -1) {
    for (int part = 0; part < countOf(parts); ++part) {
      probes_.emplace_back(parts[part].solid, whole_);
      members_[unitOf(part)].push_back(part);
      boxes_[unitOf(part)].add(parts[part].solid.box);
    }
    std::vector<double> volumes;
    for (const Part& part : parts) volumes.push_back(volumeOf(part.solid));
    for (const int unit : sortedOrder(parts.size(), [&](int a, int b) { return volumes[a] < volumes[b]; }))
      if (unitOf(unit) == unit) units_.push_back(unit);
    for (const int unit : units_) findHolds(unit, false);
  }

  Order run() {
    int steps = 0;
    bool stuck = false;
    for (int round = 0; round < kMostRounds; ++round) {
      std::vector<Units> knots = findKnots();
      std::erase_if(knots, [&](const Units& knot) { return knotOf_[knot[0]] >= 0; });
      if (knots.empty()) break;
      if (!stuck && steps < kMostSteps && (drawOut(steps, false) || drawOut(steps, true))) {
        ++steps;
        continue;
      }
      stuck = true;
      for (const Units& knot : knots)
        if (!peel(knot)) ignoreWeakest(knot);
    }
    for (Exit& exit : exits_)
      if (exit.step < 0) exit.step += kMostSteps - steps;
    Order order{.layers = layersAsDrawnOut(), .exits = {}};
    makeRoomForKnots(order.layers);
    for (const Layer& layer : order.layers) fanOut(layer, order.layers.size() == 1);
    order.exits = withLiftedParts(order.layers);
    return order;
  }

 private:
  int unitOf(int part) const { return parts_[part].host < 0 || isKey(parts_[part]) ? part : parts_[part].host; }
  bool isPackage(int part) const { return parts_[part].role == Role::Component && !isKey(parts_[part]); }
  double sizeAt(int part) const { return diagonalOf(parts_[part].solid.box); }
  Box boxAt(int unit) const { return boxes_[unit].moved(at_[unit]); }

  /// What one unit runs into in another, moving by `by` from `from`, both as the other sees it.
  Probes::Blockage sweep(int unit, int other, const Vec3& from, const Vec3& by, int enough) {
    Probes::Blockage found;
    for (const int a : members_[unit])
      for (const int b : members_[other]) {
        if (found.hits >= enough) return found;
        const Probes::Blockage one = probes_[a].sweep(probes_[b], from, by, enough);
        found.hits += one.hits;
        found.first = std::min(found.first, one.first);
      }
    ++sweeps_;
    return found;
  }

  void noteHolds(int a, int b, const Vec3& from) {
    const Vec3 rise(0, 8 * diagonalOf(whole_), 0);
    const int up = probes_[a].sweep(probes_[b], from, rise, kFirmHold).hits;
    const int down = probes_[a].sweep(probes_[b], from, -rise, kFirmHold).hits;
    // A package that cuts into its lid is taller than the real one. A key pulls up out of the plate it clips into.
    if (up + down == 0 || (isPackage(a) != isPackage(b) && probes_[a].overlaps(probes_[b]))) return;
    if (up > 0 && !(down > 0 && isKey(parts_[a]))) holds_[{a, b}] = up;
    if (down > 0 && !(up > 0 && isKey(parts_[b]))) holds_[{b, a}] = down;
  }

  /// Notes which parts of other units are over or under this unit's.
  void findHolds(int unit, bool again) {
    if (again)
      std::erase_if(holds_, [&](const auto& hold) {
        return unitOf(hold.first.first) == unit || unitOf(hold.first.second) == unit;
      });
    for (const int other : units_) {
      if (other == unit || (!again && other < unit) || planOverlap(boxAt(unit), boxAt(other)) <= 0) continue;
      const Vec3 from = at_[unit] - at_[other];
      for (const int a : members_[unit])
        for (const int b : members_[other]) {
          // A key's pins, and its assumed body, say nothing of its own board.
          if (parts_[a].host != other && parts_[b].host != unit) noteHolds(a, b, from);
        }
    }
  }

  /// The strongly connected sets of units, each smallest first.
  std::vector<Units> findKnots() const {
    std::array<std::vector<Units>, 2> next{std::vector<Units>(parts_.size()), std::vector<Units>(parts_.size())};
    for (const auto& [pair, hits] : holds_) {
      next[0][unitOf(pair.first)].push_back(unitOf(pair.second));
      next[1][unitOf(pair.second)].push_back(unitOf(pair.first));
    }
    std::vector<Units> knots;
    std::vector<bool> done(parts_.size());
    const auto reach = [&](int start, const std::vector<Units>& edges) {
      std::vector<bool> reached(parts_.size());
      for (Units open{start}; !open.empty();) {
        const int unit = open.back();
        open.pop_back();
        for (const int other : edges[unit]) {
          if (reached[other] || done[other]) continue;
          reached[other] = true;
          open.push_back(other);
        }
      }
      return reached;
    };
    for (const int unit : units_) {
      if (done[unit] || next[0][unit].empty() || next[1][unit].empty()) continue;
      const std::vector<bool> over = reach(unit, next[0]);
      done[unit] = !over[unit];
      if (done[unit]) continue;
      const std::vector<bool> under = reach(unit, next[1]);
      knots.emplace_back();
      for (const int other : units_)
        if (over[other] && under[other]) knots.back().push_back(other);
      for (const int other : knots.back()) done[other] = true;
    }
    return knots;
  }

  /// The units that are both over and under this one.
  Units gripping(int unit) const {
    std::map<int, unsigned> sides;
    for (const auto& [pair, hits] : holds_) {
      if (unitOf(pair.first) == unit) sides[unitOf(pair.second)] |= 1U;
      if (unitOf(pair.second) == unit) sides[unitOf(pair.first)] |= 2U;
    }
    Units grips;
    for (const auto& [other, both] : sides)
      if (both == 3) grips.push_back(other);
    return grips;
  }

  const Mat3& axesAt(int unit) {
    const auto [known, isNew] = axes_.try_emplace(unit, 1);
    if (isNew) known->second = axesOf(parts_[unit].solid);
    return known->second;
  }

  double furthest(int unit, const Vec3& direction) const {
    double most = -kInfinity;
    for (const int part : members_[unit])
      for (const Triangle& triangle : parts_[part].solid.triangles)
        for (const Vec3& corner : triangle) most = std::max(most, glm::dot(corner + at_[unit], direction));
    return most;
  }

  /// Moves that take a unit clear of others along its own axes, theirs or the product's: outward ones first, and of
  /// those the shortest.
  std::vector<Vec3> waysClear(int unit, const Units& from, bool mayRise) {
    std::vector<Vec3> directions;
    for (const Mat3& axes : {Mat3(1), axesAt(unit), axesAt(from[0])})
      for (int axis = 0; axis < 6; ++axis) {
        const Vec3 direction = axes[axis / 2] * (axis % 2 == 0 ? 1.0 : -1.0);
        const auto same = [&](const Vec3& known) { return glm::dot(known, direction) > 0.99999; };
        if ((mayRise || std::abs(direction.y) < 0.95) && std::ranges::none_of(directions, same))
          directions.push_back(direction);
      }
    std::vector<Vec3> ways;
    std::vector<double> costs;
    for (const Vec3& direction : directions) {
      double beyond = -kInfinity;
      for (const int other : from) beyond = std::max(beyond, furthest(other, direction));
      const double distance = std::max(beyond + furthest(unit, -direction), 0.0) + 0.1 * largest(whole_.size());
      const bool inward = glm::dot(boxAt(unit).centre() - whole_.centre(), direction) < -0.05 * diagonalOf(whole_);
      ways.push_back(direction * distance);
      costs.push_back(distance * (inward ? 4 : 1));
    }
    std::vector<Vec3> sorted;
    for (const int i : sortedOrder(ways.size(), [&](int a, int b) { return costs[a] < costs[b] - 0.01; }))
      sorted.push_back(ways[i]);
    return sorted;
  }

  /// The share of a move that is free, from 0 to 1. `moving` holds the moves of the same step, already in `at_`.
  double freeShare(int unit, const Vec3& by, const Units& others, const std::map<int, Vec3>& moving, int enough = 1) {
    if (sweeps_ > kMostSweeps) return 0;
    double share = 1;
    for (const int other : others) {
      if (other == unit) continue;
      const Vec3 theirs = moving.contains(other) ? moving.at(other) : Vec3(0);
      share = std::min(share, sweep(unit, other, at_[unit] - at_[other] + theirs, by - theirs, enough).first);
      if (share < 1 && (enough == 1 || theirs != Vec3(0))) return 0;
    }
    return share;
  }

  /// A move that takes a unit right out, or with `partly` just far enough to rise, as a board backs out of its ports.
  std::optional<Vec3> wayOut(int unit, const Units& grips, const std::map<int, Vec3>& moving, bool partly) {
    for (const Vec3& way : waysClear(unit, grips, false)) {
      if (boxAt(unit).min.y + way.y < whole_.min.y - 0.01) continue;
      const double share = freeShare(unit, way, units_, moving, partly ? 1000 : 1);
      if (share == 1) return way;
      const double distance = share * glm::length(way) - 1.5 * slackFor(whole_);
      if (!partly || distance <= 0) continue;
      const Vec3 by = glm::normalize(way) * distance;
      const auto stillGrips = [&](int other) {
        const Vec3 from = at_[unit] + by - at_[other];
        const Vec3 rise(0, 8 * diagonalOf(whole_), 0);
        return sweep(unit, other, from, rise, 1) && sweep(unit, other, from, -rise, 1);
      };
      if (std::ranges::none_of(grips, stillGrips)) return by;
    }
    return std::nullopt;
  }

  /// One step before the layers lift. Small parts go first, and like parts together. The largest part stays.
  bool drawOut(int step, bool partly) {
    std::map<int, Vec3> moving;
    std::map<int, Units> grips;
    for (const Units& knot : findKnots())
      for (const int unit : knot) grips[unit] = gripping(unit);
    std::set<int> leaving;
    for (const int unit : units_) {
      if (unit == units_.back() || !grips.contains(unit) || grips[unit].empty() || at_[unit] != Vec3(0)) continue;
      if (gripping(unit).empty() && !leaving.contains(kinds_[unit])) continue;
      const std::optional<Vec3> way = wayOut(unit, grips[unit], moving, partly);
      if (!way) continue;
      moving[unit] = at_[unit] = *way;
      leaving.insert(kinds_[unit]);
      exits_.push_back({.part = unit, .by = *way, .step = step - kMostSteps});
      findHolds(unit, true);
    }
    return !moving.empty();
  }

  /// Takes a knot apart as if nothing else were near, which is so once it has lifted.
  bool peel(const Units& knot) {
    if (countOf(knot) > kLargestPeeled) return false;
    const std::vector<Vec3> start = at_;
    std::vector<Exit> exits;
    Units left = knot;
    for (int step = 1; step <= kMostSteps && left.size() > 1; ++step) {
      std::map<int, Vec3> moving;
      for (const int unit : Units(left.begin(), left.end() - 1)) {
        Units rest = left;
        std::erase(rest, unit);
        for (const Vec3& way : waysClear(unit, rest, true)) {
          if (freeShare(unit, way, knot, moving) < 1) continue;
          moving[unit] = way;
          at_[unit] += way;
          exits.push_back({.part = unit, .by = way, .step = step});
          left = rest;
          break;
        }
      }
    }
    at_ = start;
    if (left.size() > 1) return false;
    for (const int unit : knot) knotOf_[unit] = knot[0];
    exits_.insert(exits_.end(), exits.begin(), exits.end());
    return true;
  }

  /// Prefers a package's hold, whose shape is assumed, then one in which the higher part is the one held down, as by a
  /// snap fit's hook.
  void ignoreWeakest(const Units& knot) {
    std::map<std::pair<int, int>, double> firmness;
    for (const auto& [pair, hits] : holds_) {
      const int lower = unitOf(pair.first);
      const int upper = unitOf(pair.second);
      if (std::ranges::count(knot, lower) > 0 && std::ranges::count(knot, upper) > 0)
        firmness[{lower, upper}] += hits * (boxAt(lower).min.y < boxAt(upper).min.y - 0.01 ? 100.0 : 1.0) *
                                    (isPackage(pair.first) || isPackage(pair.second) ? 1e-4 : 1);
    }
    // A large knot has too many holds to drop one in each round.
    for (int drops = countOf(knot) / 8 + 1; drops > 0 && !firmness.empty(); --drops) {
      const auto cost = [&](const auto& entry) {
        return entry.second * (firmness.contains({entry.first.second, entry.first.first}) ? 1 : 1e4);
      };
      const std::pair<int, int> weakest = std::ranges::min_element(firmness, {}, cost)->first;
      std::erase_if(holds_, [&](const auto& hold) {
        return std::pair(unitOf(hold.first.first), unitOf(hold.first.second)) == weakest;
      });
      firmness.erase(weakest);
    }
  }

  std::vector<Layer> layersAsDrawnOut() const {
    std::vector<Part> moved(parts_.begin(), parts_.end());
    for (int part = 0; part < countOf(moved); ++part)
      if (const Vec3& by = at_[unitOf(part)]; by != Vec3(0))
        moved[part].solid = placed(parts_[part].solid, {.origin = by});
    Constraints constraints{.beneath = {}, .knots = knotOf_};
    for (const auto& [pair, hits] : holds_) constraints.beneath.push_back(pair);
    return findLayers(moved, constraints);
  }

  Units unitsIn(const Layer& layer) const {
    Units units = layer.parts;
    std::erase_if(units, [&](int part) { return unitOf(part) != part; });
    return units;
  }

  /// A knot gets a layer of its own if it would slide into its neighbours.
  void makeRoomForKnots(std::vector<Layer>& layers) {
    for (int index = 0; index < countOf(layers); ++index)
      for (const Exit& exit : exits_) {
        if (exit.step < 0 || std::ranges::count(layers[index].parts, exit.part) == 0) continue;
        const auto inKnot = [&](int part) { return knotOf_[unitOf(part)] == knotOf_[exit.part]; };
        Units neighbours = unitsIn(layers[index]);
        std::erase_if(neighbours, inKnot);
        if (freeShare(exit.part, exit.by, neighbours, {}) == 1) continue;
        Layer own = layers[index];
        std::erase_if(own.parts, [&](int part) { return !inKnot(part); });
        std::erase_if(layers[index].parts, inKnot);
        layers.insert(layers.begin() + index + 1, own);
      }
  }

  /// Large parts that touch, as walls do at corners, would look like one part unless they moved apart.
  void fanOut(const Layer& layer, bool onlyLayer) {
    const Units units = unitsIn(layer);
    Box box;
    for (const int unit : units) {
      if (knotOf_[unit] >= 0) return;
      box.add(boxAt(unit));
    }
    const auto isWall = [&](int unit) {
      return parts_[unit].role == Role::Solid && sizeAt(unit) > 0.3 * diagonalOf(box);
    };
    bool joints = onlyLayer && units.size() > 1;
    for (const int a : units)
      for (const int b : units) joints |= a < b && isWall(a) && isWall(b) && gapBetween(boxAt(a), boxAt(b)) < 0.01;
    if (!joints) return;
    const auto outward = [&](int unit) { return (boxAt(unit).centre() - box.centre()) * Vec3(0.3, 0, 0.3); };
    for (const int a : units)
      for (const int b : units)
        if (a < b && sweep(a, b, at_[a] - at_[b], outward(a) - outward(b), 1)) return;
    for (const int unit : units)
      if (glm::length(outward(unit)) > 0.01) exits_.push_back({.part = unit, .by = outward(unit), .step = 1});
  }

  /// A soldered part that lifts in a layer of its own is drawn out with its board first.
  std::vector<Exit> withLiftedParts(std::span<const Layer> layers) const {
    std::vector<Exit> exits = exits_;
    for (const Layer& layer : layers)
      for (const Exit& exit : exits_)
        if (exit.step < 0 && std::ranges::count(layer.parts, exit.part) == 0)
          for (const int part : layer.parts)
            if (unitOf(part) == exit.part) exits.push_back({.part = part, .by = exit.by, .step = exit.step});
    return exits;
  }

  std::span<const Part> parts_;
  Box whole_;
  std::vector<int> kinds_;
  std::vector<Probes> probes_;
  Units units_;  ///< smallest first
  std::vector<Units> members_;
  std::vector<Box> boxes_;
  std::vector<Vec3> at_;  ///< by unit: how far it has been drawn out
  std::vector<int> knotOf_;
  std::map<std::pair<int, int>, int> holds_;  ///< how many probes hit when the first part rises into the second
  std::map<int, Mat3> axes_;
  std::vector<Exit> exits_;
  int sweeps_ = 0;
};

}  // namespace

Order planOrder(std::span<const Part> parts) { return parts.empty() ? Order{} : Planner(parts).run(); }

}  // namespace riglab::teardown
