#include "json/dump.hpp"
#include "json/values.hpp"

namespace riglab {
namespace {

Json partJson(const Part& part) {
  std::string order;
  for (const int axis : part.eulerOrder) order += static_cast<char>('X' + axis);
  return {{"name", part.name},
          {"group", orNull(part.group)},
          {"index", orNull(part.index)},
          {"explode", part.explode ? toJson(*part.explode) : Json()},
          {"node", part.node},
          {"build", part.build},
          {"order", order},
          {"pivot", toJson(part.pivot)},
          {"frozen", part.frozen}};
}

Json sequenceJson(const Sequence& sequence) {
  const auto channelJson = [](const Channel& c) { return Json{{"target", c.target}, {"from", c.from}, {"to", c.to}}; };
  const auto soundJson = [](const Sound& s) {
    return Json{{"id", s.id}, {"rate", s.rate}, {"gain", s.gain}, {"at", s.at}};
  };
  return {{"name", sequence.name},
          {"part", sequence.part},
          {"at", sequence.at},
          {"dur", sequence.dur},
          {"channels", listOf(sequence.channels, channelJson)},
          {"ease", sequence.ease},
          {"appear", sequence.appear},
          {"vanish", sequence.vanish},
          {"sound", sequence.sound ? soundJson(*sequence.sound) : Json()}};
}

Json clipJson(const Clip& clip) { return {{"name", clip.name}, {"sequences", listOf(clip.sequences, sequenceJson)}}; }

Json malformedJson(const Malformed& m) {
  return {{"clip", m.clip}, {"sequence", m.sequence}, {"field", m.field}, {"expected", m.expected}, {"found", m.found}};
}

Json nodeJson(const Node& node) {
  return {{"name", node.name},         {"parent", node.parent},   {"childIndex", node.childIndex},
          {"instance", node.instance}, {"visible", node.visible}, {"matrix", toJson(node.local)}};
}

Json geometryJson(const Geometry& g) { return {{"type", g.type}, {"positions", g.positions}, {"indices", g.indices}}; }

Json materialJson(const Material& m) {
  return {{"name", m.name},         {"visible", m.visible},     {"opacity", m.opacity},    {"color", m.color},
          {"emissive", m.emissive}, {"metalness", m.metalness}, {"roughness", m.roughness}};
}

Json meshJson(const Mesh& mesh) {
  return {{"node", mesh.node}, {"geometry", mesh.geometry}, {"materials", mesh.materials}};
}

Json recordingJson(const Recording& recording) {
  const auto keyJson = [](const PoseKey& key) {
    return Json{{"node", key.node}, {"time", key.time}, {"visible", key.visible}, {"matrix", toJson(key.local)}};
  };
  return {{"duration", recording.duration}, {"keys", listOf(recording.keys, keyJson)}};
}

}  // namespace

std::string writeDump(const Snapshot& snapshot) {
  const Description& rig = snapshot.description;
  const Scene& scene = snapshot.scene;
  return toText({{"format", kDumpFormat},
                 {"version", kDumpVersion},
                 {"name", rig.name},
                 {"api", snapshot.members.api},
                 {"methods", snapshot.members.methods},
                 {"durations", snapshot.members.durations},
                 {"malformed", listOf(rig.malformed, malformedJson)},
                 {"parts", listOf(rig.parts, partJson)},
                 {"clips", listOf(rig.clips, clipJson)},
                 {"nodes", listOf(scene.nodes, nodeJson)},
                 {"meshes", listOf(scene.meshes, meshJson)},
                 {"materials", listOf(scene.materials, materialJson)},
                 {"geometries", listOf(scene.geometries, geometryJson)},
                 {"recordings", snapshot.handRolled ? listOf(snapshot.recordings, recordingJson) : Json()}});
}

}  // namespace riglab
