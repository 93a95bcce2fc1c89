// Measures a rig as it stands now. Everything is recomputed from the objects on every call.
import { Box3, Matrix4, Vector3 } from 'three';
import { AXES } from './pose.js';

/** Lengths this close to a limit pass, and containment and touching allow as much. */
export const SLACK = 1e-6;
/** Anything up to this height counts as in the ground. */
export const GROUND_SKIN = 0.05;

/** The root's own transform counts; its ancestors' do not. */
export function worldMatrix(root, object) {
  const local = object.matrixAutoUpdate
    ? new Matrix4().compose(object.position, object.quaternion, object.scale)
    : new Matrix4().copy(object.matrix);
  return object === root ? local : worldMatrix(root, object.parent).multiply(local);
}

export function isAxisAligned(matrix) {
  return [0, 1, 2].every((column) => {
    const sizes = new Vector3().setFromMatrixColumn(matrix, column).toArray().map(Math.abs);
    const [, middle, largest] = sizes.sort((a, b) => a - b);
    return middle <= 0.001 * largest;
  });
}

/** The parts at or above an object, nearest first. */
export function partsAbove(parts, object) {
  if (!object) return [];
  return [...parts.filter((part) => part.object === object), ...partsAbove(parts, object.parent)];
}

const isInvisible = (material) => material.visible === false || (material.transparent && material.opacity === 0);

function placementsOf(root, mesh) {
  const matrix = worldMatrix(root, mesh);
  if (!mesh.isInstancedMesh) return [{ instance: null, matrix }];
  return Array.from({ length: mesh.count }, (_, instance) => ({
    instance,
    matrix: new Matrix4().fromArray(mesh.instanceMatrix.array, instance * 16).premultiply(matrix),
  }));
}

/**
 * Every mesh that has a box, as `{ id, part, owners, vertices, box, aligned }`.
 * `part` is its nearest part and `owners` all the parts above it.
 */
export function visibleMeshes({ root, parts }) {
  const meshes = [];

  function measure(mesh, path) {
    const owners = partsAbove(parts, mesh);
    const positions = mesh.geometry.attributes.position;
    if (owners.length === 0 || !positions?.count || [mesh.material].flat().every(isInvisible)) return;
    for (const { instance, matrix } of placementsOf(root, mesh)) {
      const vertices = [];
      for (let i = 0; i < positions.count; i++) {
        vertices.push(new Vector3().fromBufferAttribute(positions, i).applyMatrix4(matrix));
      }
      const box = new Box3().setFromPoints(vertices);
      if (AXES.every((axis) => box.max[axis] - box.min[axis] <= SLACK)) continue;
      const part = owners[0];
      const id = meshId({ part: part.name, path, instance });
      meshes.push({ id, part, owners, vertices, box, aligned: isAxisAligned(matrix) });
    }
  }

  function visit(object, path) {
    if (object !== root && !object.visible) return;
    if (object.isMesh) measure(object, path);
    for (const [index, child] of object.children.entries()) visit(child, [...path, index]);
  }

  visit(root, []);
  return meshes;
}

export const meshId = ({ part, path, instance }) =>
  `${part}@${path.join('.')}${instance === null ? '' : `#${instance}`}`;

const boxAround = (meshes) =>
  meshes.length === 0 ? null : meshes.reduce((all, { box }) => all.union(box), new Box3());
export const ownBox = (meshes, part) => boxAround(meshes.filter((mesh) => mesh.part === part));
export const wholeBox = (meshes, part) => boxAround(meshes.filter((mesh) => mesh.owners.includes(part)));

/** How far two boxes overlap along one axis; negative when there is a gap. */
export const overlapAlong = (a, b, axis) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]);
export const withSlack = (box) => box.clone().expandByScalar(SLACK);
