#include "machine/clock.hpp"

#include <algorithm>
#include <utility>

#include "machine/angles.hpp"
#include "machine/checks.hpp"

namespace riglab::machine {
namespace {

// Keeps the count of cycles finite, whatever is passed for dt.
constexpr double kMostCyclesAtOnce = 1e12;

}  // namespace

std::string problem(const Cycle& cycle) {
  std::string text = firstOf({mustBePositive("rpm.min", cycle.minRpm), mustBePositive("rpm.max", cycle.maxRpm),
                              mustBeWithin("rpm.default", cycle.defaultRpm, cycle.minRpm, cycle.maxRpm),
                              mustBePositive("turns", cycle.turns), mustBePositive("slowMotion", cycle.slowMotion)});
  if (!text.empty()) return text;
  const CycleStep* before = nullptr;
  for (const CycleStep& step : cycle.steps) {
    if (std::isnan(step.phase) || step.phase < 0 || step.phase >= 1)
      return fill("step {}: phase must be at least 0 and below 1, not {}", {quote(step.id), decimal(step.phase)});
    if (before != nullptr && step.phase <= before->phase)
      return fill("step {} must begin after step {}", {quote(step.id), quote(before->id)});
    before = &step;
  }
  return {};
}

std::string rpmProblem(const Cycle& cycle, double rpm) { return mustBeWithin("rpm", rpm, cycle.minRpm, cycle.maxRpm); }
std::string timeScaleProblem(double scale) { return mustBeWithin("timeScale", scale, kLeastTimeScale, kMostTimeScale); }
std::string phaseProblem(double phase) { return mustBeWithin("phase", phase, 0, 1); }

Clock::Clock(Cycle cycle) : cycle_(std::move(cycle)), rpm_(cycle_.defaultRpm) {}

void Clock::play() {
  automatic_ = false;
  if (status_ == Status::Playing) return;
  if (phase_ == 1 && !loop_) {
    time_ = 0;
    jump(0, 0, Hook::Seek);
  }
  status_ = Status::Playing;
  events_.push_back({Hook::Play});
}

void Clock::autoplay() {
  if (status_ == Status::Playing || refusesAutoplay()) return;
  play();
  automatic_ = true;
}

void Clock::pause() {
  if (status_ != Status::Playing) return;
  status_ = Status::Paused;
  events_.push_back({Hook::Pause});
}

void Clock::resume() {
  if (status_ != Status::Paused) return;
  status_ = Status::Playing;
  automatic_ = false;
  events_.push_back({Hook::Resume});
}

void Clock::restart() {
  time_ = 0;
  jump(0, 0, Hook::Restart);
  status_ = Status::Playing;
  automatic_ = false;
}

void Clock::stop() {
  if (status_ == Status::Stopped) return;
  pause();
  time_ = 0;
  jump(0, 0, Hook::Seek);
  status_ = Status::Stopped;
}

void Clock::seek(double phase) {
  jump(count_, phase, Hook::Seek);
  if (status_ != Status::Playing) status_ = Status::Paused;
}

void Clock::jump(double count, double phase, Hook hook) {
  events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(told_));
  told_ = 0;
  std::erase_if(events_, [](const Event& event) { return event.hook == Hook::Loop || event.hook == Hook::Step; });
  const int before = step();
  const bool cycleEnds = count > count_;
  count_ = count;
  phase_ = phase;
  events_.push_back({hook});
  if (cycleEnds) events_.push_back({Hook::Loop});
  if (cycleEnds || step() != before) events_.push_back({.hook = Hook::Step, .step = step()});
}

void Clock::stepTo(double count, int step) {
  pause();
  jump(count, cycle_.steps[step].phase, Hook::Seek);
  status_ = Status::Paused;
}

void Clock::goToStep(int step) { stepTo(count_, step); }

void Clock::nextStep() {
  if (cycle_.steps.empty()) return;
  if (std::cmp_less(stepsBegun(), cycle_.steps.size())) {
    stepTo(count_, stepsBegun());
  } else if (loop_) {
    stepTo(count_ + 1, 0);
  } else {
    pause();
    jump(count_, 1, Hook::Seek);
    status_ = Status::Finished;
  }
}

void Clock::previousStep() {
  if (cycle_.steps.empty()) return;
  int wanted = stepsBegun() - 1;
  if (wanted >= 0 && cycle_.steps[wanted].phase == phase_) --wanted;
  if (wanted >= 0) {
    stepTo(count_, wanted);
  } else if (loop_) {
    stepTo(std::max(count_ - 1, 0.0), static_cast<int>(cycle_.steps.size()) - 1);
  } else {
    pause();
    seek(0);
  }
}

void Clock::advance(double dt) {
  if (status_ != Status::Playing || !std::isfinite(dt) || dt <= 0) return;
  const double asked = std::min(dt * rate(), kMostCyclesAtOnce);
  double left = asked;
  if (loop_ && !stepMode_ && left > kMostReportedCycles) {
    const double untold = std::floor(left) - kMostReportedCycles;
    count_ += untold;
    left -= untold;
  }
  while (status_ == Status::Playing) {
    const int begun = stepsBegun();
    const double next = std::cmp_less(begun, cycle_.steps.size()) ? cycle_.steps[begun].phase : 1;
    if (phase_ + left < next) {
      phase_ += std::exchange(left, 0);
      break;
    }
    left = std::max(0.0, left - (next - phase_));
    phase_ = next;
    arrive();
  }
  time_ += (asked - left) / rateAt(rpm_);
}

// At the start of a step, or the end of the cycle.
void Clock::arrive() {
  if (phase_ == 1) {
    if (!loop_) {
      pause();
      status_ = Status::Finished;
      return;
    }
    phase_ = 0;
    ++count_;
    events_.push_back({Hook::Loop});
  }
  const bool stepBegins = stepsBegun() > 0;
  if (stepBegins) events_.push_back({.hook = Hook::Step, .step = step()});
  if (stepMode_ && (stepBegins || cycle_.steps.empty())) pause();
}

void Clock::setMotion(MotionPolicy policy, bool reduced) {
  policy_ = policy;
  reduced_ = reduced;
  if (automatic_ && refusesAutoplay()) pause();
}

std::optional<Event> Clock::nextEvent() {
  if (!hasEvents()) return std::nullopt;
  const Event event = events_[told_++];
  if (!hasEvents()) {
    events_.clear();
    told_ = 0;
  }
  return event;
}

double Clock::angle() const { return kTurn * cycle_.turns * (count_ + phase_); }

int Clock::stepsBegun() const {
  return static_cast<int>(std::ranges::upper_bound(cycle_.steps, phase_, {}, &CycleStep::phase) - cycle_.steps.begin());
}

int Clock::step() const {
  const int begun = stepsBegun();
  return (begun > 0 ? begun : static_cast<int>(cycle_.steps.size())) - 1;
}

double Clock::rate() const {
  const double full = rateAt(rpm_) * timeScale_;
  return reduced_ && policy_ == MotionPolicy::Slow ? std::min(full, kSlowShare * rateAt(cycle_.defaultRpm)) : full;
}

}  // namespace riglab::machine
