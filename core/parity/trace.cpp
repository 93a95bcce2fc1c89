#include "parity/trace.hpp"

#include <algorithm>

#include "math/order.hpp"
#include "rig/player.hpp"

namespace riglab {
namespace {

// Prime, so that the samples fall at uneven fractions of the sequences.
constexpr int kIntervals = 97;
constexpr int kMostValues = 20'000;
constexpr double kMostUpdates = 10'000;

ClipTrace traceClip(const Subject& subject, int clip) {
  const double duration = subject.rig().clips[clip].duration;
  ClipTrace result{.step = std::max(1.0 / 60, duration / kMostUpdates), .poses = {}, .cues = {}};
  const int intervals = std::clamp(kMostValues / (countOf(subject.layout().parts()) + 1), 3, kIntervals);
  for (int i = 0; i <= intervals; ++i) result.poses.push_back(poseOf(subject, clip, duration * i / intervals));

  Player player(subject.rig());
  player.play(clip, 0);
  do {
    player.advance(result.step);
    for (int cue = player.nextCue(); cue >= 0; cue = player.nextCue()) {
      result.cues.push_back({.time = player.time(), .sequence = cue});
    }
  } while (!player.finish());
  return result;
}

}  // namespace

Pose poseOf(const Subject& subject, int clip, double time) {
  const CompiledRig& rig = subject.rig();
  Pose pose{.time = rig.clips[clip].clamped(time), .parts = {}};
  const std::vector<Part>& parts = subject.layout().parts();
  for (int part = 0; part < countOf(parts); ++part) {
    PartPose posed{.channels = {},
                   .visible = rig.valueAt(clip, slotOf(part, kVisibility), pose.time) != 0,
                   .world = subject.clips()[clip].world(parts[part].node, tickOf(pose.time))};
    for (int c = 0; c < kVisibility; ++c) posed.channels[c] = rig.valueAt(clip, slotOf(part, c), pose.time);
    pose.parts.push_back(posed);
  }
  return pose;
}

Trace trace(const Snapshot& snapshot) {
  Trace result{.clips = {}, .report = audit(snapshot)};
  if (snapshot.handRolled || !result.report.audited) return result;
  const Subject subject(snapshot);
  for (int clip = 0; clip < countOf(subject.clips()); ++clip) result.clips.push_back(traceClip(subject, clip));
  return result;
}

}  // namespace riglab
