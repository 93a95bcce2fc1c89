// The hand-off between the ground and the machine: items 3 and 6.
#include <algorithm>
#include <cmath>

#include "audit/phrases.hpp"
#include "math/order.hpp"
#include "scene/rules.hpp"
#include "style/review.hpp"
#include "style/shapes.hpp"
#include "text/format.hpp"

namespace riglab::style {
namespace {

// Heights of the slab's top.
constexpr double kHighestFlush = 0.1;
constexpr double kLowestFlush = -0.005;
constexpr double kLowestSeam = -0.075;
constexpr double kLongestSeamMove = 0.15;
constexpr double kShortestOpening = 0.3;
constexpr double kLongestOpening = 1.2;
constexpr int kTransitSamples = 32;

bool mentions(const Part& part, std::string_view word) {
  std::string name = part.name;
  for (char& letter : name) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return name.find(word) != std::string::npos;
}

double riseOf(const Move& move) { return move.after.max.y - move.before.max.y; }

/// For each part, how far deploy sinks it from ground level.
std::vector<double> sinkings(const Review& review) {
  std::vector<double> depths(review.parts().size());
  if (review.deploy == nullptr) return depths;
  for (const Move& move : review.deploy->moves()) {
    double& depth = depths[move.step->part];
    if (std::abs(move.before.max.y) <= kHighestFlush) depth = std::max(depth, -riseOf(move));
  }
  return depths;
}

/// A stretch through which the slab is down and still.
struct Opening {
  const Step* open;
  const Step* seal = nullptr;

  Tick from() const { return open->end; }
  Tick to() const { return seal != nullptr ? seal->start : kInfinity; }
  bool holds(Tick first, Tick last) const { return first >= from() - kSlack && last <= to() + kSlack; }
};

class HandOff {
 public:
  HandOff(Review& review, const Timeline& clip) : review_(review), clip_(clip), slab_(review.slab) {
    for (const Step* step : clip.view().stepsOf(slab_)) {
      if (!step->moves) continue;
      const Move move{.step = step,
                      .before = clip.ownBox(slab_, Timeline::firstTick(*step)),
                      .after = clip.ownBox(slab_, Timeline::lastTick(*step))};
      if (move.before.empty() || move.after.empty()) continue;
      slabMoves_.push_back(move);
      const bool open = !openings_.empty() && openings_.back().seal == nullptr;
      if (open && riseOf(move) > 0) openings_.back().seal = step;
      if (!open && move.after.max.y < kLowestSeam && riseOf(move) < kLowestSeam && !step->vanish) {
        openings_.push_back({.open = step});
      }
    }
  }

  void check() {
    if (openings_.empty()) {
      reportNeverOpens();
    } else {
      if (&clip_ == review_.deploy) checkStart();
      checkTransits();
      if (&clip_ == review_.retract) checkRetractSeals();
    }
    if (&clip_ == review_.deploy) checkDeploySeals();
  }

 private:
  void reportNeverOpens() {
    Finding& finding = review_.add(clip_.finding("SLAB_NEVER_OPENS", slab_, 0));
    finding.limit = kLowestSeam;
    finding.message = fill("no sequence of {} sinks {} until its top is below y = {}, so the ground never opens",
                           {quote(clip_.name()), clip_.partName(slab_), decimal(kLowestSeam)});
    finding.hint = fill("lower {} by 0.3 or more over 0.6 s before any part passes the ground, and raise it afterwards",
                        {clip_.partName(slab_)});
  }

  void checkStart() {
    const Step& open = *openings_.front().open;
    if (const double length = secondsOf(open.end - open.start); length < kShortestOpening || length > kLongestOpening) {
      Finding& finding = review_.add(clip_.finding("SLAB_PACE", open));
      finding.measured = length;
      finding.limit = std::clamp(length, kShortestOpening, kLongestOpening);
      finding.message = fill("{} opens the ground in {} s", {clip_.stepName(open), lengthPhrase(length)});
      finding.hint = fill("make {} last about 0.6 s, and move what follows with its end", {clip_.stepName(open)});
    }

    std::vector<const Step*> early;
    for (const Move& move : clip_.moves()) {
      if (!review_.terrain[move.step->part] && move.step->start < open.end - kSlack) early.push_back(move.step);
    }
    if (early.empty()) return;
    const Tick lead = open.end - early[0]->start;
    Finding& finding = review_.add(clip_.finding("RISES_BEFORE_OPEN", *early[0]));
    nameParts(finding, early);
    finding.measured = secondsOf(early[0]->start);
    finding.limit = secondsOf(open.end);
    finding.message = fill("{} starts to move {} at {}, but {} has not opened the ground until {}",
                           {clip_.stepName(*early[0]), clip_.partName(early[0]->part), secondsPhrase(early[0]->start),
                            clip_.stepName(open), secondsPhrase(open.end)});
    if (!openSooner(finding, open, lead)) delayAll(finding, early, lead);
  }

