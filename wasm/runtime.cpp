// What a game loads: validation, the player and the wreck.
#include <emscripten/bind.h>
#include <emscripten/emmalloc.h>
#include <emscripten/val.h>

#include "builder.hpp"
#include "rig/player.hpp"
#include "rig/validate.hpp"
#include "wreck/wreck.hpp"

namespace riglab::wasm {
namespace {

using emscripten::val;

/// A compiled rig with its player. Calls that pose return how many writes await at `writes()`.
class Rig {
 public:
  explicit Rig(const Builder& builder) : compiled_(compile(builder.snapshot.description)), player_(compiled_) {}

  std::uintptr_t writes() const { return addressOf(player_.writes().data()); }
  /// Five doubles: time, playing, due, clock and the last step.
  std::uintptr_t status() const { return addressOf(status_.data()); }

  int publish() {
    status_ = {player_.time(), player_.playing() ? 1.0 : 0.0, player_.due() ? 1.0 : 0.0, player_.clock(),
               player_.lastStep()};
    return static_cast<int>(player_.writes().size());
  }
  int play(int clip, double from) { return player_.play(clip, from), publish(); }
  int seek(int clip, double time) { return player_.seek(clip, time), publish(); }
  int advance(double dt) { return player_.advance(dt), publish(); }
  int setPartEnabled(int part, bool on) { return player_.setPartEnabled(part, on), publish(); }
  /// -1 when the amount is refused.
  int setExplode(double amount) { return player_.setExplode(amount) ? publish() : -1; }
  void stop() { player_.stop(), publish(); }
  bool finish() {
    const bool finished = player_.finish();
    publish();
    return finished;
  }

  int nextCue() { return player_.nextCue(); }
  bool setSpeed(double speed) { return player_.setSpeed(speed); }
  void setSoundEnabled(int part, bool on) { player_.setSoundEnabled(part, on); }
  void setMuted(bool on) { player_.setMuted(on); }
  bool partEnabled(int part) const { return player_.partEnabled(part); }
  bool soundEnabled(int part) const { return player_.soundEnabled(part); }
  int clip() const { return player_.clip(); }
  double duration(int clip) const { return compiled_.clips[clip].duration; }
  double restValue(int part, int channel, double current) const { return player_.restValue(part, channel, current); }

 private:
  CompiledRig compiled_;
  Player player_;
  std::array<double, 5> status_{};
};

/// One message a line.
std::string lines(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text.append(problem.message).append("\n");
  return text;
}

std::string unplayable(const Builder& b) { return lines(unplayableProblems(b.snapshot.description)); }
std::string breaches(const Builder& b) { return lines(contractProblems(b.snapshot.description, b.snapshot.members)); }

/// Hands each sequence to `sink`, followed by its channels and sound. Returns the problems.
std::string wreck(const Builder& b, const val& impacts, const val& sink) {
  const Wreck plan = planWreck(b.snapshot.description, b.snapshot.scene, emscripten::vecFromJSArray<std::string>(impacts));
  for (const Sequence& s : plan.sequences) {
    sink.call<void>("sequence", s.name, s.part, s.at, s.dur, s.ease, s.appear, s.vanish);
    for (const Channel& c : s.channels) sink.call<void>("channel", c.target, c.from, c.to);
    if (s.sound) sink.call<void>("sound", s.sound->id, s.sound->rate);
  }
  return lines(plan.problems);
}

std::size_t heapInUse() { return emmalloc_dynamic_heap_size() - emmalloc_free_dynamic_memory(); }

}  // namespace

EMSCRIPTEN_BINDINGS(runtime) {
  emscripten::class_<Rig>("Rig")
      .constructor<const Builder&>()
      .function("writes", &Rig::writes)
      .function("status", &Rig::status)
      .function("publish", &Rig::publish)
      .function("play", &Rig::play)
      .function("seek", &Rig::seek)
      .function("advance", &Rig::advance)
      .function("setPartEnabled", &Rig::setPartEnabled)
      .function("setExplode", &Rig::setExplode)
      .function("stop", &Rig::stop)
      .function("finish", &Rig::finish)
      .function("nextCue", &Rig::nextCue)
      .function("setSpeed", &Rig::setSpeed)
      .function("setSoundEnabled", &Rig::setSoundEnabled)
      .function("setMuted", &Rig::setMuted)
      .function("partEnabled", &Rig::partEnabled)
      .function("soundEnabled", &Rig::soundEnabled)
      .function("clip", &Rig::clip)
      .function("duration", &Rig::duration)
      .function("restValue", &Rig::restValue);
  emscripten::function("unplayable", &unplayable);
  emscripten::function("breaches", &breaches);
  emscripten::function("wreck", &wreck);
  emscripten::function("heapInUse", &heapInUse);
}

}  // namespace riglab::wasm
