/** @import { Intersection, Raycaster } from 'three' */
/** @import { Batch } from './batches.js' */
/** @import { Shared } from './unit.js' */

/**
 * Makes a batch's `raycast`. It tries only the units near the ray, and adds `unit` and `part` to each hit.
 * @param {typeof import('three')} THREE
 * @param {Shared} shared
 * @param {import('three').Object3D} root
 * @param {(object: import('three').Object3D) => unknown} partOf
 */
export function createPicking(THREE, shared, root, partOf) {
  const { core, fleet, exchange, units } = shared;
  const probe = new THREE.Mesh();
  const [ray, lastRay, inverse] = [new THREE.Ray(), new THREE.Ray(), new THREE.Matrix4()];
  /** @type {number[]} */
  let slots = [];
  let lastVersion = -1;

  /** @param {Raycaster} raycaster Every batch asks in turn about the same ray. */
  function slotsAlong(raycaster) {
    ray.copy(raycaster.ray).applyMatrix4(inverse.copy(root.matrixWorld).invert());
    if (lastVersion === shared.version && ray.equals(lastRay)) return slots;
    lastRay.copy(ray);
    lastVersion = shared.version;
    exchange.set([...ray.origin.toArray(), ...ray.direction.toArray()]);
    slots = [];
    for (let slot = core.nextAlong(fleet, 0); slot >= 0; slot = core.nextAlong(fleet, slot + 1)) slots.push(slot);
    return slots;
  }

  /** @type {(batch: Batch) => (raycaster: Raycaster, hits: Intersection[]) => void} */
  const raycastFor =
    ({ mesh, sources }) =>
    (raycaster, hits) => {
      if (!mesh.visible) return;
      Object.assign(probe, { geometry: mesh.geometry, material: mesh.material });
      for (const slot of slotsAlong(raycaster)) {
        for (const [index, source] of sources.entries()) {
          const instanceId = slot * sources.length + index;
          mesh.getMatrixAt(instanceId, probe.matrixWorld);
          if (probe.matrixWorld.determinant() === 0) continue;
          probe.matrixWorld.premultiply(mesh.matrixWorld);
          const first = hits.length;
          probe.raycast(raycaster, hits);
          for (const hit of hits.slice(first)) {
            Object.assign(hit, {
              object: mesh,
              instanceId,
              unit: units[core.unitAt(fleet, slot)],
              part: partOf(source.object),
            });
          }
        }
      }
    };
  return raycastFor;
}
