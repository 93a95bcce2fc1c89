// The turns that stand a file up, with its stack axis along Y.
#pragma once

#include "teardown/solid.hpp"

namespace riglab::teardown {

inline Affine raisedBy(double lift) { return {.origin = {0, lift, 0}}; }

/// The least turn that takes `up` to +Y.
Affine uprightFor(const Vec3& up);

/// The same, and then the turn that squares the solids to the axes.
Affine squaredUpright(std::span<const Solid> solids, const Vec3& up);

/// On their broadest side, as parts are put down on a bench.
Affine lyingFlat(std::span<const Solid> solids);

/// The likeliest way up, then the axes; each followed by its opposite.
std::vector<Vec3> waysUp(const Vec3& likeliest);

/// The likeliest is the way that most of the surface faces.
std::vector<Vec3> waysUp(std::span<const Solid> solids);

}  // namespace riglab::teardown