  /// The ticks between which a move has some of its part under the ground; nothing if it only shifts a footing.
  std::optional<std::pair<Tick, Tick>> transitOf(const Move& move) const {
    const double lowest = std::min(move.before.min.y, move.after.min.y);
    const bool buried = std::max(move.before.max.y, move.after.max.y) < 0;
    const bool travels = std::abs(move.after.min.y - move.before.min.y) > kGroundLevel + 0.01;
    if (review_.terrain[move.step->part] || lowest >= -kGroundLevel || !(buried || travels)) return std::nullopt;
    const Step& step = *move.step;
    if (isOpen(step.start, step.end)) return std::pair(step.start, step.end);

    std::optional<std::pair<Tick, Tick>> span;
    for (int sample = 0; sample <= kTransitSamples; ++sample) {
      const Tick tick = step.start + std::floor((step.end - step.start) * sample / kTransitSamples);
      const Tick shown = std::min(std::max(tick, Timeline::firstTick(step)), Timeline::lastTick(step));
      if (clip_.wholeBox(step.part, shown).min.y < -kGroundLevel) span = {span ? span->first : tick, tick};
    }
    return span;
  }

  bool isOpen(Tick first, Tick last) const {
    const auto next = std::ranges::upper_bound(openings_, first + kSlack, {}, &Opening::from);
    return next != openings_.begin() && std::prev(next)->holds(first, last);
  }

  void checkTransits() {
    std::vector<const Step*> early;
    std::vector<const Step*> late;
    Tick first = kInfinity;
    Tick last = 0;
    for (const Move& move : clip_.moves()) {
      const auto span = transitOf(move);
      if (!span || isOpen(span->first, span->second)) continue;
      if (span->first >= openings_.front().from() - kSlack) {
        late.push_back(move.step);
        last = std::max(last, span->second);
      } else if (&clip_ == review_.retract) {  // in deploy it rises before the slab opens
        early.push_back(move.step);
        first = std::min(first, span->first);
      }
    }
    if (!early.empty()) reportEarlyTransit(early, first);
    if (!late.empty()) reportLateTransit(late, last);
  }

  void reportEarlyTransit(const std::vector<const Step*>& steps, Tick first) {
    const Step& open = *openings_.front().open;
    Finding& finding = addTransit(steps, first, open.end);
    finding.message = fill("{} go under the ground from {}, but {} has not opened it until {}",
                           {"parts (" + namesPhrase(finding.parts) + ")", secondsPhrase(first), clip_.stepName(open),
                            secondsPhrase(open.end)});
    if (!openSooner(finding, open, open.end - first)) delayAll(finding, steps, open.end - first);
  }

  void reportLateTransit(const std::vector<const Step*>& steps, Tick last) {
    const auto next = std::ranges::upper_bound(openings_, steps[0]->start + kSlack, {}, &Opening::from);
    const Step* seal = (next == openings_.begin() ? next : std::prev(next))->seal;
    if (seal == nullptr) return;
    Finding& finding = addTransit(steps, last, seal->start);
    finding.message = fill("{} are still passing through the ground at {}, but {} starts to close it at {}",
                           {"parts (" + namesPhrase(finding.parts) + ")", secondsPhrase(last), clip_.stepName(*seal),
                            secondsPhrase(seal->start)});
    finding.hint = fill("start {}, and any later move of the terrain, {} later",
                        {clip_.stepName(*seal), secondsPhrase(last - seal->start)});
    for (const Step& step : clip_.steps()) {
      if (!review_.terrain[step.part] || step.start < seal->start) continue;
      finding.edits.push_back(clip_.delay(step, secondsOf(last - seal->start)));
    }
  }

  Finding& addTransit(const std::vector<const Step*>& steps, Tick measured, Tick limit) {
    Finding& finding = review_.add(clip_.finding("PASSES_CLOSED_SLAB", *steps[0]));
    nameParts(finding, steps);
    finding.time = finding.measured = secondsOf(measured);
    finding.limit = secondsOf(limit);
    return finding;
  }

  /// Offers that fix if the slab is idle for long enough before it opens.
  bool openSooner(Finding& finding, const Step& open, Tick by) const {
    Tick free = 0;
    for (const Step* step : clip_.view().stepsOf(slab_)) {
      if (step->start < open.start) free = std::max(free, step->end);
    }
    if (open.start - by < free - 1) return false;
    finding.hint = fill("start {} {} sooner", {clip_.stepName(open), secondsPhrase(by)});
    finding.edits = {clip_.delay(open, -secondsOf(by))};
    return true;
  }

