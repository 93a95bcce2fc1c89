#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace riglab {

/// 0 to count - 1, ordered by `before`, with ties left in place. One sort serves the runtime, to keep it small.
std::vector<int> sortedOrder(std::size_t count, const std::function<bool(int, int)>& before);

/// The size of a container, as the signed index that the core uses throughout.
template <class Container>
int countOf(const Container& items) {
  return static_cast<int>(items.size());
}

}  // namespace riglab
