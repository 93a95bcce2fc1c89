#include "fleet/fleet.hpp"

#include <bit>
#include <glm/matrix.hpp>
#include <utility>

namespace riglab {
namespace {

constexpr int kWordBits = 64;
constexpr int kMostUnits = 1'000'000;
constexpr int kMostMatrices = 1U << 24U;

std::uint64_t bitOf(int id) { return std::uint64_t{1} << static_cast<unsigned>(id % kWordBits); }

/// A part's slots at the end of the resting clip.
std::array<double, kChannelsPerPart> standingValues(const CompiledRig& rig, int part) {
  std::array<double, kChannelsPerPart> values{};
  const double end = rig.clips[rig.restingClip].duration;
  rig.partAt(rig.restingClip, part, end, tickOf(end), values);
  return values;
}

}  // namespace

Fleet::Fleet(FleetSource source)
    : source_(std::move(source)),
      model_(buildModel(source_, {})),
      poser_(source_, model_, effects_),
      reach_(source_, model_, poser_),
      views_(model_.texels) {}

bool Fleet::canPlace(const Affine& placement) { return isFinite(placement) && glm::determinant(placement.linear) >= 0; }

int Fleet::mostUnits() const {
  return std::min(kMostUnits, kMostMatrices / std::max(1, model_.firstZone / kTexelsPerBone));
}

int Fleet::spawn(const Affine& placement) {
  if (freeIds_.empty()) {
    freeIds_.push_back(countOf(members_));
    members_.emplace_back();
    awake_.resize(members_.size() / kWordBits + 1);
  }
  const int id = freeIds_.back();
  freeIds_.pop_back();
  members_[id].live = true;
  head(id).seek(model_.rig, model_.rig.restingClip, 0);
  place(id, placement);
  return id;
}

void Fleet::remove(int id) {
  Member& member = members_[id];
  faded_ -= int{member.unit.faded()};
  member = {.stale = member.stale};
  index_.remove(id);
  freeIds_.push_back(id);
  ++layout_;
  ++revision_;
}

void Fleet::place(int id, const Affine& placement) {
  members_[id].unit.placement = matrixOf(placement);
  locate(id);
  changed(id);
}

void Fleet::play(int id, int clip, double from) {
  head(id).play(enter(id, clip), clip, from);
  wake(id);
  changed(id);
}

void Fleet::seek(int id, int clip, double time) {
  head(id).seek(enter(id, clip), clip, time);
  changed(id);
}

void Fleet::reverse(int id, bool soundBackwards) {
  head(id).reverse(rigOf(id), soundBackwards);
  wake(id);
}

void Fleet::wake(int id) { awake_[id / kWordBits] |= bitOf(id); }

void Fleet::changed(int id) {
  ++revision_;
  if (members_[id].stale || views_.seatOf(id) < 0) return;
  members_[id].stale = true;
  stale_.push_back(id);
}

void Fleet::locate(int id) {
  const Unit& unit = members_[id].unit;
  if (index_.set(id, transformed(reach_.of(unit), affineOf(unit.placement)))) ++layout_;
}

bool Fleet::setExplode(int id, double amount) {
  if (!std::isfinite(amount)) return false;
  members_[id].unit.explode = amount;
  locate(id);
  changed(id);
  return true;
}

bool Fleet::setAim(int id, int part, int channel, double offset) {
  if (offset == aim(id, part, channel)) return true;
  if (!members_[id].unit.aims.set(slotOf(part, channel), offset)) return false;
  locate(id);
  changed(id);
  return true;
}

Column& Fleet::tintOf(int id, int region) {
  std::vector<Column>& tints = members_[id].unit.tints;
  if (region >= countOf(tints)) tints.resize(region + 1, kUntinted);
  return tints[region];
}

bool Fleet::setColor(int id, int region, double red, double green, double blue) {
  const Vec3 color(red, green, blue);
  if (!isFinite(color) || smallest(color) < 0) return false;
  Column& tint = tintOf(id, region);
  const Column wanted{static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue), tint[3]};
  if (vectorOf(wanted) != vectorOf(tint)) changed(id);
  tint = wanted;
  return true;
}

bool Fleet::setOpacity(int id, int region, double opacity) {
  if (std::isnan(opacity) || opacity < 0 || opacity > 1) return false;
  Column& tint = tintOf(id, region);
  if (tint[3] == static_cast<float>(opacity)) return true;
  const bool before = members_[id].unit.faded();
  tint[3] = static_cast<float>(opacity);
  if (members_[id].unit.faded() != before) {
    faded_ += before ? -1 : 1;
    ++layout_;
  }
  changed(id);
  return true;
}

void Fleet::setPartEnabled(int id, int part, bool on) {
  setFlag(id, part, Unit::kDisabled, !on);
  changed(id);
}

void Fleet::setFlag(int id, int part, std::uint8_t flag, bool set) {
  std::vector<std::uint8_t>& flags = members_[id].unit.switchedOff;
  flags.resize(model_.boneOfPart.size());
  flags[part] = set ? flags[part] | flag : flags[part] & ~unsigned{flag};
}

std::span<const Column> Fleet::poseOf(int id) {
  lonePose_.resize(model_.texels);
  poser_.poseAll(members_[id].unit, lonePose_.data());
  return lonePose_;
}

