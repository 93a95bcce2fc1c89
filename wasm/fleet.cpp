// Each fleet starts an instance of this module of its own, whose memory then never moves under the GPU's views.
#include "fleet/fleet.hpp"

#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include <bit>

#include "builder.hpp"

namespace riglab::wasm {
namespace {

using emscripten::val;

/// `looks` holds an id for each mesh, doubled, plus one if it glows.
std::vector<Look> looksFrom(const val& looks) {
  std::vector<Look> result;
  for (const int code : emscripten::vecFromJSArray<int>(looks))
    result.push_back({.id = code / 2, .glows = code % 2 == 1});
  return result;
}

struct Session {
  Fleet fleet;
  std::array<double, 16> scratch{};  ///< a matrix or a ray going in; a matrix or the bounds coming out
};

int matricesPerUnit(const Builder& b, const val& looks) {
  return buildModel(b.snapshot, looksFrom(looks)).matricesPerUnit;
}

Address newFleet(const Builder& b, const val& looks, int capacity) {
  return addressOf(new Session{.fleet = Fleet(b.snapshot, looksFrom(looks), capacity)});
}

val batches(const Session& s) {
  val list = val::array();
  for (const Batch& batch : s.fleet.model().batches) {
    val item = val::object();
    item.set("mirrored", batch.mirrored);
    item.set("dark", batch.dark);
    item.set("first", batch.first);
    item.set("meshes", val::array(batch.meshes));
    list.call<void>("push", item);
  }
  return list;
}

Address exchange(const Session& s) { return addressOf(s.scratch.data()); }
Address matrices(const Session& s) { return addressOf(s.fleet.matrices().data()); }
Address touched(Session& s) { return addressOf(s.fleet.touched().data()); }
double duration(const Session& s, int clip) { return s.fleet.model().rig.clips[clip].duration; }

bool canPlace(const Session& s) { return Fleet::canPlace(affineFrom(s.scratch)); }
int spawn(Session& s) { return s.fleet.spawn(affineFrom(s.scratch)); }
void place(Session& s, int id) { s.fleet.place(id, affineFrom(s.scratch)); }

void partMatrix(Session& s, int id, int part) {
  std::ranges::copy(std::bit_cast<std::array<float, 16>>(s.fleet.partMatrix(id, part)), s.scratch.begin());
}

void bounds(Session& s) {
  for (int axis = 0; axis < 3; ++axis) {
    s.scratch[axis] = s.fleet.bounds().min[axis];
    s.scratch[3 + axis] = s.fleet.bounds().max[axis];
  }
}

int nextAlong(const Session& s, int slot) {
  const auto& ray = s.scratch;
  return s.fleet.nextAlong(slot, {ray[0], ray[1], ray[2]}, {ray[3], ray[4], ray[5]});
}

template <auto Method, class... Arguments>
auto onFleet(Session& s, Arguments... arguments) {
  return (s.fleet.*Method)(arguments...);
}

template <auto Method, class... Arguments>
auto onHead(Session& s, int id, Arguments... arguments) {
  return (s.fleet.head(id).*Method)(arguments...);
}

}  // namespace

/// A bare export, so that `dt` crosses without being boxed.
extern "C" EMSCRIPTEN_KEEPALIVE void advance(Address session, double dt) {
  objectAt<Session>(session).fleet.advance(dt);
}

EMSCRIPTEN_BINDINGS(fleet) {
  expose<matricesPerUnit>("matricesPerUnit");
  expose<newFleet>("newFleet");
  expose<batches>("batches");
  expose<exchange>("exchange");
  expose<matrices>("matrices");
  expose<touched>("touched");
  expose<duration>("duration");
  expose<canPlace>("canPlace");
  expose<spawn>("spawn");
  expose<place>("place");
  expose<partMatrix>("partMatrix");
  expose<bounds>("bounds");
  expose<nextAlong>("nextAlong");
  expose<onFleet<&Fleet::remove, int>>("remove");
  expose<onFleet<&Fleet::play, int, int, double>>("play");
  expose<onFleet<&Fleet::seek, int, int, double>>("seek");
  expose<onFleet<&Fleet::reverse, int>>("reverse");
  expose<onFleet<&Fleet::setExplode, int, double>>("setExplode");
  expose<onFleet<&Fleet::setPartEnabled, int, int, bool>>("setPartEnabled");
  expose<onFleet<&Fleet::setSoundEnabled, int, int, bool>>("setSoundEnabled");
  expose<onFleet<&Fleet::partEnabled, int, int>>("partEnabled");
  expose<onFleet<&Fleet::soundEnabled, int, int>>("soundEnabled");
  expose<onFleet<&Fleet::nextDue>>("nextDue");
  expose<onFleet<&Fleet::nextCue, int>>("nextCue");
  expose<onFleet<&Fleet::size>>("size");
  expose<onFleet<&Fleet::unitAt, int>>("unitAt");
  expose<onFleet<&Fleet::anyDestroyed>>("anyDestroyed");
  expose<onHead<&Playhead::stop>>("stop");
  expose<onHead<&Playhead::finish>>("finish");
  expose<onHead<&Playhead::setSpeed, double>>("setSpeed");
  expose<onHead<&Playhead::setMuted, bool>>("setMuted");
  expose<onHead<&Playhead::playing>>("playing");
  expose<onHead<&Playhead::clip>>("clip");
  expose<onHead<&Playhead::time>>("time");
}

}  // namespace riglab::wasm
