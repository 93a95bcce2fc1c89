// What a hand-rolled rig changed in its objects between two poses.

/** @import { NodeSource, Scene } from './read-scene.js' */

/** @type {(material: any) => boolean} */
const shows = (material) => material.visible !== false && !(material.transparent && material.opacity <= 0);

/**
 * A rig may fade a mesh in or out. Its material then counts as showing, and the mesh as hidden while it does not.
 * @type {(scene: Scene, sources: NodeSource[]) => (node: number) => boolean}
 */
export function watchMaterials({ meshes, materials }, sources) {
  const meshAt = new Map(meshes.map((mesh) => [mesh.node, mesh]));
  return (node) => {
    const mesh = meshAt.get(node);
    if (!mesh) return false;
    const { material, children } = /** @type {import('three').Mesh} */ (sources[node].object);
    if (!(Array.isArray(material) ? material.some(shows) : material && shows(material))) return children.length === 0;
    for (const index of mesh.materials) {
      materials[index].visible = true;
      materials[index].opacity ||= 1;
    }
    return false;
  };
}

/** @type {(scene: Scene, sources: NodeSource[]) => (clip: string, time: number) => void} */
export function watchTree({ nodes }, sources) {
  const objects = sources.filter(({ instance }) => instance < 0).map(({ object }) => object);
  const parents = new Map();
  for (const [node, { object, instance }] of sources.entries()) {
    if (instance < 0) parents.set(object, sources[nodes[node].parent]?.object);
  }
  return (clip, time) => {
    for (const object of objects) {
      for (const child of object.children) {
        if (parents.get(child) === object || !child.getObjectByProperty('isMesh', true)) continue;
        throw new Error(
          `setTime("${clip}", ${time}) adds a mesh or gives one a new parent; the audits need a fixed object tree`,
        );
      }
    }
  };
}

/**
 * Says whether a node may have moved since it was last asked, which is far cheaper than composing its matrix.
 * @param {NodeSource[]} sources
 */
export function watchMoves(sources) {
  const seen = new Float64Array(sources.length * 10).fill(Number.NaN);
  /** @type {(at: number, v: { x: number, y: number, z: number }) => number} */
  const note = (at, { x, y, z }) => {
    if (seen[at] === x && seen[at + 1] === y && seen[at + 2] === z) return 0;
    seen[at] = x;
    seen[at + 1] = y;
    seen[at + 2] = z;
    return 1;
  };
  return (/** @type {number} */ node) => {
    const { object, instance } = sources[node];
    if (instance >= 0 || !object.matrixAutoUpdate || object.pivot) return true;
    const at = node * 10;
    const turned = seen[at + 9] !== object.quaternion.w;
    seen[at + 9] = object.quaternion.w;
    return note(at, object.position) + note(at + 3, object.scale) + note(at + 6, object.quaternion) > 0 || turned;
  };
}
