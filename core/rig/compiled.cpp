#include "rig/compiled.hpp"

#include <cmath>
#include <numeric>

#include "math/box.hpp"
#include "math/order.hpp"
#include "rig/part_names.hpp"

namespace riglab {
namespace {

template <class Item, class Before>
void sortStably(std::vector<Item>& items, Before before) {
  const std::vector<Item> unsorted = items;
  const auto order = sortedOrder(items.size(), [&](int a, int b) { return before(unsorted[a], unsorted[b]); });
  for (int i = 0; i < countOf(items); ++i) items[i] = unsorted[order[i]];
}

bool isSeconds(double value) { return tickOf(value) >= 0 && value <= kMaxSeconds; }

std::vector<Step> stepsOf(const Clip& clip, const PartNames& names) {
  std::vector<Step> steps;
  for (int i = 0; i < countOf(clip.sequences); ++i) {
    const Sequence& sequence = clip.sequences[i];
    const int part = names.find(sequence.part);
    if (part < 0 || !isSeconds(sequence.at) || !isSeconds(sequence.dur)) continue;
    steps.push_back({.start = tickOf(sequence.at),
                     .end = tickOf(sequence.at + sequence.dur),
                     .sequence = i,
                     .part = part,
                     .moves = sequence.moves(),
                     .appear = sequence.appear,
                     .vanish = sequence.vanish});
  }
  sortStably(steps, [](const Step& a, const Step& b) { return a.start < b.start; });
  return steps;
}

void addSegments(const Step& step, const Sequence& sequence, std::vector<Segment>& segments) {
  const auto add = [&](int channel, Tick start, Tick end, double from, double to) {
    segments.push_back({.start = start,
                        .end = end,
                        .superseded = kInfinity,
                        .at = sequence.at,
                        .dur = sequence.dur,
                        .from = from,
                        .to = to,
                        .slot = slotOf(step.part, channel),
                        .ease = static_cast<Ease>(std::max(0, indexIn(kEases, sequence.ease)))});
  };
  for (const Channel& channel : sequence.channels) {
    const int target = indexIn(kTargets, channel.target);
    if (target < 0 || !std::isfinite(channel.from) || !std::isfinite(channel.to)) continue;
    add(target, step.start, step.end, channel.from, channel.to);
  }
  if (step.appear) add(kVisibility, step.start, step.start, 0, 1);
  if (step.vanish) add(kVisibility, step.end, step.end, 1, 0);
}

void indexSegments(CompiledClip& clip, int slots) {
  std::vector<Segment>& segments = clip.segments;
  sortStably(segments,
             [](const Segment& a, const Segment& b) { return a.slot != b.slot ? a.slot < b.slot : a.start < b.start; });
  clip.firstSegment.assign(slots + 1, 0);
  for (int i = 0; i < countOf(segments); ++i) {
    ++clip.firstSegment[segments[i].slot + 1];
    if (i > 0 && segments[i - 1].slot == segments[i].slot) segments[i - 1].superseded = segments[i].start;
  }
  std::partial_sum(clip.firstSegment.begin(), clip.firstSegment.end(), clip.firstSegment.begin());

  const auto earlier = [&](int a, int b) { return segments[a].start < segments[b].start; };
  clip.changes.resize(segments.size());
  auto change = clip.changes.begin();
  Tick latest = 0;
  for (const int index : sortedOrder(segments.size(), earlier)) {
    const Segment& segment = segments[index];
    const Tick until = segment.from == segment.to ? segment.start : std::min(segment.end, segment.superseded);
    latest = std::max(latest, until);
    *change++ = {.start = segment.start, .until = until, .latestUntil = latest, .segment = index};
  }
}

// Every sort is stable and starts from the steps' order, which is what breaks ties in the contract.
CompiledClip compileClip(const Clip& source, const PartNames& names, int slots) {
  CompiledClip clip;
  clip.steps = stepsOf(source, names);
  for (const Step& step : clip.steps) {
    const Sequence& sequence = source.sequences[step.sequence];
    clip.duration = std::max(clip.duration, sequence.at + sequence.dur);
    addSegments(step, sequence, clip.segments);
    if (!sequence.sound || !std::isfinite(sequence.sound->at)) continue;
    const Tick tick = tickOf(sequence.at + sequence.dur * sequence.sound->at);
    clip.cues.push_back({.tick = tick, .sequence = step.sequence, .part = step.part});
  }
  sortStably(clip.cues, [](const Cue& a, const Cue& b) { return a.tick < b.tick; });
  indexSegments(clip, slots);
  return clip;
}

}  // namespace

bool playAlike(const CompiledRig& a, const CompiledRig& b) {
  static_assert(sizeof(Segment) == 7 * sizeof(double) + 2 * sizeof(int) &&
                sizeof(Cue) == sizeof(Tick) + 2 * sizeof(int));
  const auto same = [](const auto& x, const auto& y) {
    return std::ranges::equal(std::as_bytes(std::span(x)), std::as_bytes(std::span(y)));
  };
  // Everything else is derived from these.
  const auto sameClip = [&](const CompiledClip& x, const CompiledClip& y) {
    return x.duration == y.duration && same(x.segments, y.segments) && same(x.cues, y.cues);
  };
  return a.restingClip == b.restingClip && same(a.build, b.build) && same(a.explode, b.explode) &&
         std::ranges::equal(a.clips, b.clips, sameClip);
}

CompiledRig compile(const Description& rig) {
  const int slots = slotOf(countOf(rig.parts), 0);
  CompiledRig compiled;
  compiled.build.assign(slots, 1);
  compiled.explode.assign(slots, 0);
  compiled.animated.assign(slots, 0);
  for (int i = 0; i < countOf(rig.parts); ++i) {
    const Part& part = rig.parts[i];
    std::ranges::copy(part.build, &compiled.build[slotOf(i, 0)]);
    const Vec3 explode = part.explode.value_or(Vec3(0));
    for (int axis = 0; axis < 3; ++axis) compiled.explode[slotOf(i, kPosition + axis)] = explode[axis];
  }

  const PartNames names(rig.parts);
  compiled.clips.resize(std::max<std::size_t>(1, rig.clips.size()));
  if (rig.clips.empty()) indexSegments(compiled.clips[0], slots);
  for (int i = 0; i < countOf(rig.clips); ++i) {
    compiled.clips[i] = compileClip(rig.clips[i], names, slots);
    for (const Segment& segment : compiled.clips[i].segments) compiled.animated[segment.slot] = 1;
    if (rig.clips[i].name == kRequiredClips[0]) compiled.restingClip = i;
  }
  return compiled;
}

}  // namespace riglab
