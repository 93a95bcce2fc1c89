#include "behavior/replica.hpp"
#include "behavior/shape.hpp"
#include "cases.hpp"

namespace riglab::parity {
namespace {

using namespace behavior;

const Case kMotion("behavior/motion", [](Digest& digest) {
  for (const Type type : {Type::Toggle, Type::Oneshot, Type::Loop}) {
    const Spec spec{.type = type, .hasCloseClip = type == Type::Toggle, .openSeconds = 0.3, .closeSeconds = 1.1};
    Replica replica("a");
    const Stamp& stamp = replica.watch("chest");
    for (int i = 0; i < 400; ++i) {
      const double now = 61.7 * i;
      if (i * i % 11 == 3) replica.publish("chest", turned(spec, stamp, !stamp.on, now, "a"));
      digest.add(poseAt(spec, phaseAt(spec, stamp, now)).seconds);
    }
    replica.greet();
    digest.add(replica.outbox.back().digest);
  }
});

const Case kColliders("behavior/colliders", [](Digest& digest) {
  const Box wall{.min = {-1.7, 0, -0.2}, .max = {1.3, 2.6, 0.2}};
  for (const Box& slab : slabsAround(wall, {.min = {-0.45, 0.02, 0}, .max = {0.45, 2.1, 0.05}})) {
    for (int i = 0; i < 100; ++i) {
      const Affine world{.linear = rotationAbout(1, 0.13 * i) * rotationAbout(0, 0.07 * i) * 1.3, .origin = {3, 0, -1}};
      const Cuboid cuboid = placed(slab, world).value_or(Cuboid{});
      for (const double component : cuboid.quaternion()) digest.add(component);
      digest.add(cuboid.distanceTo({1, 1, 1}));
    }
  }
});

}  // namespace
}  // namespace riglab::parity
