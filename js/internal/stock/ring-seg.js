import { checksFor } from './arguments.js';
import { geometryOf, STRIP_TILE, STRIP_V, triangulate } from './polygons.js';

const TAU = 2 * Math.PI;
const STEP = TAU / 32; // Its multiples include the axes, so the box is the true one.
const BEVEL = 0.02;

/**
 * A bevelled arc slab. Angle `a` lands at (cos a · r, y, −sin a · r).
 * @param {import('../types.js').Three} THREE @param {number} rIn @param {number} rOut
 * @param {number} a0 @param {number} a1 @param {number} depth
 */
export function ringSeg(THREE, rIn, rOut, a0, a1, depth) {
  const { must, numbers } = checksFor('ringSeg', THREE);
  [rIn, rOut, a0, a1, depth] = numbers({ rIn, rOut, a0, a1, depth });
  must(rIn >= 0 && rIn <= rOut, 'rIn', `from 0 to rOut (${rOut})`, rIn);
  must(depth >= 0, 'depth', '0 or more', depth);

  const full = Math.abs(a1 - a0) > TAU - 1e-3;
  const span = full ? TAU : Math.abs(a1 - a0);
  const from = full ? 0 : Math.min(a0, a1) % TAU;
  const to = from + span;
  const angles = [from];
  for (let k = Math.ceil(from / STEP + 1e-4); k < to / STEP - 1e-4; k++) angles.push(k * STEP);
  angles.push(to);

  const cut = Math.min(BEVEL, (rOut - rIn) / 3);
  // The cross-section, anticlockwise from the bottom outer corner.
  const radii = [rOut - cut, rOut, rOut, rOut - cut, rIn && rIn + cut, rIn, rIn, rIn && rIn + cut];
  const heights = [-BEVEL, 0, depth, depth + BEVEL, depth + BEVEL, depth, 0, -BEVEL];
  const middle = (rIn + rOut) / 2;
  const tile = Math.max(STRIP_TILE, rOut - rIn, depth);
  const uPerRadian = full ? Math.ceil((TAU * middle) / tile) / TAU : middle / tile;

  /** @type {(i: number, a: number, outward: number, up: number, along: number, wall: boolean) => number[]} */
  const vertex = (i, a, outward, up, along, wall) => {
    const r = radii[i];
    const y = heights[i];
    const inset = full || !r || (y >= 0 && y <= depth) ? 0 : Math.min(cut / r, span / 3);
    const angle = Math.max(from + inset, Math.min(to - inset, a));
    const x = Math.cos(angle % TAU);
    const z = -Math.sin(angle % TAU);
    const u = along ? (r - middle) / tile : (angle - from) * uPerRadian;
    const v = STRIP_V + (wall ? y - depth / 2 : middle - r) / tile;
    return [x * r, y, z * r, x * outward + z * along, up, z * outward - x * along, u, v];
  };

  /** @type {number[][][]} */
  const polygons = [];
  radii.forEach((r, i) => {
    const j = (i + 1) % 8;
    const [outward, up] = [heights[j] - heights[i], r - radii[j]];
    if (!(outward || up) || !(r || radii[j])) return;
    const [near, far] = [i, j].map((point) => angles.map((angle) => vertex(point, angle, outward, up, 0, !up)));
    for (let k = 1; k < angles.length; k++) polygons.push([near[k - 1], near[k], far[k], far[k - 1]]);
  });
  // An end is a wall between two bevels.
  for (let i = 0; i < 3 && !full; i++) {
    const points = [i, i + 1, 6 - i, 7 - i];
    polygons.push(points.map((point) => vertex(point, from, 0, i - 1, -1, true)));
    polygons.push(points.map((point) => vertex(point, to, 0, i - 1, 1, true)).reverse());
  }
  return geometryOf(THREE, triangulate(polygons));
}
