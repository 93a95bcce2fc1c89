// What riglab/teardown.js loads. Every call takes and returns plain data, so a teardown holds no wasm memory.
#include "bind.hpp"
#include "teardown/crossings.hpp"
#include "teardown/drawing.hpp"
#include "teardown/order.hpp"
#include "teardown/placement.hpp"
#include "teardown/shape.hpp"
#include "teardown/soldered.hpp"
#include "teardown/storyboard.hpp"

namespace riglab::wasm {

using namespace teardown;

constexpr std::array<std::string_view, 3> kRoles{"solid", "board", "component"};
constexpr std::array<std::string_view, 5> kStops{"orbit", "dive", "macro", "graze", "rise"};
constexpr std::array<std::string_view, 3> kOpenings{"turn", "motion", "assemble"};
constexpr std::array<std::string_view, 3> kEndings{"dimensions", "drawing", "sheet"};
constexpr std::array<std::string_view, 3> kMotions{"press", "hinge", "turn"};
constexpr std::array<std::string_view, 7> kEvidence{"origin",  "holes", "outline", "assumed",
                                                    "nothing", "copy",  "apart"};

void fields(auto& field, Hole& h) { field("centre", h.centre)("diameter", h.diameter); }
void fields(auto& field, Layer& l) { field("parts", l.parts)("spread", l.spread)("nest", l.nest); }
void fields(auto& field, Exit& e) { field("part", e.part)("by", e.by)("step", e.step); }
void fields(auto& field, Slide& s) { field("by", s.by)("openAt", s.openAt)("closeAt", s.closeAt); }
void fields(auto& field, Move& m) {
  field("offset", m.offset)("openAt", m.openAt)("closeAt", m.closeAt)("slides", m.slides);
}
void fields(auto& field, Span& s) { field("from", s.from)("to", s.to); }
void fields(Reader& field, Cues& c) {
  field("open", c.open)("close", c.close);
  c.assemble = field.get<std::optional<double>>("assemble").value_or(kInfinity);
  c.sheet = field.get<std::optional<double>>("sheet").value_or(kInfinity);
}
void fields(Writer& field, const Playing& p) { field("opening", p.opening)("since", p.since); }
void fields(Writer& field, const Sheet& s) { field("named", s.named)("leftOut", s.leftOut); }
void fields(auto& field, Act& a) {
  field("part", a.part)("curve", a.curve)("at", a.at)("seconds", a.seconds);
  field("by", a.by)("degrees", a.degrees)("axis", a.axis)("pivot", a.pivot);
}
void fields(Reader& field, RealMotion& m) {
  field("kind", m.kind, kMotions)("parts", m.parts)("by", m.by)("axis", m.axis)("pivot", m.pivot);
}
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
  field("spoken", s.spoken)("opening", s.opening, kOpenings)("ending", s.ending, kEndings);
  field("graze", s.graze)("rise", s.rise)("card", s.card)("sheet", s.sheet);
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
  field("cutouts", b.cutouts);
}
void fields(Reader& field, SourceFile& f) {
  field("name", f.name)("solids", f.solids)("boards", f.boards)("names", f.names);
}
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

  Scene in(const Cues& cues, std::optional<int> alone = std::nullopt) const {
    Scene scene{.parts = parts, .moves = motion.moves, .cues = cues};
    if (alone && cues.assemble < kInfinity) scene.arrivals = planArrivals(parts, motion.moves, *alone, cues.assemble);
    return scene;
  }
};

void fields(Reader& field, Product& p) {
  field("parts", p.parts)("layers", p.layers);
  p.motion = planMotion(p.parts, p.layers, field.get<double>("gap"), field.get<std::vector<Exit>>("exits"));
}

/// JavaScript's `Staging`.
struct Staging {
  Cues cues;
  double seconds = 0;
  std::optional<int> alone;
  std::optional<RealMotion> motion;
  std::optional<double> motionAt;
  bool landing = false;
  std::vector<int> rubber;
};

