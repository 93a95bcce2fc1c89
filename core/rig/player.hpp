#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/compiled.hpp"

namespace riglab {

/// One value for the host to copy onto its object.
struct Write {
  std::int32_t part;
  std::int32_t channel;
  double value;
};

/// A playhead on a compiled rig, which must outlive it. Clip and part indices must be in range.
///
/// Each call that poses replaces `writes()`. After `advance`, the host copies the writes, takes cues with `nextCue`
/// until there are none, and then calls `finish`. It may call anything else between those steps.
class Player {
 public:
  /// Rests at the start of the rig's resting clip, with that pose in `writes()`.
  explicit Player(const CompiledRig& rig);

  void play(int clip, double from);
  void seek(int clip, double time);
  void stop();

  /// Moves on by `dt` wall seconds. A negative speed runs back to the clip's start, in silence.
  void advance(double dt);

  /// Whether `nextCue` or `finish` has anything to report.
  bool due() const { return ended_ || cueDue(); }
  /// The sequence of the next audible cue that the playhead has reached, or -1.
  int nextCue();
  /// True, once, when the last `advance` reached the end of the clip; playback stops there.
  bool finish();

  /// These two refuse a number that is not finite.
  bool setSpeed(double speed);
  bool setExplode(double amount);
  void setPartEnabled(int part, bool on);
  void setSoundEnabled(int part, bool on) { audible_[part] = on ? 1 : 0; }
  void setMuted(bool on) { muted_ = on; }

  bool partEnabled(int part) const { return enabled_[part] != 0; }
  bool soundEnabled(int part) const { return audible_[part] != 0; }
  bool playing() const { return playing_; }
  int clip() const { return clip_; }
  double time() const { return time_; }
  double clock() const { return clock_; }
  double lastStep() const { return lastStep_; }

  /// A channel's value with no clip or explosion applied, given what the host's object holds now.
  double restValue(int part, int channel, double current) const;

  /// The data stays at one address for the player's life.
  std::span<const Write> writes() const { return std::span(writes_).first(writeCount_); }

 private:
  bool cueDue() const;
  void write(int slot, double posed, bool always);
  void poseAll(bool rewrite);
  void poseMoving();

  const CompiledRig* rig_;
  std::vector<double> written_;
  std::vector<Write> writes_;
  std::vector<int> moving_;  ///< segments that have started and not yet come to rest
  std::vector<std::uint8_t> enabled_;
  std::vector<std::uint8_t> audible_;
  int writeCount_ = 0;
  int clip_ = 0;
  int nextSegment_ = 0;
  int nextCue_ = 0;
  Tick reached_ = 0;
  double time_ = 0;
  double speed_ = 1;
  double explode_ = 0;
  double clock_ = 0;
  double lastStep_ = 0;
  bool playing_ = false;
  bool ended_ = false;
  bool muted_ = false;
};

}  // namespace riglab
