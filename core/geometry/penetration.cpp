// Branch and bound over one body's surface, splitting the triangles under which the other could be deepest.
#include "geometry/penetration.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "math/order.hpp"

namespace riglab {
namespace {

constexpr int kMostSplits = 4000;
constexpr int kInnerProbes = 16;
constexpr double kRelativeSlack = 1.01;
constexpr double kSlackPerSize = 1e-5;

struct Piece {
  double bound;  ///< no point of it lies deeper
  int serial;    ///< breaks ties alike in every build
  Triangle triangle;

  bool operator<(const Piece& other) const { return std::pair(bound, serial) < std::pair(other.bound, other.serial); }
};

class Search {
 public:
  Search(const Body& solid, double slack, Depth& best) : solid_(&solid), slack_(slack), best_(&best) {}

  void overSurfaceOf(const Body& intruder) {
    intruder.any(solid_->box(), [&](int index) {
      offer(intruder.triangles()[index]);
      return false;
    });
    for (int splits = 0; splits < kMostSplits && !pieces_.empty() && mayImprove(pieces_.top().bound); ++splits) {
      Triangle t = pieces_.top().triangle;
      pieces_.pop();
      const auto lengthOf = [&](int edge) { return glm::length(t[(edge + 1) % 3] - t[edge]); };
      const std::array lengths{lengthOf(0), lengthOf(1), lengthOf(2)};
      std::ranges::rotate(t, t.begin() + (std::ranges::max_element(lengths) - lengths.begin()));
      const Vec3 middle = (t[0] + t[1]) / 2.0;
      offer({t[0], middle, t[2]});
      offer({middle, t[1], t[2]});
    }
  }

  /// Where one body holds the other's core, as with two alike in one place, no surface reaches the deepest point.
  void atCoreWithin(const Body& intruder) {
    const std::vector<Triangle>& triangles = solid_->triangles();
    for (int i = 0; i < countOf(triangles); i += countOf(triangles) / kInnerProbes + 1) {
      const Vec3 inward = -glm::normalize(crossOf(triangles[i]));
      const Vec3 start = centreOf(triangles[i]) + inward * slack_;
      if (const Hit hit = solid_->firstHit(start, inward)) probe(start + inward * (hit.distance / 2), intruder);
    }
    probe(solid_->box().centre(), intruder);
  }

 private:
  bool mayImprove(double bound) const { return bound > best_->depth * kRelativeSlack + slack_; }

  void note(const Vec3& point, double depth) {
    if (depth > best_->depth && depth > slack_) *best_ = {.depth = depth, .point = point};
  }

  void probe(const Vec3& point, const Body& intruder) {
    if (intruder.contains(point) && solid_->contains(point)) note(point, solid_->nearest(point).span.length);
  }

  bool crossesSurface(const Triangle& triangle) const {
    return solid_->any(boxOf(triangle).grown(slack_),
                       [&](int i) { return shortestSpan(triangle, solid_->triangles()[i]).length <= slack_; });
  }

  void offer(const Triangle& triangle) {
    const Vec3 centre = centreOf(triangle);
    const Body::Nearest nearest = solid_->nearest(centre);
    const bool inside = solid_->contains(centre);
    const double depth = inside ? nearest.span.length : -nearest.span.length;
    note(centre, depth);

    // The distance to one triangle is convex, so over this piece it is greatest at a corner.
    double radius = 0;
    double farthest = 0;
    for (const Vec3& corner : triangle) {
      radius = std::max(radius, glm::length(corner - centre));
      farthest = std::max(farthest, glm::length(corner - nearestPoint(solid_->triangles()[nearest.own], corner)));
    }
    const double bound = std::min(depth + radius, farthest);
    if (!mayImprove(bound) || (!inside && !crossesSurface(triangle))) return;
    for (const Vec3& corner : triangle) {
      if (solid_->contains(corner)) note(corner, solid_->nearest(corner).span.length);
    }
    pieces_.push({.bound = bound, .serial = serial_++, .triangle = triangle});
  }

  const Body* solid_;
  double slack_;
  Depth* best_;
  int serial_ = 0;
  std::priority_queue<Piece> pieces_;
};

}  // namespace

Depth penetration(const Body& a, const Body& b, Depth known) {
  if (!(gapBetween(a.box(), b.box()) < 0)) return known;
  const double slack = kSlackPerSize * std::min(largest(a.box().size()), largest(b.box().size()));
  for (const auto& [solid, intruder] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    Search search(*solid, slack, known);
    search.atCoreWithin(*intruder);
    search.overSurfaceOf(*intruder);
  }
  return known;
}

}  // namespace riglab
