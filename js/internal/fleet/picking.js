/** @import { Intersection, Raycaster } from 'three' */
/** @import { Batch } from './batches.js' */

const FLOATS_A_TEXEL = 4;

/**
 * Makes a batch's `raycast`. It poses only the units near the ray, seen or not, and adds `unit` and `part` to each hit.
 * @param {import('../types.js').Three} THREE
 * @param {import('./unit.js').Shared} shared
 */
export function createPicking(THREE, { core, fleet, exchange, units }) {
  const probe = new THREE.Mesh();
  const { geometry } = probe;
  const sphere = new THREE.Sphere();
  const [ray, lastRay, inverse] = [new THREE.Ray(), new THREE.Ray(), new THREE.Matrix4()];
  /** @type {{ id: number, pose: Float32Array }[]} */
  let candidates = [];
  let lastRevision = -1;

  /** @type {(raycaster: Raycaster, placement: import('three').Matrix4) => typeof candidates} */
  function unitsAlong(raycaster, placement) {
    ray.copy(raycaster.ray).applyMatrix4(inverse.copy(placement).invert());
    // Every batch asks in turn about the same ray.
    if (lastRevision === core.revision(fleet) && ray.equals(lastRay)) return candidates;
    lastRay.copy(ray);
    lastRevision = core.revision(fleet);
    exchange().set([...ray.origin.toArray(), ...ray.direction.toArray()]);
    const length = core.texels(fleet) * FLOATS_A_TEXEL;
    candidates = core.along(fleet).map((/** @type {number} */ id) => {
      const first = core.poseOf(fleet, id) / Float32Array.BYTES_PER_ELEMENT;
      return { id, pose: core.HEAPF32.slice(first, first + length) };
    });
    return candidates;
  }

  /** @type {(p: Float32Array, at: number) => import('three').Matrix4} */
  const readBone = (p, at) =>
    // biome-ignore format: a matrix
    probe.matrixWorld.set(
      p[at], p[at + 4], p[at + 8], p[at + 3],
      p[at + 1], p[at + 5], p[at + 9], p[at + 7],
      p[at + 2], p[at + 6], p[at + 10], p[at + 11],
      0, 0, 0, 1,
    );

  /** @type {(batch: Batch) => (raycaster: Raycaster, hits: Intersection[]) => void} */
  const raycastFor = (batch) => (raycaster, hits) => {
    const { mesh, spans } = batch;
    if (!mesh.visible) return;
    Object.assign(geometry, { attributes: mesh.geometry.attributes, index: mesh.geometry.index });
    for (const { id, pose } of unitsAlong(raycaster, mesh.matrixWorld)) {
      for (const { piece, texel, start, count, box } of spans) {
        const bone = readBone(pose, texel * FLOATS_A_TEXEL);
        const volume = bone.determinant();
        if (volume === 0) continue;
        bone.premultiply(mesh.matrixWorld);
        geometry.boundingBox = box;
        geometry.boundingSphere = box.getBoundingSphere(sphere);
        geometry.setDrawRange(start, count);
        const first = hits.length;
        // The triangles of a mirrored bone are wound for the GPU, and the ray meets them in the bone's own space.
        probe.material = volume > 0 ? mesh.material : insideOut(mesh.material);
        probe.raycast(raycaster, hits);
        for (const hit of hits.slice(first)) {
          if (volume < 0) hit.face?.normal.negate();
          Object.assign(hit, { object: mesh, instanceId: id, unit: units[id], part: piece.part });
        }
      }
    }
  };

  /** @type {(material: any) => any} */
  const insideOut = ({ side }) => ({
    side: side === THREE.DoubleSide ? side : THREE.FrontSide + THREE.BackSide - side,
  });
  return raycastFor;
}
