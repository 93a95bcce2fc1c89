#include "../native/teardown/shapes.hpp"
#include "cases.hpp"
#include "teardown/drawing.hpp"
#include "teardown/stance.hpp"

namespace riglab::parity {
namespace {

using namespace teardown;

void add(Digest& digest, const Vec3& v) {
  for (int axis = 0; axis < 3; ++axis) digest.add(v[axis]);
}

void holes(Digest& digest) {
  Pattern fixed;
  Pattern moving;
  for (const Vec3& foot : {Vec3(0, 1, 0), Vec3(70.3, 1, 3.1), Vec3(0.7, 1, 19), Vec3(64, 1, 41.9)}) {
    const Hole hole = findHoles(washer(foot, 1.1, 3, 4))[0];
    fixed.holes.push_back(hole);
    fixed.box.add(hole.centre);
    moving.holes.push_back({.centre = rotationAbout(1, 0.83) * hole.centre + Vec3(12.3, 0, -45.6)});
    moving.box.add(moving.holes.back().centre);
  }
  const Fit fit = fitHoles(moving, fixed);
  add(digest, fit.transform.linear[0]);
  add(digest, fit.transform.origin);
  add(digest, sizeOf(block({0, 0, 0}, {30, 2, 10}, rotationAbout(2, 0.7))));
}

void film(Digest& digest) {
  const std::vector<Part> parts = gadget();
  const std::vector<Layer> layers = findLayers(parts);
  const Motion motion = planMotion(parts, layers, 17.3);
  const Highlights highlights = chooseHighlights(parts, layers, motion.moves, 20);
  const Beats beats = planBeats(motion, {.overview = {readingSeconds("Circuit board")}, .macros = {3.3}});
  const Scene scene{.parts = parts, .moves = motion.moves, .cues = beats.cues};
  const std::vector<Key> keys = planCamera(scene, beats, highlights.macros);
  add(digest, anchorOn(scene, 1, keys, beats.held.from, beats.held.to));
  for (int frame = 0; frame < 480; ++frame) {
    add(digest, eyeOf(cameraAt(keys, frame / 24.0)));
    add(digest, scene.offsetOf(6, frame / 24.0));
  }
}

void story(Digest& digest) {
  const std::vector<Part> parts = gadget();
  const std::vector<Layer> layers = findLayers(parts);
  const Motion motion = planMotion(parts, layers, 17.3);
  const RealMotion hinge{.kind = MotionKind::Hinge, .parts = {3}};
  for (const auto& [opening, ending] :
       {std::pair{Opening::Motion, Ending::Drawing}, {Opening::Assemble, Ending::Sheet}}) {
    const Beats beats = planBeats(motion, {.overview = {},
                                           .macros = {},
                                           .opening = opening,
                                           .ending = ending,
                                           .graze = true,
                                           .rise = true,
                                           .motion = 2.2});
    const Scene scene{.parts = parts, .moves = motion.moves, .cues = beats.cues};
    for (const Key& key : planCamera(scene, beats, {}, {.moving = sweptBy(parts, hinge), .alone = 2}))
      add(digest, eyeOf(key));
  }
  for (const auto& acts :
       {planArrivals(parts, motion.moves, 2, 2), planLanding(parts, layers, motion.moves, {}, {}, 0)})
    for (const Act& act : acts) add(digest, act.by * shareAt(act, 1.23));
  for (const auto& [from, to] : linesFromAbove(parts)) add(digest, to - from);
  for (const int part : chooseSheet(parts, motion.moves).named) add(digest, parts[part].solid.box.min);
}

void assembly(Digest& digest) {
  const Affine askew{.linear = rotationAbout(0, 1.1) * rotationAbout(1, 0.4), .origin = {3, 1, 7}};
  const std::vector<SourceFile> files{{.name = "base", .solids = {tray(12)}, .boards = {}},
                                      {.name = "lid", .solids = {placed(tray(5), askew)}, .boards = {}}};
  add(digest, arrange(files).files[1].transform.origin);
  const std::vector<Part> parts = pinnedLid();
  add(digest, wayToStand(parts));
  const auto [layers, exits] = planOrder(parts);
  for (const Move& move : planMotion(parts, layers, chooseGap(parts, layers, exits), exits).moves)
    add(digest, move.offset);
  for (const Crossing& crossing : findCrossings(parts, planMotion(parts, layers, 9), 3)) digest.add(crossing.depth);
}

const Case kAssembly("teardown/assembly", assembly);
const Case kHoles("teardown/holes", holes);
const Case kStory("teardown/story", story);
const Case kFilm("teardown/film", film);

}  // namespace
}  // namespace riglab::parity
