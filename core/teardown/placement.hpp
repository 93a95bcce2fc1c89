// Finds the stack axis, and where each of a product's files goes.
#pragma once

#include "teardown/source_file.hpp"

namespace riglab::teardown {

struct Arrangement {
  Vec3 up{0, 0, 1};
  std::vector<Placement> files;
};

Arrangement arrange(std::span<const SourceFile> files);

}  // namespace riglab::teardown
