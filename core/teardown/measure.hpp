// Measurements of a solid that do not depend on where it lies or how it is turned.
#pragma once

#include "teardown/solid.hpp"

namespace riglab::teardown {

/// The axes, as columns, of the smallest box that lies along the solid's own faces.
Mat3 axesOf(const Solid& solid);

/// The sides of that box, longest first. A round part gives its diameter.
Vec3 sizeOf(const Solid& solid);

struct Round {
  Vec3 axis;
  double diameter;
  double length;
};

/// Nothing unless the solid's outline is a circle from some side.
std::optional<Round> roundOf(const Solid& solid);

/// The solid's box where it lies, widened to the diameter if it is round about an axis.
Box boundsOf(const Solid& solid);

/// The direction that most of the surface faces, or faces away from: the one that a product is stacked along.
/// One of the file's own axes wins over a sloping face that is not much larger.
Vec3 stackAxis(std::span<const Solid> solids);

/// The turn about Y that squares solids which stand askew; none if they are square already, or round.
Mat3 squaringTurn(std::span<const Solid> solids);

struct Moments {
  double area = 0;
  double volume = 0;
  double spread = 0;  ///< the mean square distance of the surface from its centre
  double hand = 0;    ///< changes sign in a mirror, and is 0 for a symmetrical shape
};

Moments momentsOf(const Solid& solid);

/// Whether two solids have one shape. A left-hand part and its right-hand twin do not.
bool congruent(const Moments& a, const Moments& b, double tolerance = 1e-3);

}  // namespace riglab::teardown
