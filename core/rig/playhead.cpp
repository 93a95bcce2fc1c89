#include "rig/playhead.hpp"

namespace riglab {

void Playhead::stop() {
  mode_ &= ~kPlaying;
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

void Playhead::awaitCue(const CompiledClip& clip, int index, bool backwards) {
  nextCue_ = index;
  cuesBackwards_ = backwards;
  if (backwards)
    cueTick_ = index > 0 ? -clip.cues[index - 1].tick : kInfinity;
  else
    cueTick_ = index < countOf(clip.cues) ? clip.cues[index].tick : kInfinity;
}

void Playhead::reach(const CompiledClip& clip, bool backwards) {
  reached_ = backwards ? -tick_ : tick_;
  if (backwards || cuesBackwards_)
    awaitCue(clip, backwards && !has(kSoundsBackwards) ? clip.firstCueFrom(tick_) : nextCue_, backwards);
}

void Playhead::move(const CompiledClip& clip, double step) {
  const bool backwards = this->backwards();
  time_ += step * (has(kReversed) ? -speed_ : speed_);
  tick_ = tickOf(time_);
  const double goal = backwards ? 0 : clip.duration;
  ended_ = backwards ? tick_ <= 0 : tick_ >= tickOf(goal);
  if (ended_) {
    time_ = goal;
    tick_ = tickOf(goal);
  }
  reach(clip, backwards);
}

}  // namespace riglab
