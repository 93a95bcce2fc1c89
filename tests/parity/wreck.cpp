#include "wreck/wreck.hpp"

#include "cases.hpp"
#include "placing/extent.hpp"
#include "wreck_rigs.hpp"

namespace riglab::parity {
namespace {

void addSequences(Digest& digest, const std::vector<Sequence>& sequences) {
  for (const Sequence& sequence : sequences) {
    digest.add(sequence.name);
    digest.add(sequence.at);
    digest.add(sequence.dur);
    for (const Channel& channel : sequence.channels) digest.add(channel.to);
  }
}

void addWreck(Digest& digest, const RigBuilder& rig, const WreckOptions& options) {
  addSequences(digest, planWreck(rig.snapshot.description, rig.snapshot.scene, options).sequences);
}

const Case kCollapses("wreck/collapses", [](Digest& digest) {
  const RigBuilder rig = risingShed();
  for (int seed = 0; seed < 12; ++seed) {
    Standstill still = standstillOf(rig, 0.19 * seed, seed);
    still.switches[slotOf(5, kRotation)] = 0.1 * seed;
    addSequences(digest, planCollapse(rig.snapshot.description, rig.snapshot.scene, still));
  }
});

const Case kExtent("placing/extent", [](Digest& digest) {
  RigBuilder rig = risingShed();
  rig.deploy().push_back(slide("wall-0", 0, 2, {.target = "rotation.x", .from = 2, .to = 0}));
  rig.deploy().push_back(slide("wall-0", 0, 2, {.target = "position.y", .from = -1, .to = 1.06}));
  const placing::Extent extent = placing::extentOf(rig.snapshot.description, rig.snapshot.scene, 0);
  std::vector<Vec3> points = extent.footprint;
  points.insert(points.end(), {extent.bounds.min, extent.bounds.max});
  for (const Vec3& point : points)
    for (int axis = 0; axis < 3; ++axis) digest.add(point[axis]);
});

const Case kWrecks("wreck/seeds", [](Digest& digest) {
  for (int seed = 0; seed < 12; ++seed) {
    RigBuilder rig = shed();
    addWreck(digest, tower(seed + 1), {.seed = seed * -1e9});
    addWreck(digest, rig, {.seed = seed + 0.0});
    addWreck(digest, rig, {.seed = seed + 0.0, .start = halfBuilt(rig, seed)});
  }
});

}  // namespace
}  // namespace riglab::parity
