// What a game does to a unit beyond playing it: driving, resuming and collapsing.
#include <glm/gtc/quaternion.hpp>

#include "fleet/fleet.hpp"

namespace riglab {

Matrix Ruin::homing(int effect, const Matrix& built, double time) const {
  const double share = 2 * time / rig.clips.back().duration;
  if (effect < 0 || effect >= countOf(effects) || !(share < 1)) return built;
  const std::array ends{affineOf(effects[effect].local), affineOf(built)};
  glm::dquat turn = glm::dquat::wxyz(0, 0, 0, 0);
  Vec3 scale(0);
  Vec3 origin(0);
  for (double weight = 1 - share; Affine end : ends) {
    for (int axis = 0; axis < 3; ++axis) {
      const double length = glm::length(end.linear[axis]);
      scale[axis] += weight * length;
      end.linear[axis] /= length;
    }
    if (!(glm::determinant(end.linear) > 0)) return built;
    const glm::dquat rotation = glm::quat_cast(end.linear);
    turn += rotation * (glm::dot(turn, rotation) < 0 ? -weight : weight);
    origin += weight * end.origin;
    weight = share;
  }
  Affine between{.linear = glm::mat3_cast(glm::normalize(turn)), .origin = origin};
  for (int axis = 0; axis < 3; ++axis) between.linear[axis] *= scale[axis];
  return matrixOf(between);
}

const CompiledRig& Fleet::enter(int id, int clip) {
  std::unique_ptr<Ruin>& ruin = members_[id].unit.ruin;
  if (ruin && clip < countOf(model_.rig.clips)) {
    ruin.reset();
    locate(id);
  }
  return rigOf(id);
}

void Fleet::drive(int id, int clip, double time, bool soundBackwards) {
  head(id).drive(enter(id, clip), clip, time, soundBackwards);
  changed(id);
}

void Fleet::setMode(int id, unsigned mode) {
  head(id).setMode(rigOf(id), mode);
  wake(id);
}

double Fleet::shift(int id, int part, int channel) const {
  const int effect = model_.bones[model_.boneOfPart[part]].effect;
  return effect >= 0 && poser_.showsEffects(members_[id].unit) ? effects_[effect].offsets[channel] : 0;
}

void Fleet::collapse(int id, const Description& description, bool fromEffects) {
  Unit& unit = members_[id].unit;
  auto ruin = std::make_unique<Ruin>(Ruin{.rig = compile(description), .effects = {}});
  if (fromEffects && poser_.showsEffects(unit)) ruin->effects = effects_;
  unit.ruin = std::move(ruin);
  unit.ruin->box = reach_.ofRuin(unit, poser_);
  locate(id);
  play(id, head(id).clip(), 0);
}

}  // namespace riglab
