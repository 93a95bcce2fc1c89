// A product as far as it has been put together, in its upright frame.
#pragma once

#include "teardown/source_file.hpp"

namespace riglab::teardown {

struct Build {
  std::vector<Pattern> patterns;  ///< each file's holes
  std::vector<Solid> cad;
  std::vector<Solid> firm;      ///< CAD solids whose height the files give
  std::vector<Solid> stacked;   ///< the other CAD solids, and bare boards
  std::vector<Solid> packages;  ///< on those boards
  std::vector<Box> keys;        ///< on those boards
  int opens = 0;                ///< the first file's `openSide`
  bool hasBottom = false;       ///< the first file is named as the bottom

  void add(const SourceFile& file, const Placement& placement);
};

}  // namespace riglab::teardown
