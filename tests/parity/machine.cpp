#include "cases.hpp"
#include "machine/gears.hpp"
#include "machine/linkages.hpp"
#include "machine/tour.hpp"

namespace riglab::parity {
namespace {

using namespace machine;

void addAll(Digest& digest, std::initializer_list<double> values) {
  for (const double value : values) digest.add(value);
}

void runClock(Digest& digest) {
  Clock clock({.minRpm = 1, .defaultRpm = 97, .maxRpm = 900, .turns = 2.3, .steps = {{"a", 0.1}, {"b", 0.7}}});
  Tour tour(clock);
  tour.add({.duration = 1.7, .rpm = 333, .playback = Playback::Play});
  tour.add({.duration = 2.9, .phase = 0.3, .timeScale = 2.2});
  clock.play();
  tour.start();
  for (int i = 0; i < 500; ++i) {
    clock.advance(0.0001 * i);
    tour.advance(0.0001 * i);
    addAll(digest, {clock.angle(), clock.time(), tour.progress()});
    while (const std::optional<Event> event = clock.nextEvent()) digest.add(event->step);
  }
}

void runLinkages(Digest& digest) {
  for (int i = -500; i <= 500; ++i) {
    const SliderPose pose = solve(SliderCrank{.crank = 43, .rod = 145, .offset = 3}, 0.031 * i);
    const FourBarPose bars = solve(FourBar{.ground = 7, .crank = 2, .coupler = 6, .rocker = 5}, 0.031 * i);
    addAll(digest, {pose.slider.position, pose.slider.acceleration, pose.rodAngle, bars.rockerAngle, bars.joint.x});
  }
  for (const CamLaw law : {CamLaw::Harmonic, CamLaw::Cycloidal, CamLaw::Valve})
    for (const Point& point :
         outline({.lift = 9, .start = 0.3, .rise = 1.1, .dwell = 0.2, .fall = 1.4, .law = law}, 50))
      addAll(digest, {point.x, point.y});
}

void runGears(Digest& digest) {
  const Teeth teeth{.count = 41, .module = 2.5, .pressureAngle = 0.35, .backlash = 0.05};
  for (const bool internal : {false, true})
    for (const Point& point : spurOutline(teeth, internal)) addAll(digest, {point.x, point.y});
  for (const Direction& point : bevel(teeth, 12).outline) addAll(digest, {point.x, point.y, point.z});
  const Epicyclic train{.sun = 18, .ring = 72, .planets = 3};
  for (int i = 0; i < 300; ++i)
    digest.add(
        planetPose(train, willis(basicRatio(train), {.first = 0.07 * i, .last = 0.2, .carrier = {}}), i % 3).spin);
}

const Case kClock("machine/clock", runClock);
const Case kLinkages("machine/linkages", runLinkages);
const Case kGears("machine/gears", runGears);

}  // namespace
}  // namespace riglab::parity
