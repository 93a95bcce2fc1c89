#include "scene/scene.hpp"

namespace riglab {

Affine placement(const Part& part, const Channels& channels) {
  Affine local;
  for (const int axis : part.eulerOrder) {
    const double angle = channels[kRotation + axis];
    if (angle != 0) local.linear = local.linear * rotationAbout(axis, angle);
  }
  for (int axis = 0; axis < 3; ++axis) {
    local.linear[axis] *= channels[kScale + axis];
    local.origin[axis] = channels[kPosition + axis];
  }
  local.origin += part.pivot - local.linear * part.pivot;
  return local;
}

}  // namespace riglab
