import { Raycaster, Vector2 } from 'three';
import { shownMeshes } from './meshes.js';

/** A press that travels further than this is an orbit, not a click. */
const CLICK_PIXELS = 5;

/** @typedef {{ clientX: number, clientY: number }} Pointer */

/**
 * Reports the mesh under the pointer. Hidden meshes are not picked, nor is anything that the ground covers.
 * @param {import('./stage.js').Stage} stage
 * @param {object} handlers
 * @param {(mesh: import('three').Object3D | null, pointer: Pointer | null) => void} handlers.onHover
 * @param {(mesh: import('three').Object3D | null) => void} handlers.onClick
 */
export function watchPointer(stage, { onHover, onClick }) {
  const { canvas } = stage;
  const raycaster = new Raycaster();
  /** @type {Pointer | null} */
  let hovering = null;
  /** @type {Pointer | null} */
  let pressed = null;
  let stale = false;

  /** @param {Pointer} pointer */
  function pick({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const place = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    raycaster.setFromCamera(place, stage.orbit.camera);
    const hits = raycaster.intersectObjects(shownMeshes(stage.model), false);
    return hits.find(({ point }) => point.y >= 0 || stage.state.seeThrough)?.object ?? null;
  }

  function leave() {
    if (hovering) onHover(null, null);
    hovering = null;
  }

  canvas.addEventListener('pointermove', (event) => {
    if (event.buttons !== 0) return leave();
    hovering = event;
    stale = true;
  });
  canvas.addEventListener('pointerleave', leave);
  canvas.addEventListener('pointerdown', (event) => {
    pressed = event.button === 0 && event.isPrimary ? event : null;
  });
  canvas.addEventListener('pointerup', (event) => {
    const travel = pressed ? Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) : Infinity;
    if (travel <= CLICK_PIXELS) onClick(pick(event));
  });
  // Parts move under a still pointer too. Either way, one ray a frame is enough.
  stage.beforeDraw((moved) => {
    stale ||= moved;
  });
  stage.everyFrame(() => {
    if (stale && hovering) onHover(pick(hovering), hovering);
    stale = false;
  });
}
