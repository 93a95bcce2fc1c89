// Each board file gets an instance of this module of its own, whose memory goes when the file does.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "board/bodies.hpp"
#include "board/bom.hpp"
#include "board/outline.hpp"
#include "board/paint.hpp"
#include "board/words.hpp"
#include "handles.hpp"

namespace riglab::wasm {
namespace {

using namespace board;
using emscripten::val;

/// Builds a JavaScript object a field at a time.
class Fields {
 public:
  template <class Value>
  Fields& operator()(const char* name, const Value& value) {
    object_.set(name, value);
    return *this;
  }
  Fields& operator()(const char* name, const Fields& nested) { return (*this)(name, nested.object_); }
  operator val() const { return object_; }

 private:
  val object_ = val::object();
};

template <class Items, class Convert>
val listOf(const Items& items, Convert convert) {
  val list = val::array();
  for (const auto& item : items) list.call<void>("push", val(convert(item)));
  return list;
}

template <class Items>
val listOf(const Items& items) {
  return listOf(items, [](const auto& item) { return item; });
}

val pointValue(Point p) { return listOf(std::array{p.x, p.y}); }
val pathValue(const Path& path) { return listOf(path, pointValue); }

val boundsValue(const Bounds& b) {
  return Fields()("min", pointValue(b.min))("max", pointValue(b.max))("size", pointValue(b.size()));
}

val footprintValue(const Footprint& f) {
  Fields fields;
  fields("designator", f.designator)("value", f.value)("name", std::string(withoutLibrary(f.name)));
  fields("side", std::string(f.back ? "back" : "front"))("x", f.at.x)("y", f.at.y)("angle", f.angle);
  return fields("pads", f.pads.size())("family", std::string(nameOf(f.family)))("dnp", f.dnp)("inBom", f.inBom);
}

val holeValue(const Drill& d) {
  return Fields()("x", d.at.x)("y", d.at.y)("diameter", d.diameter())("plated", d.plated)("mounting", d.mounting);
}

Fields countsOf(const std::vector<Footprint>& footprints) {
  std::size_t back = 0;
  std::size_t pads = 0;
  for (const Footprint& footprint : footprints) {
    back += footprint.back ? 1 : 0;
    pads += footprint.pads.size();
  }
  return Fields()("footprints", footprints.size())("front", footprints.size() - back)("back", back)("pads", pads);
}

val boardValue(const Design& design, const Board& board) {
  std::vector<Footprint> footprints;
  footprints.reserve(board.footprints.size());
  for (const int index : board.footprints) footprints.push_back(design.footprints[index]);
  Fields fields;
  fields("index", &board - design.boards.data())("thickness", design.thickness)("area", board.area());
  fields("outline", pathValue(board.outline))("cutouts", listOf(board.cutouts, pathValue));
  fields("bounds", boundsValue(boundsOf(board.outline)))("holes", listOf(board.holes(), holeValue));
  fields("footprints", listOf(footprints, footprintValue));
  return fields("counts", countsOf(footprints)("vias", board.vias)("tracks", board.tracks));
}

Address newDesign(const std::string& text) { return addressOf(new Design(readDesign(text))); }

val describe(const Design& d) {
  Fields fields;
  if (d.problem) return fields("problem", d.problem->message)("line", d.problem->line)("column", d.problem->column);
  Bounds edges;
  for (const Path& edge : d.edges) edges.add(edge);
  Fields counts = countsOf(d.footprints);
  counts("vias", d.vias.size())("segments", d.tracks.size() - d.trackArcs)("trackArcs", d.trackArcs)("zones", d.zones);
  counts("edgeItems", d.edges.size());
  fields("version", d.version)("kicad", d.kicad)("thickness", d.thickness)("thicknessAssumed", d.thicknessAssumed);
  fields("look", Fields()("mask", d.maskColour)("silk", d.silkColour)("finish", d.finish));
  fields("titleBlock", Fields()("title", d.title)("revision", d.revision)("date", d.date)("company", d.company));
  fields("copperLayers", d.copperLayers)("counts", counts)("edgeBounds", boundsValue(edges));
  fields("boards", listOf(d.boards, [&d](const Board& board) { return boardValue(d, board); }));
  return fields("warnings", listOf(d.warnings));
}

val slab(const Design& design, int board) {
  const Slab drilled = drillBoard(design.boards[board]);
  return listOf(drilled.loops, [&drilled](const Loop& loop) -> val {
    const bool plated = drilled.plated[&loop - drilled.loops.data()];
    return Fields()("points", pathValue(loop.path))("plated", plated)("area", signedArea(loop.path));
  });
}

val body(const Design& design, int index, int footprint) {
  const Board& board = design.boards[index];
  return listOf(bodyOf(design.footprints[board.footprints[footprint]], board, design.thickness),
                [](const Block& b) -> val {
                  Fields fields;
                  fields("min", listOf(std::array{b.plan.min.x, b.bottom, b.plan.min.y}));
                  fields("max", listOf(std::array{b.plan.max.x, b.top, b.plan.max.y}));
                  fields("stuff", static_cast<int>(b.stuff))("axis", static_cast<int>(b.axis));
                  return fields("radius", b.radius)("bevel", b.bevel)("wall", b.wall);
                });
}

bool isColour(const std::string& name) { return colourNamed(name).has_value(); }

val palette(const Design& design, const std::string& mask) {
  const Palette colours = paletteOf(design, mask);
  return Fields()("mask", colours.mask)("finish", colours.finish);
}

val paint(const Design& design, int board, bool back, const std::string& mask, const std::string& silk,
          double density) {
  const Maps maps =
      paintFace(design, boundsOf(design.boards[board].outline), back, paletteOf(design, mask, silk), density);
  const auto copy = [](const std::vector<std::uint8_t>& bytes) {
    return val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<val>("slice");
  };
  Fields fields;
  fields("width", maps.width)("height", maps.height)("pixelsPerMm", maps.pixelsPerMm);
  return fields("colour", copy(maps.colour))("surface", copy(maps.surface));
}

std::vector<Row> rowsFrom(const val& rows) {
  std::vector<Row> result;
  for (const val& row : emscripten::vecFromJSArray<val>(rows))
    result.push_back(emscripten::vecFromJSArray<std::string>(row));
  return result;
}

int scoreRows(const val& rows) { return headerScore(rowsFrom(rows)); }

val bomFromRows(const val& rows) {
  const Bom bom = readBom(rowsFrom(rows));
  std::size_t parts = 0;
  for (const BomLine& line : bom.lines) parts += line.dnp ? 0 : line.designators.size();
  const val lines = listOf(bom.lines, [](const BomLine& line) -> val {
    Fields fields;
    fields("row", line.row)("designators", listOf(line.designators))("quantity", line.quantity)("value", line.value);
    fields("footprint", line.footprint)("description", line.description)("manufacturer", line.manufacturer);
    return fields("partNumber", line.partNumber)("dnp", line.dnp);
  });
  return Fields()("problem", bom.problem)("lines", lines)("parts", parts)("warnings", listOf(bom.warnings));
}

val join(const Design& design, int board, const val& given) {
  std::vector<BomLine> lines;
  for (const val& item : emscripten::vecFromJSArray<val>(given)) {
    BomLine& line = lines.emplace_back();
    line.row = item["row"].as<int>();
    line.designators = emscripten::vecFromJSArray<std::string>(item["designators"]);
    line.value = item["value"].as<std::string>();
    line.footprint = item["footprint"].as<std::string>();
    line.partNumber = item["partNumber"].as<std::string>();
    line.dnp = item["dnp"].as<bool>();
  }
  const Join joined = joinBom(lines, design, design.boards[board]);
  const val matches = listOf(joined.matches, [](const Match& m) -> val {
    return Fields()("designator", m.designator)("line", m.line)("footprint", m.footprint);
  });
  const val mismatches = listOf(joined.mismatches, [](const Mismatch& m) -> val {
    return Fields()("code", std::string(m.code))("designator", m.designator)("message", m.message);
  });
  Fields fields;
  fields("matches", matches)("mismatches", mismatches)("elsewhere", listOf(joined.elsewhere));
  return fields("agreeing", joined.agreeing)("foreign", joined.foreign);
}

std::size_t maxFileBytes() { return kMaxFileBytes; }

}  // namespace

EMSCRIPTEN_BINDINGS(board) {
  emscripten::function("maxFileBytes", maxFileBytes);
  emscripten::function("newDesign", newDesign);
  emscripten::function("isColour", isColour);
  emscripten::function("scoreRows", scoreRows);
  emscripten::function("bomFromRows", bomFromRows);
  expose<describe>("describe");
  expose<slab>("slab");
  expose<body>("body");
  expose<palette>("palette");
  expose<paint>("paint");
  expose<join>("join");
}

}  // namespace riglab::wasm
