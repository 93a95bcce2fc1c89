// A deployable whose pose comes from a callback. An ordinary rig of placeholder objects supplies the playhead, cues,
// explode offsets and part switches, and this file copies its results to the real objects.
import { createRig } from '../contract.js';
import { isRecord, OVERLAY } from './describe.js';
import { disposeTree } from './dispose-tree.js';

/** @import { Object3D } from 'three' */
/** @import { Clip, Cue, Frame, Part, Rig, Sequence } from './types.js' */

/**
 * @template {string} [Kind=string]
 * @typedef {object} DrivenDescription
 * @property {Kind} kind
 * @property {string} name
 * @property {Object3D} root
 * @property {Part[]} parts
 * @property {Record<string, { duration: number, sequences?: Sequence[] }>} clips Sequences fill the timeline and carry
 *   `sound`, `appear` and `vanish`. Their channels are shown but not played, and they are cut to the duration.
 * @property {(clip: string, time: number) => void} pose writes the objects, and never sees an explode offset
 * @property {((frame: Frame) => void) | null} [fx]
 * @property {((cue: Cue) => void) | null} [playSound]
 * @property {(options?: import('./types.js').DisposeOptions) => void} [onDispose]
 */

/**
 * As much of an Object3D as the player touches. It starts at the origin, so its position and rotation are the
 * offsets from explode and aim.
 * @type {(parent: object | null, real: Object3D) => any}
 */
const standIn = (parent, real) => ({
  isObject3D: true,
  matrixAutoUpdate: true,
  parent,
  visible: true,
  position: real.position.clone().set(0, 0, 0),
  rotation: { x: 0, y: 0, z: 0, order: 'XYZ' },
  scale: { x: 1, y: 1, z: 1 },
  getWorldPosition() {},
  traverse() {},
});

/** @type {(name: string, clip: DrivenDescription['clips'][string]) => Clip} */
function cutToDuration(name, { duration, sequences = [] }) {
  const cut = (/** @type {Sequence} */ sequence) => {
    const at = Math.min(sequence.at, duration);
    return { ...sequence, at, dur: Math.min(sequence.dur, duration - at) };
  };
  return { name, sequences: sequences.map(cut) };
}

/**
 * Lays the stand-ins' offsets and visibility over a pose, and lifts them off exactly before the next.
 * @type {(parts: Part[], standIns: any[]) => { lay(): void, lift(): void }}
 */
function createOverlay(parts, standIns) {
  const layers = parts.map(({ object }, i) => ({
    object,
    wanted: standIns[i],
    posed: object.position.clone(),
    posedTurn: object.quaternion.clone(),
    posedAngles: object.rotation.clone(),
    moved: false,
    turned: false,
    hid: false,
  }));
  const [angles, turn] = [parts[0]?.object.rotation.clone(), parts[0]?.object.quaternion.clone()];
  return {
    lay() {
      for (const layer of layers) {
        const { object, wanted } = layer;
        layer.moved = wanted.position.x !== 0 || wanted.position.y !== 0 || wanted.position.z !== 0;
        layer.hid = !wanted.visible && object.visible;
        if (layer.hid) object.visible = false;
        const { x, y, z } = wanted.rotation;
        layer.turned = x !== 0 || y !== 0 || z !== 0;
        if (layer.turned) {
          layer.posedTurn.copy(object.quaternion);
          layer.posedAngles.copy(object.rotation);
          object.quaternion.multiply(turn.setFromEuler(angles.set(x, y, z, 'XYZ')));
        }
        if (!layer.moved) continue;
        layer.posed.copy(object.position);
        object.position.add(wanted.position);
      }
    },
    lift() {
      for (const layer of layers) {
        if (layer.moved) layer.object.position.copy(layer.posed);
        if (layer.turned) {
          // A pose may set one angle and leave the others, so they must come back as they were.
          const { rotation, quaternion } = layer.object;
          rotation.copy(layer.posedAngles);
          if (!quaternion.equals(layer.posedTurn)) quaternion.copy(layer.posedTurn);
        }
        if (layer.hid) layer.object.visible = true;
        layer.moved = layer.turned = layer.hid = false;
      }
    },
  };
}

