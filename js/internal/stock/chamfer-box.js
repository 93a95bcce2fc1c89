import { checksFor } from './arguments.js';
import { geometryOf, STRIP_TILE, STRIP_V, triangulate } from './polygons.js';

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
 * What all boxes share, which is all but their positions and texture coordinates.
 * @param {boolean} chamfered
 */
function layOut(chamfered) {
  /**
   * At its corner of a box from -1 to 1. In place of u is the axis on which the chamfer does not draw it in.
   * @type {(corner: number[], axis: number, normal: number[]) => number[]}
   */
  const vertex = (corner, axis, normal) => [
    ...corner,
    ...corner.map((side, i) => (normal.includes(i) ? side : 0)),
    axis,
  ];
  const faces = FACES.map(([N, sign, U, signU, V, signV]) => {
    const corners = [-1, 1, 1, -1].map((u, k) =>
      [0, 1, 2].map((i) => (i === N ? sign : i === U ? u * signU : k < 2 ? -signV : signV)),
    );
    const polygons = [corners.map((corner) => vertex(corner, N, [N]))];
    // A face owns the chamfers toward the next axis; top and bottom own the corners too.
    corners.forEach((a, k) => {
      if (!chamfered) return;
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
  return {
    buffers: triangulate(faces.flat()),
    faces: faces.map((polygons) => ({ vertices: polygons.flat(), polygons: polygons.length })),
  };
}

/** @type {ReturnType<typeof layOut>[]} without and with chamfers */
const layouts = [];

/**
 * A `BoxGeometry` with chamfered edges.
 * @param {import('../types.js').Three} THREE
 */
export function chamferBox(THREE, w = 1, h = 1, d = 1, chamfer = 0.02) {
  const [width, height, depth, wanted] = checksFor('chamferBox', THREE).numbers({ w, h, d, chamfer });
  const size = [width, height, depth].map(Math.abs);
  const cut = Math.max(0, Math.min(wanted, Math.min(...size) / 3));
  layouts[Math.sign(cut)] ??= layOut(cut > 0);
  const { buffers, faces } = layouts[Math.sign(cut)];
  const geometry = geometryOf(THREE, buffers);
  const [positions, uvs] = [geometry.attributes.position.array, geometry.attributes.uv.array];

  const at = [0, 0, 0];
  let written = 0;
  let start = 0;
  faces.forEach(({ vertices, polygons }, face) => {
    const [, , U, signU, V, signV] = FACES[face];
    const short = Math.min(size[U], size[V]);
    const tile = Math.max(STRIP_TILE, short);
    // A squarish face may carry a picture, so it shows the texture whole.
    const whole = Math.max(size[U], size[V]) <= 3 * short;
    const wide = size[U] > size[V];
    for (let k = 0; k < vertices.length; k++, written++) {
      const vertex = vertices[k];
      for (let i = 0; i < 3; i++) {
        at[i] = vertex[i] * (size[i] / 2 - (i === vertex[6] ? 0 : cut));
        positions[3 * written + i] = at[i];
      }
      const u = at[U] * signU;
      const v = at[V] * signV;
      uvs[2 * written] = whole ? 0.5 + u / (size[U] || 1) : 0.25 + (wide ? u : v) / tile;
      uvs[2 * written + 1] = whole ? 0.5 + v / (size[V] || 1) : STRIP_V + (wide ? v : -u) / tile;
    }
    const count = 3 * (vertices.length - 2 * polygons);
    geometry.addGroup(start, count, face);
    start += count;
  });
  return Object.assign(geometry, { parameters: { width, height, depth } });
}
