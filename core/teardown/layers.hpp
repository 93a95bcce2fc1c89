// Which parts lift together, how far, and when.
#pragma once

#include "teardown/parts.hpp"

namespace riglab::teardown {

struct Layer {
  std::vector<int> parts;
  double spread = 0;  ///< each part moves out by this share of its distance from the layer's middle
};

/// Bottom first. Soldered parts stay on their board, except for large families of them, unless that would leave
/// fewer than three layers.
std::vector<Layer> findLayers(std::span<const Part> parts);

double readableGap(const Box& product, int layers);

inline constexpr double kStagger = 0.18;
inline constexpr double kOpenSeconds = 1.5;
inline constexpr double kCloseSeconds = 1;

struct Move {
  Vec3 offset{0};
  double openAt = 0;
  double closeAt = 0;
};

struct Motion {
  std::vector<Move> moves;  ///< by part
  double openSeconds = 0;
  double closeSeconds = 0;
};

/// The bottom layer stays down, and each of the others clears the one below by `gap`. They leave top first and return
/// bottom first. A wave ends before the next layer starts, so that no layer overtakes another.
Motion planMotion(std::span<const Part> parts, std::span<const Layer> layers, double gap);

/// When the two clips start in a film.
struct Cues {
  double open = 0;
  double close = 0;
};

Vec3 offsetAt(const Move& move, const Cues& cues, double time);

}  // namespace riglab::teardown
