// The limits and box tests of the acceptance audits. The wreck plans against the same ones.
#pragma once

#include <cmath>

#include "math/box.hpp"
#include "scene/still.hpp"

namespace riglab {

inline constexpr double kTolerance = 1e-6;
inline constexpr double kGroundLevel = 0.05;
inline constexpr double kCoplanarGap = 0.004;
inline constexpr double kFootprintOverlap = 0.01;
inline constexpr double kAttachedGap = 0.01;
inline constexpr double kAlignedRatio = 0.001;

/// Faces are numbered -x, +x, -y, +y, -z, +z.
inline constexpr int kFaceCount = 6;
inline constexpr int kBottomFace = 2;
inline constexpr int kTopFace = 3;

inline double faceOf(const Box& box, int face) { return (face % 2 == 0 ? box.min : box.max)[face / 2]; }

inline bool isUnderground(double y) { return y <= kGroundLevel + kTolerance; }
inline bool areCoplanar(double a, double b) { return std::abs(a - b) < kCoplanarGap - kTolerance; }

inline bool isAxisAligned(const Mat3& linear) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 v = glm::abs(linear[axis]);
    const double second = std::max(std::min(v.x, v.y), std::min(std::max(v.x, v.y), v.z));
    if (second > kAlignedRatio * largest(v)) return false;
  }
  return true;
}

/// Whether that face of both boxes lies in one plane, over a shared footprint.
inline bool facesFight(const Box& a, const Box& b, int face) {
  if (!areCoplanar(faceOf(a, face), faceOf(b, face))) return false;
  const Vec3 overlap = overlapOf(a, b);
  return std::min(overlap[(face / 2 + 1) % 3], overlap[(face / 2 + 2) % 3]) > kFootprintOverlap + kTolerance;
}

inline bool mayShareFaces(const Layout& layout, int solidA, int solidB) {
  const int a = layout.solids()[solidA].part;
  const int b = layout.solids()[solidB].part;
  const std::string& group = layout.parts()[a].group;
  return a != b && !group.empty() && group == layout.parts()[b].group;
}

inline bool isBuriedIn(const Layout& layout, const PlacedPart& inner, const PlacedPart& outer) {
  return inner.part != outer.part && outer.aligned && !inner.whole.empty() && !outer.own.empty() &&
         depthInside(inner.whole, outer.own) >= -kTolerance &&
         layout.parentPart(inner.part) == layout.parentPart(outer.part);
}

/// Whether a part must touch another: it has meshes of its own, and they do not reach the ground.
inline bool needsSupport(const PlacedPart& part) { return !part.own.empty() && !isUnderground(part.own.min.y); }

inline bool isAttachedTo(const PlacedPart& part, const PlacedPart& other) {
  return part.part != other.part && !other.own.empty() && gapBetween(part.own, other.own) <= kAttachedGap + kTolerance;
}

}  // namespace riglab
