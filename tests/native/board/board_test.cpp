#include <gtest/gtest.h>

#include <fstream>
#include <numbers>
#include <random>

#include "board/bodies.hpp"
#include "board/bom.hpp"
#include "board/font.hpp"
#include "board/outline.hpp"
#include "board/paint.hpp"
#include "board/raster.hpp"
#include "board/variables.hpp"

namespace riglab::board {
namespace {

constexpr double kPi = std::numbers::pi;

std::string fixture(const std::string& name) {
  std::ifstream file(FIXTURES "/boards/" + name + ".kicad_pcb");
  return {std::istreambuf_iterator<char>(file), {}};
}

Design withItems(const std::string& items) { return readDesign("(kicad_pcb (version 20240108)\n" + items + ")"); }
Design square(const std::string& items) {
  return withItems("(gr_rect (start -5 -5) (end 5 5) (layer Edge.Cuts))" + items);
}

std::string problemOf(const Design& design) {
  const Problem problem = design.problem.value_or(Problem{});
  return std::to_string(problem.line) + ":" + std::to_string(problem.column) + " " + problem.message;
}

double coveredArea(const std::vector<Shape>& shapes) {
  Coverage coverage({{-5, -5}, {5, 5}}, 200, 200);
  for (const Shape& shape : shapes) coverage.draw(shape);
  double sum = 0;
  for (const int pixel : coverage.pixels()) sum += pixel;
  return sum / 255 / 400;
}

TEST(Board, BothSyntaxesGiveTheOutlineThatWasDrawn) {
  for (const char* name : {"tag-v5", "tag-v9"}) {
    const Design design = readDesign(fixture(name));
    ASSERT_EQ(design.boards.size(), 1U) << problemOf(design);
    const Board& board = design.boards[0];
    EXPECT_TRUE(design.warnings.empty());
    EXPECT_NEAR(boundsOf(board.outline).min.x, 97, 0.003);
    // A rectangle, a Bézier bulge, a rounded corner, a footprint's notch, a round and an oblong cut-out.
    EXPECT_NEAR(board.area(), 600 + 42 - (16 - 4 * kPi) - 8 - 2.25 * kPi - 12, 0.1);
    EXPECT_EQ(board.footprints.size(), 5U);
    EXPECT_EQ(std::ranges::count_if(board.holes(), &Drill::mounting), 2);
  }
}

TEST(Board, ArcsOfAnySweepAgreeInBothNotations) {
  for (int degrees = -350; degrees <= 350; degrees += 28) {
    const Path old = arcAbout({3, 4}, {8, 4}, degrees);
    const double half = degrees * kPi / 360;
    const Path modern = arcThrough({8, 4}, {3 + 5 * std::cos(half), 4 + 5 * std::sin(half)}, old.back());
    const double segment = 12.5 * (2 * half - std::sin(2 * half));
    EXPECT_NEAR(signedArea(old), segment, 0.07) << degrees;
    EXPECT_NEAR(signedArea(modern), segment, 0.07) << degrees;
  }
}

Footprint footprintOf(const std::string& name, const std::string& designator, const std::string& side) {
  const std::string pad = " smd rect (size 2 2) (layers " + side + ".Cu " + side + ".Paste)";
  return withItems("(gr_rect (start -9 -9) (end 9 9) (layer Edge.Cuts)) (footprint " + name +
                   " (layer F.Cu) (at 0 0) (property Reference " + designator + ") (pad 1" + pad +
                   " (at -3 0)) (pad 2" + pad + " (at 3 0)))")
      .footprints.at(0);
}

TEST(Board, APartStandsOnTheSideOfItsPads) {
  const Footprint socket = footprintOf("Hotswap_Choc", "SW1", "B");
  EXPECT_EQ(socket.family, Family::kSocket);
  EXPECT_TRUE(socket.back);
  EXPECT_FALSE(footprintOf("Hotswap_Choc", "SW1", "F").back);
}

TEST(Board, AWordIsNotTakenForTheDesignatorThatItStartsWith) {
  for (const char* designator : {"Display1", "Relay1", "Cam1", "Light1"})
    EXPECT_EQ(footprintOf("Thing", designator, "F").family, Family::kOther) << designator;
  EXPECT_EQ(footprintOf("Thing", "rR3", "F").family, Family::kResistor);
  EXPECT_EQ(footprintOf("Thing", "Led3", "F").family, Family::kLed);
}

TEST(Board, ProblemsNameTheirPlace) {
  EXPECT_EQ(problemOf(withItems("(via (at 1,5 2))")), "2:10 expected a number, found \"1,5\"");
  EXPECT_EQ(problemOf(withItems("(via (at 1e9 2))")), "2:10 \"1e9\" is beyond the limit of 100000");
  EXPECT_EQ(problemOf(withItems("(gr_text \"a\n")), "2:10 this string has no closing quote");
  EXPECT_EQ(problemOf(withItems(std::string(99, '('))), "2:64 lists are nested deeper than the limit of 64");
  EXPECT_EQ(problemOf(withItems("<<<<<<< HEAD\n")), "2:1 the file holds an unresolved merge conflict");
  EXPECT_TRUE(problemOf(withItems("(a)) (b")).starts_with("2:6 there is more after"));
  EXPECT_TRUE(problemOf(readDesign("(kicad_sch)")).starts_with("1:1 this is not a KiCad board"));
  EXPECT_EQ(problemOf(withItems("")), "0:0 the board has no outline: draw one on Edge.Cuts");
  const std::string whole = fixture("tag-v9");
  for (std::size_t size = 0; size + 2 < whole.size(); size += 7) EXPECT_TRUE(readDesign(whole.substr(0, size)).problem);
}

TEST(Board, OddSyntaxIsReadAsKiCadReadsIt) {
  EXPECT_EQ(readDesign(fixture("teardrops-v9")).footprints.at(0).pads.size(), 2U);
  const Footprint locked = readDesign(fixture("locked-v7")).footprints.at(0);
  EXPECT_EQ(locked.designator + " " + locked.value, "R1 10k");
  const auto valueOf = [](const std::string& field) {
    return square("(footprint x " + field + ")").footprints.at(0).value;
  };
  EXPECT_EQ(valueOf(R"((fp_text value "locked" (at 0 0)))"), "locked");
  EXPECT_EQ(valueOf(R"((fp_text value a\n))"), R"(a\n)");
  EXPECT_EQ(valueOf(R"x((property "Value" "\"1\"\t\x41\101\q{slash}"))x"), "\"1\"\tAA\\q/");
  EXPECT_EQ(valueOf(R"x((property "Value" "${A}") (property "A" "${B}k") (property "B" "4") (property "value" "no"))x"),
            "4k");
  EXPECT_EQ(valueOf(R"x((property "Value" "${Value}"))x"), "${Value}");
  EXPECT_EQ(problemOf(square("\n(via\u00A0(at 0 0))")), "3:5 this is a no-break space; replace it with a plain one");
  EXPECT_NE(problemOf(square("(footprint x (transform (translate 1 2)))")).find("newer than KiCad 10"),
            std::string::npos);
}

TEST(Board, KiCad7MarksDnpWithAProperty) {
  const std::string items = R"x((gr_rect (start 0 0) (end 9 9) (layer Edge.Cuts)) (footprint x (property "dnp" ""))))x";
  EXPECT_TRUE(readDesign("(kicad_pcb (version 20221018)" + items).footprints.at(0).dnp);
  EXPECT_FALSE(readDesign("(kicad_pcb (version 20240108)" + items).footprints.at(0).dnp);
}

TEST(Board, KiCad10IsKnown) {
  const Design design = readDesign(fixture("rounded-v10"));
  EXPECT_EQ(design.kicad, 10);
  EXPECT_EQ(design.warnings, Row{});
  EXPECT_NEAR(design.boards.at(0).area(), 800 + 100 * kPi, 0.2);
}

TEST(Board, OutlinesThatOverlapGetAWarning) {
  const Design twice = readDesign(fixture("two-outlines"));
  ASSERT_EQ(twice.boards.size(), 1U);
  EXPECT_NEAR(twice.boards[0].area(), 1192, 1e-6);
  EXPECT_TRUE(twice.warnings.at(0).starts_with("two outlines of one board overlap"));
  const auto with = [](const std::string& corners) { return square("(gr_rect " + corners + " (layer Edge.Cuts))"); };
  EXPECT_NEAR(with("(start -4.9 -4.9) (end 4.9 4.9)").boards.at(0).area(), 9.8 * 9.8, 1e-6);
  EXPECT_TRUE(with("(start 2 2) (end 12 12)").warnings.at(0).starts_with("outlines on Edge.Cuts overlap"));
  EXPECT_EQ(with("(start 5 -5) (end 15 5)").warnings, Row{}) << "side by side";
  EXPECT_EQ(with("(start -4 -4) (end 4 4)").warnings, Row{}) << "a cut-out";
}

TEST(Board, SmallGapsAreBridgedAndWideOnesRefused) {
  const auto triangle = [](const std::string& end) {
    const std::string twice = "(gr_line (start 0 0) (end 9 0) (layer Edge.Cuts))";
    return withItems(twice + twice + "(gr_line (start 9 9) (end 9 0) (layer Edge.Cuts))" +
                     "(gr_circle (center 7 2) (end 8 2) (layer Edge.Cuts))" + "(gr_line (start 9 9) (end 0 " + end +
                     ") (layer Edge.Cuts))");
  };
  EXPECT_TRUE(triangle("0.01").warnings.empty());
  EXPECT_TRUE(triangle("0.2").warnings.at(0).starts_with("a gap of 0.2 mm"));
  EXPECT_NE(problemOf(triangle("2")).find("loose ends at (0, 0) and (0, 2)"), std::string::npos);
}

TEST(Board, APanelIsSnappedAtItsMouseBites) {
  const Design design = readDesign(fixture("panel-v7"));
  ASSERT_EQ(design.boards.size(), 2U);
  for (const Board& board : design.boards) {
    EXPECT_NEAR(board.area(), 300, 1e-6);
    EXPECT_TRUE(board.drills.empty());
    EXPECT_EQ(board.footprints.size(), 1U);
  }
  const Join join = joinBom(readBom({{"Ref", "Value"}, {"R1 R2", "1k"}}).lines, design, design.boards[1]);
  EXPECT_EQ(join.elsewhere, Row{"R1"});
  EXPECT_TRUE(join.mismatches.empty());
}

TEST(Board, DrillingLeavesMaterialExactlyWhereNoHoleIs) {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed)
  const auto onGrid = [&random] { return static_cast<int>(random() % 21) * 0.5 - 5; };
  for (int trial = 0; trial < 20; ++trial) {
    Board board = square("").boards[0];
    for (int i = 0; i < 14; ++i)
      board.drills.push_back({.at = {onGrid(), onGrid()}, .size = {1.0 + i % 3, 1.0 + i % 2}});
    const Slab slab = drillBoard(board);
    for (int i = 0; i < 200; ++i) {
      const Point p{onGrid() + 0.137, onGrid() + 0.219};
      const bool drilled = std::ranges::any_of(board.drills, [p](const Drill& d) { return encloses(d.path(), p); });
      ASSERT_EQ(inMaterial(slab.loops, p), board.covers(p) && !drilled) << "trial " << trial;
    }
  }
}

