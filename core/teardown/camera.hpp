// One continuous camera move through keys, and what it can see and run into.
#pragma once

#include "teardown/acts.hpp"

namespace riglab::teardown {

enum class Stop : std::uint8_t { Orbit, Dive, Macro, Graze, Rise };

/// Angles are degrees. Azimuth 0 looks from +Z.
struct Key {
  double time = 0;
  Stop stop = Stop::Orbit;
  Vec3 target{0};
  double azimuth = 0;
  double elevation = 0;
  double distance = 1;
};

/// The unit vector from the target to the eye.
Vec3 towardsEye(double azimuth, double elevation);
Vec3 eyeOf(const Key& key);

/// Each component is a monotone cubic, so none overshoots a key. Keys are in order of time, and there is at least one.
Key cameraAt(std::span<const Key> keys, double time);

/// The product as it moves in a film.
struct Scene {
  std::span<const Part> parts;
  std::span<const Move> moves;
  Cues cues;
  std::vector<Act> arrivals = {};  ///< by part, if the film opens on one part alone

  Vec3 offsetOf(int part, double time) const {
    const Vec3 offset = offsetAt(moves[part], cues, time);
    return arrivals.empty() ? offset : offset + arrivals[part].by * shareAt(arrivals[part], time);
  }
};

struct Collision {
  double time;
  int part;
};

/// The first time at which the eye is in a solid, or passes through one.
std::optional<Collision> firstCollision(const Scene& scene, std::span<const Key> keys, double seconds);

/// Stricter: the eye keeps `margin` away from every part's box, and above the floor, between two times.
bool keepsClear(const Scene& scene, std::span<const Key> keys, double from, double to, double margin);

/// Whether nothing but `part` itself lies between the eye and a point.
bool inSight(const Scene& scene, int part, const Vec3& point, const Vec3& eye, double time);

/// A point on the closed part's surface for a leader to end on, in sight from `from` to `to` if any is.
Vec3 anchorOn(const Scene& scene, int part, std::span<const Key> keys, double from, double to,
              bool labelOnTheLeft = false);

}  // namespace riglab::teardown
