#pragma once

#include <array>

#include "handles.hpp"
#include "scene/snapshot.hpp"

namespace riglab::wasm {

/// Collects a snapshot from JavaScript, call by call. Numbers that come in groups pass through `scratch`.
struct Builder {
  Snapshot snapshot;
  std::vector<std::string> impacts;  ///< for a wreck
  std::array<double, 16> scratch{};
};

}  // namespace riglab::wasm
