#include "wreck/collapse.hpp"

#include <cmath>
#include <numbers>

#include "math/order.hpp"
#include "rig/compiled.hpp"
#include "rig/part_names.hpp"

namespace riglab {
namespace {

/// Few falls are over sooner, so pieces do not land on ground that is still open.
constexpr double kClosingTime = 0.3;
/// In which a part that `fx` has moved goes back to its place.
constexpr double kHomingTime = 0.6;

/// A rotor that has spun for an hour goes back the short way.
double leastShift(int channel, double shift) {
  constexpr double kTurn = 2 * std::numbers::pi;
  return channel >= kRotation && channel < kScale ? shift - kTurn * std::floor(shift / kTurn + 0.5) : shift;
}

/// For each part, whether something that shows rides on it. Closing such a lift would raise its load.
std::vector<std::uint8_t> findLaden(const Description& rig, const Scene& scene, const auto& posed) {
  const Layout layout(scene, rig.parts);
  std::vector<std::uint8_t> laden(rig.parts.size());
  for (int part = 0; part < countOf(rig.parts); ++part) {
    if (isGround(rig.parts[part]) || posed(slotOf(part, kVisibility)) == 0) continue;
    for (int below = layout.parentPart(part); below >= 0; below = layout.parentPart(below)) laden[below] = 1;
  }
  return laden;
}

/// The fall takes a channel over from where it is seen.
void takeOver(Channel& channel, Sequence& hold) {
  for (Channel& held : hold.channels) {
    if (held.target == channel.target) channel.from = held.to = held.from;
  }
}

}  // namespace

std::vector<Sequence> planCollapse(Description rig, const Scene& scene, const Standstill& still) {
  const CompiledRig compiled = compile(rig);
  rig.clips.clear();
  const auto posed = [&](int slot) { return compiled.valueAt(still.clip, slot, still.time); };
  const auto added = [&](int slot) { return still.explode * compiled.explode[slot] + still.switches[slot]; };

  const std::vector<std::uint8_t> laden = findLaden(rig, scene, posed);

  // Each part first gets a sequence that takes every channel from where it is seen to where the plan starts.
  WreckOptions options{.seed = still.seed, .bounces = false, .start = std::vector<Stance>(rig.parts.size())};
  std::vector<Sequence> clip(rig.parts.size());
  for (int part = 0; part < countOf(rig.parts); ++part) {
    Stance& stance = options.start[part];
    Sequence& hold = clip[part];
    const int visibility = slotOf(part, kVisibility);
    stance.shown = posed(visibility) * still.switches[visibility] != 0;
    hold.name = hold.part = rig.parts[part].name;
    hold.vanish = !stance.shown || still.shifts[visibility] < 0;
    const bool closes = laden[part] == 0 && isGround(rig.parts[part]);
    const double seconds = closes ? kClosingTime : kHomingTime;
    for (int channel = 0; channel < kVisibility; ++channel) {
      const int slot = slotOf(part, channel);
      const double from = posed(slot) + leastShift(channel, still.shifts[slot]);
      const double to = closes ? compiled.build[slot] : posed(slot);
      stance.channels[channel] = to + added(slot);
      if (from != to || to != compiled.build[slot]) addChannel(hold, channel, from, to);
      if (from != to && !hold.vanish) hold.dur = seconds;
    }
  }

  const PartNames names(rig.parts);
  for (Sequence& move : planWreck(rig, scene, options).sequences) {
    const int part = names.find(move.part);
    for (Channel& channel : move.channels) {
      const int slot = slotOf(part, indexIn(kTargets, channel.target));
      channel.from = posed(slot);
      channel.to -= added(slot);
      takeOver(channel, clip[part]);
    }
    clip.push_back(std::move(move));
  }
  return clip;
}

}  // namespace riglab
