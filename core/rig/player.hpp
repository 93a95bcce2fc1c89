#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rig/playhead.hpp"

namespace riglab {

/// One value for the host to copy onto its object.
struct Write {
  std::int32_t part;
  std::int32_t channel;
  double value;
};

/// Poses one instance of a compiled rig, which must outlive it. Clip and part indices must be in range.
/// Each call that poses replaces `writes()`.
class Player {
 public:
  /// Rests at the start of the rig's resting clip, with that pose in `writes()`.
  explicit Player(const CompiledRig& rig);

  void play(int clip, double from);
  void seek(int clip, double time);
  void reverse() { head_.reverse(*rig_); }
  void stop() { head_.stop(); }
  /// Moves on by `dt` wall seconds.
  void advance(double dt);

  bool due() const { return head_.due(); }
  /// The sequence of the next audible cue that the playhead has reached, or -1.
  int nextCue();

  /// Refuses a number that is not finite.
  bool setExplode(double amount);
  void setPartEnabled(int part, bool on);
  void setSoundEnabled(int part, bool on) { audible_[part] = on ? 1 : 0; }

  bool partEnabled(int part) const { return enabled_[part] != 0; }
  bool soundEnabled(int part) const { return audible_[part] != 0; }
  Playhead& head() { return head_; }
  const Playhead& head() const { return head_; }
  double clock() const { return clock_; }
  double lastStep() const { return lastStep_; }

  /// A channel's value with no clip or explosion applied, given what the host's object holds now.
  double restValue(int part, int channel, double current) const;

  /// The data stays at one address for the player's life.
  std::span<const Write> writes() const { return std::span(writes_).first(writeCount_); }

 private:
  double posed(int slot) const { return rig_->valueAt(head_.clip(), slot, head_.time(), head_.tick()); }
  void write(int slot, double value, bool always);
  void poseAll(bool rewrite);

  const CompiledRig* rig_;
  Playhead head_;
  double explode_ = 0;
  double clock_ = 0;
  double lastStep_ = 0;
  int writeCount_ = 0;
  std::vector<double> written_;
  std::vector<Write> writes_;
  std::vector<std::uint8_t> enabled_;
  std::vector<std::uint8_t> audible_;
};

}  // namespace riglab
