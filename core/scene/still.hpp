#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "scene/layout.hpp"

namespace riglab {

struct PlacedSolid {
  int solid;
  Affine world;
  Box box;
};

struct PlacedPart {
  int part;
  bool aligned;
  Box own{};
  Box whole{};
};

/// The boxes of everything that shows at and below one node, in one pose, in depth-first order.
struct Still {
  std::vector<PlacedSolid> solids;
  std::vector<PlacedPart> parts;
};

/// A node's local transform, or nothing when it is hidden.
using LocalPose = std::function<std::optional<Affine>(int node)>;

/// `above` is the world transform of the parent of `top`, which is the root or a part's node.
Still takeStill(Layout& layout, int top, const Affine& above, const LocalPose& pose);

}  // namespace riglab