void fields(Reader& field, Staging& s) {
  fields(field, s.cues);
  field("seconds", s.seconds)("alone", s.alone)("motion", s.motion)("motionAt", s.motionAt);
  field("landing", s.landing)("rubber", s.rubber);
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

int pressedKey(const Product& product) {
  if (keyToPress(product.parts, Vec3(0)) < 0) return -1;
  const HeldView view = heldView(product.parts, offsetsOf(product.motion.moves));
  return keyToPress(product.parts, towardsEye(view.from.azimuth - 36, 0));
}

Sheet sheet(const Product& product) { return chooseSheet(product.parts, product.motion.moves); }

Writer planFilm(const Product& product, Script script, std::span<const int> macros, const val& subjects) {
  const auto real = Reader(subjects).get<std::optional<RealMotion>>("motion");
  Cast cast{.moving = {}, .alone = Reader(subjects).get<int>("alone")};
  if (real) {
    script.motion = actOf(product.parts, *real, 0).seconds;
    cast.moving = sweptBy(product.parts, *real);
  }
  const Beats beats = planBeats(product.motion, script);
  Writer cues;
  cues("seconds", beats.seconds)("fov", kFieldOfView)("open", beats.cues.open)("close", beats.cues.close);
  cues("dimensions", beats.dimensions);
  if (!beats.card.empty()) cues("card", beats.card);
  if (!beats.motion.empty()) cues("motion", beats.motion.from);
  if (!beats.drawing.empty()) cues("drawing", beats.drawing.from);
  if (!beats.frozen.empty()) cues("sheet", beats.cues.sheet);
  Writer field;
  field("cues", cues)("overview", beats.overview)("macros", beats.macros)("sheetLabels", beats.sheet);
  if (!beats.gather.empty()) field("assemble", beats.cues.assemble);
  field("camera", planCamera(product.in(beats.cues, cast.alone), beats, macros, cast));
  return field("captions", beats.captions);
}

std::vector<Act> acts(const Product& product, const Staging& staging) {
  std::vector<Act> all = product.in(staging.cues, staging.alone).arrivals;
  const auto add = [&](const std::vector<Act>& more) { all.insert(all.end(), more.begin(), more.end()); };
  if (staging.motion && staging.motionAt) add(planRealMotion(product.parts, *staging.motion, *staging.motionAt));
  for (const double close : {staging.cues.assemble, staging.cues.close})
    if (staging.landing && close < kInfinity)
      add(planLanding(product.parts, product.layers, product.motion.moves, staging.motion, staging.rubber, close));
  return all;
}

val shares(std::span<const Act> all, double time) {
  return toJs(std::views::transform(all, [&](const Act& act) { return shareAt(act, time); }));
}

std::optional<Writer> collision(const Product& product, const Staging& staging, std::span<const Key> keys) {
  const auto found = firstCollision(product.in(staging.cues, staging.alone), keys, staging.seconds);
  if (!found) return std::nullopt;
  return Writer()("time", found->time)("part", found->part);
}

std::vector<Writer> anchors(const Product& product, const Cues& cues, std::span<const Key> keys,
                            std::span<const Label> labels) {
  const Scene scene = product.in(cues);
  std::vector<int> onSheet;
  for (const Label& label : labels)
    if (label.shown.from >= cues.sheet) onSheet.push_back(label.part);
  const std::vector<int> left = labelledOnTheLeft(scene, onSheet, keys.back());
  std::vector<Writer> found;
  int place = 0;
  for (const auto& [part, shown] : labels) {
    const bool isOnSheet = shown.from >= cues.sheet;
    const bool isLeft = isOnSheet && std::ranges::count(left, place++) > 0;
    const std::string_view side = isLeft ? "left" : "right";
    const std::string_view column = isOnSheet ? side : "main";
    found.push_back(Writer()("point", anchorOn(scene, part, keys, shown.from, shown.to, isLeft))("column", column));
  }
  return found;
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
  expose<shapeOf>("shapeOf");
  expose<boundsOf>("boundsOf");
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
  expose<playingAt>("playingAt");
  expose<spokenSeconds>("spokenSeconds");
  expose<pressedKey>("keyToPress");
  expose<actOf>("actOf");
  expose<acts>("planActs");
  expose<shares>("sharesAt");
  expose<sheet>("chooseSheet");
  expose<linesFromAbove>("linesFromAbove");
  expose<offsetAt>("offsetAt");
  expose<dimensionsOf>("dimensionsOf");
  expose<material>("guessMaterial");
  expose<motion>("planMotion");
  expose<highlights>("chooseSubjects");
  expose<collision>("firstCollision");
  expose<camera>("cameraAt");
}

}  // namespace riglab::wasm
