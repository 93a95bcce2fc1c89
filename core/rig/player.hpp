#pragma once

#include <cstdint>
#include <vector>

#include "math/trig.hpp"
#include "rig/aims.hpp"
#include "rig/playhead.hpp"

namespace riglab {

/// One value for the host to copy onto its object.
struct Write {
  std::int32_t part;
  std::int32_t channel;
  double value;
  SinCos halfAngle;  ///< of a rotation, for its quaternion
};

/// Poses one instance of a compiled rig, which must outlive it. Clip and part indices must be in range.
///
/// A call that poses fills `out`, which needs room for every slot of the rig, and returns how many writes it holds.
/// A player keeps no pose, so any number of them can share one buffer.
class Player {
 public:
  /// Rests at the start of the rig's resting clip; `seek` there for the first pose.
  explicit Player(const CompiledRig& rig);

  /// Carries on with another compiled rig, which must have the same parts. Seek before anything else.
  void adopt(const CompiledRig& rig) { rig_ = &rig; }

  /// These three write every animated channel and each part's visibility.
  int play(Write* out, int clip, double from);
  int seek(Write* out, int clip, double time);
  int drive(Write* out, int clip, double time, bool soundBackwards);
  void reverse(bool soundBackwards = false) { head_.reverse(*rig_, soundBackwards); }
  unsigned mode() const { return head_.mode(*rig_); }
  void setMode(unsigned mode) { head_.setMode(*rig_, mode); }
  /// Moves on by `dt` wall seconds, and writes what changed.
  int advance(Write* out, double dt);

  bool due() const { return head_.due(); }
  /// The sequence of the next audible cue that the playhead has reached, or -1.
  int nextCue();

  /// Returns -1, and changes nothing, if the amount is not finite.
  int setExplode(Write* out, double amount);
  /// The same. The channel is one of position or rotation.
  int setAim(Write* out, int part, int channel, double offset);
  int setPartEnabled(Write* out, int part, bool on);
  void setSoundEnabled(int part, bool on) { audible_[part] = on ? 1 : 0; }

  double aim(int part, int channel) const { return aims_.at(slotOf(part, channel)); }
  double explode() const { return explode_; }
  bool partEnabled(int part) const { return enabled_[part] != 0; }
  bool soundEnabled(int part) const { return audible_[part] != 0; }
  Playhead& head() { return head_; }
  const Playhead& head() const { return head_; }
  double clock() const { return clock_; }
  double lastStep() const { return lastStep_; }

  /// A channel's value with no clip, aim or explosion applied, given what the host's object holds now.
  double restValue(int part, int channel, double current) const;
  /// How far what the host's object holds is from what this player has written there.
  double shift(int part, int channel, double current) const;

 private:
  double posed(int slot) const { return rig_->valueAt(head_.clip(), slot, head_.time(), head_.tick()); }
  Write writeOf(int slot, double value) const;
  int poseAll(Write* out) const;

  const CompiledRig* rig_;
  Playhead head_;
  double explode_ = 0;
  Aims aims_;
  double clock_ = 0;
  double lastStep_ = 0;
  std::vector<std::uint8_t> enabled_;
  std::vector<std::uint8_t> audible_;
};

}  // namespace riglab
