#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "math/order.hpp"
#include "rig/description.hpp"

namespace riglab {

/// Finds parts by name. The parts must outlive it.
class PartNames {
 public:
  explicit PartNames(const std::vector<Part>& parts) {
    for (const Part& part : parts) names_.emplace_back(part.name);
    alphabetical_ = sortedOrder(names_.size(), [this](int a, int b) { return names_[a] < names_[b]; });
  }

  /// The first part of that name, or -1.
  int find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(alphabetical_, name, {}, [this](int i) { return names_[i]; });
    return found != alphabetical_.end() && names_[*found] == name ? *found : -1;
  }

  std::span<const std::string_view> all() const { return names_; }

 private:
  std::vector<std::string_view> names_;
  std::vector<int> alphabetical_;
};

}  // namespace riglab
