// What a film shows: the parts worth naming, and the dimension lines.
#pragma once

#include "teardown/route.hpp"

namespace riglab::teardown {

struct Highlights {
  std::vector<int> overview;  ///< named together while the product is open, top first
  std::vector<int> macros;    ///< each has a stop of its own
};

/// The overview names only parts that can be seen while the product is held open.
Highlights chooseHighlights(std::span<const Part> parts, std::span<const Layer> layers, std::span<const Move> moves,
                            double seconds);

/// One part of each kind, the most prominent first.
struct Sheet {
  std::vector<int> named;
  std::vector<int> leftOut;  ///< hidden, or more than a sheet holds
};

Sheet chooseSheet(std::span<const Part> parts, std::span<const Move> moves);

/// The half of a sheet's labels, as indices into `parts`, that stand on its left.
std::vector<int> labelledOnTheLeft(const Scene& scene, std::span<const int> parts, const Key& view);

struct Dimension {
  Vec3 start;
  Vec3 end;
  Vec3 offset;
  double length;
};

/// Width, depth and height, along the edges of the box that the eye can see.
std::array<Dimension, 3> dimensionsOf(const Box& box, const Vec3& eye);

}  // namespace riglab::teardown
