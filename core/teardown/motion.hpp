// How far each part moves, and when.
#pragma once

#include "teardown/layers.hpp"

namespace riglab::teardown {

double readableGap(std::span<const Part> parts, std::span<const Layer> layers);

inline constexpr double kStagger = 0.18;
inline constexpr double kOpenSeconds = 1.5;
inline constexpr double kCloseSeconds = 1;
inline constexpr double kSlideSeconds = 0.6;

/// A part leaves along a direction of its own. Steps run in order: those below 0 before the layers part, the rest
/// after. What is soldered to the part and in its layer goes with it.
struct Exit {
  int part = 0;
  Vec3 by{0};
  int step = 0;
};

struct Slide {
  Vec3 by{0};
  double openAt = 0;
  double closeAt = 0;
};

struct Move {
  Vec3 offset{0};     ///< when open, slides included
  double openAt = 0;  ///< when it rises with its layer
  double closeAt = 0;
  std::vector<Slide> slides;  ///< in order of opening
};

struct Motion {
  std::vector<Move> moves;  ///< by part
  double openSeconds = 0;
  double closeSeconds = 0;
};

/// Where each part is when the product is open. The bottom layer stays down, and each of the others clears the one
/// below by `gap`.
std::vector<Vec3> openOffsets(std::span<const Part> parts, std::span<const Layer> layers, double gap,
                              std::span<const Exit> exits);

/// Layers leave top first and return bottom first. A wave ends before the next layer starts, so that no layer
/// overtakes another.
Motion planMotion(std::span<const Part> parts, std::span<const Layer> layers, double gap,
                  std::span<const Exit> exits = {});

std::vector<Vec3> offsetsOf(std::span<const Move> moves);

/// How far a part goes with its layer.
Vec3 liftOf(const Move& move);

/// When the two clips start in a film.
struct Cues {
  double open = 0;
  double close = 0;
  double assemble = kInfinity;  ///< a closing before it first opens
  double sheet = kInfinity;     ///< an opening after it has closed
};

struct Playing {
  bool opening;
  double since;
};

Playing playingAt(const Cues& cues, double time);

Vec3 offsetAt(const Move& move, const Cues& cues, double time);

}  // namespace riglab::teardown