  void delayAll(Finding& finding, const std::vector<const Step*>& steps, Tick by) const {
    std::vector<std::string> names;
    for (const Step* step : steps) {
      names.push_back(clip_.sequence(*step).name);
      finding.edits.push_back(clip_.delay(*step, secondsOf(by)));
    }
    finding.hint = fill("start {} {} later", {namesPhrase(names), secondsPhrase(by)});
  }

  void nameParts(Finding& finding, const std::vector<const Step*>& steps) const {
    std::vector<bool> named(review_.parts().size());
    finding.parts.clear();
    for (const Step* step : steps) {
      if (!named[step->part]) finding.parts.push_back(review_.parts()[step->part].name);
      named[step->part] = true;
    }
  }

  void checkDeploySeals() {
    const Box& box = review_.deployedBoxes[slab_];
    if (box.empty() ? slabMoves_.empty() : box.max.y >= kLowestFlush) return;
    review_.slabLeftOpen = true;
    reportLeftOpen(box.empty() ? slabMoves_.back().after.max.y : box.max.y, kLowestFlush);
    if (box.empty()) {
      Finding& finding = review_.findings.back();
      finding.message = fill("{} is hidden when \"deploy\" ends, so nothing seals the shaft", {clip_.partName(slab_)});
      finding.hint = fill("let {} end \"deploy\" shown and flush with the ground", {clip_.partName(slab_)});
      finding.edits.clear();
    }
  }

  void checkRetractSeals() {
    double top = -kInfinity;
    for (const Move& move : slabMoves_) {
      if (move.step->start >= openings_.back().open->start) top = std::max(top, move.after.max.y);
    }
    if (top < -kGroundLevel) reportLeftOpen(top, -kGroundLevel);
  }

  void reportLeftOpen(double top, double limit) {
    Finding& finding = review_.add(clip_.finding("SLAB_LEFT_OPEN", slab_, clip_.end()));
    finding.measured = top;
    finding.limit = limit;
    finding.message = fill("{} leaves the top of {} at y = {}, under the ground, so the shaft stays open",
                           {quote(clip_.name()), clip_.partName(slab_), lengthPhrase(top)});
    finding.hint = fill("once the last part has passed the ground, raise {} until it is flush", {clip_.partName(slab_)});
    if (openings_.empty()) return;

    const Opening& opening = openings_.back();
    const double flush = clip_.channels(slab_, opening.open->start)[kPosition + 1];
    finding.hint += fill(", at position.y {}", {decimal(flush)});
    if (opening.seal == nullptr) return;
    finding.sequence = clip_.sequence(*opening.seal).name;
    finding.hint = fill("end {} at position.y {}", {clip_.stepName(*opening.seal), decimal(flush)});
    finding.edits = {clip_.edit(*opening.seal, "position.y.to", flush)};
  }

