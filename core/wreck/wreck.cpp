#include "wreck/wreck.hpp"

#include <algorithm>
#include <cmath>

#include "math/order.hpp"
#include "rig/part_names.hpp"
#include "scene/rules.hpp"
#include "text/format.hpp"
#include "wreck/landing.hpp"

namespace riglab {
namespace {

// Every part starts to fall before any lands, so that no landed part rests against a standing one.
constexpr double kLongestDelay = 0.1;
constexpr double kShortestFall = 0.14;
constexpr double kFallPerRootDrop = 0.5;
constexpr double kBouncePerDrop = 0.06;
constexpr int kFewestThuds = 3;
constexpr int kMostThuds = 5;

/// Resting poses lie 0.1 ms off a sequence's ends, so on this grid none catches a part at the top of its bounce.
double onGrid(double seconds) { return std::floor(seconds * 250 + 0.5) / 250; }

double bulkOf(const Box& box) {
  const Vec3 size = box.size() + 0.05;  // a thin plate still has weight
  return size.x * size.y * size.z;
}

/// One for each part. Those that do not fall keep a height of 0.
struct Fall {
  Tumble tumble{};
  double height = 0;  ///< of its underside as it stood
  double weight = 0;
  bool named = false;
  bool bounces = false;
  int thudRank = -1;
};

/// The parts, heaviest first, with the named ones before the rest.
std::vector<int> byWeight(const std::vector<Fall>& falls) {
  return sortedOrder(falls.size(), [&](int a, int b) {
    return falls[a].named != falls[b].named ? falls[a].named : falls[a].weight > falls[b].weight;
  });
}

Standing standingPose(const Description& rig, Layout& layout, const PartNames& names, std::span<const Stance> start) {
  Standing standing{.layout = &layout, .parts = std::vector<Stance>(rig.parts.size())};
  for (std::size_t part = 0; part < rig.parts.size(); ++part) {
    standing.parts[part] = part < start.size() ? start[part] : Stance{.channels = rig.parts[part].build};
  }
  for (const Clip& clip : rig.clips) {
    for (const Sequence& hold : clip.sequences) {
      const int part = names.find(hold.part);
      for (const Channel& channel : hold.channels) {
        const int target = indexIn(kTargets, channel.target);
        standing.parts[part].channels[target] = channel.to;
        standing.parts[part].pinned[target] = true;
      }
    }
  }
  return standing;
}

/// Says whether anything of it shows.
bool gather(const Standing& standing, Assembly& assembly) {
  const std::vector<Node>& nodes = standing.layout->scene().nodes;
  for (int node = nodes[standing.layout->parts()[assembly.part].node].parent; node >= 0; node = nodes[node].parent) {
    if (!nodes[node].visible) return false;
    assembly.above = nodes[node].local * assembly.above;
  }
  assembly.still = standing.stillOf(assembly, standing.parts[assembly.part].channels);
  return !assembly.still.solids.empty();
}

bool staysPut(const Assembly& assembly, const Part& part) {
  return isGround(part) || part.name == "shaft" || isUnderground(assembly.box().min.y) || part.frozen ||
         !isFinite(assembly.localOffset(Vec3(1)));
}

std::vector<Fall> planFalls(const Standing& standing, std::vector<Assembly>& assemblies, double seed) {
  Site site(standing, assemblies, seed);
  std::vector<Fall> falls(assemblies.size());
  for (int part = 0; part < countOf(falls); ++part) {
    Assembly& assembly = assemblies[part];
    assembly.part = part;
    if (standing.layout->parentPart(part) >= 0 || !gather(standing, assembly)) continue;
    const Box& box = assembly.box();
    if (staysPut(assembly, standing.layout->parts()[part])) {
      site.keep(assembly);
    } else {
      // Big, low pieces choose first, since small ones find room more easily and high ones can be thrown further.
      falls[part].height = box.min.y;
      falls[part].weight = bulkOf(box) / (box.max.y * box.max.y * box.max.y);
    }
  }
  for (const int part : byWeight(falls)) {
    Fall& fall = falls[part];
    if (fall.height == 0) continue;
    const double bulk = bulkOf(assemblies[part].box());
    fall.tumble = site.land(assemblies[part]);
    fall.weight = bulk * fall.tumble.drop;
  }
  return falls;
}

void chooseThuds(std::vector<Fall>& falls) {
  for (int rank = 0; const int part : byWeight(falls)) {
    Fall& fall = falls[part];
    if (fall.height > 0 && rank < (fall.named ? kMostThuds : kFewestThuds)) fall.thudRank = rank++;
  }
}

/// Takes the channels that it moves out of `pinned`: a hold on those only says where the fall starts.
void addSequences(const Assembly& assembly, const Fall& fall, double at, Standing& standing,
                  std::vector<Sequence>& sequences) {
  const std::string& name = standing.layout->parts()[assembly.part].name;
  const Channels& start = standing.parts[assembly.part].channels;
  const Channels& end = fall.tumble.end;
  std::bitset<9> falling;
  std::bitset<9> sliding;
  for (int axis = 0; axis < 3; ++axis) (assembly.isLevel(axis) ? sliding : falling)[kPosition + axis] = true;
  const std::bitset<9> turning(0b111U << unsigned{kRotation});

  const auto add = [&](std::string_view what, double begin, double dur, Ease ease, std::bitset<9> channels,
                       const Channels& from, const Channels& to) {
    Sequence sequence{.name = fill("{}-{}", {name, what}), .part = name, .at = begin, .dur = dur};
    sequence.ease = kEases[static_cast<int>(ease)];
    for (int c = 0; c < kScale; ++c) {
      if (!channels[c] || from[c] == to[c]) continue;
      addChannel(sequence, c, from[c], to[c]);
      standing.parts[assembly.part].pinned[c] = false;
    }
    if (!sequence.channels.empty()) sequences.push_back(std::move(sequence));
  };

  const double dur = onGrid(kShortestFall + kFallPerRootDrop * std::sqrt(fall.tumble.drop));
  add("fall", at, dur, Ease::Gravity, falling, start, end);
  if (fall.thudRank >= 0) sequences.back().sound = Sound{.id = "heavy", .rate = (15 + 2 * fall.thudRank) / 20.0};
  add("scatter", at, dur, Ease::Linear, sliding, start, end);
  const TurnWindow& window = fall.tumble.window;
  add("tumble", at + dur * window.from, dur * (window.to - window.from), Ease::Linear, turning, start, end);
  if (!fall.bounces) return;

  // A bounce goes part of the way back up the line of the fall, so it never rises above the start.
  Channels apex = end;
  for (int c = kPosition; c < kRotation; ++c) apex[c] += kBouncePerDrop * (start[c] - end[c]);
  const double hop = onGrid(dur * std::sqrt(kBouncePerDrop));
  add("bounce", at + dur, hop, Ease::Out, falling, end, apex);
  add("settle", at + dur + hop, hop, Ease::Gravity, falling, apex, end);
}

void addHolds(const Description& rig, const Standing& standing, const PartNames& names,
              std::vector<Sequence>& sequences) {
  double length = 0;
  for (const Sequence& sequence : sequences) length = std::max(length, sequence.at + sequence.dur);
  for (const Clip& clip : rig.clips) {
    for (const Sequence& given : clip.sequences) {
      const int part = names.find(given.part);
      const bool timed = given.appear || given.vanish;
      Sequence hold{
          .name = given.name, .part = given.part, .at = timed ? given.at : 0, .dur = timed ? given.dur : length};
      hold.appear = given.appear;
      hold.vanish = given.vanish;
      for (const Channel& channel : given.channels) {
        const int target = indexIn(kTargets, channel.target);
        const double value = standing.parts[part].channels[target];
        if (standing.parts[part].pinned[target]) addChannel(hold, target, value, value);
      }
      if (timed || !hold.channels.empty()) sequences.push_back(std::move(hold));
    }
  }
}

}  // namespace

bool isGround(const Part& part) { return part.group == "terrain" || part.name == "slab"; }

void addChannel(Sequence& sequence, int target, double from, double to) {
  sequence.channels.push_back({.target = std::string(kTargets[target]), .from = from, .to = to});
}

Wreck planWreck(const Description& rig, const Scene& scene, const WreckOptions& options) {
  Wreck wreck{.sequences = {}, .problems = unplayableProblems(rig)};
  const PartNames names(rig.parts);
  for (const std::string& name : options.impacts) {
    if (names.find(name) >= 0) continue;
    const std::string message = fill("impacts: unknown part {}{}", {quote(name), suggestion(name, names.all())});
    wreck.problems.push_back({.code = "UNKNOWN_PART", .clip = {}, .sequence = {}, .part = name, .message = message});
  }
  if (!wreck.problems.empty()) return wreck;

  Layout layout(scene, rig.parts);
  Standing standing = standingPose(rig, layout, names, options.start);
  std::vector<Assembly> assemblies(rig.parts.size());
  std::vector<Fall> falls = planFalls(standing, assemblies, options.seed);
  for (const std::string& name : options.impacts) falls[layout.topLevelPart(names.find(name))].named = true;
  double highest = 0;
  for (const Fall& fall : falls) highest = std::max(highest, fall.height);
  chooseThuds(falls);
  // The supports give way first.
  for (const Assembly& assembly : assemblies) {
    Fall& fall = falls[assembly.part];
    fall.bounces = options.bounces && (fall.named || fall.thudRank >= 0);
    if (fall.height > 0)
      addSequences(assembly, fall, onGrid(kLongestDelay * fall.height / highest), standing, wreck.sequences);
  }
  addHolds(rig, standing, names, wreck.sequences);
  return wreck;
}

}  // namespace riglab
