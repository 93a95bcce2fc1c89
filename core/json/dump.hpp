// A snapshot as versioned JSON. docs/dump-format.md describes it; every later release must read it.
#pragma once

#include <string>
#include <string_view>

#include "scene/snapshot.hpp"

namespace riglab {

inline constexpr std::string_view kDumpFormat = "riglab-dump";
inline constexpr int kDumpVersion = 1;

std::string writeDump(const Snapshot& snapshot);

/// Throws std::runtime_error naming the cause and the place. What it returns is safe to audit.
Snapshot readDump(std::string_view text);

}  // namespace riglab
