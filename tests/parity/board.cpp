#include "board/bodies.hpp"
#include "board/outline.hpp"
#include "board/paint.hpp"
#include "cases.hpp"

namespace riglab::parity {
namespace {

constexpr std::string_view kBoard = R"((kicad_pcb (version 20171130)
  (gr_arc (start 0 0) (end -7.3 0) (angle 180) (layer Edge.Cuts))
  (gr_arc (start 7.3 0) (mid 6.9 2.1) (end 5 4) (layer Edge.Cuts))
  (gr_curve (pts (xy 5 4) (xy 2 9.1) (xy -6.2 7) (xy -7.3 0)) (layer Edge.Cuts))
  (gr_text "Rev 3" (at 0 -3 17) (layer F.SilkS))
  (segment (start -4 1) (end 3.3 2.7) (width 0.31) (layer F.Cu))
  (module SOT-23 (layer F.Cu) (at 1.1 0.7 33.3) (fp_text reference Q1)
    (pad 1 smd roundrect (at -1.3 0 33.3) (size 1.4 0.6) (layers F.Cu F.Mask))
    (pad 2 thru_hole oval (at 1.3 0 71) (size 1.4 2) (drill oval 0.7 1.2) (layers *.Cu *.Mask))
    (pad 3 np_thru_hole circle (at 1.7 0.4) (size 1 1) (drill 1)))))";

const Case kPainted("board/painted", [](Digest& digest) {
  const board::Design design = board::readDesign(kBoard);
  const board::Board& piece = design.boards.front();
  for (const board::Loop& loop : drillBoard(piece).loops) {
    for (const board::Point p : loop.path) {
      digest.add(p.x);
      digest.add(p.y);
    }
  }
  for (const board::Block& block : bodyOf(design.footprints[0], piece, design.thickness))
    digest.add(block.plan.area() * block.top);
  const board::Maps maps = paintFace(design, boundsOf(piece.outline), false, paletteOf(design));
  for (const std::uint8_t byte : maps.colour) digest.add(byte);
  for (const std::uint8_t byte : maps.surface) digest.add(byte);
});

}  // namespace
}  // namespace riglab::parity