TEST(Paint, EveryPadShapeCoversItsArea) {
  const std::vector<std::pair<std::string, double>> pads{
      {"rect", 8},
      {"circle", 4 * kPi},
      {"oval", 4 + kPi},
      {"roundrect (roundrect_rratio 0.25)", 7 + kPi / 4},
      {"roundrect (roundrect_rratio 0) (chamfer_ratio 0.5) (chamfer top_left bottom_left)", 7},
      {"trapezoid (rect_delta 0 1)", 8},
      {"custom (options (anchor rect)) (primitives (gr_poly (pts (xy 0 0) (xy 1 0) (xy 1 3) (xy 0 3))))", 10}};
  for (const auto& [pad, area] : pads) {
    const Design design = square("(footprint x (pad 1 smd " + pad + " (at 0 0 30) (size 4 2) (layers F.Cu)))");
    EXPECT_NEAR(coveredArea(design.faces[0].copper), area, 0.05) << pad;
  }
  EXPECT_NEAR(coveredArea({{.path = {{-2, -1}, {2, 2}}, .width = 0.4}}), 2 + 0.04 * kPi, 0.02);
}

TEST(Paint, MapsTellPadsTracksInkAndMaskApart) {
  const Design design = readDesign(fixture("tag-v9"));
  const Bounds area = boundsOf(design.boards[0].outline);
  const Maps front = paintFace(design, area, false, paletteOf(design));
  const Maps back = paintFace(design, area, true, paletteOf(design));
  const auto surface = [&area](const Maps& maps, Point p, int channel) {
    const Point pixel = (p - area.min) * maps.pixelsPerMm;
    return maps.surface[4 * (static_cast<int>(pixel.y) * maps.width + static_cast<int>(pixel.x)) + channel];
  };
  EXPECT_EQ(front.pixelsPerMm, 20);
  EXPECT_EQ(surface(front, {106, 107}, 2), 255) << "a pad is metal";
  EXPECT_EQ(surface(back, {106, 107}, 2), 0) << "only on its side";
  EXPECT_GT(surface(front, {106, 110.5}, 0), surface(front, {107, 110.5}, 0)) << "a track is raised";
  EXPECT_GT(surface(back, {110, 104}, 0), surface(back, {110, 109}, 0)) << "so is a pour";
  EXPECT_EQ(surface(front, {122, 116}, 1), surface(front, {125, 116}, 1)) << "the logo is not printed";
  EXPECT_EQ(paintFace(design, {{0, 0}, {2000, 1}}, false, paletteOf(design)).width, 8192);
}

