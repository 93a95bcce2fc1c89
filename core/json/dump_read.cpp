#include <algorithm>
#include <climits>
#include <limits>

#include "json/dump.hpp"
#include "json/field.hpp"
#include "math/order.hpp"
#include "text/encoding.hpp"

namespace riglab {
namespace {

constexpr int kMaxJsonDepth = 32;
constexpr int kWhite = 0xffffff;

std::string readText(const Field& field) { return field.text(); }

Vec3 readVec3(const Field& field) {
  const std::vector<double> v = field.numbers(3);
  return {v[0], v[1], v[2]};
}

Affine readMatrix(const Field& field) {
  const std::vector<double> m = field.numbers(12);
  return {.linear = Mat3(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]), .origin = Vec3(m[9], m[10], m[11])};
}

Part readPart(const Field& field, int lastNode) {
  Part part{.name = field["name"].text(), .group = field["group"].text()};
  if (!field["index"].isNull()) part.index = field["index"].number();
  if (!field["explode"].isNull()) part.explode = readVec3(field["explode"]);
  part.node = field["node"].integer(kOutsideRoot, lastNode);
  std::ranges::copy(field["build"].numbers(part.build.size()), part.build.begin());
  const std::string order = field["order"].text();
  if (!std::ranges::is_permutation(order, std::string_view("XYZ")))
    field["order"].fail("must be X, Y and Z in some order");
  part.eulerOrder = eulerOrderFrom(order);
  part.pivot = readVec3(field["pivot"]);
  part.frozen = field["frozen"].flag();
  return part;
}

Channel readChannel(const Field& field) {
  return {.target = field["target"].text(), .from = field["from"].number(), .to = field["to"].number()};
}

Sound readSound(const Field& field) {
  return {.id = field["id"].text(),
          .rate = field["rate"].number(),
          .gain = field["gain"].number(),
          .at = field["at"].number()};
}

Sequence readSequence(const Field& field) {
  return {.name = field["name"].text(),
          .part = field["part"].text(),
          .at = field["at"].number(),
          .dur = field["dur"].number(),
          .channels = field["channels"].list(readChannel),
          .ease = field["ease"].text(),
          .appear = field["appear"].flag(),
          .vanish = field["vanish"].flag(),
          .sound = field["sound"].isNull() ? std::nullopt : std::optional(readSound(field["sound"]))};
}

Clip readClip(const Field& field) {
  return {.name = field["name"].text(), .sequences = field["sequences"].list(readSequence)};
}

Malformed readMalformed(const Field& field) {
  return {.clip = field["clip"].text(),
          .sequence = field["sequence"].text(),
          .field = field["field"].text(),
          .expected = field["expected"].text(),
          .found = field["found"].text()};
}

std::vector<Node> readNodes(const Field& list) {
  std::vector<int> ancestors{-1};
  int count = 0;
  return list.list([&](const Field& field) {
    const int parent = field["parent"].integer(count == 0 ? -1 : 0, count - 1);
    while (ancestors.back() > parent) ancestors.pop_back();
    if (ancestors.back() != parent) field["parent"].fail("breaks depth-first order");
    // The sentinel and an instance each add a level to the objects' own.
    if (countOf(ancestors) > kMaxDepth + 2) field.fail(fill("is nested past the limit of {}", {decimal(kMaxDepth)}));
    if (count == 0 && field["instance"].flag()) field["instance"].fail("must be false for the root");
    ancestors.push_back(count++);
    return Node{.parent = parent,
                .childIndex = field["childIndex"].integer(0, INT_MAX),
                .instance = field["instance"].flag(),
                .name = field["name"].text(),
                .visible = field["visible"].flag(),
                .local = readMatrix(field["matrix"])};
  });
}

Geometry readGeometry(const Field& field) {
  const auto coordinate = [](const Field& item) {
    const double value = item.number();
    return std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value) : NAN;
  };
  const auto index = [](const Field& item) { return static_cast<std::uint32_t>(item.numberIn(0, UINT32_MAX)); };
  Geometry geometry{.type = field["type"].text(),
                    .positions = field["positions"].list(coordinate),
                    .indices = field["indices"].list(index)};
  if (geometry.positions.size() % 3 != 0) field["positions"].fail("must hold three numbers for each vertex");
  return geometry;
}

