#include "rig/validate.hpp"

#include <algorithm>
#include <cmath>

#include "math/order.hpp"
#include "rig/instant.hpp"
#include "rig/part_names.hpp"
#include "text/format.hpp"

namespace riglab {
namespace {

// A suggestion compares against every part, so thousands of them would take seconds.
constexpr std::size_t kMaxSuggestions = 200;

struct Place {
  std::string_view clip{};
  std::string_view sequence{};
  std::string_view part{};
};

Place placeOf(const Clip& clip, const Sequence& sequence) {
  return {.clip = clip.name, .sequence = sequence.name, .part = sequence.part};
}

class Problems {
 public:
  void add(std::string_view code, const Place& place, std::string_view pattern,
           std::initializer_list<std::string_view> arguments = {}) {
    std::string prefix;
    if (!place.sequence.empty()) {
      prefix = fill("clip {}, sequence {}: ", {quote(place.clip), quote(place.sequence)});
    } else if (!place.clip.empty()) {
      prefix = fill("clip {}: ", {quote(place.clip)});
    } else if (!place.part.empty()) {
      prefix = fill("part {}: ", {quote(place.part)});
    }
    list_.push_back({.code = code,
                     .clip = std::string(place.clip),
                     .sequence = std::string(place.sequence),
                     .part = std::string(place.part),
                     .message = prefix + fill(pattern, arguments)});
  }

  void requireKnown(std::string_view code, const Place& place, std::string_view kind, std::string_view word,
                    std::span<const std::string_view> known) {
    if (indexIn(known, word) >= 0) return;
    add(code, place, "unknown {} {} (known: {}){}", {kind, quote(word), join(known), suggestion(word, known)});
  }

  void requireFinite(const Place& place, double value, std::string_view field, std::string_view detail = {}) {
    if (!std::isfinite(value)) add("NOT_FINITE", place, "{}{} is not a finite number", {field, detail});
  }

  void requireSeconds(const Place& place, double value, std::string_view field) {
    requireFinite(place, value, field);
    if (!std::isfinite(value)) return;
    // A mirrored time such as 0.9 - 0.6 - 0.3 falls a rounding error short of 0.
    if (tickOf(value) < 0) add("NEGATIVE_TIME", place, "{} is negative ({})", {field, decimal(value)});
    if (value > kMaxSeconds) add("TOO_LARGE", place, "{} is past the limit of {} s", {field, decimal(kMaxSeconds)});
  }

  std::size_t size() const { return list_.size(); }
  std::vector<Problem> take() { return std::move(list_); }

