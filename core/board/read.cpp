#include "board/design.hpp"
#include "board/drawing.hpp"
#include "board/outline.hpp"
#include "board/variables.hpp"
#include "board/words.hpp"
#include "text/format.hpp"

namespace riglab::board {
namespace {

constexpr std::size_t kMaxPoints = 16'000'000;
constexpr std::size_t kMaxFootprints = 50'000;

/// The format that each major version wrote, from 5.
constexpr std::array kFormats{20171130, 20211014, 20221018, 20240108, 20241229, 20260206};
constexpr int kFirstWithBracedOverbars = 20210606;
constexpr int kFirstWithDnpAttribute = 20230410;
constexpr int kFirstWithOnlySolidPours = 20250210;

std::string_view layerOf(Node item) { return item.find("layer")[1].word(); }

/// Whether a `layers` list names the layer of that kind, such as ".Cu", on that side.
bool lists(Node layers, int side, std::string_view kind) {
  // NOLINTNEXTLINE(readability-use-anyofallof): a Node is no standard range
  for (const Node layer : layers) {
    const std::string_view name = layer.word();
    if (name.ends_with(kind) && isOneOf(name.substr(0, name.size() - kind.size()), {side == 0 ? "F" : "B", "*", "F&B"}))
      return true;
  }
  return false;
}

/// The atom that holds the words of a text, field or text box. KiCad 6 and 7 may write `locked` before it.
Node wordingOf(Node item) {
  const int first = item.name() == "fp_text" || item.name() == "property" ? 2 : 1;
  const bool locked = item[first].word() == "locked" && item[first + 1] && !item[first + 1].isList();
  return item[locked ? first + 1 : first];
}

bool isHidden(Node item) {
  // The words themselves may be "hide".
  const Node wording = wordingOf(item);
  for (const Node child : item)
    if (child != wording && child.word() == "hide") return true;
  return (item.find("hide") && item.find("hide")[1].word() != "no") || item.find("effects").has("hide");
}

/// KiCad 9 lists the tented sides. KiCad 10 gives each side a yes or a no, or "none" to follow the board.
bool isTented(Node item, int side, bool inherited) {
  const Node tenting = item.find("tenting");
  const std::string_view name = side == 0 ? "front" : "back";
  return !tenting || tenting.find(name)[1].word() == "none" ? inherited : tenting.has(name);
}

bool isContact(Node pad) {
  return pad[2].word() == "connect" || mentions(pad.find("property")[1].word(), {"testpoint", "fiducial"});
}

class Reader {
 public:
  explicit Reader(Design& design) : design_(design) {}

  void read(Node root) {
    readHeader(root);
    readSetup(root.find("setup"));
    for (const Node item : root) {
      const std::string_view name = item.name();
      if (name == "footprint" || name == "module") {
        readFootprint(item);
      } else if (name == "segment" || name == "arc") {
        design_.tracks.push_back(pointOf(item.find("start")));
        design_.trackArcs += name == "arc" ? 1 : 0;
        addDrawn(item, shapeOf(item));
      } else if (name == "via") {
        readVia(item);
      } else if (name == "zone") {
        ++design_.zones;
        readZone(item);
      } else if (name == "gr_text") {
        readText(item, nullptr);
      } else if (name == "gr_text_box" || name == "table") {
        readTextBoxes(item, {}, 0);
      } else if (name.starts_with("gr_")) {
        addDrawn(item, shapeOf(item));
      }
      if (points_ > kMaxPoints) return;
    }
  }

 private:
  void readHeader(Node root) {
    for (const char digit : root.find("version")[1].word().substr(0, 8))
      if (isDigit(digit)) design_.version = design_.version * 10 + (digit - '0');
    const auto older = std::ranges::count_if(kFormats, [&](int format) { return format < design_.version; });
    design_.kicad = design_.version < 20170000 ? 4 : 5 + static_cast<int>(older);
    if (design_.kicad < 5 || design_.kicad > 10)
      design_.warnings.push_back(
          fill("format {} is not one of KiCad 5 to 10, so some of it may be missed", {decimal(design_.version)}));

    if (const double thickness = root.find("general").find("thickness")[1].number(); thickness > 0) {
      design_.thickness = thickness;
      design_.thicknessAssumed = false;
    }
    for (const Node layer : root.find("layers")) {
      if (!isOneOf(layer[2].word(), {"signal", "power", "mixed", "jumper"})) continue;
      ++design_.copperLayers;
      // KiCad 5 writes a renamed copper layer under its new name everywhere.
      if (design_.kicad <= 5 && layer[0].word() == "0") frontCopper_ = layer[1].word();
      if (design_.kicad <= 5 && layer[0].word() == "31") backCopper_ = layer[1].word();
    }

    for (const Node item : root)
      if (item.name() == "property") variables_.ofBoard[item[1].text()] = item[2].text();
    const Node block = root.find("title_block");
    for (const Node item : block)
      if (item.name() == "comment") variables_.ofBoard.try_emplace("COMMENT" + item[1].text(), item[2].text());
    const auto field = [&](std::string_view name, const char* variable) {
      std::string text = variables_.shown(block.find(name)[1].text());
      variables_.ofBoard.try_emplace(variable, text);
      return text;
    };
    design_.revision = field("rev", "REVISION");
    design_.date = field("date", "ISSUE_DATE");
    design_.company = field("company", "COMPANY");
    design_.title = field("title", "TITLE");
  }

