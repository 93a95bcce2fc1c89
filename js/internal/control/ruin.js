// Plans a collapse in the core, and gives it to a machine as a clip of its own.
import { cuesOf } from '../names.js';
import { runtime } from '../runtime.js';
import { CHANNELS, offsetIn, offsetsOf, switchesOf } from './switches.js';

/** @import { Sequence } from '../types.js' */
/** @import { Control, Standstill } from './control.js' */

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

/**
 * The machine must be in the standstill's pose. Returns the clip's name, which the caller must then play or seek to.
 * @type {(control: Control, built: ReturnType<typeof asBuilt>, standstill: Standstill) => string}
 */
export function enterRuin(control, { description, scene }, standstill) {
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
  control.enter({ name, duration, cues: cuesOf(wrecked)[clips.length], standstill }, wrecked);
  return name;
}