 private:
  std::vector<Problem> list_;
};

void checkLimits(const Description& rig, Problems& problems) {
  const auto limit = [&](int count, int most, std::string_view what) {
    if (count <= most) return;
    problems.add("TOO_LARGE", {}, "the rig has {} {}; the limit is {}", {decimal(count), what, decimal(most)});
  };
  int sequences = 0;
  for (const Clip& clip : rig.clips) sequences += countOf(clip.sequences);
  limit(countOf(rig.parts), kMaxParts, "parts");
  limit(countOf(rig.clips), kMaxClips, "clips");
  limit(sequences, kMaxSequences, "sequences");
}

void checkParts(const std::vector<Part>& parts, const PartNames& names, Problems& problems) {
  for (int i = 0; i < countOf(parts); ++i) {
    const Part& part = parts[i];
    const Place place{.part = part.name};
    if (names.find(part.name) != i) problems.add("REPEATED_PART", place, "another part has the same name");
    if (part.node == kOutsideRoot) problems.add("OUTSIDE_ROOT", place, "its object is not under root");
    for (int c = 0; c < kVisibility; ++c) problems.requireFinite(place, part.build[c], "its object's ", kTargets[c]);
    if (part.explode && !isFinite(*part.explode)) problems.requireFinite(place, NAN, "a component of explode");
  }
  const auto byObject = sortedOrder(parts.size(), [&](int a, int b) { return parts[a].node < parts[b].node; });
  for (int i = 1; i < countOf(parts); ++i) {
    const Part& earlier = parts[byObject[i - 1]];
    const Part& part = parts[byObject[i]];
    if (part.node == kOutsideRoot || part.node != earlier.node) continue;
    problems.add("SHARED_OBJECT", {.part = part.name}, "its object is already part {}", {quote(earlier.name)});
  }
}

void checkSequence(const Place& place, const Sequence& sequence, const PartNames& names, Problems& problems) {
  if (names.find(sequence.part) < 0) {
    const auto known = problems.size() < kMaxSuggestions ? names.all() : names.all().first(0);
    problems.add("UNKNOWN_PART", place, "unknown part {}{}", {quote(sequence.part), suggestion(sequence.part, known)});
  }
  problems.requireSeconds(place, sequence.at, "at");
  problems.requireSeconds(place, sequence.dur, "dur");
  problems.requireKnown("UNKNOWN_EASE", place, "ease", sequence.ease, kEases);
  for (const Channel& channel : sequence.channels) {
    problems.requireKnown("UNKNOWN_TARGET", place, "target", channel.target, kTargets);
    problems.requireFinite(place, channel.from, "from of ", quote(channel.target));
    problems.requireFinite(place, channel.to, "to of ", quote(channel.target));
  }
  if (!sequence.sound) return;
  problems.requireFinite(place, sequence.sound->rate, "sound.rate");
  problems.requireFinite(place, sequence.sound->gain, "sound.gain");
  problems.requireFinite(place, sequence.sound->at, "sound.at");
}

void checkPlayable(const Description& rig, Problems& problems) {
  for (const Malformed& m : rig.malformed) {
    problems.add("WRONG_TYPE", {.clip = m.clip, .sequence = m.sequence}, "{} must be {}, not {}",
                 {m.field, m.expected, m.found});
  }
  const PartNames names(rig.parts);
  checkParts(rig.parts, names, problems);
  for (const Clip& clip : rig.clips) {
    for (const Sequence& sequence : clip.sequences) checkSequence(placeOf(clip, sequence), sequence, names, problems);
  }
}

void checkInterface(const Description& rig, const Interface& members, bool isRig, Problems& problems) {
  if (members.api != kApiVersion) problems.add("MISSING_MEMBER", {}, "api must be {}", {decimal(kApiVersion)});
  if (rig.name.empty()) problems.add("MISSING_MEMBER", {}, "name is missing");
  for (const std::string_view method : kMethods) {
    if (!members.has(method)) problems.add("MISSING_MEMBER", {}, "method {}() is missing", {method});
  }
  for (const std::string_view name : kRequiredClips) {
    if (!isRig || std::ranges::find(rig.clips, name, &Clip::name) != rig.clips.end()) continue;
    problems.add("MISSING_CLIP", {}, "there is no clip named {}", {quote(name)});
  }
  for (int i = 0; i < countOf(members.durations) && members.has("duration"); ++i) {
    if (isDuration(members.durations[i])) continue;
    problems.add("REFUSED_CLIP", {.clip = rig.clips[i].name},
                 "duration() gives no length for it, or it changed after createRig");
  }
}

void checkPartFields(const Part& part, Problems& problems) {
  const Place place{.part = part.name};
  if (part.group.empty()) problems.add("INCOMPLETE_PART", place, "group is missing");
  if (!part.index) problems.add("INCOMPLETE_PART", place, "index is missing");
  if (!part.explode) problems.add("INCOMPLETE_PART", place, "explode is missing or is not [x, y, z]");
}

void checkSound(const Place& place, const Sound& sound, bool moves, Problems& problems) {
  problems.requireKnown("UNKNOWN_SOUND", place, "sound id", sound.id, kSoundIds);
  if (std::isfinite(sound.at) && (tickOf(sound.at) < 0 || tickOf(sound.at) > tickOf(1))) {
    problems.add("SOUND_OUTSIDE_SEQUENCE", place, "sound.at is {}, outside 0..1", {decimal(sound.at)});
  }
  if (!moves) problems.add("SOUND_WITHOUT_MOTION", place, "it has a sound, but nothing moves");
}

}  // namespace

bool exceedsLimits(const Description& rig) {
  Problems problems;
  checkLimits(rig, problems);
  return problems.size() > 0;
}

std::vector<Problem> unplayableProblems(const Description& rig) {
  Problems problems;
  checkLimits(rig, problems);
  if (problems.size() == 0) checkPlayable(rig, problems);
  return problems.take();
}

std::vector<Problem> contractProblems(const Description& rig, const Interface& members, bool isRig) {
  if (exceedsLimits(rig)) return unplayableProblems(rig);
  Problems problems;
  checkPlayable(rig, problems);
  checkInterface(rig, members, isRig, problems);
  for (const Part& part : rig.parts) checkPartFields(part, problems);
  for (const Clip& clip : rig.clips) {
    for (const Sequence& sequence : clip.sequences) {
      if (sequence.sound) checkSound(placeOf(clip, sequence), *sequence.sound, sequence.moves(), problems);
    }
  }
  return problems.take();
}

}  // namespace riglab