TEST(Paint, TextIsJustifiedMirroredAndKnockedOut) {
  const auto silk = [](const std::string& layer, const std::string& justify) {
    return square("(gr_text Hi (at 0 0) (layer F.SilkS " + layer + ") (effects (justify " + justify + ")))")
        .faces[0]
        .silk;
  };
  EXPECT_GT(silk("", "left")[0].path[0].x, 0);
  EXPECT_LT(silk("", "left mirror")[0].path[0].x, 0);
  EXPECT_LT(silk("", "right")[0].path[0].x, -1);
  const std::vector<Shape> knockout = silk("knockout", "");
  EXPECT_NEAR(coveredArea(knockout), signedArea(knockout[0].path) - coveredArea(silk("", "")), 0.02);
  for (char c = '!'; c <= '~'; ++c) EXPECT_FALSE(letter({&c, 1}, {}).empty()) << c;
}

TEST(Paint, CopperThatListsTheMaskIsBare) {
  const Face face = readDesign(fixture("masked-copper-v9")).faces[0];
  EXPECT_EQ(face.copper.size(), 4U);
  EXPECT_EQ(face.openings.size(), 4U);
  EXPECT_EQ(face.silk.size(), letter("GND", {}).size());
  const Face wider =
      square("(segment (start -2 0) (end 2 0) (width 1) (layers B.Cu B.Mask) (solder_mask_margin 0.5))").faces[1];
  EXPECT_NEAR(coveredArea(wider.copper), 4 + kPi / 4, 0.03);
  EXPECT_NEAR(coveredArea(wider.openings), 8 + kPi, 0.03);
}

