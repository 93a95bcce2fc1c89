// Long faces keep texels square: one tile per STRIP_TILE units, along the line v = STRIP_V.
export const STRIP_TILE = 1.5;
export const STRIP_V = 1.5;

/**
 * Fans convex polygons into triangles. A vertex is `[x, y, z, nx, ny, nz, u, v]`.
 * @param {typeof import('three')} THREE @param {number[][][]} polygons
 */
export function polygonGeometry(THREE, polygons) {
  /** @type {number[][]} */
  const vertices = [];
  const index = [];
  for (const polygon of polygons) {
    for (let i = 2, first = vertices.length; i < polygon.length; i++) index.push(first, first + i - 1, first + i);
    vertices.push(...polygon);
  }
  const geometry = new THREE.BufferGeometry().setIndex(index);
  ['position', 'normal', 'uv'].forEach((name, i) => {
    const values = vertices.flatMap((vertex) => vertex.slice(3 * i, 3 * i + 3));
    geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, i < 2 ? 3 : 2));
  });
  geometry.normalizeNormals();
  return geometry;
}
