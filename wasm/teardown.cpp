// What riglab/teardown.js loads. Every call takes and returns plain data, so a teardown holds no wasm memory.
#include "bind.hpp"
#include "teardown/crossings.hpp"
#include "teardown/order.hpp"
#include "teardown/placement.hpp"
#include "teardown/soldered.hpp"
#include "teardown/storyboard.hpp"

namespace riglab::wasm {

using namespace teardown;

constexpr std::array<std::string_view, 3> kRoles{"solid", "board", "component"};
constexpr std::array<std::string_view, 5> kStops{"orbit", "dive", "macro", "graze", "rise"};
constexpr std::array<std::string_view, 5> kEvidence{"origin", "holes", "outline", "assumed", "nothing"};

void fields(auto& field, Hole& h) { field("centre", h.centre)("diameter", h.diameter); }
void fields(auto& field, Layer& l) { field("parts", l.parts)("spread", l.spread)("nest", l.nest); }
void fields(auto& field, Exit& e) { field("part", e.part)("by", e.by)("step", e.step); }
void fields(auto& field, Slide& s) { field("by", s.by)("openAt", s.openAt)("closeAt", s.closeAt); }
void fields(auto& field, Move& m) {
  field("offset", m.offset)("openAt", m.openAt)("closeAt", m.closeAt)("slides", m.slides);
}
void fields(auto& field, Span& s) { field("from", s.from)("to", s.to); }
void fields(Reader& field, Cues& c) { field("open", c.open)("close", c.close); }
void fields(Writer& field, const Mount& m) { field("host", m.host)("family", m.family); }
void fields(Writer& field, const Crossing& c) { field("part", c.part)("other", c.other)("depth", c.depth); }
void fields(Writer& field, const Order& o) { field("layers", o.layers)("exits", o.exits); }
void fields(Writer& field, const Agreement::Miss& m) { field("hole", m.hole)("by", m.by); }
void fields(Writer& field, const Agreement& a) { field("matched", a.matched)("error", a.error)("misses", a.misses); }
void fields(Writer& field, const Misfit& m) { field("plan", m.plan)("thickness", m.thickness); }
void fields(Writer& field, const Highlights& h) { field("overview", h.overview)("macros", h.macros); }

void fields(auto& field, Key& k) {
  field("time", k.time)("stop", k.stop, kStops)("target", k.target);
  field("azimuth", k.azimuth)("elevation", k.elevation)("distance", k.distance);
}

void fields(Writer& field, const Dimension& d) {
  field("start", d.start)("end", d.end)("offset", d.offset)("length", d.length);
}

void fields(Reader& field, Script& s) {
  field("seconds", s.seconds)("overview", s.overview)("macros", s.macros)("captions", s.captions);
}

void fields(Reader& field, Solid& solid) {
  const auto positions = field.get<std::vector<float>>("positions");
  const auto indices = field.get<std::vector<unsigned>>("indices");
  const auto corner = [&](std::size_t i) {
    const std::size_t at = indices[i] * 3;
    return Vec3(positions[at], positions[at + 1], positions[at + 2]);
  };
  solid.triangles.reserve(indices.size() / 3);
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) solid.add({corner(i), corner(i + 1), corner(i + 2)});
}

void fields(Reader& field, Part& p) {
  field("mesh", p.solid)("role", p.role, kRoles)("name", p.name)("family", p.family)("stock", p.stock)("host", p.host);
}

void fields(Reader& field, BoardShape& b) {
  field("solids", b.solids)("screws", b.screws)("drills", b.drills)("keys", b.keys)("plate", b.plate);
}
void fields(Reader& field, SourceFile& f) { field("name", f.name)("solids", f.solids)("boards", f.boards); }
void fields(Writer& field, const Arrangement& a) { field("up", a.up)("files", a.files); }

void fields(Writer& field, const Placement& p) {
  const auto& [linear, origin] = p.transform;
  field("columns", std::array{linear[0], linear[1], linear[2], origin})("board", p.board);
  field("evidence", kEvidence[static_cast<int>(p.evidence)]);
}

/// What a part's material is guessed from.
struct Traits {
  std::string name;
  Role role = Role::Solid;
  std::string family;
};

void fields(Reader& field, Traits& t) { field("name", t.name)("role", t.role, kRoles)("family", t.family); }