void Fleet::advance(double dt) {
  // Views outlast any number of updates in which they cost nothing.
  if (std::exchange(inUse_, false)) views_.age();
  const double seconds = wallStep(dt);
  due_.clear();
  nextDue_ = 0;
  for (int word = 0; word < countOf(awake_); ++word) {
    for (std::uint64_t left = awake_[word]; left != 0; left &= left - 1) {
      const int id = word * kWordBits + std::countr_zero(left);
      if (!step(id, seconds)) awake_[word] &= ~bitOf(id);
    }
  }
}

bool Fleet::step(int id, double seconds) {
  Unit& unit = members_[id].unit;
  if (!unit.head.playing()) return false;
  const int seat = members_[id].stale ? -1 : views_.seatOf(id);
  if (seat < 0) {
    unit.head.skip(rigOf(id), seconds);
  } else if (poser_.advance(unit, seconds, views_.table().pose(seat))) {
    views_.table().touch(seat);
    inUse_ = true;
  }
  if (unit.head.due()) due_.push_back(id);
  revision_ += seconds > 0 ? 1 : 0;
  return true;
}

int Fleet::nextDue() {
  while (nextDue_ < countOf(due_)) {
    const int id = due_[nextDue_++];
    if (head(id).due()) return id;
  }
  return -1;
}

int Fleet::nextCue(int id) {
  Unit& unit = members_[id].unit;
  const auto audible = [&](int part) { return !unit.has(part, Unit::kDisabled | Unit::kSilenced); };
  const Cue* cue = unit.head.nextCue(rigOf(id), audible);
  return cue != nullptr ? cue->sequence : -1;
}

void Fleet::setEffect(int node, const Affine& local, const Channels& channels, bool visible) {
  const auto index = std::ranges::find(effectNodes_, node) - effectNodes_.begin();
  if (index == countOf(effectNodes_)) {
    effectNodes_.push_back(node);
    effects_.emplace_back();
  }
  Effect& effect = effects_[index];
  effect = {.local = matrixOf(local), .visible = visible};
  const std::vector<Part>& parts = source_.description.parts;
  const auto part = std::ranges::find(parts, node, &Part::node);
  if (part == parts.end()) return;
  const auto standing = standingValues(model_.rig, static_cast<int>(part - parts.begin()));
  for (int channel = 0; channel < kVisibility; ++channel)
    effect.offsets[channel] = channels[channel] - standing[channel];
  effect.offsets[kVisibility] = (visible ? 1 : 0) - standing[kVisibility];
}

bool Fleet::makeRoomForEffects() {
  bool grew = false;
  for (int index = 0; const Effect& effect : effects_) {
    const int at = model_.boneOfEffect[index++];
    const Bone& bone = model_.bones[at];
    Affine rest = affineOf(bone.local);
    if (bone.drive == Bone::Drive::Sequences) {
      Channels standing{};
      std::copy_n(standingValues(model_.rig, bone.part).begin(), standing.size(), standing.begin());
      rest = placement(source_.description.parts[bone.part], standing);
    }
    const Affine now = affineOf(effect.local);
    double factor = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double size = glm::length(rest.linear[axis]);
      if (size > 0) factor = std::max(factor, glm::length(now.linear[axis]) / size);
    }
    grew = reach_.allow(at, glm::distance(now.origin, rest.origin), factor) || grew;
  }
  return grew;
}

bool Fleet::showEffects() {
  ++revision_;
  const bool rebuilt = effects_.size() != model_.boneOfEffect.size();
  if (rebuilt) {
    model_ = buildModel(source_, effectNodes_);
    poser_ = Poser(source_, model_, effects_);
    reach_ = Reach(source_, model_, poser_);
    views_.reset(model_.texels);
  }
  if (makeRoomForEffects() || rebuilt) {
    for (int id = 0; id < countOf(members_); ++id) {
      if (members_[id].live) locate(id);
    }
  }
  PoseTable& table = views_.table();
  for (const int id : table.occupants()) {
    if (id < 0 || !members_[id].live || members_[id].stale) continue;
    if (!poser_.poseEffects(members_[id].unit, table.pose(views_.seatOf(id)))) continue;
    table.touch(views_.seatOf(id));
    inUse_ = true;
  }
  return rebuilt;
}

int Fleet::fadedFirst(const Frustum& frustum) {
  if (faded_ == 0) return 0;
  const auto solid = std::ranges::stable_partition(found_, [this](int id) { return members_[id].unit.faded(); });
  const auto farFirst = [&](int id) { return std::pair(-frustum.depthOf(index_.boxOf(id).centre()), id); };
  std::ranges::sort(found_.begin(), solid.begin(), {}, farFirst);
  return static_cast<int>(solid.begin() - found_.begin());
}

const View& Fleet::look(int key, const Frustum& frustum) {
  inUse_ = true;
  View& view = views_.open(key);
  if (view.layout != layout_ || view.frustum != frustum) {
    view.layout = layout_;
    view.frustum = frustum;
    index_.findSeen(frustum, found_);
    view.faded = fadedFirst(frustum);
    views_.fill(view, found_, stale_);
  }
  poseStale();
  return view;
}

void Fleet::poseStale() {
  for (const int id : stale_) {
    members_[id].stale = false;
    const int seat = views_.seatOf(id);
    if (seat < 0 || !members_[id].live) continue;
    poser_.poseAll(members_[id].unit, views_.table().pose(seat));
    views_.table().touch(seat);
  }
  stale_.clear();
}

const std::vector<int>& Fleet::along(const Vec3& origin, const Vec3& direction) {
  index_.findAlong(origin, direction, found_);
  return found_;
}

}  // namespace riglab
