// An item as boxes: what a physics engine collides with, and what visitors and hands are measured against.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "math/box.hpp"

namespace riglab::behavior {

/// One object of the item at rest. The root is first, and a parent comes before its children.
struct Node {
  int parent = -1;
  Affine local{};
  Box mesh{};  ///< in its own space; empty if it has none
  bool moves = false;
  bool visible = true;
};

/// A box in the space of `node`: the root for a slab, or else a node that moves.
struct Solid {
  int node = 0;
  Box box{};
};

struct Shape {
  Box bounds;                 ///< at rest, in the root's space
  std::vector<Solid> solids;  ///< the slabs, then one for each moving node that carries a mesh
};

Shape shapeOf(const std::vector<Node>& nodes, bool cutDoorway);

/// What is left of `frame` when `doorway` is cut through it along the doorway's thinnest axis.
std::vector<Box> slabsAround(const Box& frame, const Box& doorway);

/// A box in the world.
struct Cuboid {
  Vec3 centre{0};
  Vec3 half{0};
  Mat3 axes{1};  ///< a rotation

  std::array<double, 4> quaternion() const;
  double distanceTo(const Vec3& point) const;
  /// Whether the path from `from` to `to` comes within `margin` of it on every axis.
  bool isCrossed(const Vec3& from, const Vec3& to, double margin) const;
};

/// Nothing where the transform flattens the box or is not finite. A sheared box is enclosed.
std::optional<Cuboid> placed(const Box& box, const Affine& world);

}  // namespace riglab::behavior
