// Ties a bench to a stage: the model, its clock, picking, highlights and boxes.
import { Box3 } from 'three';
import { aboveGround, HOME_DIRECTION } from '../stage/framing.js';
import { boxOf, pointsAboveGround, pointsOf, shownMeshes } from '../stage/meshes.js';
import { watchPointer } from '../stage/picking.js';
import { createSketch, edgesOf } from '../stage/sketch.js';
import { withNested } from './subject.js';

/** @import { Bench } from './bench.js' */
/** @import { Part } from './subject.js' */
/** @import { Stage } from '../stage/stage.js' */

/** @type {(parts: (Part | null)[]) => Set<import('three').Object3D>} */
export const meshesOf = (parts) =>
  new Set(parts.flatMap((part) => (part ? withNested(part) : [])).flatMap(({ meshes }) => meshes));

/** @type {(bench: Bench, stage: Stage) => void} */
function addPicking(bench, stage) {
  /** @param {import('../stage/picking.js').Hit | null} hit */
  const partOf = (hit) => bench.state.subject?.partOf(hit?.object ?? null) ?? null;
  watchPointer(stage, {
    onClick: (hit) => bench.set({ selected: partOf(hit) }),
    onHover(hit) {
      bench.set({ hovered: partOf(hit) });
      return bench.state.hovered?.name;
    },
  });
}

/** @type {(bench: Bench, stage: Stage) => void} */
function addBoxes(bench, stage) {
  const sketch = createSketch(stage);
  function draw() {
    const { subject } = bench.state;
    if (!subject || !stage.state.boxes) return sketch.clear();
    const shown = new Set(shownMeshes(subject.root));
    const boxes = subject.parts.map(({ meshes }) => boxOf(meshes.filter((mesh) => shown.has(mesh))));
    sketch.clear();
    sketch.lines(boxes.filter((box) => !box.isEmpty()).flatMap(edgesOf), '#7fd1ff', { width: 1, opacity: 0.55 });
  }
  stage.watch(['boxes'], draw);
  stage.beforeDraw((moved) => moved && draw());
}

/** @type {(bench: Bench, stage: Stage) => { frame: () => void, goHome: () => void }} */
export function putOnStage(bench, stage) {
  const { state } = bench;
  /** The first clip's room, or more where the present pose needs it. */
  const everything = () =>
    state.subject ? [...state.subject.home, ...pointsAboveGround(shownMeshes(state.subject.root))] : [];

  bench.watch(['subject'], ({ subject }) => stage.setModel(subject?.root ?? null));
  bench.watch(['subject', 'explode'], ({ subject }) => {
    stage.fit({ box: aboveGround(subject ? boxOf(shownMeshes(subject.root)).union(subject.extent) : new Box3()) });
  });
  bench.watch(['explode'], () => stage.orbit.isFramed() && stage.orbit.frame(everything()));
  bench.watch(['hovered'], ({ hovered }) => stage.set({ hovered: meshesOf([hovered]) }));
  bench.watch(['selected'], ({ selected }) => stage.set({ selected: meshesOf([selected]) }));
  bench.watch(['clip', 'time', 'alone', 'hidden', 'soloed'], stage.redraw);
  stage.everyFrame((dt) => (state.playing || stage.state.effects) && bench.advance(dt));
  addPicking(bench, stage);
  addBoxes(bench, stage);

  return {
    frame() {
      const meshes = state.selected ? shownMeshes(state.selected.object) : [];
      if (meshes.length > 0) stage.orbit.frame(pointsOf(meshes), { margin: 1.7 });
      else stage.orbit.frame(everything());
    },
    goHome() {
      if (state.subject) stage.orbit.frame(state.subject.home, { direction: HOME_DIRECTION, atOnce: true });
    },
  };
}
