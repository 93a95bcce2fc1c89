// Plans a collapse in the core, and gives it to a machine as a clip of its own.
import { cuesOf } from '../names.js';
import { runtime } from '../runtime.js';
import { CHANNELS, offsetIn, offsetsOf, switchesOf } from './switches.js';

/** @import { Sequence } from '../types.js' */
/** @import { Control, Ruin, Standstill } from './control.js' */

/** @type {(control: Control) => string} A rig's own clips keep their names. */
export function ruinName({ description }) {
  let name = 'collapse';
  while (description.clips.some((clip) => clip.name === name)) name += '*';
  return name;
}

/** @type {(control: Control, seed: number) => Standstill} */
export const standstillOf = (control, seed) => ({
  seed,
  clip: control.description.clips[control.ask('clip')]?.name ?? null,
  time: control.ask('time'),
  ...switchesOf(control),
  shift: offsetsOf(control.description, CHANNELS, control.shift),
});

/** @type {(caller: string, control: Pick<Control, 'asBuilt' | 'description'>) => ReturnType<NonNullable<Control['asBuilt']>>} */
export function asBuilt(caller, { asBuilt: read, description }) {
  if (!read) throw new TypeError(`${caller} needs a rig made by createRig; "${description.name}" is a glTF item`);
  const built = read();
  const lost = built.description.parts.find(({ node }) => node < 0);
  if (lost) throw new Error(`${caller}: part "${lost.name}" is no longer under the root of "${description.name}"`);
  return built;
}

/** @type {(sequence: Sequence) => boolean} An absurd aim gives a plan that is past the contract's limits. */
const isPlayable = ({ at, dur, channels = [] }) =>
  at + dur < 1e6 && channels.every(({ from, to }) => Number.isFinite(from + to));

/**
 * Changes nothing. The result is for `control.enter`, once the machine is in the standstill's pose.
 * @type {(caller: string, control: Control, standstill: Standstill) => [Ruin, Control['description']]}
 */
export function planRuin(caller, control, standstill) {
  const { description, scene } = asBuilt(caller, control);
  const { parts, clips } = description;
  const { aim, shift, disabled } = standstill;
  const slots = (/** @type {(part: string, target: string) => number} */ read) =>
    parts.flatMap(({ name }) => CHANNELS.map((target) => read(name, target)));
  const off = new Set(disabled);
  /** @type {Sequence[]} */
  const sequences = runtime().collapse(description, scene, {
    ...standstill,
    clip: Math.max(0, clips.map(({ name }) => name).indexOf(standstill.clip ?? '')),
    switches: slots((part, target) => (target === 'visible' ? Number(!off.has(part)) : offsetIn(aim, part, target))),
    shifts: slots((part, target) => offsetIn(shift, part, target)),
  });

  const name = ruinName(control);
  const emptied = clips.map((clip) => ({ ...clip, sequences: [] }));
  const wrecked = /** @type {typeof description} */ ({ ...description, clips: [...emptied, { name, sequences }] });
  const duration = sequences.reduce((longest, { at, dur }) => Math.max(longest, at + dur), 0);
  if (!sequences.every(isPlayable)) throw new RangeError(`${caller}: no fall can be planned from this pose`);
  return [{ name, duration, cues: cuesOf(wrecked)[clips.length], standstill }, wrecked];
}