TEST(Paint, AViaFollowsTheBoardsTentingUnlessItHasItsOwn) {
  const auto openings = [](const std::string& board, const std::string& via) {
    const Design design = square("(setup (tenting " + board + ")) (via (size 1) (layers F.Cu B.Cu) " + via + ")");
    return std::to_string(design.faces[0].openings.size()) + std::to_string(design.faces[1].openings.size());
  };
  EXPECT_EQ(openings("front", ""), "01");
  EXPECT_EQ(openings("front back", "(tenting none)"), "11");
  EXPECT_EQ(openings("(front no) (back yes)", "(tenting (front none) (back none))"), "10");
  EXPECT_EQ(openings("(front no) (back yes)", "(tenting (front yes) (back no))"), "01");
}

TEST(Paint, APadstackGivesTheBackItsOwnShape) {
  const Design design = square(R"((footprint x (pad 1 thru_hole circle (size 2 2) (drill 1) (layers *.Cu)
    (padstack (mode front_inner_back) (layer Inner (shape circle) (size 1 1)) (layer B.Cu (shape rect) (size 4 3))))))");
  EXPECT_NEAR(coveredArea(design.faces[0].copper), kPi, 0.03);
  EXPECT_NEAR(coveredArea(design.faces[1].copper), 12, 0.03);
}

