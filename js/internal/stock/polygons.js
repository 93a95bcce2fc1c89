// Long faces keep texels square: one tile per STRIP_TILE units, along the line v = STRIP_V.
export const STRIP_TILE = 1.5;
export const STRIP_V = 1.5;

/** @typedef {{ index: number[], position: Float32Array, normal: Float32Array, uv: Float32Array }} Buffers */

/**
 * Fans convex polygons into triangles. A vertex is `[x, y, z, nx, ny, nz, u, v]`.
 * @param {number[][][]} polygons
 * @returns {Buffers}
 */
export function triangulate(polygons) {
  const index = [];
  let count = 0;
  for (const { length } of polygons) {
    for (let i = 2; i < length; i++) index.push(count, count + i - 1, count + i);
    count += length;
  }
  const [position, normal, uv] = [3, 3, 2].map((size) => new Float32Array(size * count));
  let at = 0;
  for (const polygon of polygons) {
    for (let k = 0; k < polygon.length; k++, at++) {
      const vertex = polygon[k];
      let squares = 0;
      for (let i = 0; i < 3; i++) {
        position[3 * at + i] = vertex[i];
        normal[3 * at + i] = vertex[3 + i];
        squares += normal[3 * at + i] * normal[3 * at + i];
      }
      const scale = 1 / (Math.sqrt(squares) || 1);
      for (let i = 0; i < 3; i++) normal[3 * at + i] *= scale;
      uv[2 * at] = vertex[6];
      uv[2 * at + 1] = vertex[7];
    }
  }
  return { index, position, normal, uv };
}

/** @type {(THREE: import('../types.js').Three, buffers: Buffers) => import('three').BufferGeometry} It copies them. */
export const geometryOf = (THREE, { index, position, normal, uv }) =>
  new THREE.BufferGeometry()
    .setIndex(index)
    .setAttribute('position', new THREE.Float32BufferAttribute(position, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normal, 3))
    .setAttribute('uv', new THREE.Float32BufferAttribute(uv, 2));
