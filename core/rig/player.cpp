#include "rig/player.hpp"

#include <algorithm>
#include <cmath>

#include "math/box.hpp"
#include "math/order.hpp"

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
  seek(clip, from);
  nextCue_ = rig_->clips[clip].firstCueFrom(tickOf(time_));
  playing_ = true;
}

void Player::seek(int clip, double time) {
  stop();
  clip_ = clip;
  time_ = rig_->clips[clip].clamped(time);
  poseAll(true);
}

void Player::stop() {
  playing_ = false;
  ended_ = false;
  reached_ = -kInfinity;
}

void Player::advance(double dt) {
  lastStep_ = std::isfinite(dt) && dt > 0 ? dt : 0;
  clock_ += lastStep_;
  writeCount_ = 0;
  if (!playing_) return;

  time_ += lastStep_ * speed_;
  const CompiledClip& clip = rig_->clips[clip_];
  if (speed_ < 0) {
    ended_ = tickOf(time_) <= 0;
    if (ended_) time_ = 0;
    poseAll(false);
    return;
  }
  ended_ = tickOf(time_) >= tickOf(clip.duration);
  if (ended_) time_ = clip.duration;
  reached_ = tickOf(time_);
  poseMoving();
}

bool Player::cueDue() const {
  const std::vector<Cue>& cues = rig_->clips[clip_].cues;
  return nextCue_ < countOf(cues) && cues[nextCue_].tick <= reached_;
}

int Player::nextCue() {
  while (cueDue()) {
    const Cue& cue = rig_->clips[clip_].cues[nextCue_++];
    if (!muted_ && partEnabled(cue.part) && soundEnabled(cue.part)) return cue.sequence;
  }
  return -1;
}

bool Player::finish() {
  if (!ended_) return false;
  stop();
  return true;
}

bool Player::setSpeed(double speed) {
  if (!std::isfinite(speed)) return false;
  speed_ = speed;
  return true;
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
  const int slot = slotOf(part, kVisibility);
  write(slot, rig_->valueAt(clip_, slot, time_), true);
}

double Player::restValue(int part, int channel, double current) const {
  const int slot = slotOf(part, channel);
  return rig_->animated[slot] != 0 || written_[slot] != rig_->build[slot] ? rig_->build[slot] : current;
}

void Player::write(int slot, double posed, bool always) {
  const int part = slot / kChannelsPerPart;
  const int channel = slot % kChannelsPerPart;
  if (explode_ != 0) posed += explode_ * rig_->explode[slot];
  if (channel == kVisibility && !partEnabled(part)) posed = 0;
  if (!always && posed == written_[slot]) return;
  written_[slot] = posed;
  writes_[writeCount_++] = {.part = part, .channel = channel, .value = posed};
}

void Player::poseAll(bool rewrite) {
  writeCount_ = 0;
  for (int slot = 0; slot < countOf(written_); ++slot) {
    const bool owned = rig_->animated[slot] != 0 || slot % kChannelsPerPart == kVisibility;
    write(slot, rig_->valueAt(clip_, slot, time_), rewrite && owned);
  }
  // The next forward step finds its place again from the clip's start.
  moving_.clear();
  nextSegment_ = 0;
}

void Player::poseMoving() {
  const CompiledClip& clip = rig_->clips[clip_];
  while (nextSegment_ < countOf(clip.byStart) && clip.segments[clip.byStart[nextSegment_]].start <= reached_) {
    moving_.push_back(clip.byStart[nextSegment_++]);
  }
  int kept = 0;
  for (const int index : moving_) {
    const Segment& segment = clip.segments[index];
    if (reached_ >= segment.superseded) continue;
    write(segment.slot, segment.valueAt(time_, reached_), false);
    if (reached_ < segment.end) moving_[kept++] = index;
  }
  moving_.resize(kept);
}

}  // namespace riglab