Material readMaterial(const Field& field) {
  return {.name = field["name"].text(),
          .visible = field["visible"].flag(),
          .opacity = field["opacity"].number(),
          .color = field["color"].integer(0, kWhite),
          .emissive = field["emissive"].integer(0, kWhite),
          .metalness = field["metalness"].number(),
          .roughness = field["roughness"].number()};
}

Scene readScene(const Field& dump) {
  Scene scene{.nodes = readNodes(dump["nodes"]),
              .geometries = dump["geometries"].list(readGeometry),
              .materials = dump["materials"].list(readMaterial),
              .meshes = {}};
  int previous = -1;
  const auto material = [&](const Field& item) { return item.integer(0, countOf(scene.materials) - 1); };
  scene.meshes = dump["meshes"].list([&](const Field& field) {
    previous = field["node"].integer(previous + 1, countOf(scene.nodes) - 1);
    return Mesh{.node = previous,
                .geometry = field["geometry"].integer(0, countOf(scene.geometries) - 1),
                .materials = field["materials"].list(material)};
  });
  return scene;
}

Recording readRecording(const Field& recording, int nodes) {
  const double duration = recording["duration"].numberIn(0, 2 * kMaxSeconds);
  double time = 0;
  const auto readKey = [&](const Field& field) {
    time = field["time"].numberIn(time, duration);
    return PoseKey{.node = field["node"].integer(0, nodes - 1),
                   .time = time,
                   .visible = field["visible"].flag(),
                   .local = readMatrix(field["matrix"])};
  };
  return {.duration = duration, .keys = recording["keys"].list(readKey)};
}

// Copying a JSON value recurses, so depth is refused before anything is built.
void refuseDeepNesting(std::string_view text) {
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') inString = !inString;
    if (inString) {
      i += c == '\\' ? 1 : 0;
      continue;
    }
    depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
    if (depth > kMaxJsonDepth)
      throw std::runtime_error(fill("JSON is nested past {} levels", {decimal(kMaxJsonDepth)}));
  }
}

Json parse(std::string_view text) {
  refuseDeepNesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw std::runtime_error(fill("not JSON:{}", {what.substr(what.find(']') + 1, 200)}));
  }
}

}  // namespace

Snapshot readDump(std::string_view text) {
  const Json document = parse(utf8From(text));
  if (!document.is_object() || document.value("format", Json()) != kDumpFormat) {
    throw std::runtime_error("not a rig dump; write one with: riglab dump FILE");
  }
  const Field dump(document);
  if (const int version = dump["version"].integer(1, INT_MAX); version > kDumpVersion) {
    dump["version"].fail(
        fill("is {}, but this build reads up to {}; update riglab", {decimal(version), decimal(kDumpVersion)}));
  }

  Snapshot snapshot;
  snapshot.scene = readScene(dump);
  const int nodes = countOf(snapshot.scene.nodes);
  // With no scene, a part's node only tells its object from the others'.
  const int lastNode = nodes > 0 ? nodes - 1 : INT_MAX;
  snapshot.description = {.name = dump["name"].text(),
                          .parts = dump["parts"].list([&](const Field& part) { return readPart(part, lastNode); }),
                          .clips = dump["clips"].list(readClip),
                          .malformed = dump["malformed"].list(readMalformed)};
  snapshot.members = {.api = dump["api"].number(),
                      .methods = dump["methods"].list(readText),
                      .durations = dump["durations"].numbers(snapshot.description.clips.size())};
  snapshot.handRolled = !dump["recordings"].isNull();
  if (snapshot.handRolled) {
    snapshot.recordings = dump["recordings"].list([&](const Field& clip) { return readRecording(clip, nodes); });
  }
  return snapshot;
}

}  // namespace riglab
