// What riglab/fleet.js loads. Each fleet has its own instance of this module, so its memory goes when the fleet does.
#include "fleet/fleet.hpp"

#include <bit>

#include "bind.hpp"
#include "snapshot.hpp"
#include "track.hpp"

namespace riglab::wasm {

void fields(Reader& field, KeyedNode::Keys& k) { field("clip", k.clip)("property", k.property)("track", k.track); }
void fields(Reader& field, KeyedNode& n) {
  field("node", n.node)("position", n.rest[0])("quaternion", n.rest[1])("scale", n.rest[2]);
  field("visible", n.rest[3])("keys", n.keys);
}

void fields(Reader& field, FleetSource& s) {
  field("description", s.description)("scene", s.scene)("keyed", s.keyed)("zones", s.zones);
}

void fields(Writer& field, const MeshPlace& m) {
  field("texel", m.texel)("mirrored", m.mirrored)("offset", typedArray(std::bit_cast<std::array<float, 16>>(m.offset)));
}

/// A matrix, a ray, or a matrix and nine channels going in; a matrix or the bounds coming out.
std::array<double, 25> exchange;

std::span<const double, 16> exchangedMatrix() { return std::span(exchange).first<16>(); }

void partMatrix(Fleet& fleet, int id, int part) {
  std::ranges::copy(std::bit_cast<std::array<float, 16>>(fleet.partMatrix(id, part)), exchange.begin());
}

void bounds(Fleet& fleet) {
  const auto& [min, max] = fleet.bounds();
  exchange = {min.x, min.y, min.z, max.x, max.y, max.z};
}

std::vector<int> along(Fleet& fleet) {
  const auto& ray = exchange;
  return fleet.along({ray[0], ray[1], ray[2]}, {ray[3], ray[4], ray[5]});
}

void setEffect(Fleet& fleet, int node, bool visible) {
  Channels channels{};
  std::ranges::copy(std::span(exchange).last<9>(), channels.begin());
  fleet.setEffect(node, affineFrom(exchangedMatrix()), channels, visible);
}

Writer meshPlaces(Fleet& fleet) {
  const FleetModel& model = fleet.model();
  return Writer()("meshes", model.meshes)("firstZone", model.firstZone)("width", fleet.views().table().width());
}

/// What `look` found. They are whole numbers, which JavaScript can read without boxing.
std::array<std::intptr_t, 9> sight;

/// Without `culls`, the view holds every unit.
const std::intptr_t* look(Fleet& fleet, int key, bool culls, bool depthFromZero) {
  const View& view = fleet.look(key, culls ? Frustum(exchangedMatrix(), depthFromZero) : Frustum());
  const PoseTable& table = fleet.views().table();
  const auto inFloats = [](const void* data) { return reinterpret_cast<std::intptr_t>(data) / 4; };
  sight = {
      fleet.views().indexOf(view),     view.version,  countOf(view.rows), view.faded,    inFloats(view.rows.data()),
      inFloats(table.texels().data()), table.width(), table.height(),     table.layers()};
  return sight.data();
}

PoseTable& tableOf(Fleet& fleet) { return fleet.views().table(); }

extern "C" EMSCRIPTEN_KEEPALIVE void advance(Fleet* fleet, double dt) { fleet->advance(dt); }

EMSCRIPTEN_BINDINGS(fleet) {
  expose<[](FleetSource source) { return new Fleet(std::move(source)); }>("newFleet");
  expose<[] { return exchange.data(); }>("exchange");
  expose<[](Fleet& fleet, int clip) { return fleet.model().rig.clips[clip].duration; }>("duration");
  expose<[] { return Fleet::canPlace(affineFrom(exchangedMatrix())); }>("canPlace");
  expose<[](Fleet& fleet) { return fleet.spawn(affineFrom(exchangedMatrix())); }>("spawn");
  expose<[](Fleet& fleet, int id) { fleet.place(id, affineFrom(exchangedMatrix())); }>("place");
  expose<[](Fleet& fleet, int id) { return fleet.poseOf(id).data(); }>("poseOf");
  expose<[](Fleet& fleet) { return fleet.model().texels; }>("texels");
  expose<partMatrix>("partMatrix");
  expose<bounds>("bounds");
  expose<along>("along");
  expose<setEffect>("setEffect");
  expose<meshPlaces>("meshPlaces");
  expose<look>("look");
  expose<&PoseTable::takeTouched, tableOf>("takeTouched");
  expose<&PoseTable::occupied, tableOf>("posed");
  expose<&Fleet::mostUnits>("mostUnits");
  expose<&Fleet::reserve>("reserve");
  expose<&Fleet::remove>("remove");
  expose<&Fleet::play>("play");
  expose<&Fleet::seek>("seek");
  expose<&Fleet::reverse>("reverse");
  expose<&Fleet::drive>("drive");
  expose<&Fleet::collapse>("collapse");
  expose<&Fleet::mode>("mode");
  expose<&Fleet::setMode>("setMode");
  expose<&Fleet::shift>("shift");
  expose<&Fleet::explode>("explode");
  expose<&Fleet::setExplode>("setExplode");
  expose<&Fleet::setAim>("setAim");
  expose<&Fleet::aim>("aim");
  expose<&Fleet::setColor>("setColor");
  expose<&Fleet::setOpacity>("setOpacity");
  expose<&Fleet::setPartEnabled>("setPartEnabled");
  expose<&Fleet::setSoundEnabled>("setSoundEnabled");
  expose<&Fleet::partEnabled>("partEnabled");
  expose<&Fleet::soundEnabled>("soundEnabled");
  expose<&Fleet::nextDue>("nextDue");
  expose<&Fleet::nextCue>("nextCue");
  expose<&Fleet::showEffects>("showEffects");
  expose<&Fleet::size>("size");
  expose<&Fleet::anyFaded>("anyFaded");
  expose<&Fleet::revision>("revision");
  expose<&Playhead::stop, &Fleet::head>("stop");
  expose<&Playhead::finish, &Fleet::head>("finish");
  expose<&Playhead::setSpeed, &Fleet::head>("setSpeed");
  expose<&Playhead::setMuted, &Fleet::head>("setMuted");
  expose<&Playhead::playing, &Fleet::head>("playing");
  expose<&Playhead::speed, &Fleet::head>("speed");
  expose<&Playhead::clip, &Fleet::head>("clip");
  expose<&Playhead::time, &Fleet::head>("time");
}

}  // namespace riglab::wasm
