// What is true of a posed rig, measured with three.js alone: these prove a planted fault real without the audit.
import * as THREE from 'three';
import { seededRandom } from '../support/random.js';

export const vector = (...xyz) => new THREE.Vector3(...xyz);
export const objectOf = (rig, name) => rig.parts.find((part) => part.name === name).object;

export function pose(rig, clip, time = rig.duration(clip)) {
  rig.setTime(clip, time);
  rig.root.updateMatrixWorld(true);
}

/** The meshes under an object that are drawn. */
export function meshesOf(object) {
  for (let above = object; above; above = above.parent) if (!above.visible) return [];
  const meshes = [];
  object.traverseVisible((node) => node.isMesh && meshes.push(node));
  return meshes;
}

function placementsOf(mesh) {
  if (!mesh.isInstancedMesh) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) =>
    new THREE.Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
  );
}

const cornerCount = ({ geometry }) => (geometry.index ?? geometry.attributes.position).count;
export const triangleCount = (root) =>
  meshesOf(root).reduce((sum, mesh) => sum + (cornerCount(mesh) / 3) * (mesh.isInstancedMesh ? mesh.count : 1), 0);

export function trianglesOf(mesh) {
  const { index, attributes } = mesh.geometry;
  return placementsOf(mesh).flatMap((matrix) => {
    const corner = (i) =>
      vector()
        .fromBufferAttribute(attributes.position, index ? index.getX(i) : i)
        .applyMatrix4(matrix);
    return Array.from(
      { length: cornerCount(mesh) / 3 },
      (_, i) => new THREE.Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)),
    );
  });
}

export function boxOf(meshes) {
  const box = new THREE.Box3();
  for (const mesh of meshes) box.expandByObject(mesh, true);
  return box;
}

const VIEWS = [0.15, 0.6, 1.2].flatMap((elevation, row) =>
  [0, 1, 2, 3, 4, 5].map((k) =>
    vector().setFromSphericalCoords(1, Math.PI / 2 - elevation, k * 1.047 + row * 0.4 + 0.1),
  ),
);

/** Whether at least two of 18 cameras above the ground see this side of a surface. */
function inSight(blockers, { point, normal }) {
  if (point.y < 0.01) return false;
  const ray = new THREE.Raycaster(undefined, undefined, 0, 30 - 0.006);
  let views = 0;
  for (const view of VIEWS) {
    if (view.dot(normal) < 0.2) continue;
    ray.set(point.clone().addScaledVector(view, 30), view.clone().negate());
    if (!blockers.some((mesh) => ray.intersectObject(mesh, false).length) && ++views === 2) return true;
  }
  return false;
}

/** Points spread evenly over the meshes, each with the area that it stands for. */
function samplesOf(meshes, count) {
  const random = seededRandom(count);
  const triangles = meshes.flatMap(trianglesOf);
  const area = triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0) / count;
  const samples = [];
  let covered = 0;
  for (const triangle of triangles) {
    for (covered += triangle.getArea(); covered > (samples.length + 0.5) * area; ) {
      const point = triangle.a.clone().lerp(triangle.b, random.next());
      point.lerp(triangle.c, 1 - Math.sqrt(random.next()));
      samples.push({ point, normal: triangle.getNormal(vector()), area });
    }
  }
  return samples;
}

/** The share of the meshes' surface that is in plain view. */
export function shareInSight(rig, meshes, count = 24) {
  const blockers = meshesOf(rig.root);
  return samplesOf(meshes, count).filter((sample) => inSight(blockers, sample)).length / count;
}

/** The area in plain view where a face of `mesh` lies within 0.002 of a face of `other` that looks the same way. */
export function fightingArea(rig, mesh, other, counts) {
  const blockers = meshesOf(rig.root);
  const faces = trianglesOf(other).map((triangle) => ({ triangle, normal: triangle.getNormal(vector()) }));
  const fights = ({ point, normal }) =>
    faces.some(
      (face) =>
        face.normal.dot(normal) > 0.999999 &&
        face.triangle.closestPointToPoint(point, vector()).distanceTo(point) < 0.002,
    );
  return samplesOf([mesh], 60)
    .filter((sample) => counts(sample.normal) && fights(sample) && inSight(blockers, sample))
    .reduce((sum, { area }) => sum + area, 0);
}

/** Whether the other parts' boxes, or the ground, cover all nine of the spec's provenance probes. */
export function boxesCover(rig, meshes) {
  const { min, max } = boxOf(meshes);
  const covers = rig.parts.map(({ object }) => boxOf(meshesOf(object).filter((mesh) => !meshes.includes(mesh))));
  const centre = min.clone().lerp(max, 0.5);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((k) =>
    vector((k & 1 ? max : min).x, (k & 2 ? max : min).y, (k & 4 ? max : min).z).lerp(centre, 0.25),
  );
  return [centre, ...corners].every((probe) => probe.y < 0.05 || covers.some((box) => box.containsPoint(probe)));
}

const boxOfTriangle = ({ a, b, c }) => new THREE.Box3().setFromPoints([a, b, c]);

/** Whether the meshes hang in view, more than 0.06 (past any seating lift) from the ground and from all else. */
export function floats(rig, meshes) {
  const reach = boxOf(meshes).expandByScalar(0.06);
  if (!meshes.length || reach.min.y < 0.05) return false;
  const near = meshesOf(rig.root)
    .filter((mesh) => !meshes.includes(mesh) && boxOf([mesh]).intersectsBox(reach))
    .flatMap(trianglesOf)
    .filter((triangle) => reach.intersectsTriangle(triangle));
  const touches = (triangle) => {
    const box = boxOfTriangle(triangle).expandByScalar(0.06);
    return near.some((other) => box.intersectsTriangle(other));
  };
  return !meshes.flatMap(trianglesOf).some(touches) && shareInSight(rig, meshes) > 0.2;
}

/** The corners of every mesh's own box, in the world, to compare two poses by. */
export function landmarks(object) {
  const points = [];
  object.traverse(({ geometry, isMesh, matrixWorld }) => {
    if (!isMesh) return;
    geometry.computeBoundingBox();
    for (const end of ['min', 'max']) points.push(geometry.boundingBox[end].clone().applyMatrix4(matrixWorld));
  });
  return points;
}

export const shift = (before, after) => Math.max(...before.map((point, i) => point.distanceTo(after[i])));

export const timesBetween = (from, to, step) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
