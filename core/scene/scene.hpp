// The host's object tree, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "math/affine.hpp"
#include "math/trig.hpp"
#include "rig/description.hpp"

namespace riglab {

/// An object, or one instance of an instanced mesh. Nodes are in depth-first order, the root first.
struct Node {
  int parent = -1;
  int childIndex = 0;  ///< among the parent's children, or among its instances
  bool instance = false;
  std::string name{};
  bool visible = true;
  Affine local{};
};

struct Geometry {
  std::string type{};
  std::vector<float> positions{};        ///< x, y, z for each vertex
  std::vector<std::uint32_t> indices{};  ///< empty when every three vertices are a triangle
};

struct Material {
  std::string name{};
  bool visible = true;
  double opacity = 1;  ///< as drawn: 1 unless the material is transparent
  int color = 0;       ///< 0xRRGGBB
  int emissive = 0;
  double metalness = 0;
  double roughness = 1;
};

struct Mesh {
  int node = 0;
  int geometry = 0;
  std::vector<int> materials{};
};

struct Scene {
  std::vector<Node> nodes;
  std::vector<Geometry> geometries;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;  ///< in the order of their nodes
};

/// Moves a frame from a part's parent to the part, for the given channel values, as three.js composes them.
/// `axes` and `origin` are columns of any type that can be added, and multiplied by a `Scalar`.
template <class Scalar, class Axes, class Column>
void enterPart(const Part& part, std::span<const double, 9> channels, Axes& axes, Column& origin) {
  const auto slide = [&](int axis, double distance) { origin += axes[axis] * static_cast<Scalar>(distance); };
  for (int axis = 0; axis < 3; ++axis) slide(axis, channels[kPosition + axis] + part.pivot[axis]);
  for (const int axis : part.eulerOrder) {
    if (channels[kRotation + axis] == 0) continue;
    const SinCos turn = sinCos(channels[kRotation + axis]);
    const auto sin = static_cast<Scalar>(turn.sin);
    const auto cos = static_cast<Scalar>(turn.cos);
    const Column u = axes[(axis + 1) % 3];
    const Column v = axes[(axis + 2) % 3];
    axes[(axis + 1) % 3] = u * cos + v * sin;
    axes[(axis + 2) % 3] = v * cos - u * sin;
  }
  for (int axis = 0; axis < 3; ++axis) {
    axes[axis] *= static_cast<Scalar>(channels[kScale + axis]);
    if (part.pivot[axis] != 0) slide(axis, -part.pivot[axis]);
  }
}

/// A part's local transform for the given channel values.
Affine placement(const Part& part, const Channels& channels);

}  // namespace riglab
