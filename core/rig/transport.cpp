// The orders that a playhead takes. What it does every frame is in playhead.cpp, which is built for speed.
#include "rig/playhead.hpp"

namespace riglab {

void Playhead::seek(const CompiledRig& rig, int clip, double time) {
  stop();
  clip_ = clip;
  time_ = rig.clips[clip].clamped(time);
  tick_ = tickOf(time_);
  nextChange_ = 0;
  mode_ &= kMuted;
  awaitCue(rig.clips[clip], rig.clips[clip].firstCueFrom(tick_), false);
}

void Playhead::play(const CompiledRig& rig, int clip, double from) {
  seek(rig, clip, from);
  if (from > time_) awaitCue(rig.clips[clip], rig.clips[clip].firstCueFrom(tickOf(from)), false);
  mode_ |= kPlaying;
}

void Playhead::reverse(const CompiledRig& rig, bool soundBackwards) {
  // A cue that has just fired is the first to be crossed on the way back.
  const unsigned kept = kReversed | kMuted | (soundBackwards ? kPastCues : 0);
  setMode(rig, ((mode(rig) ^ kReversed) & kept) | kPlaying | (soundBackwards ? kSoundsBackwards : 0));
}

void Playhead::drive(const CompiledRig& rig, int clip, double time, bool soundBackwards) {
  if (clip != clip_) seek(rig, clip, 0);
  setMode(rig, mode(rig));
  const Tick before = tick_;
  const int behind = nextCue_;
  seek(rig, clip, time);
  if (soundBackwards) mode_ |= kSoundsBackwards;
  awaitCue(rig.clips[clip], behind, false);
  // Standing still crosses nothing.
  if (tick_ != before) reach(rig.clips[clip], tick_ < before);
}

unsigned Playhead::mode(const CompiledRig& rig) const {
  return mode_ | (nextCue_ > rig.clips[clip_].firstCueFrom(tick_) ? kPastCues : 0) | (backwards() ? kBackwards : 0);
}

void Playhead::setMode(const CompiledRig& rig, unsigned mode) {
  stop();
  mode_ = mode % kPastCues;
  awaitCue(rig.clips[clip_], rig.clips[clip_].firstCueFrom((mode & kPastCues) != 0 ? tick_ + 1 : tick_), false);
}

}  // namespace riglab
