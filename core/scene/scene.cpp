#include "scene/scene.hpp"

namespace riglab {

Affine placement(const Part& part, const Channels& channels) {
  Affine local;
  enterPart<double>(part, channels, local.linear, local.origin);
  return local;
}

}  // namespace riglab
