// The host's object tree, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "math/affine.hpp"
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

/// A part's local transform for the given channel values, as three.js composes it.
Affine placement(const Part& part, const Channels& channels);

}  // namespace riglab
