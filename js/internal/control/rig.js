// The control of a single rig, whose pose is in the host's three.js objects.
import { channelsOf } from '../describe.js';
import { readScene } from '../read-scene.js';
import { own } from '../wasm.js';
import { homing, lieDead } from './dead.js';

/** @import { Object3D } from 'three' */
/** @import { Frame } from '../types.js' */
/** @import { Control, Ruin } from './control.js' */

/** @typedef {Ruin & { fx: (frame: Frame) => void, end: () => void }} RigRuin `fx` runs in place of the rig's own */
/** @typedef {{ clip: number, lastTime: number, onDone: unknown, ruin: RigRuin | null }} RigState */
/**
 * @typedef {object} Inside
 * @property {import('../../generated/runtime.js').MainModule} core
 * @property {number} player
 * @property {import('../describe.js').Description} description
 * @property {Object3D} root
 * @property {Object3D[]} objects by part
 * @property {ReturnType<typeof import('../read-scene.js').placesOf>} places
 * @property {((frame: Frame) => void) | null} [fx]
 * @property {RigState} state
 * @property {(count: number) => void} pose
 * @property {() => boolean} live
 */

/** @type {(inside: Inside) => ReturnType<NonNullable<Control['asBuilt']>>} What the host has added counts as hidden. */
function asBuilt({ root, places, objects, description }) {
  const { scene, sources, nodeOf } = readScene(root);
  for (const [node, { object, instance }] of sources.entries()) {
    if (instance < 0) Object.assign(scene.nodes[node], places.get(object) ?? { visible: false });
  }
  const parts = description.parts.map((part, index) => ({ ...part, node: nodeOf?.(objects[index]) ?? -1 }));
  return { description: { ...description, parts }, scene };
}

/** @type {(inside: Inside) => Control} */
export function controlOfRig(inside) {
  const { core, player, description, objects, state } = inside;
  return {
    description,
    live: inside.live(),
    ruin: state.ruin,
    ask: (method, a, b) => /** @type {any} */ (core)[method](player, a, b),
    shift(part, channel) {
      const object = objects[part];
      return core.shift(player, part, channel, channelsOf(object)[channel] ?? Number(object.visible));
    },
    asBuilt: () => asBuilt(inside),
    enter(ruin, wrecked, isNew) {
      // It holds the rig's own clips while the player has the ruin's.
      const holder = core.newRig(wrecked);
      const free = own(ruin, core.deleteRig, holder);
      core.swapClips(player, holder);
      const dead = lieDead([...inside.places.keys()], inside.fx);
      const parts = new Set([inside.root, ...objects]);
      const goHome = homing([...inside.places].filter(([object]) => !parts.has(object)));
      if (!isNew) goHome(1);
      const end = () => {
        // That clip is empty here, so each channel that only the collapse moved goes back to its build value.
        inside.pose(core.seek(player, 0, 0));
        core.swapClips(player, holder);
        free();
        dead.revive();
        goHome(0);
      };
      state.clip = description.clips.length;
      const fx = (/** @type {Frame} */ frame) => {
        goHome(isNew && 2 * frame.time < ruin.duration ? (2 * frame.time) / ruin.duration : 1);
        dead.fx(frame);
      };
      state.ruin = Object.assign(ruin, { fx, end });
    },
  };
}
