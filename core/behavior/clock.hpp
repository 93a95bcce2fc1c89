#pragma once

#include <algorithm>
#include <cmath>

namespace riglab::behavior {

/// A room's clock, in milliseconds. Each peer's starts at 0 and only ever steps forward, to that of a peer who is
/// provably ahead. So all follow the oldest, with no leader to elect, and a wrong wall clock disturbs nobody.
class SharedClock {
 public:
  /// Counts only what the host's clock gains, so that it may start anywhere and be set back.
  void read(double hostTime) {
    if (!std::isfinite(hostTime)) return;
    if (started_) local_ += std::max(0.0, hostTime - lastReading_);
    started_ = true;
    lastReading_ = hostTime;
  }

  /// Time since the start, which no step affects.
  double local() const { return local_; }
  double now() const { return local_ + offset_; }

  /// Takes in a peer's reading, asked for at local time `sent`. Returns how far this clock stepped.
  double compare(double sent, double reading) {
    oneWay_ = std::min(oneWay_, (local_ - sent) / 2);
    // Any reading may be explained by delay unless it is later than now. Trusting less would ratchet the room forward.
    if (reading <= now()) return 0;
    const double step = reading + oneWay_ - now();
    offset_ += step;
    return step;
  }

 private:
  bool started_ = false;
  double lastReading_ = 0;
  double local_ = 0;
  double offset_ = 0;
  /// Half the quickest round trip. One slower than this start mostly measures a busy page.
  double oneWay_ = 150;
};

}  // namespace riglab::behavior
