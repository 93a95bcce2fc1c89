// The geometry of a bare board.
import { Triangles } from './triangles.js';

/** @import { Three } from '../types.js' */
/** @typedef {import('./types.js').Point} Point */
/** @typedef {{ points: Point[], plated: boolean, area: number }} Loop an outline if its area is positive, else a hole */

/** Corners gentler than 35° are shaded as curves. */
const SMOOTH = Math.cos((35 * Math.PI) / 180);

/**
 * @param {Three} THREE
 * @param {Loop[]} loops
 * @param {import('./types.js').Board} board
 */
export function faceGeometries(THREE, loops, { bounds, thickness }) {
  // Where drills cut a sliver off the board, only the board is kept.
  const outline = loops.reduce((a, b) => (b.area > a.area ? b : a), { points: [], plated: false, area: 0 });
  const rings = [outline, ...loops.filter(({ area }) => area < 0)].map(({ points }) => points);
  const [contour, ...holes] = rings.map((ring) => ring.map(([x, y]) => new THREE.Vector2(x, y)));
  const triangles = THREE.ShapeUtils.triangulateShape(contour, holes);
  const points = rings.flat();
  const uvs = points.flatMap((point) => point.map((value, i) => (value - bounds.min[i]) / bounds.size[i]));
  return [1, -1].map((up) => {
    const mesh = new Triangles();
    for (const [x, y] of points) mesh.vertex([x, up > 0 ? thickness : 0, y], [0, up, 0]);
    for (const [a, b, c] of triangles) mesh.triangle(a, b, c);
    return mesh.geometry(THREE).setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2));
  });
}

/**
 * @param {Three} THREE
 * @param {Loop[]} loops
 * @param {number} thickness
 */
export function wallGeometry(THREE, loops, thickness) {
  const mesh = new Triangles();
  for (const { points } of loops) {
    const count = points.length;
    const edges = points.map(([x, y], i) => {
      const [toX, toY] = points[(i + 1) % count];
      const length = Math.hypot(toX - x, toY - y);
      return { x: (toY - y) / length, y: (x - toX) / length, length };
    });
    /** @type {(corner: number, edge: number, neighbour: number) => number[]} */
    const upright = (corner, edge, neighbour) => {
      const [own, other] = [edges[edge], edges[neighbour % count]];
      // The shorter edge bends, so that a long straight one stays flat.
      const share = own.x * other.x + own.y * other.y > SMOOTH ? other.length / own.length : 0;
      const [x, z] = [own.x + share * other.x, own.y + share * other.y];
      const normal = [x / Math.hypot(x, z), 0, z / Math.hypot(x, z)];
      return [0, thickness].map((y) => mesh.vertex([points[corner % count][0], y, points[corner % count][1]], normal));
    };
    for (let i = 0; i < count; i++) {
      const [[a, b], [c, d]] = [upright(i, i, i + count - 1), upright(i + 1, i, i + 1)];
      mesh.quad(a, b, d, c);
    }
  }
  return mesh.geometry(THREE);
}
