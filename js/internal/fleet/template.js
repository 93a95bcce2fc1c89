// The one instance of a rig or a glTF item that a fleet copies. It is never drawn: it lends its geometry and materials.
import { describe, INTERNALS, kindOf, OVERLAY } from '../describe.js';
import { ITEMS } from '../gltf/items.js';
import { readScene } from '../read-scene.js';

/** @import { Object3D } from 'three' */
/** @import { NodeSource } from '../read-scene.js' */
/** @typedef {ReturnType<typeof openTemplate>} Template */

/** In the order of the core's `KeyedNode`. */
const PROPERTIES = ['position', 'quaternion', 'scale', 'visible'];

/** @type {(rig: any) => Error} `code` lets an application word it in its own way. */
function refusal(rig) {
  const handRolled = Boolean(rig?.name) && !rig.kind && !rig.setTime?.[INTERNALS];
  let found = `the factory returned ${kindOf(rig)}`;
  if (rig?.name) found = `"${rig.name}" ${rig.kind ? `is a ${rig.kind}` : 'has no clip'}`;
  if (handRolled) found = `"${rig.name}" is hand-rolled, so only its own code can pose it`;
  const error = new TypeError(`createFleet needs a rig made by createRig, with a clip, or a glTF item; ${found}`);
  return Object.assign(error, handRolled && { code: 'HAND_ROLLED' });
}

/** @param {any} rig */
function readRig(rig) {
  const { scene, sources, nodeOf } = readScene(rig.root);
  const description = describe(rig, nodeOf);
  rig.setTime(rig.clip(), Number.POSITIVE_INFINITY);
  return { scene, sources, description, keyed: [], speed: /** @type {number} */ (rig.speed()) };
}

/** @type {(item: any, nodeOf: (object: Object3D) => number, keyframes: any) => object[]} */
function keyedNodes(item, nodeOf, { slots, rest, clips }) {
  const nodes = new Map();
  for (const { object } of [...item.parts, ...slots]) {
    const [position, quaternion, scale] = PROPERTIES.slice(0, 3).map((name) => [...object[name].toArray(), 0]);
    // An exported rig hides a node by scaling a wrapper to nothing, and the item's flag only follows that.
    const visible = [Number(object.visible || object.scale.x === 0)];
    nodes.set(object, { node: nodeOf(object), position, quaternion, scale, visible: [...visible, 0, 0, 0], keys: [] });
  }
  for (const [slot, { object, property }] of slots.entries()) nodes.get(object)[property] = rest[slot];
  for (const [clip, tracks] of clips.entries()) {
    for (const { slot, keys } of tracks) {
      nodes
        .get(slots[slot].object)
        .keys.push({ clip, property: PROPERTIES.indexOf(slots[slot].property), track: keys });
    }
  }
  return [...nodes.values()].filter(({ node }) => node >= 0);
}

/** @type {(item: any, keyframes: unknown, speed: number) => Omit<ReturnType<typeof readRig>, 'keyed'> & { keyed: object[] }} */
function readItem(item, keyframes, speed) {
  item.root.traverse((/** @type {any} */ mesh) => {
    if (mesh.isSkinnedMesh || mesh.morphTargetInfluences?.some(Boolean)) {
      throw new TypeError(`createFleet: "${mesh.name}" in "${item.name}" is skinned or morphed, and units are rigid`);
    }
  });
  const overlay = item.setTime[OVERLAY];
  overlay.lift();
  try {
    const { scene, sources, nodeOf = () => -1 } = readScene(item.root);
    // An item's sequences only describe its tracks. The core needs no more of them than each clip's length.
    const lasting = (/** @type {string} */ name) =>
      item.parts.slice(0, 1).map((/** @type {any} */ part) => ({ part: part.name, at: 0, dur: item.duration(name) }));
    const clips = Object.fromEntries(Object.keys(item.clips).map((name) => [name, { sequences: lasting(name) }]));
    const description = describe({ ...item, clips }, nodeOf);
    return { scene, sources, description, keyed: keyedNodes(item, nodeOf, keyframes), speed };
  } finally {
    overlay.lay();
  }
}

/**
 * Makes a template with `factory`, or borrows `item`.
 * @param {{ THREE: unknown, factory?: unknown, item?: any, speed?: number }} options
 */
export function openTemplate({ THREE, factory, item, speed }) {
  if (item !== undefined && (factory !== undefined || !ITEMS.has(item?.setTime))) {
    throw new TypeError('createFleet: item must come from loadGltf or fromGltf, and takes the place of factory');
  }
  if (item === undefined && typeof factory !== 'function') {
    throw new TypeError(`createFleet: factory must be a rig's factory, not ${kindOf(factory)}`);
  }
  /** @type {import('../types.js').Deployable} */
  const deployable = item ?? /** @type {Function} */ (factory)({ THREE, speed });
  /** @param {import('../types.js').DisposeOptions} [options] */
  const dispose = (options) => void (item || deployable?.dispose?.(options));
  try {
    const keyframes = ITEMS.get(deployable?.setTime)?.animator.keyframes;
    const isRig = INTERNALS in Object(deployable?.setTime) && deployable.clip() !== null;
    if (!keyframes && !isRig) throw refusal(deployable);
    const read = isRig ? readRig(deployable) : readItem(deployable, keyframes, speed ?? 1);
    const lost = read.description.parts.find(({ node }) => node < 0);
    if (lost) throw new TypeError(`createFleet: part "${lost.name}" is not under the root of "${deployable.name}"`);
    const hasFx = isRig && deployable.update !== Reflect.get(deployable.setTime, INTERNALS).plainUpdate;
    return { ...read, deployable, hasFx, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
