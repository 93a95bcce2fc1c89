// The teardown on its stage, drawn as in the film. The user moves the camera, except while the film plays.
import { Group, Vector3 } from 'three';
import { cornersOf, toBox } from '../../stage/framing.js';
import { createHighlight } from '../../stage/highlight.js';
import { shownMeshes } from '../../stage/meshes.js';
import { addSelection } from '../../stage/selection.js';
import { createStage } from '../../stage/stage.js';
import { el } from '../../ui/dom.js';
import { drawOverlay } from './picture/overlay.js';
import { createPicture } from './picture/picture.js';
import { createShotPlanner, lightsOn } from './picture/shot-planner.js';

/** @import { TeardownStore } from './state.js' */

const HOME = new Vector3(-0.55, 0.42, 0.75).normalize();
/** Text is at least this share of its size in a 1080p film, if the stage has space for that. */
const LEAST_UNIT = 0.42;

/**
 * @param {import('../../stage/painter.js').Painter} painter
 * @param {TeardownStore} store
 */
export function createScene({ renderer }, store) {
  const { state } = store;
  const overlay = el('canvas.teardown-overlay', { 'aria-hidden': 'true' });
  const pen = /** @type {CanvasRenderingContext2D} */ (overlay.getContext('2d'));
  const highlight = createHighlight(renderer);
  const model = new Group();
  /** @type {ReturnType<typeof createShotPlanner> | undefined} */
  let planner;
  const filming = () => (state.clip === 'film' ? state.opened : null);
  function planShots() {
    const { width, height } = overlay;
    const leastUnit = Math.min(LEAST_UNIT * devicePixelRatio, width / 1150, height / 850);
    planner = state.opened ? createShotPlanner(state.opened.project, { width, height, leastUnit }) : undefined;
  }
  const pose = () => filming()?.timeline.at(state.time) ?? { clip: state.clip, clipTime: state.time };

  const stage = createStage({
    renderer,
    model,
    setModel: (root) => picture.setModel(root),
    fit: ({ box }) => picture.fit(box),
    prepare() {},
    focus: () => false,
    dispose() {},
    setSize(width, height, pixelRatio) {
      renderer.setDrawingBufferSize(width, height, pixelRatio);
      picture.resize();
      highlight.setSize(renderer.domElement.width, renderer.domElement.height);
      Object.assign(overlay, {
        width: Math.round(width * devicePixelRatio),
        height: Math.round(height * devicePixelRatio),
      });
      planShots();
    },
    draw(camera, look, moved) {
      picture.draw({
        target: orbit.target,
        lit: lightsOn(pose()),
        moved,
        nudges: filming()?.timeline.at(state.time).nudges,
      });
      highlight.draw(model, camera, look);
      pen.clearRect(0, 0, overlay.width, overlay.height);
      if (filming() && planner) drawOverlay(pen, planner.shotAt(state.time));
    },
  });
  const { orbit } = stage;
  const { camera } = orbit;
  const picture = createPicture(renderer, camera, 'full', model);
  const ownFov = camera.fov;
  // The film looks up at the underside of a board, and the floor hides nothing.
  stage.set({ seeThrough: true });
  stage.element.append(overlay);

  /** @param {string} name */
  function meshesOf(name) {
    const part = store.partCalled(name);
    return part ? shownMeshes(part.object) : [];
  }
  /** @param {{ direction?: Vector3, atOnce?: boolean, preset?: boolean }} [how] */
  function frameWhole(how) {
    if (state.opened) orbit.frame(cornersOf(toBox(state.opened.timeline.open)), { margin: 1.1, ...how });
  }

  store.watch(['opened', 'clip', 'time'], () => {
    const { clip, clipTime } = pose();
    filming()?.teardown.setTime(clip, clipTime);
    stage.redraw();
  });
  /** @type {unknown} */
  let framedEntry;
  store.watch(['opened'], ({ opened }) => {
    if (!opened) return;
    stage.setModel(opened.teardown.root);
    stage.fit({ box: toBox(opened.timeline.open) });
    planShots();
    if (opened.entry !== framedEntry) frameWhole({ direction: HOME, atOnce: true });
    framedEntry = opened.entry;
  });
  store.watch(['clip'], ({ clip }) => {
    stage.element.classList.toggle('teardown-filming', clip === 'film');
    if (clip === 'film' || !camera.view?.enabled) return;
    camera.fov = ownFov;
    camera.clearViewOffset();
    camera.aspect = overlay.width / overlay.height;
    frameWhole({ direction: HOME, preset: true });
  });
  stage.everyFrame(store.tick);
  stage.beforeDraw(() => {
    if (!filming() || !planner) return;
    orbit.nudge({});
    orbit.target.fromArray(planner.aim(camera, state.time).target);
  });

  const { outline, frame } = addSelection(stage, store, {
    itemAt: (hit) => state.opened?.teardown.parts.find(({ object }) => object.getObjectById(hit.object.id))?.name,
    labelOf: (name) => store.partCalled(name)?.data.title,
    meshesOf,
    margin: 1.8,
    frameAll: frameWhole,
    outlined: store.chosenParts,
  });
  store.watch(['opened', 'together'], outline);
  return { stage, frame: () => filming() || frame() };
}