  void readSetup(Node setup) {
    maskMargin_ = setup.find("pad_to_mask_clearance")[1].number();
    const bool bare = setup.find("pcbplotparams").has("viasonmask");
    tented_ = {isTented(setup, 0, !bare), isTented(setup, 1, !bare)};
    const Node stackup = setup.find("stackup");
    for (const Node layer : stackup) {
      if (layer[1].word() == "F.Mask") design_.maskColour = layer.find("color")[1].text();
      if (layer[1].word() == "F.SilkS") design_.silkColour = layer.find("color")[1].text();
    }
    design_.finish = stackup.find("copper_finish")[1].text();
    if (design_.finish == "None") design_.finish.clear();
  }

  std::vector<Shape>* shapesOn(std::string_view layer) {
    if (layer == frontCopper_) return &design_.faces[0].copper;
    if (layer == backCopper_) return &design_.faces[1].copper;
    if (!layer.starts_with("F.") && !layer.starts_with("B.")) return nullptr;
    Face& face = design_.faces[layer[0] == 'B' ? 1 : 0];
    if (layer.substr(2) == "Mask") return &face.openings;
    return isOneOf(layer.substr(2), {"SilkS", "Silkscreen"}) ? &face.silk : nullptr;
  }

  void add(Node item, std::string_view layer, Shape shape) {
    if (shape.path.empty() || points_ > kMaxPoints) return;
    points_ += shape.path.size() + 2;
    if (points_ > kMaxPoints) item.fail(fill("the board has more than the limit of {} points", {decimal(kMaxPoints)}));
    if (layer == "Edge.Cuts") {
      if (shape.closed) shape.path.push_back(shape.path.front());
      design_.edges.push_back(std::move(shape.path));
    } else if (std::vector<Shape>* shapes = shapesOn(layer)) {
      shapes->push_back(std::move(shape));
    }
  }

  /// From KiCad 9, a track or a shape on copper may list the mask too, and is then left bare.
  void addDrawn(Node item, Shape shape) {
    for (const Node layer : item.find("layers")) {
      Shape copy = shape;
      if (layer.word().ends_with(".Mask"))
        copy.width = std::max(0.0, copy.width + 2 * item.find("solder_mask_margin")[1].number(maskMargin_));
      if (shapesOn(layer.word()) != nullptr) add(item, layer.word(), std::move(copy));
      if (points_ > kMaxPoints) return;
    }
    if (item.find("layer")) add(item, layerOf(item), std::move(shape));
  }

  std::string shownBy(Node item) const {
    std::string text = wordingOf(item).text();
    if (item.name() == "fp_text") {
      replaceAll(text, {"%R"}, "${REFERENCE}");
      replaceAll(text, {"%V"}, "${VALUE}");
    }
    replaceAll(text, {"${LAYER}"}, layerOf(item));
    text = variables_.shown(std::move(text));
    return design_.version < kFirstWithBracedOverbars ? withBracedOverbars(text) : text;
  }

  void readText(Node item, const Placement* owner) {
    if (shapesOn(layerOf(item)) == nullptr || isHidden(item) || points_ > kMaxPoints) return;
    for (Shape& shape : textShapes(item, shownBy(item), owner)) add(item, layerOf(item), std::move(shape));
  }

  /// A text box, or the cells of a table.
  void readTextBoxes(Node item, const Placement& owner, double angle) {
    if (shapesOn(layerOf(item)) == nullptr) return;
    const auto readBox = [&](Node box) {
      if (points_ > kMaxPoints) return;
      for (Shape& shape : textBoxShapes(box, shownBy(box), owner, angle)) add(box, layerOf(item), std::move(shape));
    };
    if (item.name() != "table") readBox(item);
    for (const Node cell : item.find("cells"))
      if (cell.isList() && cell.find("span")[1].word() != "0") readBox(cell);
  }

