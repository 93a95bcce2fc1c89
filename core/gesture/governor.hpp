#pragma once

namespace riglab::gesture {

/// Steps quality down while most frames are slow. It never steps up, since a picture that keeps changing is worse.
class Governor {
 public:
  static constexpr int kLowest = 3;

  /// Takes the time from one drawn frame to the next.
  void count(double dt) {
    seconds_ += dt;
    ++frames_;
    if (dt > kSlowSeconds) ++slow_;
    if (seconds_ < kWindowSeconds || frames_ < kLeastFrames) return;
    if (2 * slow_ > frames_ && level_ < kLowest) ++level_;
    seconds_ = 0;
    frames_ = slow_ = 0;
  }

  /// 0 is the best.
  int level() const { return level_; }

 private:
  /// A little over a frame at 30 Hz, to which a laptop that is saving power holds even an empty page.
  static constexpr double kSlowSeconds = 1.0 / 28;
  static constexpr double kWindowSeconds = 1;
  /// So that one stall, such as a shader being compiled, costs nothing.
  static constexpr int kLeastFrames = 4;

  double seconds_ = 0;
  int frames_ = 0;
  int slow_ = 0;
  int level_ = 0;
};

}  // namespace riglab::gesture
