// The runtime that rig files import. The core validates and plays a rig; this file writes the poses to three.js
// objects.
import { API_VERSION, DEFAULT_EASE } from './generated/vocabulary.js';
import { channelsOf, describe, describeInterface, INTERNALS, isRecord, isRig, kindOf } from './internal/describe.js';
import { disposeTree } from './internal/dispose-tree.js';
import { MODE } from './internal/mode.js';
import { aimChannel, cuesOf, finder, refuse } from './internal/names.js';
import { placesOf } from './internal/read-scene.js';
import { runtime } from './internal/runtime.js';
import { own, unwrap } from './internal/wasm.js';
import { findWrites, readClocks, targetsOf, writePose } from './internal/write-pose.js';

export { SOUND_IDS } from './generated/vocabulary.js';

/** @typedef {import('./internal/types.js').AimTarget} AimTarget */
/** @typedef {import('./internal/types.js').Channel} Channel */
/** @typedef {import('./internal/types.js').Clip} Clip */
/** @typedef {import('./internal/types.js').Cue} Cue */
/** @typedef {import('./internal/types.js').Deployable} Deployable */
/** @typedef {import('./internal/types.js').Part} Part */
/** @typedef {import('./internal/types.js').Rig} Rig */
/** @template [Made=Rig] @typedef {import('./internal/types.js').RigFactory<Made>} RigFactory */
/** @typedef {import('./internal/types.js').Sequence} Sequence */

// The flags under the count of writes that `advance` returns.
const [PLAYING, DUE] = [1, 2];

/** @type {(target: Channel['target'], from: number, to: number) => Channel} */
export const ch = (target, from, to) => ({ target, from, to });

/**
 * @param {string} name
 * @param {string} part
 * @param {number} at
 * @param {number} dur
 * @param {Channel[]} [channels]
 * @param {import('./internal/types.js').Extra | null} [extra]
 * @returns {Sequence}
 */
export const seq = (name, part, at, dur, channels, extra) => ({
  name,
  part,
  at,
  dur,
  channels: channels ?? [],
  ease: extra?.ease ?? DEFAULT_EASE,
  appear: extra?.appear ?? false,
  vanish: extra?.vanish ?? false,
  sound: extra?.sound ?? null,
});

/**
 * Every breach of the contract, as messages; empty when all is well. Never throws.
 * @param {unknown} deployable
 * @returns {string[]}
 */
export function validateDeployable(deployable) {
  try {
    if (!isRecord(deployable)) return [`a deployable must be an object, not ${kindOf(deployable)}`];
    const description = describe(deployable);
    return runtime().breaches(description, describeInterface(deployable, description), isRig(deployable));
  } catch (error) {
    return [`reading the deployable threw ${error instanceof Error ? error : kindOf(error)}`];
  }
}

/**
 * The clip that runs this one backwards, `pace` times as fast: a retract from a deploy.
 * @type {(clip: Clip, options?: { name?: string, pace?: number }) => Clip}
 */
export function mirrorClip(clip, { name = 'retract', pace = 1 } = {}) {
  const description = describe({ parts: [], clips: { clip } });
  // The first fault is the root, which a clip does not have.
  const fault = description.malformed[1];
  if (fault) throw new TypeError(`mirrorClip: ${fault.field} must be ${fault.expected}, not ${fault.found}`);
  if (!(pace > 0 && pace < Infinity)) throw new RangeError(`mirrorClip: pace must be above 0, not ${pace}`);
  return { name, sequences: runtime().mirror(description.clips[0].sequences, pace).reverse() };
}

/**
 * Throws one error that lists every problem, if the rig cannot be played.
 * @param {import('./internal/types.js').RigDescription} rig
 * @returns {Rig}
 */
