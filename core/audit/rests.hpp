#pragma once

#include <vector>

#include "audit/clip_view.hpp"

namespace riglab {

/// A run of resting poses through which one axis-aligned mesh is shown and stays where it is.
struct Rest {
  int solid;
  Tick first;
  Tick last;
  Box box;
};

/// In the order of their solids. Their number grows with the sequences that each mesh rides on, not with the clip's.
std::vector<Rest> findRests(const ClipView& view);

}  // namespace riglab
