// Cranks, links and cams, in closed form. Angles are radians, anticlockwise; rates are per radian of the input.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "machine/angles.hpp"

namespace riglab::machine {

struct Motion {
  double position;
  double velocity;
  double acceleration;
};

/// The crank turns about the origin, from +x. The slider runs along the line y = `offset`, on the +x side.
struct SliderCrank {
  double crank;
  double rod;
  double offset = 0;
};

struct SliderPose {
  Motion slider;
  double rodAngle;  ///< of the line from crank pin to slider
};

std::string problem(const SliderCrank& linkage);
SliderPose solve(const SliderCrank& linkage, double angle);

/// The crank turns about the origin and the rocker about (`ground`, 0).
struct FourBar {
  double ground;
  double crank;
  double coupler;
  double rocker;
  bool crossed = false;  ///< the other of the two ways to assemble it
};

struct FourBarPose {
  Point joint;  ///< of coupler and rocker
  double couplerAngle;
  double rockerAngle;
};

std::string problem(const FourBar& linkage, double angle);
FourBarPose solve(const FourBar& linkage, double angle);

/// `Valve` speeds up hard for a quarter of the rise and slows gently for the rest, which keeps a small cam's nose
/// round.
enum class CamLaw : std::uint8_t { Harmonic, Cycloidal, Valve };

/// From `start` the follower rises, dwells and falls, and then rests for what is left of the turn.
struct Cam {
  double lift;
  double start;
  double rise;
  double dwell;
  double fall;
  CamLaw law = CamLaw::Harmonic;
};

std::string problem(const Cam& cam);
Motion solve(const Cam& cam, double angle);

/// The outline that gives a flat follower on +x the cam's lift, when it is turned anticlockwise by the cam's angle.
std::string outlineProblem(const Cam& cam, double baseRadius);
std::vector<Point> outline(const Cam& cam, double baseRadius);

}  // namespace riglab::machine
