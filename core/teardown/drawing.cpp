#include "teardown/drawing.hpp"

#include <cmath>
#include <map>

namespace riglab::teardown {
namespace {

constexpr double kCreaseCosine = 0.87;
constexpr double kPiecesAcross = 200;

/// An edge of a face that looks up.
struct UpperEdge {
  Vec3 from;
  Vec3 to;
  Vec3 inside;  ///< a point of the face
  Vec3 normal;
  bool smooth = false;
};

/// Those that no other upward face continues smoothly.
std::vector<UpperEdge> sharpUpperEdges(const Solid& solid) {
  std::map<std::pair<Corner, Corner>, UpperEdge> edges;
  for (const Triangle& triangle : solid.triangles) {
    const Vec3 cross = crossOf(triangle);
    if (cross.y <= 1e-3 * glm::length(cross)) continue;
    const Vec3 normal = glm::normalize(cross);
    for (int i = 0; i < 3; ++i) {
      const UpperEdge edge{
          .from = triangle[i], .to = triangle[(i + 1) % 3], .inside = centreOf(triangle), .normal = normal};
      const Corner a = cornerAt(edge.from);
      const Corner b = cornerAt(edge.to);
      const auto [first, isNew] = edges.try_emplace({std::min(a, b), std::max(a, b)}, edge);
      if (!isNew && glm::dot(first->second.normal, normal) > kCreaseCosine) first->second.smooth = true;
    }
  }
  std::vector<UpperEdge> sharp;
  for (const auto& [corners, edge] : edges)
    if (!edge.smooth) sharp.push_back(edge);
  return sharp;
}

}  // namespace

std::vector<std::array<Vec3, 2>> linesFromAbove(std::span<const Part> parts) {
  const Box whole = boxOf(parts);
  const double piece = diagonalOf(whole) / kPiecesAcross;
  const auto uncovered = [&](const Vec3& point) {
    const Vec3 sky(point.x, whole.max.y + piece, point.z);
    return std::ranges::none_of(
        parts, [&](const Part& part) { return firstHit(part.solid, point + Vec3(0, piece / 50, 0), sky).has_value(); });
  };
  std::vector<std::array<Vec3, 2>> lines;
  for (const Part& part : parts)
    for (const UpperEdge& edge : sharpUpperEdges(part.solid)) {
      const int count = static_cast<int>(std::ceil(glm::length(edge.to - edge.from) / piece));
      const auto along = [&](double pieces) { return edge.from + (edge.to - edge.from) * (pieces / count); };
      bool drawing = false;
      for (int i = 0; i < count; ++i) {
        // A little way onto the face, so that the ray does not graze a wall.
        const Vec3 middle = along(i + 0.5);
        const bool seen = uncovered(middle + (edge.inside - middle) * 0.01);
        if (seen && !drawing) lines.push_back({along(i), along(i)});
        if (seen) lines.back()[1] = along(i + 1);
        drawing = seen;
      }
    }
  return lines;
}

}  // namespace riglab::teardown
