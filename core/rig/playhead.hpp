#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "math/box.hpp"
#include "math/order.hpp"
#include "rig/compiled.hpp"

namespace riglab {

/// `dt` if it is positive and finite, and otherwise 0.
inline double wallStep(double dt) { return dt > 0 && dt < kInfinity ? dt : 0; }

/// Where one instance stands in its rig's clips, and which way it runs. Every call takes the same rig.
///
/// After `advance`, the host takes cues with `nextCue` until there are none, and then calls `finish`. It may call
/// anything else between those steps.
class Playhead {
 public:
  /// The bits of `mode`. With the clip, the time and the speed, they are all of a playhead's state.
  static constexpr unsigned kPlaying = 1;
  static constexpr unsigned kReversed = 2;
  static constexpr unsigned kSoundsBackwards = 4;
  static constexpr unsigned kMuted = 8;
  static constexpr unsigned kPastCues = 16;   ///< cues at the present instant lie behind it, in the clip's own order
  static constexpr unsigned kBackwards = 32;  ///< follows from the speed and `kReversed`, so it cannot be set

  void seek(const CompiledRig& rig, int clip, double time);
  void play(const CompiledRig& rig, int clip, double from);
  /// Plays on from here, the other way. Cues fire again when crossed forwards. Backwards they are silent, or fire last
  /// first.
  void reverse(const CompiledRig& rig, bool soundBackwards = false);
  /// Seeks, and leaves the cues on the way due. The way into another clip starts at its time 0.
  void drive(const CompiledRig& rig, int clip, double time, bool soundBackwards);
  void stop();

  unsigned mode(const CompiledRig& rig) const;
  /// Pausing and resuming through this neither repeats a cue nor loses one.
  void setMode(const CompiledRig& rig, unsigned mode);

  /// Moves a playing head on by `step` wall seconds, and passes `changed` one segment for each slot that may have
  /// changed: the one in effect at the later end of the step.
  template <class Visit>
  void advance(const CompiledRig& rig, double step, Visit changed) {
    const CompiledClip& clip = rig.clips[clip_];
    const Tick before = tick_;
    move(clip, step);
    const Tick first = std::min(before, tick_);
    const Tick last = std::max(before, tick_);
    const std::span<const Change> changes = clip.changes;
    while (nextChange_ > 0 && changes[nextChange_ - 1].latestUntil >= first) --nextChange_;
    while (nextChange_ < countOf(changes) && changes[nextChange_].latestUntil < first) ++nextChange_;
    for (const Change& change : changes.subspan(nextChange_)) {
      if (change.start > last) break;
      const Segment& segment = clip.segments[change.segment];
      if (change.until >= first && last < segment.superseded) changed(segment);
    }
  }

  /// The same, for a host that does not ask what changed.
  void skip(const CompiledRig& rig, double step) { move(rig.clips[clip_], step); }

  /// Whether `nextCue` or `finish` has anything to report.
  bool due() const { return ended_ || cueTick_ <= reached_; }

  /// The next cue that the head has reached and `audible` lets through for its part, or null.
  template <class Audible>
  const Cue* nextCue(const CompiledRig& rig, Audible audible) {
    const CompiledClip& clip = rig.clips[clip_];
    while (cueTick_ <= reached_) {
      const Cue& cue = clip.cues[cuesBackwards_ ? --nextCue_ : nextCue_++];
      awaitCue(clip, nextCue_, cuesBackwards_);
      if (!has(kMuted) && audible(cue.part)) return &cue;
    }
    return nullptr;
  }

  /// True, once, when the last `advance` reached the end that it was heading for; playback stops there.
  bool finish();

  /// Refuses a number that is not finite. A negative speed runs the other way.
  bool setSpeed(double speed);
  void setMuted(bool on) { mode_ = (mode_ & ~kMuted) | (on ? kMuted : 0); }

  bool playing() const { return has(kPlaying); }
  int clip() const { return clip_; }
  double time() const { return time_; }
  Tick tick() const { return tick_; }
  double speed() const { return speed_; }

 private:
  void move(const CompiledClip& clip, double step);
  void reach(const CompiledClip& clip, bool backwards);
  void awaitCue(const CompiledClip& clip, int index, bool backwards);
  bool backwards() const { return (speed_ < 0) != has(kReversed); }
  bool has(unsigned bit) const { return (mode_ & bit) != 0; }

  double time_ = 0;
  Tick tick_ = 0;
  double speed_ = 1;
  // These two are negated while cues fire backwards, so that one comparison says whether any is due.
  Tick reached_ = -kInfinity;
  Tick cueTick_ = kInfinity;
  int clip_ = 0;
  int nextCue_ = 0;     ///< how many cues lie behind
  int nextChange_ = 0;  ///< all before it were over when the last step began
  std::uint8_t mode_ = 0;
  bool ended_ = false;
  bool cuesBackwards_ = false;
};

}  // namespace riglab
