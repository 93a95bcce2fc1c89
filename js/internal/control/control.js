// One way in to a rig or a fleet's unit, for collapsing, saving and placing it.
import { INTERNALS, kindOf } from '../describe.js';
import { controlOfRig } from './rig.js';

/** @import { Description } from '../describe.js' */
/** @import { Scene } from '../read-scene.js' */
/** @import { Switches } from './switches.js' */

/**
 * All that a collapse is planned from, as plain JSON. `shift` is how far `fx` or the host had moved parts off the pose.
 * @typedef {Switches & { seed: number, clip: string | null, time: number, shift: Switches['aim'] }} Standstill
 */
/**
 * The collapse that a machine is in. It plays as a clip of this name, which comes after the machine's own.
 * @typedef {{ name: string, duration: number, cues: unknown[], standstill: Standstill }} Ruin
 */
/**
 * @typedef {object} Control
 * @property {Description} description
 * @property {boolean} live
 * @property {Ruin | null} ruin
 * @property {(method: string, a?: unknown, b?: unknown) => any} ask calls the core about this machine
 * @property {(part: number, channel: number) => number} shift
 * @property {(() => { description: Description, scene: Scene }) | null} asBuilt null for a glTF item's unit
 * @property {(ruin: Ruin, description: Description, isNew: boolean) => void} enter gives it the ruin's clip, which must
 *   then be played. In a new one, groups that `fx` has moved go back from where they are; otherwise they are back at once
 */

/** @type {(template: import('../fleet/template.js').Template) => Control['asBuilt']} */
export const builtFrom = (template) => (INTERNALS in template.deployable.setTime ? () => template : null);

/** @type {(unit: any) => Control} */
function controlOfUnit(unit) {
  const { template, ask, live, ruin, setRuin } = unit[INTERNALS]();
  return {
    description: template.description,
    live,
    ruin,
    ask,
    shift: (part, channel) => ask('shift', part, channel),
    asBuilt: builtFrom(template),
    enter(next, description, isNew) {
      ask('collapse', description, isNew);
      setRuin(next);
    },
  };
}

/** @type {(caller: string, found: string) => TypeError} */
const refusal = (caller, found) =>
  new TypeError(`${caller} needs a rig made by createRig, or a fleet's unit; ${found}`);

/** @type {(caller: string, machine: any) => Control} */
export function controlOf(caller, machine) {
  if (machine?.[INTERNALS]) return controlOfUnit(machine);
  const inside = machine?.setTime?.[INTERNALS]?.inside;
  if (inside) return controlOfRig(inside);
  if (!machine?.setTime) throw refusal(caller, `it was given ${kindOf(machine)}`);
  if (machine.kind) throw refusal(caller, `"${machine.name}" is of the kind "${machine.kind}"`);
  const error = refusal(caller, `"${machine.name}" is hand-rolled, so only its own code can pose it`);
  throw Object.assign(error, { code: 'HAND_ROLLED' });
}
