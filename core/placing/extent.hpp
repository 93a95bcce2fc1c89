// The room that a rig needs through a clip, for a game that is choosing a site.
#pragma once

#include <vector>

#include "math/box.hpp"
#include "scene/scene.hpp"

namespace riglab::placing {

struct Extent {
  Box bounds{};  ///< of all that shows, under the ground too
  /// A convex outline at y = 0 around all that is ever at or under the ground, anticlockwise from above.
  std::vector<Vec3> footprint{};
  double radius = 0;  ///< of that, about the origin
};

/// Counts every mesh that shows, with no aim or explosion. The rig must be playable, with every part in the scene.
Extent extentOf(const Description& rig, const Scene& scene, int clip);

}  // namespace riglab::placing
