// The calls of js/internal/transfer.js that both wasm modules have.
#include "builder.hpp"

#include <emscripten/bind.h>

#include <algorithm>
#include <cmath>

namespace riglab::wasm {
namespace {

using Text = const std::string&;

Sequence& lastSequence(Builder& b) { return b.snapshot.description.clips.back().sequences.back(); }

Address scratch(Builder& b) { return addressOf(b.scratch.data()); }

void setName(Builder& b, Text name) { b.snapshot.description.name = name; }

/// Scratch holds the nine channels, the pivot and the explode offset.
void addPart(Builder& b, Text name, Text group, double index, bool explodes, int node, Text order, bool frozen) {
  Part& part = b.snapshot.description.parts.emplace_back();
  const auto& s = b.scratch;
  part.name = name;
  part.group = group;
  if (std::isfinite(index)) part.index = index;
  if (explodes) part.explode = Vec3(s[12], s[13], s[14]);
  part.node = node;
  std::copy_n(s.begin(), part.build.size(), part.build.begin());
  part.eulerOrder = eulerOrderFrom(order);
  part.pivot = Vec3(s[9], s[10], s[11]);
  part.frozen = frozen;
}

void addClip(Builder& b, Text name) { b.snapshot.description.clips.push_back({.name = name}); }

void addSequence(Builder& b, Text name, Text part, double at, double dur, Text ease, bool appear, bool vanish) {
  b.snapshot.description.clips.back().sequences.push_back(
      {.name = name, .part = part, .at = at, .dur = dur, .ease = ease, .appear = appear, .vanish = vanish});
}

void addChannel(Builder& b, Text target, double from, double to) {
  lastSequence(b).channels.push_back({.target = target, .from = from, .to = to});
}

void setSound(Builder& b, Text id, double rate, double gain, double at) {
  lastSequence(b).sound = Sound{.id = id, .rate = rate, .gain = gain, .at = at};
}

void addMalformed(Builder& b, Text clip, Text sequence, Text field, Text expected, Text found) {
  b.snapshot.description.malformed.push_back(
      {.clip = clip, .sequence = sequence, .field = field, .expected = expected, .found = found});
}

void setApi(Builder& b, double api) { b.snapshot.members.api = api; }
void addMethod(Builder& b, Text name) { b.snapshot.members.methods.push_back(name); }
void addDuration(Builder& b, double seconds) { b.snapshot.members.durations.push_back(seconds); }

/// Scratch holds the local matrix.
void addNode(Builder& b, Text name, int parent, int childIndex, bool instance, bool visible) {
  b.snapshot.scene.nodes.push_back({.parent = parent,
                                    .childIndex = childIndex,
                                    .instance = instance,
                                    .name = name,
                                    .visible = visible,
                                    .local = affineFrom(b.scratch)});
}

/// Returns where the coordinates go.
Address addGeometry(Builder& b, Text type, int coordinates) {
  b.snapshot.scene.geometries.push_back({.type = type, .positions = std::vector<float>(coordinates)});
  return addressOf(b.snapshot.scene.geometries.back().positions.data());
}

/// Returns where the last geometry's indices go.
Address addIndices(Builder& b, int count) {
  std::vector<std::uint32_t>& indices = b.snapshot.scene.geometries.back().indices;
  indices = std::vector<std::uint32_t>(count);
  return addressOf(indices.data());
}

void addMaterial(Builder& b, Text name, bool visible, double opacity, int color, int emissive, double metalness,
                 double roughness) {
  b.snapshot.scene.materials.push_back({.name = name,
                                        .visible = visible,
                                        .opacity = opacity,
                                        .color = color,
                                        .emissive = emissive,
                                        .metalness = metalness,
                                        .roughness = roughness});
}

void addMesh(Builder& b, int node, int geometry) {
  b.snapshot.scene.meshes.push_back({.node = node, .geometry = geometry});
}

void addMeshMaterial(Builder& b, int material) { b.snapshot.scene.meshes.back().materials.push_back(material); }

}  // namespace

EMSCRIPTEN_BINDINGS(builder) {
  emscripten::function("newBuilder", +[] { return addressOf(new Builder); });
  emscripten::function("deleteBuilder", &destroy<Builder>);
  expose<scratch>("scratch");
  expose<setName>("setName");
  expose<addPart>("addPart");
  expose<addClip>("addClip");
  expose<addSequence>("addSequence");
  expose<addChannel>("addChannel");
  expose<setSound>("setSound");
  expose<addMalformed>("addMalformed");
  expose<setApi>("setApi");
  expose<addMethod>("addMethod");
  expose<addDuration>("addDuration");
  expose<addNode>("addNode");
  expose<addGeometry>("addGeometry");
  expose<addIndices>("addIndices");
  expose<addMaterial>("addMaterial");
  expose<addMesh>("addMesh");
  expose<addMeshMaterial>("addMeshMaterial");
}

}  // namespace riglab::wasm
