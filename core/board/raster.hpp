#pragma once

#include <cstdint>
#include <vector>

#include "board/design.hpp"

namespace riglab::board {

/// How much of each pixel some shapes cover, from 0 to 255.
class Coverage {
 public:
  Coverage(const Bounds& area, int width, int height);
  void draw(const Shape& shape);
  const std::vector<std::uint8_t>& pixels() const { return pixels_; }
  /// Blurred over three pixels each way.
  std::vector<std::uint8_t> softened() const;

 private:
  void fill(const Path& polygon);
  void stroke(Point a, Point b, double radius);
  void put(std::uint8_t& pixel, int cover) const;

  Bounds area_;
  int width_;
  int height_;
  bool erasing_ = false;
  std::vector<std::uint8_t> pixels_;
  std::vector<std::vector<double>> crossings_;  ///< for each scan line
  std::vector<int> steps_;                      ///< the change in cover from each pixel of a row to the next
};

}  // namespace riglab::board
