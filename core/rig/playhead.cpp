#include "rig/playhead.hpp"

namespace riglab {

void Playhead::seek(const CompiledRig& rig, int clip, double time) {
  stop();
  clip_ = clip;
  time_ = rig.clips[clip].clamped(time);
  tick_ = tickOf(time_);
  nextChange_ = 0;
  reversed_ = false;
}

void Playhead::play(const CompiledRig& rig, int clip, double from) {
  seek(rig, clip, from);
  awaitCue(rig.clips[clip], rig.clips[clip].firstCueFrom(from > time_ ? tickOf(from) : tick_));
  playing_ = true;
}

void Playhead::reverse(const CompiledRig& rig) {
  const bool wasReversed = reversed_;
  play(rig, clip_, time_);
  reversed_ = !wasReversed;
}

void Playhead::stop() {
  playing_ = false;
  ended_ = false;
  reached_ = -kInfinity;
}

bool Playhead::finish() {
  if (!ended_) return false;
  stop();
  return true;
}

bool Playhead::setSpeed(double speed) {
  if (!std::isfinite(speed)) return false;
  speed_ = speed;
  return true;
}

void Playhead::awaitCue(const CompiledClip& clip, int index) {
  nextCue_ = index;
  cueTick_ = index < countOf(clip.cues) ? clip.cues[index].tick : kInfinity;
}

void Playhead::move(const CompiledClip& clip, double step) {
  const bool backwards = (speed_ < 0) != reversed_;
  time_ += step * (reversed_ ? -speed_ : speed_);
  tick_ = tickOf(time_);
  const double goal = backwards ? 0 : clip.duration;
  ended_ = backwards ? tick_ <= 0 : tick_ >= tickOf(goal);
  if (ended_) {
    time_ = goal;
    tick_ = tickOf(goal);
  }
  reached_ = backwards ? -kInfinity : tick_;
  if (backwards) awaitCue(clip, clip.firstCueFrom(tick_));
}

}  // namespace riglab
