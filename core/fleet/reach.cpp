#include "fleet/reach.hpp"

#include <utility>

namespace riglab {
namespace {

constexpr int kEvenSamples = 48;
// Prime, so that whole turns do not put every sample at one angle.
constexpr int kSamplesPerMove = 7;
constexpr int kMostBonePoses = 400'000;
/// Of the model's size, for what passes between two samples.
constexpr double kSamplingMargin = 0.02;
/// A growing effect takes more than it needs, since each growth moves the box of every unit.
constexpr double kEffectHeadroom = 1.5;

std::vector<double> sampleTimes(const FleetSource& source, const FleetModel& model, int clip) {
  const CompiledClip& compiled = model.rig.clips[clip];
  std::vector<double> times;
  const auto spread = [&](double at, double length, int steps) {
    for (int i = 0; i <= steps; ++i) times.push_back(at + length * i / steps);
  };
  spread(0, compiled.duration, kEvenSamples);
  for (const Segment& segment : compiled.segments) spread(segment.at, segment.dur, kSamplesPerMove);
  for (const KeyedNode& node : source.keyed) {
    for (const KeyedNode::Keys& keys : node.keys) {
      if (keys.clip == clip) times.insert(times.end(), keys.track.times.begin(), keys.track.times.end());
    }
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

double stretchOf(const Mat3& m) { return std::max({glm::length(m[0]), glm::length(m[1]), glm::length(m[2])}); }

}  // namespace

Reach::Reach(const FleetSource& source, const FleetModel& model, Poser& poser)
    : model_(&model), joints_(model.bones.size()) {
  Unit unit;
  std::vector<Affine> matrices;
  const int most = std::max(kEvenSamples, kMostBonePoses / countOf(model.bones) / countOf(model.rig.clips));
  for (int clip = 0; clip < countOf(model.rig.clips); ++clip) {
    const std::vector<double> times = sampleTimes(source, model, clip);
    const int stride = countOf(times) / most + 1;
    for (int i = 0; i < countOf(times) + stride - 1; i += stride) {
      unit.head.seek(model.rig, clip, times[std::min(i, countOf(times) - 1)]);
      poser.boneMatrices(unit, matrices);
      measure(source, matrices);
    }
  }

  std::vector<double> thrown(joints_.size());
  for (int bone = countOf(joints_) - 1; bone > 0; --bone) {
    const int part = model.bones[bone].part;
    const int parent = model.bones[bone].parent;
    const Vec3 explode = part >= 0 ? source.description.parts[part].explode.value_or(Vec3(0)) : Vec3(0);
    if (isFinite(explode)) thrown[bone] += glm::length(explode) * joints_[bone].stretch;
    thrown[parent] = std::max(thrown[parent], thrown[bone]);
    joints_[parent].radius = std::max(joints_[parent].radius, joints_[bone].length + joints_[bone].radius);
  }
  explosion_ = thrown[0];
  if (box_.empty()) box_.add(Vec3(0));
  for (const int bone : model.boneOfEffect) box_.add(swing(bone));
  box_ = box_.grown(kSamplingMargin * largest(box_.size()));
}

void Reach::measure(const FleetSource& source, const std::vector<Affine>& matrices) {
  const auto pivotOf = [&](int index) {
    const Bone& bone = model_->bones[index];
    const Vec3 pivot = bone.drive == Bone::Drive::Sequences ? source.description.parts[bone.part].pivot : Vec3(0);
    return matrices[index].linear * pivot + matrices[index].origin;
  };
  for (int index = 0; index < countOf(joints_); ++index) {
    if (!isFinite(matrices[index])) continue;
    const Bone& bone = model_->bones[index];
    Joint& joint = joints_[index];
    const Vec3 pivot = pivotOf(index);
    joint.pivots.add(pivot);
    joint.pivot = std::max(joint.pivot, glm::distance(pivot, matrices[index].origin));
    if (index > 0) {
      joint.length = std::max(joint.length, glm::distance(pivot, pivotOf(bone.parent)));
      joint.stretch = std::max(joint.stretch, stretchOf(matrices[bone.parent].linear * affineOf(bone.offset).linear));
    }
    if (bone.box.empty()) continue;
    const Box box = transformed(bone.box, matrices[index]);
    box_.add(box);
    joint.radius = std::max(joint.radius, glm::length(glm::max(pivot - box.min, box.max - pivot)));
  }
}

Box Reach::of(const Unit& unit) const {
  Box box = box_;
  double margin = slack_ + std::abs(unit.explode) * explosion_;
  if (unit.ruin) box.add(unit.ruin->box);
  for (const auto& [slot, offset] : unit.aims.all()) {
    const int bone = model_->boneOfPart[slot / kChannelsPerPart];
    if (slot % kChannelsPerPart >= kRotation)
      box.add(swing(bone));
    else
      margin += std::abs(offset) * joints_[bone].stretch;
  }
  return box.grown(margin);
}

Box Reach::ofRuin(Unit& unit, Poser& poser) const {
  // Every piece goes in a straight line over the ground, so it stays between its two ends, however it turns or is
  // aimed.
  Box box;
  const Matrix placement = std::exchange(unit.placement, {});
  std::vector<Affine> matrices;
  for (const double time : {kInfinity, 0.0}) {
    unit.head.seek(unit.ruin->rig, countOf(unit.ruin->rig.clips) - 1, time);
    poser.boneMatrices(unit, matrices);
    for (const int bone : model_->boneOfPart) {
      const Vec3 origin = matrices[bone].origin;
      if (isFinite(origin))
        box.add(Box{.min = origin, .max = origin}.grown(joints_[bone].radius + joints_[bone].pivot));
    }
  }
  unit.placement = placement;
  return box;
}

bool Reach::allow(int bone, double distance, double factor) {
  Joint& joint = joints_[bone];
  const double needed = distance * joint.stretch + std::max(0.0, factor - 1) * joint.radius;
  // Rounding alone gives a turning node a little of both.
  if (!std::isfinite(needed) || needed <= joint.slack + 1e-4 * joint.radius) return false;
  slack_ += needed * kEffectHeadroom - joint.slack;
  joint.slack = needed * kEffectHeadroom;
  return true;
}

}  // namespace riglab
