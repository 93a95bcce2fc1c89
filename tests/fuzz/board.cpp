// libFuzzer target: whatever reads as a board is also drilled, fitted and painted; anything else is tried as a BOM.
#include <cstdlib>

#include "board/bodies.hpp"
#include "board/bom.hpp"
#include "board/outline.hpp"
#include "board/paint.hpp"

namespace {

using namespace riglab::board;

std::vector<Row> rowsOf(std::string_view text) {
  std::vector<Row> rows{{""}};
  for (const char c : text) {
    if (c == '\n')
      rows.push_back({""});
    else if (c == ',')
      rows.back().emplace_back();
    else
      rows.back().back() += c;
  }
  return rows;
}

void useBoard(const Design& design) {
  const Board& board = design.boards.front();
  for (const Loop& loop : drillBoard(board).loops)
    if (loop.path.size() < 3 || !std::isfinite(signedArea(loop.path))) std::abort();
  for (const int index : board.footprints)
    for (const Block& block : bodyOf(design.footprints[index], board, design.thickness))
      if (!std::isfinite(block.plan.area() + block.top - block.bottom)) std::abort();
  board.holes();
  const Bounds area = boundsOf(board.outline);
  for (const bool back : {false, true}) paintFace(design, area, back, paletteOf(design), 48 / length(area.size()));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const Design kKnown = readDesign(R"((kicad_pcb (gr_rect (start -9 -9) (end 9 9) (layer Edge.Cuts))
    (module R_0805 (fp_text reference R1) (fp_text value 4k7) (pad 1 smd rect (size 1 1) (layers F.Cu)))))");
  const std::string_view text(data, size);
  const Design design = readDesign(text);
  if (design.problem)
    joinBom(readBom(rowsOf(text)).lines, kKnown, kKnown.boards.front());
  else
    useBoard(design);
  return 0;
}
