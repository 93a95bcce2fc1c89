// Joins pieces into one geometry. Each vertex is in its bone's space, and names the texels of its bone and its zone.
// three's own mergeGeometries is an addon, which the host would have to pass in, and it needs like attributes.

/** @import { Three } from '../types.js' */
/** @import { Piece } from './pieces.js' */
/** @typedef {{ texel: number, mirrored: boolean, offset: Float32Array }} MeshPlace */
/** @typedef {{ meshes: MeshPlace[], firstZone: number, width: number }} Places what the core's `meshPlaces` gives */
/** @typedef {{ piece: Piece, texel: number, start: number, count: number, box: import('three').Box3 }} Span */

/** @type {Record<string, number>} */
const LARGEST = { Int8Array: 127, Uint8Array: 255, Uint8ClampedArray: 255, Int16Array: 32767, Uint16Array: 65535 };

/** @type {(attribute: any) => (vertex: number, component: number) => number} Older getters ignore `normalized`. */
function readerOf(attribute) {
  const { array, itemSize, offset = 0, data, normalized } = attribute;
  if (attribute.isFloat16BufferAttribute) return (vertex, component) => attribute[`get${'XYZW'[component]}`](vertex);
  const [stride, divisor] = [data?.stride ?? itemSize, (normalized && LARGEST[array.constructor.name]) || 1];
  return (vertex, component) => array[vertex * stride + offset + component] / divisor;
}

/** @type {(piece: Piece, mirrored: boolean) => { vertices: number[], corners: number[] }} */
function usedVertices({ object, start, count }, mirrored) {
  const indices = object.geometry.index?.array;
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const corners = Array.from({ length: count }, (_, i) => {
    const corner = start + (mirrored ? i + 2 - 2 * (i % 3) : i);
    const vertex = indices ? indices[corner] : corner;
    return numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1;
  });
  return { vertices: [...numbers.keys()], corners };
}

/** @type {(THREE: Three, pieces: Piece[], total: number) => import('three').InstancedBufferGeometry} */
function blankGeometry(THREE, pieces, total) {
  const sizes = new Map(Object.entries({ position: 3, fleetTexels: 4, fleetShade: 3 }));
  for (const { object } of pieces) {
    for (const [name, { itemSize }] of Object.entries(object.geometry.attributes)) {
      sizes.set(name, Math.max(itemSize, sizes.get(name) ?? 0));
    }
  }
  const geometry = new THREE.InstancedBufferGeometry();
  geometry.instanceCount = 0;
  for (const [name, size] of sizes) {
    const blank = name === 'color' || name === 'fleetShade' ? 1 : 0;
    geometry.setAttribute(name, new THREE.BufferAttribute(new Float32Array(total * size).fill(blank), size));
  }
  return geometry;
}

/** @type {(geometry: import('three').BufferGeometry, first: number, piece: Piece, vertices: number[]) => void} */
function copyVertices(geometry, first, { object, instance }, vertices) {
  const shade = object.instanceColor ? { fleetShade: object.instanceColor } : {};
  for (const [name, from] of Object.entries({ ...object.geometry.attributes, ...shade })) {
    const [read, { array, itemSize }] = [readerOf(from), geometry.attributes[name]];
    const perInstance = 'isInstancedBufferAttribute' in from;
    for (let i = 0; i < vertices.length; i++) {
      const vertex = perInstance ? Math.max(instance, 0) : vertices[i];
      for (let c = 0; c < from.itemSize; c++) array[(first + i) * itemSize + c] = read(vertex, c);
    }
  }
}

/**
 * `spans` say where each piece that can show went.
 * @type {(THREE: Three, pieces: Piece[], places: Places) =>
 *   { geometry: import('three').InstancedBufferGeometry, spans: Span[] }}
 */
export function mergePieces(THREE, pieces, { meshes, firstZone, width }) {
  const shown = pieces.filter(({ mesh }) => meshes[mesh].texel >= 0);
  const used = shown.map((piece) => usedVertices(piece, meshes[piece.mesh].mirrored));
  const total = used.reduce((sum, { vertices }) => sum + vertices.length, 0);
  const geometry = blankGeometry(THREE, pieces, total);
  const indices = new (total < 65535 ? Uint16Array : Uint32Array)(shown.reduce((sum, { count }) => sum + count, 0));
  geometry.setIndex(new THREE.BufferAttribute(indices, 1));

  const placeOf = (/** @type {number} */ texel) => [texel % width, Math.floor(texel / width)];
  const matrix = new THREE.Matrix4();
  let [first, start] = [0, 0];
  const spans = shown.map((piece, i) => {
    const [{ vertices, corners }, { texel, offset }] = [used[i], meshes[piece.mesh]];
    /** @param {string} name */
    function own(name) {
      if (!geometry.attributes[name]) return undefined;
      const { array, itemSize } = geometry.attributes[name];
      return new THREE.BufferAttribute(
        array.subarray(first * itemSize, (first + vertices.length) * itemSize),
        itemSize,
      );
    }
    copyVertices(geometry, first, piece, vertices);
    matrix.fromArray(offset);
    const position = /** @type {import('three').BufferAttribute} */ (own('position')).applyMatrix4(matrix);
    own('normal')?.applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(matrix));
    own('tangent')?.transformDirection(matrix);
    const texels = [...placeOf(texel), ...placeOf(firstZone + piece.zone)];
    for (let v = 0; v < vertices.length; v++) geometry.attributes.fleetTexels.array.set(texels, 4 * (first + v));
    for (let c = 0; c < corners.length; c++) indices[start + c] = first + corners[c];
    const span = { piece, texel, start, count: piece.count, box: new THREE.Box3().setFromBufferAttribute(position) };
    first += vertices.length;
    start += piece.count;
    return span;
  });
  return { geometry, spans };
}
