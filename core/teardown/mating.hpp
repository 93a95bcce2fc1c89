// How the solids of two files meet. Y is up.
#pragma once

#include "teardown/holes.hpp"

namespace riglab::teardown {

/// The share of some solids' material that lies in the others'.
double shareInside(std::span<const Solid> some, std::span<const Solid> others);

/// Whether more than a fiftieth of either one's material lies in the other's. A screw's thread does not count.
bool interpenetrate(std::span<const Solid> a, std::span<const Solid> b);

/// Whether they come within a printed part's clearance of each other.
bool touch(std::span<const Solid> some, std::span<const Solid> others);

/// The share of some solids' surface that lies that near the others'.
double shareBearing(std::span<const Solid> some, std::span<const Solid> others);

/// 1 for a tray, -1 for a lid that is open below, and 0 for anything else.
int openSide(std::span<const Solid> solids);

/// The quarter turn and shift that centres a box on the outline of the solids, or on a rim or recess that it fills.
std::optional<Affine> fitOutline(const Box& moving, std::span<const Solid> fixed);

struct Rest {
  double lift = 0;
  int quarters = 0;  ///< how many quarters of the plan bear on something
};

/// Where the moving solids stop if they are let down from above (`side` 1) or raised from below (-1).
std::optional<Rest> restAgainst(std::span<const Solid> moving, std::span<const Solid> fixed, double side);

/// How far to raise solids so that the widest lies on the rims of the matched holes.
double seatedLift(std::span<const Solid> solids, std::span<const Solid> fixed, const Fit& fit);

}  // namespace riglab::teardown
