// Numbers go out through one buffer. A call that can be refused returns how many it left there, or -1 with a message.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "handles.hpp"
#include "machine/affinity.hpp"
#include "machine/gears.hpp"
#include "machine/linkages.hpp"
#include "machine/tour.hpp"

namespace riglab::wasm {
namespace {

using namespace machine;
using emscripten::val;

std::vector<double> numbers;
std::string refusal;

Address results() { return addressOf(numbers.data()); }
std::string lastProblem() { return refusal; }

template <class... Values>
void put(Values... values) {
  (numbers.push_back(static_cast<double>(values)), ...);
}

template <class Work>
int unless(std::string problem, Work work) {
  refusal = std::move(problem);
  if (!refusal.empty()) return -1;
  numbers.clear();
  work();
  return static_cast<int>(numbers.size());
}

/// Bit `bit` of `mask` says whether the value was given.
std::optional<double> given(int mask, int bit, double value) {
  return (mask >> bit) % 2 == 1 ? std::optional(value) : std::nullopt;
}

/// 0 if refused.
Address newClock(double least, double usual, double most, double turns, double slowMotion, const val& ids,
                 const val& phases) {
  Cycle cycle{.minRpm = least, .defaultRpm = usual, .maxRpm = most, .turns = turns, .slowMotion = slowMotion};
  for (int i = 0, count = ids["length"].as<int>(); i < count; ++i)
    cycle.steps.push_back({.id = ids[i].as<std::string>(), .phase = phases[i].as<double>()});
  refusal = problem(cycle);
  return refusal.empty() ? addressOf(new Clock(std::move(cycle))) : 0;
}

template <auto Method, class Object, class... Arguments>
void call(Object& object, Arguments... arguments) {
  (object.*Method)(arguments...);
}

int seek(Clock& c, double phase) {
  return unless(phaseProblem(phase), [&] { c.seek(phase); });
}
int setRpm(Clock& c, double rpm) {
  return unless(rpmProblem(c.cycle(), rpm), [&] { c.setRpm(rpm); });
}
int setTimeScale(Clock& c, double scale) {
  return unless(timeScaleProblem(scale), [&] { c.setTimeScale(scale); });
}
void setMotion(Clock& c, int policy, bool reduced) { c.setMotion(static_cast<MotionPolicy>(policy), reduced); }

/// The hook in the low three bits and the step above them, or -1.
int nextEvent(Clock& c) {
  const std::optional<Event> event = c.nextEvent();
  return event ? static_cast<int>(event->hook) + 8 * std::max(event->step, 0) : -1;
}

Address readClock(const Clock& c) {
  numbers.clear();
  put(c.status(), c.count(), c.phase(), c.angle(), c.time(), c.rpm(), c.timeScale(), c.step(), c.loops(), c.stepMode(),
      c.reducedMotion());
  return results();
}

Address newTour(Clock& c) { return addressOf(new Tour(c)); }

int addTourStep(Tour& tour, double duration, int mask, double phase, double rpm, double timeScale, int playback) {
  const TourStep step{.duration = duration,
                      .phase = given(mask, 0, phase),
                      .rpm = given(mask, 1, rpm),
                      .timeScale = given(mask, 2, timeScale),
                      .playback = static_cast<Playback>(playback)};
  return unless(problem(step, tour.clock().cycle()), [&] { tour.add(step); });
}

Address readTour(const Tour& tour) {
  numbers.clear();
  put(tour.status(), tour.step(), tour.progress(), tour.visits());
  return results();
}

void putAll(const std::vector<Point>& points) {
  for (const Point& point : points) put(point.x, point.y);
}

int sliderCrank(double crank, double rod, double offset, double angle) {
  const SliderCrank linkage{.crank = crank, .rod = rod, .offset = offset};
  return unless(firstOf({problem(linkage), mustBeFinite("angle", angle)}), [&] {
    const auto [slider, rodAngle] = solve(linkage, angle);
    put(slider.position, slider.velocity, slider.acceleration, rodAngle);
  });
}

int fourBar(double ground, double crank, double coupler, double rocker, bool crossed, double angle) {
  const FourBar linkage{.ground = ground, .crank = crank, .coupler = coupler, .rocker = rocker, .crossed = crossed};
  return unless(firstOf({mustBeFinite("angle", angle), problem(linkage, angle)}), [&] {
    const FourBarPose pose = solve(linkage, angle);
    put(pose.joint.x, pose.joint.y, pose.couplerAngle, pose.rockerAngle);
  });
}

/// `value` is the base radius when the outline is wanted, and otherwise the angle.
int cam(double lift, double start, double rise, double dwell, double fall, int law, double value, bool wantsOutline) {
  const Cam lobe{
      .lift = lift, .start = start, .rise = rise, .dwell = dwell, .fall = fall, .law = static_cast<CamLaw>(law)};
  if (wantsOutline) return unless(outlineProblem(lobe, value), [&] { putAll(outline(lobe, value)); });
  return unless(firstOf({problem(lobe), mustBeFinite("angle", value)}), [&] {
    const Motion motion = solve(lobe, value);
    put(motion.position, motion.velocity, motion.acceleration);
  });
}

int gearPair(double driver, double driven, bool sameSense, double direction, double angle) {
  const GearPair pair{.driver = driver, .driven = driven, .sameSense = sameSense};
  return unless(firstOf({problem(pair), mustBeFinite("direction", direction), mustBeFinite("angle", angle)}),
                [&] { put(ratio(pair), meshedAngle(pair, direction, angle)); });
}

Shafts shaftsOf(int mask, double first, double last, double carrier) {
  return {.first = given(mask, 0, first), .last = given(mask, 1, last), .carrier = given(mask, 2, carrier)};
}

int epicyclic(double sunTeeth, double ringTeeth, double planets, int mask, double sun, double ring, double carrier) {
  const Epicyclic train{.sun = sunTeeth, .ring = ringTeeth, .planets = planets};
  const Shafts known = shaftsOf(mask, sun, ring, carrier);
  return unless(firstOf({problem(train), problem(known, "sun, ring and carrier")}), [&] {
    const SolvedShafts shafts = willis(basicRatio(train), known);
    put(shafts.first, shafts.last, shafts.carrier, ringOffset(train));
    for (int planet = 0; planet < planets; ++planet) {
      const PlanetPose pose = planetPose(train, shafts, planet);
      put(pose.orbit, pose.spin);
    }
  });
}

int differential(int mask, double left, double right, double carrier) {
  const Shafts known = shaftsOf(mask, left, right, carrier);
  return unless(problem(known, "left, right and carrier"), [&] {
    const SolvedShafts shafts = willis(-1, known);
    put(shafts.first, shafts.last, shafts.carrier);
  });
}

int spurGear(double count, double module, double pressureAngle, double backlash, bool internal) {
  const Teeth teeth{.count = count, .module = module, .pressureAngle = pressureAngle, .backlash = backlash};
  return unless(spurProblem(teeth, internal), [&] { putAll(spurOutline(teeth, internal)); });
}

int bevelGear(double count, double module, double pressureAngle, double backlash, double mate) {
  const Teeth teeth{.count = count, .module = module, .pressureAngle = pressureAngle, .backlash = backlash};
  return unless(bevelProblem(teeth, mate), [&] {
    const Bevel gear = bevel(teeth, mate);
    put(gear.pitchAngle, gear.rootAngle, gear.coneDistance);
    for (const Direction& point : gear.outline) put(point.x, point.y, point.z);
  });
}

int affinity(double ratedRpm, double flow, double head, double power, double rpm) {
  const Duty rated{.rpm = ratedRpm, .flow = flow, .head = head, .power = power};
  return unless(firstOf({problem(rated), mustBeFinite("rpm", rpm)}), [&] {
    const Duty duty = atSpeed(rated, rpm);
    put(duty.flow, duty.head, duty.power);
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(machine) {
  using emscripten::function;
  function("results", results);
  function("lastProblem", lastProblem);

  function("newClock", newClock);
  function("deleteClock", destroy<Clock>);
  expose<call<&Clock::play, Clock>>("play");
  expose<call<&Clock::autoplay, Clock>>("autoplay");
  expose<call<&Clock::pause, Clock>>("pause");
  expose<call<&Clock::resume, Clock>>("resume");
  expose<call<&Clock::restart, Clock>>("restart");
  expose<call<&Clock::stop, Clock>>("stop");
  expose<call<&Clock::nextStep, Clock>>("nextStep");
  expose<call<&Clock::previousStep, Clock>>("previousStep");
  expose<call<&Clock::goToStep, Clock, int>>("goToStep");
  expose<call<&Clock::advance, Clock, double>>("advance");
  expose<call<&Clock::setLoop, Clock, bool>>("setLoop");
  expose<call<&Clock::setStepMode, Clock, bool>>("setStepMode");
  expose<seek>("seek");
  expose<setRpm>("setRpm");
  expose<setTimeScale>("setTimeScale");
  expose<setMotion>("setMotion");
  expose<nextEvent>("nextEvent");
  expose<readClock>("readClock");

  expose<newTour>("newTour");
  function("deleteTour", destroy<Tour>);
  expose<addTourStep>("addTourStep");
  expose<call<&Tour::start, Tour>>("startTour");
  expose<call<&Tour::pause, Tour>>("pauseTour");
  expose<call<&Tour::resume, Tour>>("resumeTour");
  expose<call<&Tour::stop, Tour>>("stopTour");
  expose<call<&Tour::next, Tour>>("nextTourStep");
  expose<call<&Tour::previous, Tour>>("previousTourStep");
  expose<call<&Tour::goTo, Tour, int>>("goToTourStep");
  expose<call<&Tour::advance, Tour, double>>("advanceTour");
  expose<readTour>("readTour");

  function("sliderCrank", sliderCrank);
  function("fourBar", fourBar);
  function("cam", cam);
  function("gearPair", gearPair);
  function("epicyclic", epicyclic);
  function("differential", differential);
  function("spurGear", spurGear);
  function("bevelGear", bevelGear);
  function("affinity", affinity);
}

}  // namespace riglab::wasm