  Review& review_;
  const Timeline& clip_;
  int slab_;
  std::vector<Move> slabMoves_;
  std::vector<Opening> openings_;
};

void checkSeam(Review& review, const Timeline& clip) {
  for (const Move& move : clip.moves()) {
    const Step& step = *move.step;
    const double travel = std::abs(riseOf(move));
    if (!review.terrain[step.part] || !(step.appear || step.vanish) || travel <= kLongestSeamMove) continue;
    // A slab that appears as it opens, or vanishes as it seals, has no seam move at all.
    if (step.appear == (riseOf(move) < 0)) continue;
    Finding& finding = review.add(clip.finding("DEEP_SEAM", step));
    finding.measured = travel;
    finding.limit = kLongestSeamMove;
    finding.message = fill("{} moves {} by {}, where the seam need only clear the ground's skin",
                           {clip.stepName(step), clip.partName(step.part), lengthPhrase(travel)});
    finding.hint = fill("shorten the travel of {} to about 0.05", {clip.stepName(step)});
  }
}

double distanceAcross(const Vec3& a, const Vec3& b) { return glm::length((a - b) * Vec3(1, 0, 1)); }

/// How far from `centre` a move's vertices come up through the ground, at the most.
double widestCrossing(const Timeline& clip, const Step& step, const Vec3& centre) {
  const Still before = clip.still(clip.nodeOf(step.part), Timeline::firstTick(step));
  const Still after = clip.still(clip.nodeOf(step.part), Timeline::lastTick(step));
  double widest = 0;
  for (const PlacedSolid& from : before.solids) {
    const auto to = std::ranges::lower_bound(after.solids, from.solid, {}, &PlacedSolid::solid);
    if (to == after.solids.end() || to->solid != from.solid) continue;
    const Geometry& geometry = geometryOf(clip.layout(), from.solid);
    for (int vertex = 0; vertex < vertexCount(geometry); ++vertex) {
      const Vec3 a = worldVertex(geometry, vertex, from.world);
      const Vec3 b = worldVertex(geometry, vertex, to->world);
      if (a.y >= -kGroundLevel || b.y <= 0) continue;
      widest = std::max(widest, distanceAcross(a + (b - a) * (a.y / (a.y - b.y)), centre));
    }
  }
  return widest;
}

void checkRim(Review& review, const Timeline& clip) {
  Box ground;
  for (const PlacedPart& part : review.deployed.parts) {
    if (review.terrain[part.part]) ground.add(part.own);
  }
  if (review.deployedBoxes[review.slab].empty()) return;
  const Vec3 centre = ground.centre();
  double radius = 0;
  for (const PlacedSolid& solid : review.deployed.solids) {
    if (!review.terrain[review.layout->solids()[solid.solid].part]) continue;
    const Geometry& geometry = geometryOf(*review.layout, solid.solid);
    for (int vertex = 0; vertex < vertexCount(geometry); ++vertex) {
      radius = std::max(radius, distanceAcross(worldVertex(geometry, vertex, solid.world), centre));
    }
  }

  std::vector<bool> reported(review.parts().size());
  for (const Move& move : clip.moves()) {
    const int part = move.step->part;
    if (review.terrain[part] || reported[part] || move.before.min.y >= -kGroundLevel) continue;
    const double crossing = widestCrossing(clip, *move.step, centre);
    if (crossing <= radius + kAttachedGap) continue;
    reported[part] = true;
    Finding& finding = review.add(clip.finding("RISES_OUTSIDE_RIM", *move.step));
    finding.measured = crossing;
    finding.limit = radius;
    finding.message = fill("{} comes through the ground {} from the shaft's centre, but the rim ends at {}",
                           {clip.partName(part), lengthPhrase(crossing), lengthPhrase(radius)});
    finding.hint = fill("widen the slab and its rim by {}, or bring {} up inside them and then move it out",
                        {lengthPhrase(crossing - radius), clip.partName(part)});
  }
}

void checkFlush(Review& review, const Timeline& clip) {
  const Box& box = review.deployedBoxes[review.slab];
  if (box.empty() || box.max.y <= kHighestFlush + kTolerance) return;
  Finding& finding = review.add(clip.finding("SLAB_NOT_FLUSH", review.slab, clip.end()));
  finding.measured = box.max.y;
  finding.limit = kHighestFlush;
  finding.boxes = {box};
  finding.message = fill("{} seals with its top at y = {}", {clip.partName(review.slab), lengthPhrase(box.max.y)});
  finding.hint = fill("lower the slab's meshes by {}", {lengthPhrase(box.max.y - 0.02)});
}

}  // namespace

void findTerrain(Review& review) {
  const std::vector<double> depths = sinkings(review);
  double best = 0;
  for (int index = 0; index < countOf(review.parts()); ++index) {
    const Part& part = review.parts()[index];
    const Box& box = review.deployedBoxes[index];
    // A machine may have a slab or a shaft of its own, so a likely name counts only at ground level.
    const bool low = !box.empty() && box.max.y <= kHighestFlush && review.layout->parentPart(index) < 0;
    const bool slab = mentions(part, "slab") || mentions(part, "plug");
    const bool rim = mentions(part, "shaft") || mentions(part, "rim") || mentions(part, "seam");
    const bool sinks = depths[index] > -kLowestSeam;
    const bool terrain = part.group == "terrain" || part.name == "slab" || (low && (slab || rim || sinks));
    review.terrain.push_back(terrain);
    if (!terrain || (rim && !slab && !sinks)) continue;
    const double claim = 1 + (sinks ? 4 : 0) + (part.name == "slab" ? 2 : 0) + (slab ? 1 : 0);
    if (claim > best) review.slab = index;
    best = std::max(best, claim);
  }
}

void checkTerrain(Review& review) {
  if (review.slab < 0) {
    Finding& finding = review.add(findingOf("NO_SLAB"));
    finding.message = "the rig has no terrain slab, so it comes up through solid ground";
    finding.hint = R"(add a soil disc named "slab", in group "terrain", that sinks before the machine rises and reseals)";
    return;
  }
  if (std::ranges::count(review.terrain, true) == 1) {
    Finding& finding = review.add(findingOf("NO_RIM"));
    finding.parts = {review.parts()[review.slab].name};
    finding.message = fill("no rim marks the seam around {}", {quote(finding.parts[0])});
    finding.hint = R"(add a metal ring named "shaft", in group "terrain", that surfaces and sinks with the slab)";
  }
  for (const Timeline* clip : {review.deploy, review.retract}) {
    if (clip == nullptr) continue;
    HandOff(review, *clip).check();
    checkSeam(review, *clip);
  }
  if (review.deploy == nullptr) return;
  checkRim(review, *review.deploy);
  checkFlush(review, *review.deploy);
}

}  // namespace riglab::style
