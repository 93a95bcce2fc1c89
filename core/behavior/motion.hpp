// The state machine. An item's pose is a pure function of its spec, its latest stamp and the time.
#pragma once

#include <string>

#include "behavior/spec.hpp"

namespace riglab::behavior {

inline constexpr double kMaxCount = 1e9;

/// A phase runs from 0 (rest) to 1 along `clip`, and on from 1 to 2 (rest again) along `closeClip`. A swing that is
/// reversed goes back along the clip that it is on, so it cannot jump however the two clips differ.
struct Stamp {
  bool on = false;
  double at = 0;    ///< milliseconds on the shared clock
  double from = 0;  ///< the phase then
  double n = 0;     ///< one more than that of the stamp it replaced
  std::string peer;

  /// False for an item that nobody has touched.
  bool exists() const { return !peer.empty(); }
  bool operator==(const Stamp&) const = default;
};

struct Pose {
  bool onCloseClip = false;
  double seconds = 0;

  bool operator==(const Pose&) const = default;
};

/// A total order, so that peers who have seen the same stamps agree, in whatever order they saw them.
bool beats(const Stamp& a, const Stamp& b);

bool isOn(const Spec& spec, const Stamp& stamp);
double phaseAt(const Spec& spec, const Stamp& stamp, double now);
bool isMoving(const Spec& spec, const Stamp& stamp, double now);
Pose poseAt(const Spec& spec, double phase);

/// From 0 at rest to 1 at the far end, whichever clip the phase is on.
inline double progressAt(double phase) { return phase > 1 ? 2 - phase : phase; }

/// The stamp that turns an item on or off now. It beats `held`.
Stamp turned(const Spec& spec, const Stamp& held, bool on, double now, const std::string& peer);

/// A preview goes out, waits and comes back.
struct Preview {
  double phase = 0;
  bool returning = false;
  bool over = false;
};
Preview previewAt(const Spec& spec, double milliseconds);

}  // namespace riglab::behavior
