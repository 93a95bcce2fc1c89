#include "math/order.hpp"

#include <algorithm>
#include <numeric>

namespace riglab {

std::vector<int> sortedOrder(std::size_t count, const std::function<bool(int, int)>& before) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto totalOrder = [&](int a, int b) { return a < b ? !before(b, a) : before(a, b); };
  // Heap sort is a fraction of std::stable_sort's code.
  std::ranges::make_heap(order, totalOrder);
  std::ranges::sort_heap(order, totalOrder);
  return order;
}

}  // namespace riglab
