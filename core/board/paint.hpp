// A face of a board as texture maps.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "board/design.hpp"

namespace riglab::board {

/// sRGB, as 0xRRGGBB.
struct Palette {
  std::uint32_t mask;
  std::uint32_t silk;
  std::uint32_t finish;
};

/// One of KiCad's names for a colour of mask or ink, or #rrggbb with or without an alpha.
std::optional<std::uint32_t> colourNamed(std::string_view name);
/// The file's colours, or else green, white and gold. An empty or unknown `mask` or `silk` changes nothing.
Palette paletteOf(const Design& design, std::string_view mask = {}, std::string_view silk = {});

/// Four bytes a pixel, in rows from the least y. Both faces are as seen from the front, so they share coordinates.
struct Maps {
  int width = 0;
  int height = 0;
  double pixelsPerMm = 0;
  std::vector<std::uint8_t> colour;
  std::vector<std::uint8_t> surface;  ///< bump, roughness, metalness
};

/// The maps cover `area` exactly. With `pixelsPerMm` 0, it is 20, falling to 14 for large boards. It falls further
/// only to keep within 8192 pixels a side and 32 million in all.
Maps paintFace(const Design& design, const Bounds& area, bool back, const Palette& palette, double pixelsPerMm = 0);

}  // namespace riglab::board
