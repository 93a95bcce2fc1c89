#include "fleet/fleet.hpp"

#include <bit>
#include <glm/matrix.hpp>

namespace riglab {
namespace {

constexpr int kWordBits = 64;

std::uint64_t bitOf(int slot) { return std::uint64_t{1} << static_cast<unsigned>(slot % kWordBits); }

Vec3 vectorOf(Column column) { return {column[0], column[1], column[2]}; }

}  // namespace

Fleet::Fleet(const Snapshot& snapshot, const std::vector<Look>& looks, int capacity)
    : model_(buildModel(snapshot, looks)),
      poser_(model_, capacity),
      units_(capacity),
      flags_(static_cast<std::size_t>(capacity) * model_.parts.size()),
      awake_(capacity / kWordBits + 1) {
  for (std::vector<int>* ids : {&freeIds_, &bySlot_, &due_}) ids->reserve(capacity);
  for (int id = capacity - 1; id >= 0; --id) freeIds_.push_back(id);
}

bool Fleet::canPlace(const Affine& placement) { return isFinite(placement) && glm::determinant(placement.linear) >= 0; }

int Fleet::spawn(const Affine& placement) {
  if (freeIds_.empty()) return -1;
  const int id = freeIds_.back();
  freeIds_.pop_back();
  units_[id] = {.placement = matrixOf(placement), .slot = size()};
  bySlot_.push_back(id);
  include(units_[id]);
  units_[id].head.seek(model_.rig, model_.rig.restingClip, 0);
  jumped(id, std::nullopt);
  return id;
}

void Fleet::remove(int id) {
  const int slot = units_[id].slot;
  if (units_[id].head.clip() == model_.destroyedClip) --destroyed_;
  const int last = bySlot_.back();
  awake_[units_[last].slot / kWordBits] &= ~bitOf(units_[last].slot);
  bySlot_[slot] = last;
  bySlot_.pop_back();
  units_[id] = {};
  freeIds_.push_back(id);
  boundsLoose_ = true;
  if (last == id) return;
  units_[last].slot = slot;
  jumped(last, units_[last].head.clip());
}

void Fleet::place(int id, const Affine& placement) {
  units_[id].placement = matrixOf(placement);
  include(units_[id]);
  boundsLoose_ = true;
  poser_.poseAll(units_[id]);
}

void Fleet::play(int id, int clip, double from) {
  const int before = head(id).clip();
  head(id).play(model_.rig, clip, from);
  jumped(id, before);
}

void Fleet::seek(int id, int clip, double time) {
  const int before = head(id).clip();
  head(id).seek(model_.rig, clip, time);
  jumped(id, before);
}

void Fleet::reverse(int id) {
  head(id).reverse(model_.rig);
  awake_[units_[id].slot / kWordBits] |= bitOf(units_[id].slot);
}

void Fleet::jumped(int id, std::optional<int> fromClip) {
  const Unit& unit = units_[id];
  destroyed_ += int{unit.head.clip() == model_.destroyedClip} - int{fromClip == model_.destroyedClip};
  if (unit.head.playing()) awake_[unit.slot / kWordBits] |= bitOf(unit.slot);
  poser_.poseAll(unit);
}

bool Fleet::setExplode(int id, double amount) {
  if (!std::isfinite(amount)) return false;
  units_[id].explode = amount;
  include(units_[id]);
  boundsLoose_ = true;
  poser_.poseAll(units_[id]);
  return true;
}

void Fleet::setPartEnabled(int id, int part, bool on) {
  setFlag(id, part, Unit::kDisabled, !on);
  poser_.poseAll(units_[id]);
}

void Fleet::setFlag(int id, int part, std::uint8_t flag, bool set) {
  std::span<std::uint8_t>& flags = units_[id].switchedOff;
  if (flags.empty()) {
    flags = std::span(flags_).subspan(id * model_.parts.size(), model_.parts.size());
    std::ranges::fill(flags, 0);
  }
  flags[part] = set ? flags[part] | flag : flags[part] & ~unsigned{flag};
}

// Units are visited in slot order, so that the matrices are written front to back.
void Fleet::advance(double dt) {
  const double step = wallStep(dt);
  due_.clear();
  nextDue_ = 0;
  for (int word = 0; word * kWordBits < size(); ++word) {
    for (std::uint64_t left = awake_[word]; left != 0; left &= left - 1) {
      const int slot = word * kWordBits + std::countr_zero(left);
      Unit& unit = units_[bySlot_[slot]];
      if (!unit.head.playing()) {
        awake_[word] &= ~bitOf(slot);
        continue;
      }
      poser_.advance(unit, step);
      if (unit.head.due()) due_.push_back(bySlot_[slot]);
    }
  }
  if (!boundsLoose_) return;
  bounds_ = {};
  for (const int id : bySlot_) include(units_[id]);
  boundsLoose_ = false;
}

int Fleet::nextDue() {
  while (nextDue_ < countOf(due_)) {
    const int id = due_[nextDue_++];
    if (units_[id].head.due()) return id;
  }
  return -1;
}

int Fleet::nextCue(int id) {
  Unit& unit = units_[id];
  const auto audible = [&](int part) { return !unit.has(part, Unit::kDisabled | Unit::kSilenced); };
  const Cue* cue = unit.head.nextCue(model_.rig, audible);
  return cue != nullptr ? cue->sequence : -1;
}

Fleet::Sphere Fleet::sphereOf(const Unit& unit) const {
  // The largest row sum of the Gram matrix bounds the stretch under any shear, and is exact without one.
  const Mat3 m(vectorOf(unit.placement.axes[0]), vectorOf(unit.placement.axes[1]), vectorOf(unit.placement.axes[2]));
  const Mat3 gram = glm::transpose(m) * m;
  const double stretch = std::sqrt(largest(glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2])));
  const double radius =
      unit.explode == 0 ? model_.radius : model_.explodedRadius * std::max(1.0, std::abs(unit.explode));
  return {.centre = vectorOf(unit.placement.origin), .radius = radius * stretch};
}

void Fleet::include(const Unit& unit) {
  const auto [centre, radius] = sphereOf(unit);
  bounds_.add(Box{.min = centre - radius, .max = centre + radius});
}

int Fleet::nextAlong(int slot, const Vec3& origin, const Vec3& direction) const {
  const Vec3 along = glm::normalize(direction);
  for (; slot < size(); ++slot) {
    const auto [centre, radius] = sphereOf(units_[bySlot_[slot]]);
    if (glm::length(glm::cross(centre - origin, along)) <= radius) return slot;
  }
  return -1;
}

}  // namespace riglab
