#include <emscripten/bind.h>
#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include "handles.hpp"
#include "keyframes/animator.hpp"
#include "keyframes/baker.hpp"

namespace riglab::wasm {
namespace {

using emscripten::val;
using keyframes::Animator;
using keyframes::Baker;
using keyframes::Channel;
using keyframes::Track;
using keyframes::Value;

std::vector<double> numbersFrom(const val& list) { return emscripten::convertJSArrayToNumberVector<double>(list); }

val copyOf(std::span<const double> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

/// `rest` holds four numbers for each slot.
Address newAnimator(const val& rest, int clipCount) {
  const std::vector<double> numbers = numbersFrom(rest);
  std::vector<Value> values(numbers.size() / 4);
  for (std::size_t i = 0; i < numbers.size(); ++i) values[i / 4][i % 4] = numbers[i];
  return addressOf(new Animator(std::move(values), clipCount));
}

/// Returns the track's problem as a string, or else its moves.
val addTrack(Animator& animator, int clip, int slot, bool rotation, int interpolation, const val& times,
             const val& numbers, int mostMoves) {
  Track track{.rotation = rotation,
              .interpolation = static_cast<keyframes::Interpolation>(interpolation),
              .times = numbersFrom(times),
              .numbers = numbersFrom(numbers)};
  if (const std::string problem = problemOf(track); !problem.empty()) return val(problem);
  val moves = val::array();
  for (const keyframes::Move& move : movesOf(track, mostMoves)) {
    val item = val::object();
    item.set("start", move.start);
    item.set("end", move.end);
    item.set("from", copyOf(move.from));
    item.set("to", copyOf(move.to));
    moves.call<void>("push", item);
  }
  animator.addTrack(clip, slot, std::move(track));
  return moves;
}

struct Baking {
  Baker baker;
  std::vector<Value> pose;  ///< JavaScript writes here
};

Address newBaking(const val& kinds, const val& tolerances, double duration, const val& hints) {
  const std::vector<double> allowed = numbersFrom(tolerances);
  std::vector<Channel> channels;
  for (const double kind : numbersFrom(kinds)) {
    channels.push_back(
        {.kind = static_cast<Channel::Kind>(static_cast<int>(kind)), .tolerance = allowed[channels.size()]});
  }
  return addressOf(new Baking{.baker = Baker(std::move(channels), duration, numbersFrom(hints)),
                              .pose = std::vector<Value>(allowed.size())});
}

double longestBake() { return Baker::kMaxSeconds; }
Address poseToFill(const Baking& b) { return addressOf(b.pose.data()); }
bool done(const Baking& b) { return b.baker.done(); }
bool gaveUp(const Baking& b) { return b.baker.gaveUp(); }
double wanted(const Baking& b) { return b.baker.wanted(); }
void accept(Baking& b) { b.baker.accept(b.pose); }

val bakedTrack(const Baking& b, int channel) {
  const Track track = b.baker.track(channel);
  val keys = val::object();
  keys.set("times", copyOf(track.times));
  keys.set("values", copyOf(track.numbers));
  return keys;
}

}  // namespace

/// A bare export, since it runs every frame. Returns where the pose is.
extern "C" EMSCRIPTEN_KEEPALIVE Address sample(Address animator, int clip, double time) {
  return addressOf(objectAt<Animator>(animator).pose(clip, time).data());
}

EMSCRIPTEN_BINDINGS(keyframes) {
  emscripten::function("newAnimator", newAnimator);
  emscripten::function("deleteAnimator", destroy<Animator>);
  expose<addTrack>("addTrack");
  emscripten::function("longestBake", longestBake);
  emscripten::function("newBaking", newBaking);
  emscripten::function("deleteBaking", destroy<Baking>);
  expose<poseToFill>("poseToFill");
  expose<done>("done");
  expose<gaveUp>("gaveUp");
  expose<wanted>("wanted");
  expose<accept>("accept");
  expose<bakedTrack>("bakedTrack");
}

}  // namespace riglab::wasm
