#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>

#include "gesture/workshop.hpp"
#include "handles.hpp"

namespace riglab::wasm {
namespace {

using emscripten::val;
using namespace gesture;

struct Field {
  const char* name;
  double (*read)(Workshop&);
};

template <auto Method>
double valueOf(Workshop& w) {
  return static_cast<double>((w.*Method)());
}

double poseOf(const SteadyHand& hand) { return hand.present() ? static_cast<double>(hand.pose()) : -1; }

/// What each step reports, in the order in which it is written.
constexpr auto kFields = std::to_array<Field>({
    {"phase", valueOf<&Workshop::phase>},
    {"exploded", valueOf<&Workshop::wantsExploded>},
    {"scan", valueOf<&Workshop::scan>},
    {"reveal", valueOf<&Workshop::reveal>},
    {"spread", valueOf<&Workshop::spread>},
    {"hovered", valueOf<&Workshop::hovered>},
    {"selected", valueOf<&Workshop::selected>},
    {"held", valueOf<&Workshop::held>},
    {"turnSpeed", valueOf<&Workshop::turnSpeed>},
    {"twistSpeed", valueOf<&Workshop::twistSpeed>},
    {"pickDue", valueOf<&Workshop::pickDue>},
    {"changed", valueOf<&Workshop::changed>},
    {"cursorX", [](Workshop& w) { return w.cursor().x; }},
    {"cursorY", [](Workshop& w) { return w.cursor().y; }},
    {"yaw", [](Workshop& w) { return w.viewpoint().yaw; }},
    {"tilt", [](Workshop& w) { return w.viewpoint().tilt; }},
    {"distance", [](Workshop& w) { return w.viewpoint().distance; }},
    {"height", [](Workshop& w) { return w.viewpoint().height; }},
    {"bottom", [](Workshop& w) { return w.layout().assembled.bottom; }},
    {"top", [](Workshop& w) { return w.layout().assembled.top; }},
    {"radius", [](Workshop& w) { return w.layout().assembled.radius; }},
    {"commanding", [](Workshop& w) { return poseOf(w.hands().commanding()); }},
    {"working", [](Workshop& w) { return poseOf(w.hands().working()); }},
    {"quality", [](Workshop& w) -> double { return w.governor().level(); }},
    {"cues", [](Workshop& w) -> double { return w.cues().size(); }},
    {"poses", [](Workshop& w) -> double { return addressOf(w.poses().data()); }},
});

struct Session {
  Workshop workshop;
  std::array<Sighting, 4> sightings{};
  std::array<double, kFields.size()> report{};
};

Address newWorkshop() { return addressOf(new Session); }
double slope() { return Workshop::kSlope; }
int poseSize() { return sizeof(PartPose) / sizeof(double); }

val fields() {
  val names = val::array();
  for (const Field& field : kFields) names.call<void>("push", val(field.name));
  return names;
}

val poseNames() {
  val names = val::array();
  for (const std::string_view name : kPoseNames) names.call<void>("push", std::string(name));
  return names;
}

/// Where the host writes one hand's x, y and z values.
Address landmarks(Session& s, int slot, bool left) {
  s.sightings.at(slot).left = left;
  return addressOf(s.sightings.at(slot).points.data());
}

int classifyFirst(Session& s) { return static_cast<int>(classify(s.sightings[0].points)); }
void see(Session& s, int count, double aspect) {
  s.workshop.hands().report(std::span(s.sightings).first(count), aspect);
}
void setSwapped(Session& s, bool swapped) { s.workshop.hands().setSwapped(swapped); }
void countFrame(Session& s, double dt) { s.workshop.governor().count(dt); }

/// `numbers` holds each part's box, explode offset and turn. Returns the model's scale.
double load(Session& s, const val& numbers, bool grounded) {
  const auto all = emscripten::vecFromJSArray<double>(numbers);
  std::vector<PartShape> parts;
  for (std::size_t i = 0; i + 10 <= all.size(); i += 10) {
    const auto vector = [&](std::size_t at) { return Vec3(all[i + at], all[i + at + 1], all[i + at + 2]); };
    parts.push_back({.box = {.min = vector(0), .max = vector(3)}, .explode = vector(6), .turn = all[i + 9]});
  }
  s.workshop.load(layOut(parts, grounded));
  return s.workshop.layout().scale;
}

Address advance(Session& s, double dt) {
  s.workshop.advance(dt);
  for (std::size_t i = 0; i < kFields.size(); ++i) s.report[i] = kFields[i].read(s.workshop);
  return addressOf(s.report.data());
}

int cueSound(Session& s, int cue) { return static_cast<int>(s.workshop.cues()[cue].sound); }
int cuePart(Session& s, int cue) { return s.workshop.cues()[cue].part; }

template <auto Method, class... Arguments>
void command(Session& s, Arguments... arguments) {
  (s.workshop.*Method)(arguments...);
}

}  // namespace

EMSCRIPTEN_BINDINGS(gesture) {
  emscripten::function("newWorkshop", newWorkshop);
  emscripten::function("slope", slope);
  emscripten::function("poseSize", poseSize);
  emscripten::function("fields", fields);
  emscripten::function("poseNames", poseNames);
  expose<landmarks>("landmarks");
  expose<classifyFirst>("classifyFirst");
  expose<see>("see");
  expose<setSwapped>("setSwapped");
  expose<countFrame>("countFrame");
  expose<load>("load");
  expose<advance>("advance");
  expose<cueSound>("cueSound");
  expose<cuePart>("cuePart");
  expose<command<&Workshop::unload>>("unload");
  expose<command<&Workshop::skip>>("skip");
  expose<command<&Workshop::setCalm, bool>>("setCalm");
  expose<command<&Workshop::setAspect, double>>("setAspect");
  expose<command<&Workshop::setExploded, bool>>("setExploded");
  expose<command<&Workshop::aim, double, double>>("aim");
  expose<command<&Workshop::leave, bool>>("leave");
  expose<command<&Workshop::press>>("press");
  expose<command<&Workshop::release, bool>>("release");
  expose<command<&Workshop::picked, int, bool>>("picked");
  expose<command<&Workshop::focus, int>>("focus");
  expose<command<&Workshop::toggleGrab>>("toggleGrab");
  expose<command<&Workshop::nudge, double, double, bool>>("nudge");
  expose<command<&Workshop::zoom, double>>("zoom");
  expose<command<&Workshop::resetView>>("resetView");
}

}  // namespace riglab::wasm
