#include "rig/player.hpp"

namespace riglab {

Player::Player(const CompiledRig& rig)
    : rig_(&rig),
      written_(rig.build),
      writes_(rig.build.size()),
      enabled_(rig.build.size() / kChannelsPerPart, 1),
      audible_(enabled_) {
  seek(rig.restingClip, 0);
}

void Player::play(int clip, double from) {
  head_.play(*rig_, clip, from);
  poseAll(true);
}

void Player::seek(int clip, double time) {
  head_.seek(*rig_, clip, time);
  poseAll(true);
}

void Player::advance(double dt) {
  lastStep_ = wallStep(dt);
  clock_ += lastStep_;
  writeCount_ = 0;
  if (!head_.playing()) return;
  head_.advance(*rig_, lastStep_, [this](const Segment& segment) {
    const Tick tick = head_.tick();
    const bool rules = tick >= segment.start && tick < segment.superseded;
    write(segment.slot, rules ? segment.valueAt(head_.time(), tick) : posed(segment.slot), false);
  });
}

int Player::nextCue() {
  const Cue* cue = head_.nextCue(*rig_, [this](int part) { return partEnabled(part) && soundEnabled(part); });
  return cue != nullptr ? cue->sequence : -1;
}

bool Player::setExplode(double amount) {
  if (!std::isfinite(amount)) return false;
  explode_ = amount;
  poseAll(false);
  return true;
}

void Player::setPartEnabled(int part, bool on) {
  enabled_[part] = on ? 1 : 0;
  writeCount_ = 0;
  write(slotOf(part, kVisibility), posed(slotOf(part, kVisibility)), true);
}

double Player::restValue(int part, int channel, double current) const {
  const int slot = slotOf(part, channel);
  return rig_->animated[slot] != 0 || written_[slot] != rig_->build[slot] ? rig_->build[slot] : current;
}

void Player::write(int slot, double value, bool always) {
  const int part = slot / kChannelsPerPart;
  const int channel = slot % kChannelsPerPart;
  if (explode_ != 0) value += explode_ * rig_->explode[slot];
  if (channel == kVisibility && !partEnabled(part)) value = 0;
  if (!always && value == written_[slot]) return;
  written_[slot] = value;
  writes_[writeCount_++] = {.part = part, .channel = channel, .value = value};
}

void Player::poseAll(bool rewrite) {
  writeCount_ = 0;
  for (int slot = 0; slot < countOf(written_); ++slot) {
    const bool owned = rig_->animated[slot] != 0 || slot % kChannelsPerPart == kVisibility;
    write(slot, posed(slot), rewrite && owned);
  }
}

}  // namespace riglab
