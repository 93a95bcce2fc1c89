#include "teardown/framing.hpp"

#include <cmath>

#include "math/order.hpp"
#include "teardown/probes.hpp"

namespace riglab::teardown {
namespace {

constexpr double kAspect = 16.0 / 9;
// Shares of the frame, a little above the third and the half that the style asks for.
constexpr double kLeastWidth = 0.345;
constexpr double kLeastHeight = 0.52;
constexpr double kMostWidth = 0.6;
constexpr double kMostHeight = 0.8;
constexpr double kOrbit = 16;  // degrees turned while the labels are up

std::array<Vec3, 2> endsAlong(const std::vector<Triangle>& triangles, const Vec3& way) {
  std::array<Vec3, 2> ends{triangles[0][0], triangles[0][0]};
  for (const Triangle& triangle : triangles)
    for (const Vec3& corner : triangle) {
      if (glm::dot(corner - ends[0], way) < 0) ends[0] = corner;
      if (glm::dot(corner - ends[1], way) > 0) ends[1] = corner;
    }
  return ends;
}

/// Enough corners of each part to give the outline of the whole.
std::vector<Vec3> cornersOf(std::span<const Part> parts, std::span<const Vec3> offsets) {
  std::vector<Vec3> corners;
  const int most = std::clamp(1000 / std::max(countOf(parts), 1), 1, 200);
  for (int part = 0; part < countOf(parts); ++part) {
    const std::vector<Triangle>& triangles = parts[part].solid.triangles;
    for (int i = 0; i < countOf(triangles); i += countOf(triangles) / most + 1)
      for (const Vec3& corner : triangles[i]) corners.push_back(corner + offsets[part]);
    // The furthest along each diagonal, which a sample could miss.
    for (const Vec3& way : {Vec3(1, 1, 1), Vec3(1, 1, -1), Vec3(1, -1, 1), Vec3(-1, 1, 1)}) {
      if (triangles.empty()) break;
      for (const Vec3& end : endsAlong(triangles, way)) corners.push_back(end + offsets[part]);
    }
  }
  return corners;
}

struct Framed {
  Key key;
  double width = 0;
  double height = 0;
};

/// Centres the points in the frame, as large as they may be.
Framed framed(std::span<const Vec3> points, double azimuth, double elevation) {
  Box box;
  for (const Vec3& point : points) box.add(point);
  const Vec3 back = towardsEye(azimuth, elevation);
  const Vec3 right = towardsEye(azimuth + 90, 0);
  const Mat3 axes(right, glm::cross(back, right), back);
  Framed view{
      .key = {.target = box.centre(), .azimuth = azimuth, .elevation = elevation, .distance = 2 * diagonalOf(box)}};
  for (int round = 0;; ++round) {
    Box seen;
    for (const Vec3& point : points) {
      const Vec3 local = (point - view.key.target) * axes;
      seen.add(local / (view.key.distance - local.z));
    }
    view.width = seen.size().x / (2 * kHalfHeight * kAspect);
    view.height = seen.size().y / (2 * kHalfHeight);
    if (round == 5) return view;
    view.key.target += (axes[0] * seen.centre().x + axes[1] * seen.centre().y) * view.key.distance;
    const double excess = std::max(view.width / kMostWidth, view.height / kMostHeight);
    view.key.distance = std::max(view.key.distance * excess, 0.7 * diagonalOf(box));
  }
}

HeldView viewFrom(std::span<const Vec3> points, double azimuth, double elevation) {
  const Framed from = framed(points, azimuth - kOrbit / 2, elevation + 2);
  const Framed to = framed(points, azimuth + kOrbit / 2, elevation - 2);
  return {.from = from.key,
          .to = to.key,
          .width = std::min(from.width, to.width),
          .height = std::min(from.height, to.height)};
}

/// 1 or more if it is large enough both ways.
double fillOf(const HeldView& view) { return std::min(view.width / kLeastWidth, view.height / kLeastHeight); }

/// The first of the three-quarter views, low before high, that is large enough; failing that, the largest. Parts that
/// are `laidOut` side by side would hide each other in a low one.
HeldView largeView(std::span<const Vec3> points, double turn, bool laidOut = false) {
  std::optional<HeldView> best;
  for (const double elevation : {22.0, 28.0, 16.0, 38.0, 50.0}) {
    if (laidOut && elevation < 30) continue;
    // From high up the layers hide each other, so that is only for a product that is too flat.
    if (!laidOut && elevation > 30 && best && best->width < kLeastWidth) break;
    for (const double azimuth : {-28.0, -62.0, -40.0}) {
      const HeldView view = viewFrom(points, azimuth + turn, elevation);
      if (fillOf(view) >= 1) return view;
      if (!best || fillOf(view) > 1.02 * fillOf(*best)) best = view;
    }
  }
  return best.value_or(HeldView{});
}

/// The widest that the open product can be shown, as a multiple of the least that will do.
double fillAt(std::span<const Part> parts, std::span<const Layer> layers, double gap, std::span<const Exit> exits) {
  const std::vector<Vec3> points = cornersOf(parts, openOffsets(parts, layers, gap, exits));
  if (points.empty()) return 1;
  const double front = largeView(points, 0).width / kLeastWidth;
  return front >= 1 ? front : std::max(front, largeView(points, 90).width / kLeastWidth);
}

/// The share of a part's surface that no other part hides.
double shareInSight(std::span<const Part> parts, std::span<const Vec3> offsets, int part, const Key& key) {
  constexpr int kPoints = 32;
  const Vec3 eye = eyeOf(key);
  const auto inView = [&](const Vec3& point) {
    for (int other = 0; other < countOf(parts); ++other)
      if (other != part && firstHit(parts[other].solid, eye - offsets[other], point + offsets[part] - offsets[other]))
        return false;
    return true;
  };
  return static_cast<double>(std::ranges::count_if(surfacePoints(parts[part].solid, kPoints), inView)) / kPoints;
}

constexpr std::array<double, 4> kGapShares{1, 0.82, 0.66, 0.52};

}  // namespace

HeldView heldView(std::span<const Part> parts, std::span<const Vec3> offsets) {
  const std::vector<Vec3> points = cornersOf(parts, offsets);
  if (points.empty()) return {};
  std::vector<int> main = sortedOrder(
      parts.size(), [&](int a, int b) { return diagonalOf(parts[a].solid.box) > diagonalOf(parts[b].solid.box); });
  main.resize(std::min<std::size_t>(main.size(), 16));
  const bool laidOut = parts.size() > 1 && std::ranges::all_of(offsets, [](const Vec3& by) { return by.y == 0; });
  HeldView best;
  double most = 0;
  // The front, unless another side is larger or shows clearly more of the main parts.
  for (const double turn : {0.0, 90.0, -90.0, 180.0}) {
    const HeldView view = largeView(points, turn, laidOut);
    double seen = 0.01;
    for (const int part : main) seen += shareInSight(parts, offsets, part, view.from);
    const double fill = fillOf(view);
    const double merit = fill >= 1 ? 1 + seen : fill;
    if (merit <= most * (most < 1 ? 1 : 1.06)) continue;
    best = view;
    most = merit;
  }
  return best;
}

bool canBeSeen(std::span<const Part> parts, std::span<const Vec3> offsets, int part, const HeldView& view) {
  // Not much is asked: a part's foot is hidden by what it stands on, and a board by its components.
  const double least = parts[part].host >= 0 ? 0.25 : 0.125;
  return shareInSight(parts, offsets, part, view.from) >= least && shareInSight(parts, offsets, part, view.to) >= least;
}

double coverOf(std::span<const Part> parts, std::span<const Vec3> offsets) {
  const Key view = heldView(parts, offsets).from;
  double area = 0;
  for (int part = 0; part < countOf(parts); ++part) {
    const Vec3 size = parts[part].solid.box.size();
    const double outside =
        std::min(areaOf(parts[part].solid), 2 * (size.x * size.y + size.y * size.z + size.z * size.x));
    // On average a convex body's outline is a quarter of its surface.
    area += outside / 4 * shareInSight(parts, offsets, part, view);
  }
  const double height = 2 * kHalfHeight * view.distance;
  return area / (kAspect * height * height);
}

double chooseGap(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Exit> exits) {
  const double readable = readableGap(parts, layers);
  for (const double share : kGapShares)
    if (fillAt(parts, layers, readable * share, exits) >= 1) return readable * share;
  return readable * kGapShares.back();
}

void nestIfTall(std::span<const Part> parts, std::span<Layer> layers, std::span<const Exit> exits) {
  constexpr std::size_t kMostParts = 600;  // every pair of parts is compared, each time the project is opened
  if (parts.size() > kMostParts) return;
  const auto heightWith = [&](bool nest) {
    for (Layer& layer : layers) layer.nest = nest;
    const std::vector<Vec3> offsets = openOffsets(parts, layers, readableGap(parts, layers), exits);
    Box open;
    for (int part = 0; part < countOf(parts); ++part) open.add(parts[part].solid.box.moved(offsets[part]));
    return open.size().y;
  };
  const double nested = heightWith(true);
  if (nested < 0.8 * heightWith(false))
    for (Layer& layer : layers.subspan(1)) layer.nest = true;
}

bool opensAsColumn(std::span<const Part> parts, std::vector<Layer> layers) {
  nestIfTall(parts, layers, {});
  return fillAt(parts, layers, readableGap(parts, layers) * kGapShares.back(), {}) < 1;
}

std::vector<Exit> leanIfThin(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Exit> exits) {
  const double gap = readableGap(parts, layers) * kGapShares.back();
  const std::vector<Vec3> offsets = openOffsets(parts, layers, gap, exits);
  double widest = fillAt(parts, layers, gap, exits);
  if (layers.size() < 2 || widest >= 1) return {};
  int step = 1;
  for (const Exit& exit : exits) step = std::max(step, exit.step + 1);
  const Vec3 size = boxOf(parts).size();
  const Vec3 right = size.x >= size.z ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
  std::vector<Exit> best;
  for (int steepness = 1; steepness <= 8 && widest < 1; ++steepness)
    for (const double sign : {1.0, -1.0}) {
      const double slope = 0.15 * steepness;
      std::vector<Exit> lean;
      for (const Layer& layer : layers.subspan(1)) {
        Box open;
        for (const int part : layer.parts) open.add(parts[part].solid.box.moved(offsets[part]));
        for (const int part : layer.parts)
          if (std::ranges::count(layer.parts, parts[part].host) == 0)
            lean.push_back({.part = part, .by = right * (sign * slope * open.centre().y), .step = step});
      }
      std::vector<Exit> all(exits.begin(), exits.end());
      all.insert(all.end(), lean.begin(), lean.end());
      if (const double fill = fillAt(parts, layers, gap, all); fill > widest) {
        widest = fill;
        best = lean;
      }
    }
  return best;
}

}  // namespace riglab::teardown
