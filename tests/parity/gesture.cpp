#include "../native/gesture/hand_model.hpp"
#include "cases.hpp"
#include "gesture/workshop.hpp"

namespace riglab::parity {
namespace {

using namespace gesture;

const Case kSession("gesture/session", [](Digest& digest) {
  std::vector<PartShape> parts;
  for (int i = 0; i < 9; ++i) {
    const SinCos place = sinCos(i * 1.7);
    const Vec3 centre(place.cos, 0.3 * i, place.sin);
    parts.push_back({.box = {.min = centre, .max = centre + 0.2 + 0.03 * i}, .explode = centre * 0.8});
  }
  Workshop workshop;
  workshop.load(layOut(parts, true));
  for (int frame = 0; frame < 1500; ++frame) {
    const SinCos sway = sinCos(frame * 0.043);
    const std::array seen{
        sighting(true, frame % 700 < 560 ? Pose::Open : Pose::Fist),
        sighting(false, static_cast<Pose>(1 + frame / 37 % 4), 0.2 * sway.sin, 0.1 * sway.cos, 0.1 + 0.02 * sway.sin)};
    workshop.hands().report(seen, 4.0 / 3);
    workshop.advance(0.016 + 0.005 * sway.cos);
    if (workshop.pickDue()) workshop.picked(frame / 50 % 10 - 1, false);
    const Viewpoint& view = workshop.viewpoint();
    for (const double value : {view.yaw, view.tilt, view.distance, workshop.cursor().x}) digest.add(value);
    for (const PartPose& pose : workshop.poses())
      for (int axis = 0; axis < 3; ++axis) digest.add(pose.position[axis] + pose.rotation[axis]);
    for (const Cue& cue : workshop.cues()) digest.add(cue.part);
  }
});

}  // namespace
}  // namespace riglab::parity
