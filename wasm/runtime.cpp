// What a game loads: validation, the player and the wreck.
#include <emscripten/bind.h>
#include <emscripten/emmalloc.h>
#include <emscripten/val.h>

#include "builder.hpp"
#include "rig/mirror.hpp"
#include "rig/player.hpp"
#include "rig/validate.hpp"
#include "wreck/wreck.hpp"

namespace riglab::wasm {
namespace {

using emscripten::val;

struct Rig {
  CompiledRig compiled;
  Player player{compiled};
  std::array<double, 5> status{};  ///< time, playing, due, clock and the last step, for JavaScript to read in place
};

Address newRig(const Builder& b) { return addressOf(new Rig{.compiled = compile(b.snapshot.description)}); }
Address writes(const Rig& rig) { return addressOf(rig.player.writes().data()); }
Address status(const Rig& rig) { return addressOf(rig.status.data()); }

/// Refreshes the status and returns how many writes await, as does every call that poses.
int publish(Rig& rig) {
  const Player& p = rig.player;
  rig.status = {p.head().time(), p.head().playing() ? 1.0 : 0.0, p.due() ? 1.0 : 0.0, p.clock(), p.lastStep()};
  return static_cast<int>(p.writes().size());
}

template <auto Method, class... Arguments>
int posing(Rig& rig, Arguments... arguments) {
  (rig.player.*Method)(arguments...);
  return publish(rig);
}

template <auto Method, class... Arguments>
auto asking(Rig& rig, Arguments... arguments) {
  return (rig.player.*Method)(arguments...);
}

/// -1 when the amount is refused.
int setExplode(Rig& rig, double amount) { return rig.player.setExplode(amount) ? publish(rig) : -1; }

bool finish(Rig& rig) {
  const bool finished = rig.player.head().finish();
  publish(rig);
  return finished;
}

template <auto Method, class... Arguments>
auto askingHead(Rig& rig, Arguments... arguments) {
  return (rig.player.head().*Method)(arguments...);
}

double duration(const Rig& rig, int clip) { return rig.compiled.clips[clip].duration; }

/// One message a line.
std::string lines(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text.append(problem.message).append("\n");
  return text;
}

std::string unplayable(const Builder& b) { return lines(unplayableProblems(b.snapshot.description)); }
std::string breaches(const Builder& b) { return lines(contractProblems(b.snapshot.description, b.snapshot.members)); }

/// Hands each sequence to `sink`, followed by its channels and sound.
void send(const std::vector<Sequence>& sequences, const val& sink) {
  for (const Sequence& s : sequences) {
    sink.call<void>("sequence", s.name, s.part, s.at, s.dur, s.ease, s.appear, s.vanish);
    for (const Channel& c : s.channels) sink.call<void>("channel", c.target, c.from, c.to);
    if (s.sound) sink.call<void>("sound", s.sound->id, s.sound->rate, s.sound->gain, s.sound->at);
  }
}

/// Returns the problems.
std::string wreck(const Builder& b, const val& impacts, const val& sink) {
  const Wreck plan =
      planWreck(b.snapshot.description, b.snapshot.scene, emscripten::vecFromJSArray<std::string>(impacts));
  send(plan.sequences, sink);
  return lines(plan.problems);
}

void mirror(Builder& b, double pace, const val& sink) {
  std::vector<Sequence>& sequences = b.snapshot.description.clips.front().sequences;
  mirrorSequences(sequences, pace);
  send(sequences, sink);
}

std::size_t heapInUse() { return emmalloc_dynamic_heap_size() - emmalloc_free_dynamic_memory(); }

}  // namespace

EMSCRIPTEN_BINDINGS(runtime) {
  expose<unplayable>("unplayable");
  expose<breaches>("breaches");
  expose<wreck>("wreck");
  expose<newRig>("newRig");
  emscripten::function("deleteRig", &destroy<Rig>);
  expose<writes>("writes");
  expose<status>("status");
  expose<publish>("publish");
  expose<duration>("duration");
  expose<finish>("finish");
  expose<setExplode>("setExplode");
  expose<posing<&Player::play, int, double>>("play");
  expose<posing<&Player::seek, int, double>>("seek");
  expose<posing<&Player::advance, double>>("advance");
  expose<posing<&Player::setPartEnabled, int, bool>>("setPartEnabled");
  expose<posing<&Player::stop>>("stop");
  expose<asking<&Player::nextCue>>("nextCue");
  expose<askingHead<&Playhead::setSpeed, double>>("setSpeed");
  expose<asking<&Player::setSoundEnabled, int, bool>>("setSoundEnabled");
  expose<askingHead<&Playhead::setMuted, bool>>("setMuted");
  expose<asking<&Player::partEnabled, int>>("partEnabled");
  expose<asking<&Player::soundEnabled, int>>("soundEnabled");
  expose<askingHead<&Playhead::clip>>("clip");
  expose<askingHead<&Playhead::speed>>("speed");
  expose<posing<&Player::reverse>>("reverse");
  expose<mirror>("mirror");
  expose<asking<&Player::restValue, int, int, double>>("restValue");
  emscripten::function("heapInUse", &heapInUse);
}

}  // namespace riglab::wasm
