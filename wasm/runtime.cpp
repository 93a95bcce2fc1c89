// What a game loads: validation, the player and the wreck.
#include <emscripten/emmalloc.h>

#include "bind.hpp"
#include "description.hpp"
#include "rig/mirror.hpp"
#include "rig/player.hpp"
#include "rig/validate.hpp"
#include "wreck/collapse.hpp"

namespace riglab::wasm {

/// Instances of one rig share its compiled form, which keeps a thousand of them within the processor's cache.
struct Shared {
  CompiledRig compiled;
  int users = 0;
};

struct Rig {
  Player player;
  Shared* shared;
};

struct Workspace {
  /// What the last call changed, in any rig. It moves only when a rig is made.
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

/// A problem crosses as its message.
std::vector<std::string> messagesOf(const std::vector<Problem>& problems) {
  std::vector<std::string> messages(problems.size());
  std::ranges::transform(problems, messages.begin(), &Problem::message);
  return messages;
}

val newRig(const Description& description) {
  return refuseOr(messagesOf(unplayableProblems(description)), [&] {
    Shared* shared = share(compile(description));
    ++shared->users;
    if (workspace.writes.size() < shared->compiled.build.size()) {
      workspace.writes = std::vector<Write>(shared->compiled.build.size());
    }
    return new Rig{.player = Player(shared->compiled), .shared = shared};
  });
}

void deleteRig(Rig* rig) {
  if (--rig->shared->users == 0) {
    std::ranges::replace(workspace.recent, rig->shared, nullptr);
    delete rig->shared;
  }
  delete rig;
}

/// The first rig keeps its playhead, switches and aims. The other only holds the clips, and must not be played.
void swapClips(Rig* rig, Rig* other) {
  std::swap(rig->shared, other->shared);
  rig->player.adopt(rig->shared->compiled);
}

Write* writes() { return workspace.writes.data(); }
Player& playerOf(Rig& rig) { return rig.player; }
Playhead& headOf(Rig& rig) { return rig.player.head(); }
double duration(const Rig* rig, int clip) { return rig->shared->compiled.clips[clip].duration; }

/// Calls a method that poses, and returns how many writes it left.
template <auto Method, class... Arguments>
int posing(Rig& rig, Arguments... arguments) {
  return (rig.player.*Method)(writes(), arguments...);
}

/// For `fx`: leaves the clock, the last step and the time as the values of three writes, so that no number is boxed.
void readClocks(Rig& rig) {
  const Player& p = rig.player;
  for (int i = 0; const double value : {p.clock(), p.lastStep(), p.head().time()}) workspace.writes[i++].value = value;
}

std::vector<std::string> breaches(const Description& description, const Interface& members, bool isRig) {
  return messagesOf(contractProblems(description, members, isRig));
}

/// A wreck needs no names or colours, and the runtime is smaller and quicker for not reading them.
void fields(Reader& field, Node& n) { field("parent", n.parent)("visible", n.visible)("matrix", n.local); }
void fields(Reader& field, Geometry& g) { field("positions", g.positions)("indices", g.indices); }
void fields(Reader& field, Material& m) { field("visible", m.visible)("opacity", m.opacity); }
void fields(Reader& field, Mesh& m) { field("node", m.node)("geometry", m.geometry)("materials", m.materials); }
void fields(Reader& field, Scene& s) {
  field("nodes", s.nodes)("geometries", s.geometries)("materials", s.materials)("meshes", s.meshes);
}

void fields(Reader& field, WreckOptions& o) { field("impacts", o.impacts)("seed", o.seed); }
void fields(Reader& field, Standstill& s) {
  field("clip", s.clip)("time", s.time)("explode", s.explode)("switches", s.switches)("shifts", s.shifts)("seed",
                                                                                                          s.seed);
}

val wreck(const Description& description, const Scene& scene, const WreckOptions& options) {
  const Wreck plan = planWreck(description, scene, options);
  return refuseOr(messagesOf(plan.problems), [&] { return toJs(plan.sequences); });
}

std::vector<Sequence> mirror(std::vector<Sequence> sequences, double pace) {
  mirrorSequences(sequences, pace);
  return sequences;
}

std::size_t heapInUse() { return emmalloc_dynamic_heap_size() - emmalloc_free_dynamic_memory(); }

/// A whole frame in one call. Returns the count of writes times four, plus two if anything is due, plus one if playing.
extern "C" EMSCRIPTEN_KEEPALIVE int advance(Rig* rig, double dt) {
  Player& player = rig->player;
  const int count = player.advance(writes(), dt);
  return count * 4 + (player.due() ? 2 : 0) + (player.head().playing() ? 1 : 0);
}

EMSCRIPTEN_BINDINGS(runtime) {
  expose<breaches>("breaches");
  expose<wreck>("wreck");
  expose<planCollapse>("collapse");
  expose<swapClips>("swapClips");
  expose<mirror>("mirror");
  expose<newRig>("newRig");
  expose<deleteRig>("deleteRig");
  expose<writes>("writes");
  expose<readClocks>("readClocks");
  expose<duration>("duration");
  expose<heapInUse>("heapInUse");
  expose<posing<&Player::play, int, double>>("play");
  expose<posing<&Player::seek, int, double>>("seek");
  expose<posing<&Player::drive, int, double, bool>>("drive");
  expose<posing<&Player::setExplode, double>>("setExplode");
  expose<posing<&Player::setPartEnabled, int, bool>>("setPartEnabled");
  expose<posing<&Player::setAim, int, int, double>>("setAim");
  expose<&Player::aim, playerOf>("aim");
  expose<&Player::nextCue, playerOf>("nextCue");
  expose<&Player::setSoundEnabled, playerOf>("setSoundEnabled");
  expose<&Player::partEnabled, playerOf>("partEnabled");
  expose<&Player::soundEnabled, playerOf>("soundEnabled");
  expose<&Player::reverse, playerOf>("reverse");
  expose<&Player::mode, playerOf>("mode");
  expose<&Player::setMode, playerOf>("setMode");
  expose<&Player::explode, playerOf>("explode");
  expose<&Player::restValue, playerOf>("restValue");
  expose<&Player::shift, playerOf>("shift");
  expose<&Playhead::stop, headOf>("stop");
  expose<&Playhead::finish, headOf>("finish");
  expose<&Playhead::playing, headOf>("playing");
  expose<&Playhead::time, headOf>("time");
  expose<&Playhead::setSpeed, headOf>("setSpeed");
  expose<&Playhead::setMuted, headOf>("setMuted");
  expose<&Playhead::clip, headOf>("clip");
  expose<&Playhead::speed, headOf>("speed");
}

}  // namespace riglab::wasm
