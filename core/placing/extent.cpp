#include "placing/extent.hpp"

#include <algorithm>
#include <cmath>

#include "math/order.hpp"
#include "rig/compiled.hpp"
#include "scene/rules.hpp"

namespace riglab::placing {
namespace {

/// Of a turn between two samples. An arc then leaves its chord by 0.03% of its radius.
constexpr double kLongestTurn = 0.05;
/// The cubic eases reach three times their mean speed.
constexpr double kPeakSpeed = 3;
constexpr double kFewestSteps = 16;
constexpr double kMostSteps = 512;
constexpr int kMostSamples = 8000;

std::vector<double> sampleTimes(const CompiledClip& clip) {
  std::vector<double> times{0, clip.duration};
  for (const Segment& segment : clip.segments) {
    // Just before it takes effect, which is when a part that vanishes was last seen.
    times.push_back(secondsOf(segment.start - 1));
    times.push_back(secondsOf(segment.start));
    const int channel = segment.slot % kChannelsPerPart;
    if (channel == kVisibility || segment.from == segment.to) continue;
    const double turn = channel >= kRotation && channel < kScale ? std::abs(segment.to - segment.from) : 0;
    const double steps = std::clamp(std::ceil(kPeakSpeed * turn / kLongestTurn), kFewestSteps, kMostSteps);
    for (int step = 1; step <= steps; ++step) times.push_back(segment.at + segment.dur * step / steps);
  }
  for (double& time : times) time = clip.clamped(time);
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  if (countOf(times) <= kMostSamples) return times;
  std::vector<double> thinned(kMostSamples);
  for (std::size_t i = 0; i < thinned.size(); ++i)
    thinned[i] = times[std::uint64_t{i} * (times.size() - 1) / (kMostSamples - 1)];
  return thinned;
}

/// Positive if the path from `a` through `b` to `c` turns anticlockwise, seen from above.
double leftTurn(const Vec3& a, const Vec3& b, const Vec3& c) { return glm::cross(b - a, c - a).y; }

/// Andrew's monotone chain.
std::vector<Vec3> convexOutline(std::vector<Vec3> points) {
  std::ranges::sort(points, {}, [](const Vec3& p) { return std::pair(p.x, p.z); });
  std::vector<Vec3> outline;
  for (int side = 0; side < 2 && !points.empty(); ++side) {
    const std::size_t first = outline.size();
    for (const Vec3& point : points) {
      while (outline.size() >= first + 2 && leftTurn(outline.end()[-2], outline.back(), point) <= 1e-9)
        outline.pop_back();
      outline.push_back(point);
    }
    outline.pop_back();
    std::ranges::reverse(points);
  }
  return outline;
}

class Survey {
 public:
  void add(const Geometry& geometry, const Affine& world) {
    points_.clear();
    Box box;
    for (std::size_t i = 0; i + 2 < geometry.positions.size(); i += 3) {
      const float* v = &geometry.positions[i];
      box.add(points_.emplace_back(world.linear * Vec3(v[0], v[1], v[2]) + world.origin));
    }
    extent_.bounds.add(box);
    if (!isUnderground(box.min.y) || holds(box)) return;
    for (const Vec3& point : points_) {
      if (isUnderground(point.y)) addLow(point);
    }
    if (!isUnderground(box.max.y)) addCrossings(geometry);
    extent_.footprint = convexOutline(std::move(extent_.footprint));
  }

  Extent finish() {
    for (const Vec3& corner : extent_.footprint) extent_.radius = std::max(extent_.radius, glm::length(corner));
    return extent_;
  }

 private:
  void addLow(const Vec3& point) { extent_.footprint.emplace_back(point.x, 0, point.z); }

  /// Most of a machine comes up through its shaft, and so adds nothing.
  bool holds(const Box& box) const {
    const std::vector<Vec3>& outline = extent_.footprint;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec3& from = outline[i];
      const Vec3& to = outline[(i + 1) % outline.size()];
      const Vec3 outermost(to.z > from.z ? box.min.x : box.max.x, 0, to.x > from.x ? box.max.z : box.min.z);
      if (leftTurn(from, to, outermost) < 0) return false;
    }
    return outline.size() >= 3;
  }

  /// Where edges pass through the ground: a flared mesh is wider there than at any vertex below.
  void addCrossings(const Geometry& geometry) {
    const std::size_t corners = geometry.indices.empty() ? points_.size() : geometry.indices.size();
    const auto vertex = [&](std::size_t i) { return geometry.indices.empty() ? i : geometry.indices[i]; };
    for (std::size_t i = 0; i < corners - corners % 3; ++i) {
      const std::size_t from = vertex(i);
      const std::size_t to = vertex(i % 3 == 2 ? i - 2 : i + 1);
      if (std::max(from, to) >= points_.size()) continue;
      const Vec3& a = points_[from];
      const Vec3& b = points_[to];
      if (isUnderground(a.y) != isUnderground(b.y))
        addLow(a + (b - a) * std::clamp((kGroundLevel - a.y) / (b.y - a.y), 0.0, 1.0));
    }
  }

  Extent extent_;
  std::vector<Vec3> points_;
};

}  // namespace

Extent extentOf(const Description& rig, const Scene& scene, int clip) {
  const CompiledRig compiled = compile(rig);
  const Layout layout(scene, rig.parts);
  const auto counts = [&](const Mesh& mesh) {
    return !layout.geometryBox(mesh.geometry).empty() && std::ranges::any_of(mesh.materials, [&](int material) {
      return scene.materials[material].visible && scene.materials[material].opacity > 0;
    });
  };

  Survey survey;
  std::vector<std::optional<Affine>> worlds(scene.nodes.size());  // nothing while hidden
  std::vector<std::optional<Affine>> surveyed(scene.meshes.size());
  for (const double time : sampleTimes(compiled.clips[clip])) {
    for (int node = 0; node < countOf(scene.nodes); ++node) {
      const std::optional<Affine> above = node == 0 ? Affine{} : worlds[scene.nodes[node].parent];
      const int part = layout.partAt(node);
      std::array<double, kChannelsPerPart> values{};
      if (part >= 0) compiled.partAt(clip, part, time, tickOf(time), values);
      worlds[node].reset();
      if (!above || !(part < 0 ? scene.nodes[node].visible : values[kVisibility] != 0)) continue;
      Channels channels{};
      std::copy_n(values.begin(), channels.size(), channels.begin());
      const bool driven = part >= 0 && !rig.parts[part].frozen;
      worlds[node] = *above * (driven ? placement(rig.parts[part], channels) : scene.nodes[node].local);
    }
    for (int i = 0; i < countOf(scene.meshes); ++i) {
      const Mesh& mesh = scene.meshes[i];
      const std::optional<Affine>& world = worlds[mesh.node];
      if (!world || world == surveyed[i] || !isFinite(*world) || !counts(mesh)) continue;
      surveyed[i] = world;
      survey.add(scene.geometries[mesh.geometry], *world);
    }
  }
  return survey.finish();
}

}  // namespace riglab::placing