struct Label {
  int part = 0;
  Span shown;
};

void fields(Reader& field, Label& label) {
  field("part", label.part);
  fields(field, label.shown);
}

/// JavaScript's `{ parts, layers, exits, gap }`, and how the parts move.
struct Product {
  std::vector<Part> parts;
  std::vector<Layer> layers;
  Motion motion;

  Scene in(const Cues& cues) const { return {.parts = parts, .moves = motion.moves, .cues = cues}; }
};

void fields(Reader& field, Product& p) {
  field("parts", p.parts)("layers", p.layers);
  p.motion = planMotion(p.parts, p.layers, field.get<double>("gap"), field.get<std::vector<Exit>>("exits"));
}

Order order(std::span<const Part> parts) {
  Order found = planOrder(parts);
  nestIfTall(parts, found.layers, found.exits);
  for (const Exit& exit : leanIfThin(parts, found.layers, found.exits)) found.exits.push_back(exit);
  return found;
}

std::vector<Crossing> crossings(const Product& product, int most) {
  return findCrossings(product.parts, product.motion, most);
}

Writer material(const Traits& traits) {
  const Material guess = guessMaterial(traits.name, traits.role, traits.family);
  return Writer()("finish", guess.finish)("color", guess.colour);
}

Writer motion(const Product& product) {
  Writer field;
  field("moves", product.motion.moves)("openEach", kOpenSeconds)("closeEach", kCloseSeconds)("slideEach",
                                                                                             kSlideSeconds);
  return field("openSeconds", product.motion.openSeconds)("closeSeconds", product.motion.closeSeconds);
}

Highlights highlights(const Product& product, double seconds) {
  return chooseHighlights(product.parts, product.layers, product.motion.moves, seconds);
}

Writer planFilm(const Product& product, const Script& script, std::span<const int> macros) {
  const Beats beats = planBeats(product.motion, script);
  Writer field;
  field("seconds", beats.seconds)("fov", kFieldOfView)("open", beats.cues.open)("close", beats.cues.close);
  field("dimensions", beats.dimensions)("overview", beats.overview)("macros", beats.macros);
  return field("captions", beats.captions)("camera", planCamera(product.in(beats.cues), beats, macros));
}

std::optional<Writer> collision(const Product& product, const val& film, std::span<const Key> keys) {
  const auto found = firstCollision(product.in(fromJs<Cues>(film)), keys, Reader(film).get<double>("seconds"));
  if (!found) return std::nullopt;
  return Writer()("time", found->time)("part", found->part);
}

val anchors(const Product& product, const Cues& cues, std::span<const Key> keys, std::span<const Label> labels) {
  return toJs(std::views::transform(labels, [&](const Label& label) {
    return anchorOn(product.in(cues), label.part, keys, label.shown.from, label.shown.to);
  }));
}

Writer camera(std::span<const Key> keys, double time) {
  Key key = cameraAt(keys, time);
  Writer field;
  fields(field, key);
  return field("eye", eyeOf(key));
}

EMSCRIPTEN_BINDINGS(teardown) {
  expose<arrange>("arrange");
  expose<findMounts>("findMounts");
  expose<order>("planOrder");
  expose<chooseGap>("chooseGap");
  expose<crossings>("findCrossings");
  expose<liftOf>("liftOf");
  expose<sizeOf>("sizeOf");
  expose<findHoles>("findHoles");
  expose<compareHoles>("compareHoles");
  expose<joinFaces>("joinFaces");
  expose<twinOf>("twinOf");
  expose<misfitWithTwin>("misfitWithTwin");
  expose<misfitWithCase>("misfitWithCase");
  expose<packagesModelled>("packagesModelled");
  expose<straysOn>("straysOn");
  expose<kindsOf>("kindsOf");
  expose<readingSeconds>("readingSeconds");
  expose<planFilm>("planFilm");
  expose<anchors>("anchors");
  expose<offsetAt>("offsetAt");
  expose<dimensionsOf>("dimensionsOf");
  expose<material>("guessMaterial");
  expose<motion>("planMotion");
  expose<highlights>("chooseSubjects");
  expose<collision>("firstCollision");
  expose<camera>("cameraAt");
}

}  // namespace riglab::wasm
