// Reads an item's objects once, for the core to build colliders from, and then tracks their transforms.
import { matrixOf, readScene } from '../read-scene.js';
import { behaviorCore } from './core.js';

/** @import { Object3D } from 'three' */
/** @import { Animated, Collider, Spec } from './types.js' */
/**
 * @typedef {{ address: number, matrices: number, collides: boolean, senses: boolean, anchors: Object3D[] }} Body
 *   `anchors` are the root, then each solid's node. `matrices` is the address where the core reads their places.
 */

/** Prime, so that a part that turns a whole number of times is not caught only where it began. */
const SAMPLES = 31;

/** @param {Object3D | null} object */
export function isShown(object) {
  while (object?.visible) object = object.parent;
  return object === null;
}

/**
 * Plays the clips through `setTime`, which is all that every deployable offers, and leaves it at rest.
 * @type {(deployable: Animated, spec: Spec, scene: ReturnType<typeof readScene>) => boolean[]}
 */
function findMoving(deployable, { clip, closeClip }, { scene: { nodes }, sources }) {
  const moves = nodes.map(() => false);
  /** @type {number[]} */
  const matrix = [];
  for (const name of closeClip === undefined ? [clip] : [clip, closeClip]) {
    for (let step = 0; step <= SAMPLES; step++) {
      deployable.setTime(name, (deployable.duration(name) * step) / SAMPLES);
      for (const [index, source] of sources.entries()) {
        if (moves[index] || source.instance >= 0) continue;
        const rest = nodes[index];
        moves[index] =
          source.object.visible !== rest.visible ||
          matrixOf(source, matrix).some((value, i) => Math.abs(value - rest.matrix[i]) > 1e-6);
      }
    }
  }
  deployable.setTime(clip, 0);
  return moves;
}

/**
 * The item's nodes for the core's `add`, and the object of each.
 * @type {(THREE: import('../types.js').Three, deployable: Animated, spec: Spec) => { nodes: object[], objects: Object3D[] }}
 */
export function readNodes(THREE, deployable, spec) {
  deployable.setTime(spec.clip, 0);
  const read = readScene(deployable.root);
  const { nodes, meshes, geometries } = read.scene;
  const moves = findMoving(deployable, spec, read);
  const boxes = geometries.map(({ positions }) => new THREE.Box3().setFromArray(positions));
  const boxByNode = new Map(meshes.map(({ node, geometry }) => [node, boxes[geometry]]));
  const shaped = nodes.map((node, index) => {
    const { min, max } = boxByNode.get(index) ?? new THREE.Box3();
    return { ...node, moves: moves[index], box: { min: min.toArray(), max: max.toArray() } };
  });
  return { nodes: shaped, objects: read.sources.map(({ object }) => object) };
}

/** @type {(body: Body, count?: number) => void} Tells the core where the first `count` anchors are now. */
export function follow({ matrices, anchors }, count = anchors.length) {
  const core = behaviorCore();
  const start = matrices / 8;
  for (let i = 0; i < count; i++) {
    anchors[i].updateWorldMatrix(true, false);
    if (isShown(anchors[i])) core.HEAPF64.set(anchors[i].matrixWorld.elements, start + 16 * i);
    else core.HEAPF64.fill(0, start + 16 * i, start + 16 * (i + 1));
  }
}

/**
 * One solid, or with an index of -1 the whole item's box; null while it is hidden.
 * @type {(body: Body, index: number) => Omit<Collider, 'id' | 'uuid' | 'kind'> | null}
 */
export function cuboidOf({ address }, index) {
  const core = behaviorCore();
  const [start, heap] = [core.placeSolid(address, index) / 8, core.HEAPF64];
  if (!start) return null;
  const point = (/** @type {number} */ at) => ({ x: heap[at], y: heap[at + 1], z: heap[at + 2] });
  return {
    position: point(start),
    rotation: { ...point(start + 6), w: heap[start + 9] },
    halfExtents: point(start + 3),
  };
}

/** @type {(uuid: string, body: Body) => Collider[]} */
export function collidersOf(uuid, body) {
  if (!body.collides) return [];
  follow(body);
  const [root, ...carriers] = body.anchors;
  return carriers.flatMap((carrier, index) => {
    const cuboid = cuboidOf(body, index);
    return cuboid ? [{ id: `${uuid}/${index}`, uuid, kind: carrier === root ? 'fixed' : 'kinematic', ...cuboid }] : [];
  });
}