  void readVia(Node via) {
    const Point at = pointOf(via.find("at"));
    const double size = via.find("size")[1].number();
    const double drill = via.find("drill")[1].number(size / 2);
    design_.vias.push_back({.at = at, .size = {drill, drill}, .plated = true});
    for (const int side : {0, 1}) {
      const std::string_view copper = side == 0 ? frontCopper_ : backCopper_;
      if (!via.find("layers").has(copper)) continue;
      const Shape ring{.path = {at}, .width = side == 0 ? size : backOf(via).find("size")[1].number()};
      add(via, copper, ring);
      if (!isTented(via, side, tented_[side])) add(via, side == 0 ? "F.Mask" : "B.Mask", ring);
    }
  }

  void readZone(Node zone) {
    // Unless it says otherwise, an older pour is stored shrunk, to be drawn with a thick pen.
    const bool thick = zone.find("filled_areas_thickness") ? zone.has("filled_areas_thickness")
                                                           : design_.version < kFirstWithOnlySolidPours;
    const double width = thick ? zone.find("min_thickness")[1].number() : 0;
    const std::string_view layer = layerOf(zone);
    for (const Node pour : zone)
      if (pour.name() == "filled_polygon")
        add(pour, pour.find("layer") ? layerOf(pour) : layer,
            {.path = pathOf(pour.find("pts")), .width = width, .closed = true, .filled = true});
  }

  bool hasCopper(Node pad, int side) const {
    return lists(pad.find("layers"), side, ".Cu") || pad.find("layers").has(side == 0 ? frontCopper_ : backCopper_);
  }

  static Point drillSize(Node pad) {
    const Node drill = pad.find("drill");
    if (!isOneOf(pad[2].word(), {"thru_hole", "np_thru_hole"})) return {};
    if (drill[1].word() == "oval") return {drill[2].number(), drill[3].number(drill[2].number())};
    return {drill[1].number(), drill[1].number()};
  }

  Pad padInFootprint(Node pad, const Footprint& footprint) const {
    // A pad's position is relative to its footprint, but its angle is not.
    const Placement place(pointOf(pad.find("at")), angleOf(pad.find("at")) - footprint.angle);
    const Point drill = drillSize(pad);
    return {.box = boundsOf(place(roundedRectangle(pointOf(pad.find("size")), 0))),
            .drill = std::min(drill.x, drill.y),
            .soldered = pad[2].word() != "np_thru_hole" && hasCopper(pad, footprint.back ? 1 : 0),
            .pasted = lists(pad.find("layers"), footprint.back ? 1 : 0, ".Paste"),
            .contact = isContact(pad)};
  }

  void drawPad(Node pad, const Footprint& footprint, double footprintMargin) {
    const Point at = Placement(footprint.at, footprint.angle)(pointOf(pad.find("at")));
    const double angle = angleOf(pad.find("at"));
    const bool plated = pad[2].word() != "np_thru_hole";
    const Point drill = drillSize(pad);
    if (drill.x > 0 && drill.y > 0)
      design_.drills.push_back(
          {.at = at, .size = drill, .angle = angle, .plated = plated, .mounting = footprint.family == Family::kHole});

    const double margin = std::max(0.0, pad.find("solder_mask_margin")[1].number(footprintMargin));
    for (const int side : {0, 1}) {
      const Node form = side == 0 ? pad : backOf(pad);
      const Point size = pointOf(form.find("size"));
      const bool bareHole = !plated && size.x <= drill.x && size.y <= drill.y;
      const bool copper = !bareHole && hasCopper(pad, side);
      const bool open = lists(pad.find("layers"), side, ".Mask");
      if (!copper && !open) continue;
      const Point offset = pointOf((form == pad ? pad.find("drill") : form).find("offset"));
      const Placement place(Placement(at, angle)(offset), angle);
      for (Shape& shape : padShapes(form)) {
        shape.path = place(std::move(shape.path));
        if (copper) add(pad, side == 0 ? frontCopper_ : backCopper_, shape);
        shape.width += 2 * margin;
        if (open) add(pad, side == 0 ? "F.Mask" : "B.Mask", shape);
      }
    }
  }

