// Meshes and boxes as plain arrays, moved with the host's matrices.

/** @typedef {import('./types.js').Mesh} Mesh */
/** @typedef {import('./types.js').Box} Box */
/** @typedef {import('./types.js').Vec3} Vec3 */
/** @typedef {import('./types.js').Three} Three */
/** @typedef {import('three').Matrix4} Matrix4 */

/** @type {(each: (axis: number) => number) => Vec3} */
export const vector = (each) => [each(0), each(1), each(2)];
export const sizeOf = (/** @type {Box} */ box) => vector((axis) => box.max[axis] - box.min[axis]);
export const centreOf = (/** @type {Box} */ box) => vector((axis) => (box.max[axis] + box.min[axis]) / 2);
export const diagonalOf = (/** @type {Box} */ box) => Math.hypot(...sizeOf(box));
export const planAreaOf = (/** @type {Box} */ box) => sizeOf(box)[0] * sizeOf(box)[2];

/** @type {(value: number, decimals: number) => number} Never -0. */
export const rounded = (value, decimals) => Number(value.toFixed(decimals)) + 0;

/** @type {(boxes: Box[]) => Box} */
export const union = (boxes) => ({
  min: vector((axis) => boxes.reduce((least, box) => Math.min(least, box.min[axis]), Infinity)),
  max: vector((axis) => boxes.reduce((most, box) => Math.max(most, box.max[axis]), -Infinity)),
});

/** @type {(box: Box, by: Vec3) => Box} */
export const shifted = (box, by) => ({
  min: vector((axis) => box.min[axis] + by[axis]),
  max: vector((axis) => box.max[axis] + by[axis]),
});

/** @param {Pick<Mesh, 'positions'>} mesh */
export function boxOf({ positions }) {
  const box = union([]);
  for (let i = 0; i < positions.length; i++) {
    box.min[i % 3] = Math.min(box.min[i % 3], positions[i]);
    box.max[i % 3] = Math.max(box.max[i % 3], positions[i]);
  }
  return box;
}

/** @type {(values: ArrayLike<number>, matrix: Matrix4, w: 0 | 1, into: any) => any} */
function applied(values, { elements: m }, w, into) {
  for (let i = 0; i < values.length; i += 3) {
    const [x, y, z] = [values[i], values[i + 1], values[i + 2]];
    for (let axis = 0; axis < 3; axis++)
      into[i + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis] * w;
  }
  return into;
}

/** @type {(point: Vec3, matrix: Matrix4) => Vec3} */
export const movedPoint = (point, matrix) => applied(point, matrix, 1, []);

/** @type {(mesh: Mesh, matrix: Matrix4) => Mesh} */
export const moved = ({ positions, normals, indices, patches, loose }, matrix) => ({
  loose,
  positions: applied(positions, matrix, 1, new Float32Array(positions.length)),
  normals: applied(normals, matrix, 0, new Float32Array(normals.length)),
  indices,
  patches,
});

/** @type {(meshes: Mesh[]) => Mesh} */
export function merged(meshes) {
  if (meshes.length === 1) return meshes[0];
  const total = (/** @type {'positions' | 'indices'} */ key) => meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  /** @type {Mesh} */
  const whole = {
    positions: new Float32Array(total('positions')),
    normals: new Float32Array(total('positions')),
    indices: new Uint32Array(total('indices')),
    patches: [],
    loose: meshes.some((mesh) => mesh.loose),
  };
  let [values, corners] = [0, 0];
  for (const { positions, normals, indices, patches } of meshes) {
    whole.positions.set(positions, values);
    whole.normals.set(normals, values);
    for (let i = 0; i < indices.length; i++) whole.indices[corners + i] = indices[i] + values / 3;
    for (const patch of patches) whole.patches.push({ ...patch, first: patch.first + corners / 3 });
    values += positions.length;
    corners += indices.length;
  }
  return whole;
}

/**
 * The triangles at and below an object, for measuring only: they have no normals or colours.
 * @param {import('three').Object3D} object
 */
export function trianglesOf(object) {
  /** @type {Mesh[]} */
  const meshes = [];
  object.updateWorldMatrix(true, true);
  object.traverse((/** @type {any} */ { geometry, matrixWorld }) => {
    if (!geometry) return;
    const { array: positions, count } = geometry.attributes.position;
    const indices = Uint32Array.from(geometry.index?.array ?? Array(count).keys());
    meshes.push(moved({ positions, normals: new Float32Array(), indices, patches: [] }, matrixWorld));
  });
  return merged(meshes);
}

/** @type {(THREE: Three, up: Vec3) => Matrix4} Turns `up` to +Y. */
export const uprightMatrix = (THREE, up) =>
  new THREE.Matrix4().makeRotationFromQuaternion(
    new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(...up).normalize(), new THREE.Vector3(0, 1, 0)),
  );

/** @type {(THREE: Three, placement: import('./types.js').Source['placement']) => Matrix4} */
export function matrixOf(THREE, placement) {
  if (!placement) return new THREE.Matrix4();
  const { position, rotation } = placement;
  const euler = new THREE.Euler(...vector((axis) => (rotation[axis] * Math.PI) / 180), 'ZYX');
  return new THREE.Matrix4().makeRotationFromEuler(euler).setPosition(...position);
}

/** @type {(THREE: Three, matrix: Matrix4) => NonNullable<import('./types.js').Source['placement']>} */
export function placementOf(THREE, matrix) {
  const { x, y, z } = new THREE.Euler().setFromRotationMatrix(matrix, 'ZYX');
  return {
    position: vector((axis) => rounded(matrix.elements[12 + axis], 3)),
    rotation: vector((axis) => rounded(([x, y, z][axis] * 180) / Math.PI, 4)),
  };
}
