import { checksFor } from './arguments.js';
import { polygonGeometry, STRIP_TILE, STRIP_V } from './polygons.js';

// BoxGeometry's faces: axis and sign of the normal, of u and of v.
const FACES = [
  [0, 1, 2, -1, 1, 1],
  [0, -1, 2, 1, 1, 1],
  [1, 1, 0, 1, 2, -1],
  [1, -1, 0, 1, 2, 1],
  [2, 1, 0, 1, 1, 1],
  [2, -1, 0, -1, 1, 1],
];

/**
 * A `BoxGeometry` with chamfered edges.
 * @param {typeof import('three')} THREE
 */
export function chamferBox(THREE, w = 1, h = 1, d = 1, chamfer = 0.02) {
  const [width, height, depth, wanted] = checksFor('chamferBox', THREE).numbers({ w, h, d, chamfer });
  const size = [width, height, depth].map(Math.abs);
  const cut = Math.max(0, Math.min(wanted, Math.min(...size) / 3));

  const faces = FACES.map(([N, sign, U, signU, V, signV]) => {
    const [short, long] = [size[U], size[V]].sort((a, b) => a - b);
    const tile = Math.max(STRIP_TILE, short);
    /** @param {number} u @param {number} v */
    const uv = (u, v) => {
      // A squarish face may carry a picture, so it shows the texture whole.
      if (long <= 3 * short) return [0.5 + u / (size[U] || 1), 0.5 + v / (size[V] || 1)];
      return size[U] > size[V] ? [0.25 + u / tile, STRIP_V + v / tile] : [0.25 + v / tile, STRIP_V - u / tile];
    };
    /** @type {(corner: number[], axis: number, normal: number[]) => number[]} */
    const vertex = (corner, axis, normal) => {
      const at = corner.map((side, i) => side * (size[i] / 2 - (i === axis ? 0 : cut)));
      return [...at, ...corner.map((side, i) => (normal.includes(i) ? side : 0)), ...uv(at[U] * signU, at[V] * signV)];
    };
    const corners = [-1, 1, 1, -1].map((u, k) =>
      size.map((_, i) => (i === N ? sign : i === U ? u * signU : k < 2 ? -signV : signV)),
    );

    const polygons = [corners.map((corner) => vertex(corner, N, [N]))];
    // A face owns the chamfers toward the next axis; top and bottom own the corners too.
    corners.forEach((a, k) => {
      if (!cut) return;
      const [side, next] = k % 2 ? [U, V] : [V, U];
      const b = corners[(k + 1) % 4];
      const normal = [N, side];
      if (side === (N + 1) % 3) {
        polygons.push([vertex(b, N, normal), vertex(a, N, normal), vertex(a, side, normal), vertex(b, side, normal)]);
      }
      if (N === 1) polygons.push([N, next, side].map((axis) => vertex(a, axis, [0, 1, 2])));
    });
    return polygons;
  });

  const geometry = polygonGeometry(THREE, faces.flat());
  let start = 0;
  faces.forEach((polygons, i) => {
    const count = 3 * (polygons.flat().length - 2 * polygons.length);
    geometry.addGroup(start, count, i);
    start += count;
  });
  return Object.assign(geometry, { parameters: { width, height, depth } });
}
