#pragma once

#include "geometry/body.hpp"

namespace riglab {

struct Depth {
  double depth = 0;
  Vec3 point{0};  ///< where it is reached; meaningless at a depth of 0
};

/// The greatest distance by which a point of either closed body lies under the surface of the other, or `known` if that
/// is greater. It is never overstated, and understated by at most 1% or 1e-5 of the smaller body's size, unless a
/// broad flat contact uses up the search's budget.
Depth penetration(const Body& a, const Body& b, Depth known = {});

}  // namespace riglab
