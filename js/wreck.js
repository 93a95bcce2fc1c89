import { controlOf } from './internal/control/control.js';
import { planRuin, standstillOf } from './internal/control/ruin.js';
import { describe, isRecord, kindOf, text } from './internal/describe.js';
import { readScene } from './internal/read-scene.js';
import { runtime } from './internal/runtime.js';
import { unwrap } from './internal/wasm.js';

/** @import { Channel, Clip, FleetUnit, Part, Rig, Sequence } from './internal/types.js' */

/** @param {unknown} hold */
function holdSequences(hold) {
  if (hold == null) return [];
  if (Array.isArray(hold) && hold.every((item) => isRecord(item) && 'part' in item)) return hold;
  const isChannels = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.every((c) => isRecord(c) && 'target' in c);
  if (isRecord(hold) && !(Symbol.iterator in hold) && Object.values(hold).every(isChannels)) {
    return Object.entries(hold).map(([part, channels]) => ({ name: `${part}-hold`, part, at: 0, dur: 0, channels }));
  }
  throw new TypeError(
    'wreckClip: hold must be { partName: [ch(target, from, to)] } or an array of sequences, [seq(name, part, at, dur, channels)]',
  );
}

/** @type {(caller: string, seed?: number | null) => number} */
function seedOf(caller, seed) {
  if (!Number.isInteger(seed ?? 0)) throw new TypeError(`${caller}: seed must be a whole number`);
  return seed ?? 0;
}

/**
 * Plans the `destroyed` clip for parts that stand at their build pose.
 * @param {unknown} _THREE part of the contract's signature; the core does the arithmetic
 * @param {{ root: import('three').Object3D, parts: Part[], hold?: Record<string, Channel[]> | Sequence[] | null,
 *   impacts?: string[] | null, seed?: number | null }} rig `seed` is a whole number, 0 by default
 * @returns {Clip}
 */
export function wreckClip(_THREE, rig) {
  if (!isRecord(rig)) throw new TypeError(`wreckClip needs THREE and then { root, parts }, not ${kindOf(rig)}`);
  const { root, parts, hold } = rig;
  const impacts = rig.impacts ?? [];
  if (!Array.isArray(impacts))
    throw new TypeError(`wreckClip: impacts must be an array of part names, not ${kindOf(impacts)}`);
  const seed = seedOf('wreckClip', rig.seed);
  const { scene, nodeOf } = readScene(root);
  const description = describe({ root, parts, clips: { hold: { sequences: holdSequences(hold) } } }, nodeOf);
  const sequences = unwrap(
    runtime().wreck(description, scene, { impacts: Array.from(impacts, text), seed }),
    'wreckClip',
  );
  return { name: 'destroyed', sequences };
}

/**
 * Makes a machine fall from the pose in which it stands. Its usual `update` plays the fall, and any clip ends it.
 * @param {unknown} _THREE as for `wreckClip`
 * @param {Rig | FleetUnit} machine one that has collapsed already goes on with that fall
 * @param {{ seed?: number | null, onDone?: (() => void) | null }} [options] `seed` is a whole number, 0 by default
 */
export function collapse(_THREE, machine, options) {
  const control = controlOf('collapse', machine);
  const seed = seedOf('collapse', options?.seed);
  if (!control.live) return;
  const onDone = options?.onDone;
  if (!control.ruin) {
    const [ruin, wrecked] = planRuin('collapse', control, standstillOf(control, seed));
    control.enter(ruin, wrecked, true);
    machine.play(ruin.name, { onDone });
  } else {
    machine.resume({ onDone });
  }
  // A build that was being cancelled with a negative speed must still fall forwards.
  machine.setSpeed(Math.abs(machine.speed()));
  if (machine.direction() < 0) machine.reverse({ onDone });
}
