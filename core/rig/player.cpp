#include "rig/player.hpp"

namespace riglab {

Player::Player(const CompiledRig& rig)
    : rig_(&rig), enabled_(rig.build.size() / kChannelsPerPart, 1), audible_(enabled_) {
  head_.seek(rig, rig.restingClip, 0);
}

int Player::play(Write* out, int clip, double from) {
  head_.play(*rig_, clip, from);
  return poseAll(out);
}

int Player::seek(Write* out, int clip, double time) {
  head_.seek(*rig_, clip, time);
  return poseAll(out);
}

int Player::drive(Write* out, int clip, double time, bool soundBackwards) {
  head_.drive(*rig_, clip, time, soundBackwards);
  return poseAll(out);
}

int Player::advance(Write* out, double dt) {
  lastStep_ = wallStep(dt);
  clock_ += lastStep_;
  if (!head_.playing()) return 0;
  const double timeBefore = head_.time();
  const Tick tickBefore = head_.tick();
  int count = 0;
  head_.advance(*rig_, lastStep_, [&](const Segment& segment) {
    const auto valueAt = [&](double time, Tick tick) {
      return tick >= segment.start ? segment.valueAt(time, tick)
                                   : rig_->valueAt(head_.clip(), segment.slot, time, tick);
    };
    const double value = valueAt(head_.time(), head_.tick());
    const bool underWay = tickBefore > segment.start && tickBefore < segment.end && tickBefore != head_.tick();
    if ((underWay && segment.from != segment.to) || value != valueAt(timeBefore, tickBefore))
      out[count++] = writeOf(segment.slot, value);
  });
  return count;
}

int Player::nextCue() {
  const Cue* cue = head_.nextCue(*rig_, [this](int part) { return partEnabled(part) && soundEnabled(part); });
  return cue != nullptr ? cue->sequence : -1;
}

int Player::setExplode(Write* out, double amount) {
  if (!std::isfinite(amount)) return -1;
  if (amount == explode_) return 0;
  explode_ = amount;
  int count = 0;
  for (int slot = 0; slot < countOf(rig_->build); ++slot) {
    if (rig_->explode[slot] != 0) out[count++] = writeOf(slot, posed(slot));
  }
  return count;
}

int Player::setAim(Write* out, int part, int channel, double offset) {
  const int slot = slotOf(part, channel);
  if (!aims_.set(slot, offset)) return -1;
  *out = writeOf(slot, posed(slot));
  return 1;
}

int Player::setPartEnabled(Write* out, int part, bool on) {
  enabled_[part] = on ? 1 : 0;
  *out = writeOf(slotOf(part, kVisibility), posed(slotOf(part, kVisibility)));
  return 1;
}

double Player::restValue(int part, int channel, double current) const {
  const int slot = slotOf(part, channel);
  const bool written = rig_->animated[slot] != 0 || explode_ * rig_->explode[slot] != 0 || aims_.at(slot) != 0;
  return written ? rig_->build[slot] : current;
}

double Player::shift(int part, int channel, double current) const {
  const int slot = slotOf(part, channel);
  if (channel == kVisibility && !partEnabled(part)) return current;
  return current - (posed(slot) + explode_ * rig_->explode[slot] + aims_.at(slot));
}

// Inlined by request, since the runtime is otherwise linked for size.
[[gnu::always_inline]] inline Write Player::writeOf(int slot, double value) const {
  const int part = slot / kChannelsPerPart;
  const int channel = slot - slotOf(part, 0);
  if (explode_ != 0) value += explode_ * rig_->explode[slot];
  if (!aims_.all().empty()) value += aims_.at(slot);
  if (channel == kVisibility && !partEnabled(part)) value = 0;
  const bool turns = channel >= kRotation && channel < kScale;
  return {.part = part, .channel = channel, .value = value, .halfAngle = turns ? sinCos(value / 2) : SinCos{}};
}

int Player::poseAll(Write* out) const {
  int count = 0;
  for (int slot = 0; slot < countOf(rig_->build); ++slot) {
    if (rig_->animated[slot] != 0 || slot % kChannelsPerPart == kVisibility) out[count++] = writeOf(slot, posed(slot));
  }
  return count;
}

}  // namespace riglab