  void readFields(Node footprint) {
    auto& fields = variables_.ofFootprint;
    const std::string name = footprint[1].text();
    fields["FOOTPRINT_NAME"] = withoutLibrary(name);
    fields["FOOTPRINT_LIBRARY"] = name.substr(0, name.find(':') == std::string::npos ? 0 : name.find(':'));
    for (const Node item : footprint) {
      if (item.name() == "property") fields[item[1].text()] = wordingOf(item).text();
      if (item.name() != "fp_text") continue;
      if (item[1].word() == "reference") fields["Reference"] = wordingOf(item).text();
      if (item[1].word() == "value") fields["Value"] = wordingOf(item).text();
    }
    fields["REFERENCE"] = fields["Reference"];
    fields["VALUE"] = fields["Value"];
  }

  void readPads(Node node, Footprint& footprint) const {
    footprint.pads.clear();
    for (const Node item : node)
      if (item.name() == "pad") footprint.pads.push_back(padInFootprint(item, footprint));
    footprint.family = familyOf(footprint);
  }

  Footprint describeFootprint(Node node) const {
    const Node attributes = node.find("attr");
    Footprint footprint;
    footprint.name = node[1].text();
    footprint.designator = variables_.shown(variables_.ofFootprint.at("REFERENCE"));
    footprint.value = variables_.shown(variables_.ofFootprint.at("VALUE"));
    footprint.at = pointOf(node.find("at"));
    footprint.angle = angleOf(node.find("at"));
    footprint.back = layerOf(node) == backCopper_;
    // KiCad 7 passes the schematic's mark on as an empty property.
    const auto mark = variables_.ofFootprint.find("dnp");
    footprint.dnp = attributes.has("dnp") || (design_.version < kFirstWithDnpAttribute &&
                                              mark != variables_.ofFootprint.end() && mark->second.empty());
    if (node.find("transform"))
      node.fail("this footprint is placed in a way that is newer than KiCad 10, and cannot be read");
    readPads(node, footprint);
    // A hot-swap socket is often placed with its key, on the front, and has all its pads on the back.
    if (std::ranges::none_of(footprint.pads, &Pad::soldered)) {
      Footprint opposite = footprint;
      opposite.back = !footprint.back;
      readPads(node, opposite);
      if (isComponent(opposite.family)) footprint = opposite;
    }
    footprint.inBom =
        isComponent(footprint.family) && !attributes.has("exclude_from_bom") && !attributes.has("virtual");
    return footprint;
  }

  void readGraphic(Node item, Footprint& footprint, const Placement& place) {
    const std::string_view layer = layerOf(item);
    Shape shape = shapeOf(item);
    if (layer == (footprint.back ? "B.Fab" : "F.Fab")) footprint.fab.add(shape.path);
    if (layer.ends_with(".CrtYd")) footprint.courtyard.add(shape.path);
    shape.path = place(std::move(shape.path));
    if (footprint.family != Family::kLogo || layer == "Edge.Cuts") addDrawn(item, std::move(shape));
  }

  void readFootprint(Node node) {
    if (design_.footprints.size() == kMaxFootprints) {
      node.fail(fill("the board has more than the limit of {} footprints", {decimal(kMaxFootprints)}));
      return;
    }
    readFields(node);
    Footprint footprint = describeFootprint(node);
    const Placement place(footprint.at, footprint.angle);
    const double margin = node.find("solder_mask_margin")[1].number(maskMargin_);
    for (const Node item : node) {
      const std::string_view name = item.name();
      if (name.starts_with("fp_") && !name.starts_with("fp_text")) readGraphic(item, footprint, place);
      if (footprint.family == Family::kLogo) continue;
      if (name == "fp_text" || name == "property") readText(item, &place);
      if (name == "fp_text_box" || name == "table") readTextBoxes(item, place, footprint.angle);
      if (name == "pad") drawPad(item, footprint, margin);
      if (name == "zone") readZone(item);
    }
    design_.footprints.push_back(std::move(footprint));
    variables_.ofFootprint.clear();
  }

  Design& design_;
  Variables variables_;
  std::string_view frontCopper_ = "F.Cu";
  std::string_view backCopper_ = "B.Cu";
  std::array<bool, 2> tented_{};
  double maskMargin_ = 0;
  std::size_t points_ = 0;
};

}  // namespace

Design readDesign(std::string_view text) {
  Design design;
  Document document(text);
  const Node root = document.root();
  if (root.name() == "kicad_pcb")
    Reader(design).read(root);
  else
    root.fail(
        fill(R"(this is not a KiCad board: it starts with {}, not "kicad_pcb")", {quote(root.name().substr(0, 40))}));
  design.problem = document.problem();
  if (!design.problem) findBoards(design);
  return design;
}

}  // namespace riglab::board
