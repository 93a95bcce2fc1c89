#include "fleet/poser.hpp"

#include <glm/gtc/quaternion.hpp>

namespace riglab {

Poser::Poser(const FleetSource& source, const FleetModel& model, const std::vector<Effect>& effects)
    : source_(&source), model_(&model), effects_(&effects), posed_(model.bones.size()) {
  moved_.reserve(model.bones.size());
}

bool Poser::showsEffects(const Unit& unit) const {
  const int clip = unit.head.clip();
  if (effects_->empty() || unit.ruin || clip == model_->destroyedClip || clip == model_->retractClip) return false;
  return clip != model_->rig.restingClip || unit.head.tick() >= tickOf(model_->rig.clips[clip].duration);
}

void Poser::begin(const Unit& unit) {
  posed_[0].world = unit.placement;
  posed_[0].posedIn = ++pass_;
  withEffects_ = showsEffects(unit);
  moved_.clear();
}

void Poser::poseAll(const Unit& unit, Column* pose) {
  begin(unit);
  write(unit, 0, pose);
  const float lit = unit.ruin || unit.head.clip() == model_->destroyedClip ? -1 : 1;
  for (int texel = model_->firstZone; const std::uint32_t regions : source_->zones) {
    Column tint{1, 1, 1, lit};
    for (unsigned region = 0; region < unit.tints.size(); ++region) {
      if (((regions >> region) & 1U) != 0) tint *= unit.tints[region];
    }
    pose[texel++] = tint;
  }
}

bool Poser::advance(Unit& unit, double step, Column* pose) {
  begin(unit);
  const Tick before = unit.head.tick();
  unit.head.advance(unit.rig(model_->rig), step,
                    [this](const Segment& segment) { markMoved(model_->boneOfPart[segment.slot / kChannelsPerPart]); });
  const bool movesUnasked = !source_->keyed.empty() || (unit.ruin && !unit.ruin->effects.empty());
  if ((movesUnasked && unit.head.tick() != before) || withEffects_ != showsEffects(unit)) {
    poseAll(unit, pose);
    return true;
  }
  writeMoved(unit, pose);
  return !moved_.empty();
}

bool Poser::poseEffects(const Unit& unit, Column* pose) {
  begin(unit);
  if (!withEffects_) return false;
  for (const int bone : model_->boneOfEffect) markMoved(bone);
  writeMoved(unit, pose);
  return true;
}

void Poser::markMoved(int bone) {
  if (posed_[bone].movedIn == pass_) return;
  posed_[bone].movedIn = pass_;
  moved_.push_back(bone);
}

void Poser::writeMoved(const Unit& unit, Column* pose) {
  for (const int bone : moved_) {
    int above = model_->bones[bone].parent;
    while (above > 0 && posed_[above].movedIn != pass_) above = model_->bones[above].parent;
    if (above == 0) write(unit, bone, pose);
  }
}

Matrix Poser::partMatrix(const Unit& unit, int part) {
  begin(unit);
  return poseBone(unit, model_->boneOfPart[part]).world;
}

void Poser::boneMatrices(const Unit& unit, std::vector<Affine>& matrices) {
  begin(unit);
  withEffects_ = false;
  matrices.clear();
  for (int bone = 0; bone < countOf(model_->bones); ++bone) matrices.push_back(affineOf(poseBone(unit, bone).world));
}

const Poser::Posed& Poser::poseBone(const Unit& unit, int index) {
  Posed& posed = posed_[index];
  if (posed.posedIn == pass_) return posed;
  const Bone& bone = model_->bones[index];
  const Posed& parent = posed_[bone.parent].posedIn == pass_ ? posed_[bone.parent] : poseBone(unit, bone.parent);
  const Effect* effect = withEffects_ && bone.effect >= 0 ? &(*effects_)[bone.effect] : nullptr;

  std::array<double, kChannelsPerPart> values{};
  bool visible = effect != nullptr ? effect->visible : bone.visible;
  if (bone.part >= 0) {
    const Playhead& head = unit.head;
    if (bone.drive != Bone::Drive::Keys)
      unit.rig(model_->rig).partAt(head.clip(), bone.part, head.time(), head.tick(), values);
    for (int axis = 0; axis < 3 && unit.explode != 0; ++axis) {
      values[kPosition + axis] += unit.explode * model_->rig.explode[slotOf(bone.part, kPosition + axis)];
    }
    for (const auto& [slot, offset] : unit.aims.all()) {
      if (slot / kChannelsPerPart == bone.part) values[slot % kChannelsPerPart] += offset;
    }
    for (int channel = 0; effect != nullptr && channel < kChannelsPerPart; ++channel) {
      values[channel] += effect->offsets[channel];
    }
    visible = (bone.drive == Bone::Drive::Keys || values[kVisibility] > 0) && !unit.has(bone.part, Unit::kDisabled);
  }

  posed.world = bone.moved ? parent.world * bone.offset : parent.world;
  const auto channels = std::span(values).first<kVisibility>();
  if (bone.drive == Bone::Drive::Sequences) {
    enterPart<float>(source_->description.parts[bone.part], channels, posed.world.axes, posed.world.origin);
  } else if (bone.drive == Bone::Drive::Keys) {
    Channels offsets{};
    std::ranges::copy(channels, offsets.begin());
    visible = enterKeyed(unit, bone, offsets, posed.world) && visible;
  } else if (unit.ruin) {
    posed.world = posed.world * unit.ruin->homing(bone.effect, bone.local, unit.head.time());
  } else {
    posed.world = posed.world * (effect != nullptr ? effect->local : bone.local);
  }
  posed.shown = parent.shown && !bone.concealed && visible;
  posed.posedIn = pass_;
  return posed;
}

// A quaternion has no angles to add to, so an aim turns the node about its own axes.
bool Poser::enterKeyed(const Unit& unit, const Bone& bone, const Channels& offsets, Matrix& world) const {
  const KeyedNode& node = source_->keyed[bone.keyed];
  std::array<keyframes::Value, 4> values = node.rest;
  for (const KeyedNode::Keys& keys :
       std::ranges::equal_range(node.keys, unit.head.clip(), {}, &KeyedNode::Keys::clip)) {
    values[keys.property] = keyframes::valueAt(keys.track, unit.head.time());
  }
  const auto& [position, turn, scale, visible] = values;
  Affine local{.linear = glm::mat3_cast(glm::dquat::wxyz(turn[3], turn[0], turn[1], turn[2]))};
  for (int axis = 0; axis < 3; ++axis) {
    local.origin[axis] = position[axis] + offsets[kPosition + axis];
    if (offsets[kRotation + axis] != 0) local.linear *= rotationAbout(axis, offsets[kRotation + axis]);
  }
  for (int axis = 0; axis < 3; ++axis) local.linear[axis] *= scale[axis];
  world = world * matrixOf(local);
  return visible[0] != 0;
}

void Poser::write(const Unit& unit, int top, Column* pose) {
  for (int bone = top; bone < model_->bones[top].end; ++bone) {
    const int texel = model_->bones[bone].texel;
    if (texel < 0) continue;
    const Posed& posed = poseBone(unit, bone);
    for (int axis = 0; axis < kTexelsPerBone; ++axis) {
      Column column = posed.world.axes[axis];
      column[3] = posed.world.origin[axis];
      // Zeros collapse a hidden mesh to a point, which draws nothing.
      pose[texel + axis] = posed.shown ? column : Column{};
    }
  }
}

}  // namespace riglab
