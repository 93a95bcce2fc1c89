// What a game does with a machine besides playing it: saving, restoring and picking. docs/games.md says how.
import { controlOf } from './internal/control/control.js';
import { putState, readState } from './internal/control/saved-state.js';
import { kindOf } from './internal/describe.js';

/** @import { Intersection, Object3D, Raycaster } from 'three' */
/** @import { Deployable, FleetUnit, Part, Rig } from './internal/types.js' */
/** @typedef {import('./internal/control/saved-state.js').SavedState} SavedState */
/**
 * @template [Target=unknown]
 * @typedef {Intersection & { target: Target, part: Part | null, unit: FleetUnit | null }} Hit
 */

/**
 * All that the machine's pose and playback depend on, as plain JSON.
 * @param {Rig | FleetUnit} machine
 * @returns {SavedState}
 */
export function saveState(machine) {
  const control = controlOf('saveState', machine);
  if (!control.live) throw new Error(`saveState: "${control.description.name}" has been disposed of or removed`);
  return readState(machine, control);
}

/**
 * Fires no cue. If the state does not fit the machine, it throws and changes nothing.
 * @param {Rig | FleetUnit} machine
 * @param {SavedState} state from a rig or a unit of the same file
 * @param {{ onDone?: (() => void) | null }} [options] `onDone` is for the end of the clip that was playing
 */
export function restoreState(machine, state, options) {
  putState(machine, controlOf('restoreState', machine), state, options?.onDone);
}

/** @type {(hit: Intersection) => boolean} */
function isDrawn({ object, face }) {
  const { material } = /** @type {import('three').Mesh} */ (object);
  const { visible, transparent, opacity } = Array.isArray(material) ? material[face?.materialIndex ?? 0] : material;
  return visible && !(transparent && opacity <= 0);
}

/**
 * The nearest mesh along a ray that is drawn. A raycaster alone also hits hidden parts, and lines from a metre away.
 * @template {Object3D | { root: Object3D, partOf?: Deployable['partOf'] }} Target
 * @param {Raycaster} raycaster
 * @param {Iterable<Target>} targets deployables, fleets and plain objects such as the terrain
 * @returns {Hit<Target> | null}
 */
export function pick(raycaster, targets) {
  if (!raycaster?.ray) throw new TypeError(`pick needs a THREE.Raycaster first, not ${kindOf(raycaster)}`);
  if (!targets?.[Symbol.iterator]) throw new TypeError(`pick needs a list of targets, not ${kindOf(targets)}`);
  /** @type {Hit<Target> | null} */
  let nearest = null;
  for (const target of targets) {
    const { root = target, partOf } = /** @type {any} */ (target) ?? {};
    if (!root?.isObject3D) throw new TypeError(`pick needs deployables, fleets or objects, not ${kindOf(target)}`);
    let shown = true;
    root.traverseAncestors((/** @type {Object3D} */ { visible }) => {
      shown &&= visible;
    });
    /** @type {Intersection[]} */
    const hits = [];
    root.traverseVisible((/** @type {any} */ object) => {
      if (shown && object.isMesh && object.layers.test(raycaster.layers)) object.raycast(raycaster, hits);
    });
    for (const hit of hits.filter(isDrawn)) {
      if (nearest && nearest.distance <= hit.distance) continue;
      nearest = { unit: null, part: partOf?.call(target, hit.object) ?? null, ...hit, target };
    }
  }
  return nearest;
}