/**
 * Rests on its first clip. Throws as `createRig` does.
 * @template {string} Kind
 * @param {DrivenDescription<Kind>} description
 * @returns {Rig & { kind: Kind }}
 */
export function createDriven({ kind, name, root, parts, clips: given, pose, fx, playSound, onDispose }) {
  const top = standIn(null, root);
  const standIns = parts.map(({ object }) => standIn(top, object));
  const played = parts.map((part, i) => ({ ...part, object: standIns[i] }));
  // The sequence that gives a clip its length must name some part.
  if (played.length === 0) played.push({ name, group: '', index: 0, object: top, explode: [0, 0, 0] });
  const clips = Object.fromEntries(Object.entries(given).map(([key, clip]) => [key, cutToDuration(key, clip)]));
  const timing = Object.entries(clips).map(([key, { sequences }]) => {
    const length = { name: 'duration', part: played[0].name, at: 0, dur: given[key].duration, channels: [] };
    return [key, { name: key, sequences: [...sequences.map((sequence) => ({ ...sequence, channels: [] })), length] }];
  });

  const overlay = createOverlay(parts, standIns);
  const owners = new Map(parts.map((part) => [part.object, part]));
  const objectsByName = new Map(parts.map((part) => [part.name, part.object]));
  let live = true;
  let posedTime = Number.NaN;

  function repose(time = player.time()) {
    if (!live) return;
    const clip = player.clip();
    posedTime = time;
    overlay.lift();
    if (clip !== null) pose(clip, time);
    overlay.lay();
  }

  function catchUp() {
    const time = player.time();
    if (time !== posedTime) repose(time);
  }

  /**
   * The player calls back in the middle of its update, and a callback must see the new pose.
   * @type {<T extends unknown[]>(callback: ((...args: T) => void) | null | undefined) => ((...args: T) => void) | null}
   */
  const afterPosing = (callback) =>
    typeof callback === 'function'
      ? (...args) => {
          catchUp();
          callback(...args);
        }
      : null;

  /** @type {(cue: Cue) => void} */
  const sound = (cue) => {
    const object = objectsByName.get(cue.part) ?? root;
    playSound?.({ ...cue, position: object.getWorldPosition(object.position.clone()) });
  };

  const player = createRig({
    name,
    root: top,
    parts: played,
    clips: Object.fromEntries(timing),
    fx: afterPosing(fx),
    playSound: afterPosing(playSound && sound),
  });

  /** @type {<T extends unknown[]>(change: (...args: T) => void) => (...args: T) => void} */
  const thenPose =
    (change) =>
    (...args) => {
      change(...args);
      repose();
    };
  /** @type {<T extends { onDone?: (() => void) | null }>(options?: T) => T | undefined} */
  const posingFirst = (options) => (isRecord(options) ? { ...options, onDone: afterPosing(options.onDone) } : options);

  const [first] = Object.keys(clips);
  if (first !== undefined) player.setTime(first, 0);
  repose();

  return {
    ...player,
    kind,
    root,
    parts,
    clips,
    play: thenPose((clip, options) => player.play(clip, posingFirst(options))),
    reverse: (options) => player.reverse(posingFirst(options)),
    resume: (options) => player.resume(options?.onDone ? posingFirst(options) : options),
    advanceTo(clip, time, options) {
      // The clip may change while the time does not, and a cue's callback must still see the new pose.
      posedTime = Number.NaN;
      player.advanceTo(clip, time, options);
      catchUp();
    },
    // A function of its own, without the player's mark: tools then pose it as they do a hand-rolled rig.
    setTime: Object.assign(thenPose(player.setTime), { [OVERLAY]: overlay }),
    setAim: thenPose(player.setAim),
    setExplode: thenPose(player.setExplode),
    setPartEnabled: thenPose(player.setPartEnabled),
    update(dt) {
      const playing = player.update(dt);
      catchUp();
      return playing;
    },
    partOf(object) {
      while (object && !owners.has(object)) object = object.parent;
      return (object && owners.get(object)) ?? null;
    },
    dispose(options) {
      if (!live) return;
      live = false;
      player.dispose();
      onDispose?.(options);
      disposeTree(root, options?.keep);
    },
  };
}
