// What every unit of a fleet shares: the rig with its still nodes folded away, and its meshes sorted into batches.
#pragma once

#include <vector>

#include "fleet/matrix.hpp"
#include "rig/compiled.hpp"
#include "scene/snapshot.hpp"

namespace riglab {

/// How the host draws a mesh. Meshes with one `id` can share a draw call.
struct Look {
  int id = 0;
  bool glows = false;
};

/// One draw call. Its matrices are those of the first unit's meshes, then the second's, and so on.
struct Batch {
  int look;
  bool mirrored;  ///< the GPU would show these inside out, so they are stored mirrored in x for the host to flip back
  bool dark;      ///< stands in for a glowing batch on destroyed units
  std::vector<int> meshes{};
  int first = 0;  ///< how many matrices one unit has in earlier batches
};

struct Draw {
  Matrix offset;  ///< from its bone
  bool moved;     ///< false when the offset does nothing
  int batch;
  int darkBatch;  ///< -1 unless it glows
  int index;      ///< among one unit's matrices in either batch
};

/// Bone 0 is the unit itself; the rest are the parts, depth first.
struct Bone {
  Matrix offset{};  ///< from the parent bone to the part's own parent
  bool moved = false;
  bool concealed = false;  ///< by a plain group above it
  int part = -1;
  int parent = -1;
  int end = 1;  ///< the first bone that is not below this one
  std::vector<Draw> draws{};
};

struct FleetModel {
  CompiledRig rig;
  std::vector<Part> parts;
  std::vector<Bone> bones;
  std::vector<int> boneOfPart;
  std::vector<Batch> batches;
  int matricesPerUnit = 0;
  int destroyedClip = -1;
  double radius = 0;          ///< about a unit's origin, through every clip
  double explodedRadius = 0;  ///< the same with explode up to 1
};

/// The snapshot must be one that `canPose` and is not hand-rolled. There is one look for each of its meshes.
FleetModel buildModel(const Snapshot& snapshot, const std::vector<Look>& looks);

}  // namespace riglab