export function createRig(rig) {
  if (!isRecord(rig)) throw new TypeError(`createRig needs { name, root, parts, clips }, not ${kindOf(rig)}`);
  const { name, root, parts, clips, fx, playSound } = rig;
  const core = runtime();
  const description = describe(rig);
  const player = unwrap(core.newRig(description), 'createRig');

  const clipIndex = finder('clip', description.clips);
  const partIndex = finder('part', description.parts);
  const clipNames = description.clips.map((clip) => clip.name);
  const durations = clipNames.map((_, index) => core.duration(player, index));
  const cues = cuesOf(description);
  findWrites(core);
  const objects = parts.map((part) => part.object);
  const targets = targetsOf(objects);
  const owners = new Map(parts.map((part, index) => [part.object, { part, index }]));
  const advance = core._advance;
  let live = true;
  const frame = { clock: 0, dt: 0, playing: false, clip: /** @type {string | null} */ (null), time: 0 };
  /** @type {import('./internal/control/rig.js').RigState} */
  const state = { clip: core.clip(player), lastTime: 0, onDone: null, ruin: null };
  const free = own(state, core.deleteRig, player);

  const pose = (/** @type {number} */ count) => writePose(count, targets);
  const playing = () => live && core.playing(player);
  const time = () => (live ? core.time(player) : state.lastTime);
  const clip = () => state.ruin?.name ?? clipNames[state.clip] ?? null;
  const indexOf = (/** @type {string} */ name) => (state.ruin && name === clip() ? state.clip : clipIndex(name));

  /** @type {(move: 'play' | 'seek' | 'drive', clipName: string, seconds: number, onDone?: unknown, sound?: boolean) => void} */
  function jump(move, clipName, seconds, onDone, sound = false) {
    const index = indexOf(clipName);
    if (!live) return;
    if (index !== state.clip) {
      state.ruin?.end();
      state.ruin = null;
    }
    state.clip = index;
    state.onDone = onDone;
    pose(core[move](player, index, seconds, sound));
  }

  // Any callback may stop, replay or dispose the rig, so the core is asked afresh after each.
  function report() {
    for (let cue = core.nextCue(player); cue >= 0; cue = live ? core.nextCue(player) : -1) {
      if (!playSound) continue;
      const sound = /** @type {Cue} */ ((state.ruin?.cues ?? cues[state.clip])[cue]);
      const object = objects[partIndex(sound.part)];
      playSound({ ...sound, position: object.getWorldPosition(object.position.clone()) });
    }
    if (!live || !core.finish(player)) return;
    const { onDone } = state;
    state.onDone = null;
    if (typeof onDone === 'function') onDone();
  }

  /** @type {Rig} */
  const deployable = {
    api: API_VERSION,
    name,
    root,
    parts,
    clips,
    playing,
    clip,
    time,
    duration: (clipName) => durations[indexOf(clipName)] ?? state.ruin?.duration,
    play: (clipName, options) => jump('play', clipName, options?.from ?? 0, options?.onDone),
    setTime: (clipName, seconds) => jump('seek', clipName, seconds),
    reverse(options) {
      state.onDone = options?.onDone;
      if (live) core.reverse(player, options?.soundBackwards ?? false);
    },
    advanceTo(clipName, seconds, options) {
      if (!Number.isFinite(seconds)) refuse('advanceTo', seconds);
      jump('drive', clipName, seconds, null, options?.soundBackwards);
      if (live) report();
    },
    resume(options) {
      if (options?.onDone !== undefined) state.onDone = options.onDone;
      if (live) core.setMode(player, core.mode(player) | MODE.playing);
    },
    direction: () => (live && core.mode(player) & MODE.backwards ? -1 : 1),
    speed: () => (live ? core.speed(player) : 0),
    stop() {
      if (live) core.stop(player);
    },
    update(dt) {
      if (!live) return false;
      const outcome = advance(player, dt);
      writePose(outcome >> 2, targets);
      if (outcome & DUE) report();
      else if (!fx && !state.ruin) return (outcome & PLAYING) !== 0;
      const effects = state.ruin?.fx ?? fx;
      if (effects && live) {
        core.readClocks(player);
        readClocks(frame);
        frame.playing = playing();
        frame.clip = clip();
        effects(frame);
      }
      return playing();
    },
    setSpeed(speed) {
      if (live && !core.setSpeed(player, speed ?? Number.NaN)) refuse('setSpeed', speed);
    },
    setExplode(amount) {
      const count = live ? core.setExplode(player, amount) : 0;
      if (count < 0) refuse('setExplode', amount);
      pose(count);
    },
    setAim(part, target, offset) {
      const count = live ? core.setAim(player, partIndex(part), aimChannel(target), offset ?? Number.NaN) : 0;
      if (count < 0) refuse('setAim', offset);
      pose(count);
    },
    aim: (part, target) => (live ? core.aim(player, partIndex(part), aimChannel(target)) : 0),
    setPartEnabled(part, on) {
      if (live) pose(core.setPartEnabled(player, partIndex(part), on));
    },
    partEnabled: (part) => live && core.partEnabled(player, partIndex(part)),
    setSoundEnabled(part, on) {
      if (live) core.setSoundEnabled(player, partIndex(part), on);
    },
    soundEnabled: (part) => live && core.soundEnabled(player, partIndex(part)),
    setMuted(on) {
      if (live) core.setMuted(player, on);
    },
    partOf(object) {
      while (object && !owners.has(object)) object = object.parent;
      return (object && owners.get(object)?.part) ?? null;
    },
    dispose(options) {
      if (!live) return;
      state.lastTime = time();
      state.ruin?.end();
      live = false;
      free();
      disposeTree(root, options?.keep);
    },
  };

  const internals = {
    fx,
    /** For js/internal/control, which a game that does not use it never loads. */
    inside: { core, player, description, root, objects, fx, state, pose, live: () => live, places: placesOf(root) },
    /** An `update` that is known to do nothing while the rig is not playing. */
    plainUpdate: fx ? null : deployable.update,
    clips: (/** @type {string} */ clipName) => description.clips[clipIndex(clipName)],
    /** @param {import('three').Object3D} object its channels with no clip, aim or explosion applied */
    restChannels(object) {
      const part = owners.get(object)?.index;
      if (part === undefined || !live) return undefined;
      return channelsOf(object).map((value, channel) => core.restValue(player, part, channel, value));
    },
  };
  Object.assign(deployable.setTime, { [INTERNALS]: internals });
  pose(core.seek(player, state.clip, 0));
  return deployable;
}
