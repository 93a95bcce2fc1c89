// The room that a rig needs, for a game that is choosing a site. docs/games.md says how to level the ground for it.
import start from './generated/placing.js';
import { builtFrom, controlOf } from './internal/control/control.js';
import { asBuilt } from './internal/control/ruin.js';
import { INTERNALS } from './internal/describe.js';
import { finder } from './internal/names.js';
import { lazy } from './internal/wasm.js';

/** @import { FleetUnit, Rig } from './internal/types.js' */
/** @typedef {[x: number, y: number, z: number]} Point */
/**
 * In the space in which the factory built the rig, with the ground at y = 0.
 * @typedef {object} Extent
 * @property {{ min: Point, max: Point } | null} bounds of all that shows, under the ground too; null if nothing does
 * @property {[x: number, z: number][]} footprint a convex outline around all that is ever at or under the ground,
 *   anticlockwise from above
 * @property {number} radius of the footprint, about the origin
 */

const placing = lazy(start);

/**
 * Measures the whole of a clip, without posing the machine. Aims and the explosion are left out.
 * @param {Rig | FleetUnit | import('./fleet.js').Fleet} machine
 * @param {string} [clip]
 * @returns {Extent}
 */
export function extentOf(machine, clip = 'deploy') {
  const template = /** @type {any} */ (machine)?.spawn?.[INTERNALS];
  const source = template ? { ...template, asBuilt: builtFrom(template) } : controlOf('extentOf', machine);
  const { description, scene } = asBuilt('extentOf', source);
  const { bounds, footprint, radius } = placing().extentOf(description, scene, finder('clip', description.clips)(clip));
  return {
    bounds: bounds.min[0] <= bounds.max[0] ? bounds : null,
    footprint: footprint.map((/** @type {Point} */ [x, , z]) => [x, z]),
    radius,
  };
}
