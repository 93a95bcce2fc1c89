// What a game loads: validation, the player and the wreck.
#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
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

/// Instances of one rig share its compiled form, which keeps a thousand of them within the processor's cache.
struct Shared {
  CompiledRig compiled;
  int users = 0;
};

struct Rig {
  Player player;
  Shared* shared;
};

/// The module's working memory. Nothing in it outlives a call, but for the list of compiled rigs.
struct Workspace {
  std::vector<Write> writes = std::vector<Write>(kChannelsPerPart);
  std::array<Shared*, 16> recent{};
  std::size_t oldest = 0;
};

Workspace workspace;  // NOLINT(bugprone-throwing-static-initialization): wasm has no exceptions

Shared* share(CompiledRig compiled) {
  for (Shared* shared : workspace.recent) {
    if (shared != nullptr && playAlike(shared->compiled, compiled)) return shared;
  }
  return workspace.recent[workspace.oldest++ % workspace.recent.size()] = new Shared{.compiled = std::move(compiled)};
}

Address newRig(const Builder& b) {
  Shared* shared = share(compile(b.snapshot.description));
  ++shared->users;
  if (workspace.writes.size() < shared->compiled.build.size()) {
    workspace.writes = std::vector<Write>(shared->compiled.build.size());
  }
  return addressOf(new Rig{.player = Player(shared->compiled), .shared = shared});
}

void deleteRig(Rig& rig) {
  if (--rig.shared->users == 0) {
    std::ranges::replace(workspace.recent, rig.shared, nullptr);
    delete rig.shared;
  }
  delete &rig;
}

/// Where the writes of the last call that posed are. It moves only when a rig is made.
Address writes() { return addressOf(workspace.writes.data()); }

template <auto Method, class... Arguments>
int posing(Rig& rig, Arguments... arguments) {
  return (rig.player.*Method)(workspace.writes.data(), arguments...);
}

/// For `fx`: the clock, the last step and the time, in the place of the writes, so that no number is boxed.
void readClocks(Rig& rig) {
  const Player& p = rig.player;
  for (int i = 0; const double value : {p.clock(), p.lastStep(), p.head().time()}) workspace.writes[i++].value = value;
}

template <auto Method, class... Arguments>
auto asking(Rig& rig, Arguments... arguments) {
  return (rig.player.*Method)(arguments...);
}

template <auto Method, class... Arguments>
auto askingHead(Rig& rig, Arguments... arguments) {
  return (rig.player.head().*Method)(arguments...);
}

double duration(const Rig& rig, int clip) { return rig.shared->compiled.clips[clip].duration; }

/// One message a line.
std::string lines(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text.append(problem.message).append("\n");
  return text;
}

std::string unplayable(const Builder& b) { return lines(unplayableProblems(b.snapshot.description)); }
std::string breaches(const Builder& b, bool isRig) {
  return lines(contractProblems(b.snapshot.description, b.snapshot.members, isRig));
}

/// Hands each sequence to `sink`, followed by its channels and sound.
void send(const std::vector<Sequence>& sequences, const val& sink) {
  for (const Sequence& s : sequences) {
    sink.call<void>("sequence", s.name, s.part, s.at, s.dur, s.ease, s.appear, s.vanish);
    for (const Channel& c : s.channels) sink.call<void>("channel", c.target, c.from, c.to);
    if (const auto& sound = s.sound; sound) sink.call<void>("sound", sound->id, sound->rate, sound->gain, sound->at);
  }
}

void addImpact(Builder& b, const std::string& part) { b.impacts.push_back(part); }

/// Returns the problems.
std::string wreck(const Builder& b, const val& sink) {
  const Wreck plan = planWreck(b.snapshot.description, b.snapshot.scene, b.impacts);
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

/// A whole frame in one crossing: the count of writes times four, plus two if anything is due, plus one if playing.
/// It alone is a bare export, which a JavaScript engine can call without a wrapper.
extern "C" EMSCRIPTEN_KEEPALIVE int advance(Address rig, double dt) {
  Player& player = objectAt<Rig>(rig).player;
  const int count = player.advance(workspace.writes.data(), dt);
  return count * 4 + (player.due() ? 2 : 0) + (player.head().playing() ? 1 : 0);
}

EMSCRIPTEN_BINDINGS(runtime) {
  expose<unplayable>("unplayable");
  expose<breaches>("breaches");
  expose<addImpact>("addImpact");
  expose<wreck>("wreck");
  expose<newRig>("newRig");
  expose<deleteRig>("deleteRig");
  emscripten::function("writes", &writes);
  expose<readClocks>("readClocks");
  expose<duration>("duration");
  expose<posing<&Player::play, int, double>>("play");
  expose<posing<&Player::seek, int, double>>("seek");
  expose<posing<&Player::setExplode, double>>("setExplode");
  expose<posing<&Player::setPartEnabled, int, bool>>("setPartEnabled");
  expose<askingHead<&Playhead::stop>>("stop");
  expose<askingHead<&Playhead::finish>>("finish");
  expose<askingHead<&Playhead::playing>>("playing");
  expose<askingHead<&Playhead::time>>("time");
  expose<asking<&Player::nextCue>>("nextCue");
  expose<askingHead<&Playhead::setSpeed, double>>("setSpeed");
  expose<asking<&Player::setSoundEnabled, int, bool>>("setSoundEnabled");
  expose<askingHead<&Playhead::setMuted, bool>>("setMuted");
  expose<asking<&Player::partEnabled, int>>("partEnabled");
  expose<asking<&Player::soundEnabled, int>>("soundEnabled");
  expose<askingHead<&Playhead::clip>>("clip");
  expose<askingHead<&Playhead::speed>>("speed");
  expose<asking<&Player::reverse>>("reverse");
  expose<mirror>("mirror");
  expose<asking<&Player::restValue, int, int, double>>("restValue");
  emscripten::function("heapInUse", &heapInUse);
}

}  // namespace riglab::wasm