TEST(Paint, TextShowsWhatKiCadShows) {
  const auto strokes = [](const std::string& items) { return square(items).faces[0].silk.size(); };
  const auto strokesOf = [](std::string_view text) { return letter(text, {}).size(); };
  EXPECT_EQ(strokes(R"x((gr_text "hide" (layer F.SilkS)))x"), strokesOf("hide"));
  EXPECT_EQ(strokes(R"x((footprint x (fp_text value E hide) (fp_text user "%V=%V" (layer F.SilkS))))x"),
            strokesOf("E=E"));
  EXPECT_EQ(strokes(R"x((footprint x (fp_text value E)) (gr_text "${VALUE}" (layer F.SilkS)))x"), 0U);
  EXPECT_EQ(strokes(R"x((title_block (comment 2 "E")) (gr_text "${COMMENT2}" (layer F.SilkS)))x"), strokesOf("E"));
  EXPECT_EQ(strokes(R"x((table (layer F.SilkS) (cells (table_cell "E" (end 4 4) (span 1 1)))))x"), strokesOf("E"));
  EXPECT_EQ(withBracedOverbars("~CS~/~WR 1~~2"), "~{CS}/~{WR} 1~2");
}

TEST(Paint, ATextBoxWrapsInsideItsMargins) {
  for (const std::string turn : {"", "(angle 90)", "(angle 180)"}) {
    const std::vector<Shape> silk =
        square(R"x((gr_text_box "one two six ten" (start -4 -4) (end 4 4) (margins 0.5 0.5 0.5 0.5) (layer F.SilkS)
          (effects (justify left top)) (border yes) (stroke (width 0.1)))x" +
               turn + ")")
            .faces[0]
            .silk;
    EXPECT_EQ(std::abs(signedArea(silk.back().path)), 64);
    Bounds ink;
    for (std::size_t i = 0; i + 1 < silk.size(); ++i) ink.add(silk[i].path);
    EXPECT_LT(std::max({-ink.min.x, -ink.min.y, ink.max.x, ink.max.y}), 3.5) << turn;
    EXPECT_GT(std::min(ink.size().x, ink.size().y), 2) << turn;
  }
}

TEST(Bodies, TheFamilyComesFromTheNameThePadsAndTheDesignator) {
  EXPECT_EQ(readDesign(fixture("encoder")).footprints.at(0).family, Family::kEncoder);
  const Design pad = readDesign(fixture("test-pad"));
  EXPECT_TRUE(bodyOf(pad.footprints.at(0), pad.boards.at(0), 1.6).empty());
  const auto family = [](const std::string& name, const std::string& designator, const std::string& pads) {
    return nameOf(
        square("(footprint " + name + " (fp_text reference " + designator + ")" + pads + ")").footprints.at(0).family);
  };
  const std::string land = "(pad 1 smd rect (size 1 1) (layers F.Cu))";
  const std::string finger = "(pad 1 connect rect (size 1 1) (layers F.Cu))";
  EXPECT_EQ(family("1P-1.5x1.5", "J1", land), "none");
  EXPECT_EQ(family("Spring", "J1", "(pad 1 smd rect (size 1 1) (layers F.Cu F.Paste))"), "connector");
  EXPECT_EQ(family("USB_A_PCB_traces", "J1", finger + finger), "none");
  EXPECT_EQ(family("CP_Elec_Board_Edge", "C1", finger + finger), "can");
  EXPECT_EQ(family("SW_SPDT_PCM12", "SW1", land + land), "switch");
  EXPECT_EQ(family("SW_PUSH_6mm", "RST_SW1", land + land), "button");
  EXPECT_EQ(family("Potentiometer_Bourns_3314G", "RV1", land + land), "potentiometer");
}

