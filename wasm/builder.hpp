#pragma once

#include <array>
#include <cstdint>

#include "scene/snapshot.hpp"

namespace riglab::wasm {

/// Collects a snapshot from JavaScript, call by call. Numbers that come in groups pass through `scratch`.
struct Builder {
  Snapshot snapshot;
  std::array<double, 16> scratch{};
};

/// For JavaScript to index the heap's views with.
inline std::uintptr_t addressOf(const void* data) {
  return reinterpret_cast<std::uintptr_t>(data);  // NOLINT(cppcoreguidelines-pro-type-reinterpret-cast)
}

}  // namespace riglab::wasm