TEST(Bodies, OnlyFittedPartsGetOne) {
  const auto blocks = [](const std::string& name, const std::string& more) {
    const Design design = square("(footprint " + name + more + " (fp_text reference R1)" +
                                 "(pad 1 smd rect (at -1 0) (size 1 1) (layers F.Cu))" +
                                 "(pad 2 smd rect (at 1 0) (size 1 1) (layers F.Cu)))");
    return bodyOf(design.footprints[0], design.boards[0], 1.6).size();
  };
  EXPECT_GT(blocks("AnalogOut:R_0805", ""), 0U);
  EXPECT_EQ(blocks("R_0805", " (attr smd dnp)"), 0U);
  EXPECT_EQ(blocks("Our_Logo", ""), 0U);
  EXPECT_EQ(blocks("SolderJumper-2", ""), 0U);
}

TEST(Bom, DesignatorsAreWrittenOut) {
  const auto listed = [](const char* cell) { return readBom({{"Designator"}, {cell}}).lines.at(0).designators; };
  for (const char* cell : {"R1,R2,R3", "R1 R2; R3", "R1-R3", "R1-3", "R1 - R3", "R1..R3", "R1\u2013R2, R3", "R1~3"})
    EXPECT_EQ(listed(cell), (Row{"R1", "R2", "R3"})) << cell;
  EXPECT_EQ(listed("D09-D10 U$1 MISC-ICON R3-C5"), (Row{"D09", "D10", "U$1", "MISC-ICON", "R3-C5"}));
  EXPECT_NE(readBom({{"Ref"}, {"R1-R999999999"}}).problem.find("limit of 100000"), std::string::npos);
}

TEST(Bom, TitlesAndTrailersAreNoParts) {
  const Bom bom = readBom({{"Reference", "ACME 7"},
                           {"Ref", "Value", "Qty", "Fitted"},
                           {"R1 R2", "1k", "3", "yes"},
                           {"R3", "1k (DNP)", "1", ""},
                           {"R4", "1k", "", "No"},
                           {"R1", "2k", "1", ""},
                           {"Optional components (DNF):"},
                           {"Ref", "Value", "Qty", "Fitted"},
                           {"R5", "1k", "1", ""},
                           {""},
                           {"Total", "", "6", ""},
                           {"Exported by KiCad 8"}});
  ASSERT_EQ(bom.lines.size(), 4U);
  for (const BomLine& line : bom.lines) EXPECT_EQ(line.dnp, line.row != 3) << line.row;
  EXPECT_EQ(bom.warnings,
            (Row{"row 3: the quantity is 3, but the number of designators is 2", "row 6: \"R1\" is already in row 3"}));
}

TEST(Bom, TheJoinReportsWhatDiffers) {
  const Design design = readDesign(fixture("tag-v9"));
  const auto report = [&design](std::vector<Row> rows) {
    rows.insert(rows.begin(), {"Ref", "Value", "Package"});
    Row codes;
    for (const Mismatch& m : joinBom(readBom(rows).lines, design, design.boards[0]).mismatches)
      codes.push_back(m.designator + " " + std::string(m.code));
    return codes;
  };
  EXPECT_EQ(report({{"r1", "4,7 k", "0805"}, {"C1", "0.1uF 16V", "C0805"}, {"U1", "TAG6-TR", ""}, {"J1", "DNP", ""}}),
            Row{});
  EXPECT_EQ(report({{"R1", "47k", "0805"}, {"C1", "100n", "0603"}, {"U1", "TAG7", ""}, {"D1", "red", ""}}),
            (Row{"R1 VALUE_DIFFERS", "C1 FOOTPRINT_DIFFERS", "U1 VALUE_DIFFERS", "D1 NOT_ON_BOARD", "J1 NOT_IN_BOM"}));
}

}  // namespace
}  // namespace riglab::board
