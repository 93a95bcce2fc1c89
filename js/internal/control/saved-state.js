// A machine's state as plain JSON: its shape, and how it is read and put back. docs/games.md has the format.
import {
  among,
  check,
  dictionary,
  list,
  optional,
  record,
  refuse,
  rule,
  shown,
  trueOrFalse,
  unless,
} from '../input/shape.js';
import { suggestion } from '../input/suggest.js';
import { MODE } from '../mode.js';
import { AIM_TARGETS } from '../names.js';
import { planRuin, ruinName } from './ruin.js';
import { CHANNELS, offsetIn, partsWithout, switchesOf } from './switches.js';

/** @import { AimTarget, FleetUnit, Rig } from '../types.js' */
/** @import { Control, Standstill } from './control.js' */
/** @import { Switches } from './switches.js' */
/**
 * @typedef {Switches & { version: 1, name: string, clip: string | null, time: number, speed: number, playing: boolean,
 *   reversed: boolean, soundBackwards: boolean, muted: boolean, pastCues: boolean, silenced: string[],
 *   collapse: Standstill | null }} SavedState
 */

const VERSION = 1;
const FLAGS = /** @type {const} */ (['playing', 'reversed', 'soundBackwards', 'muted', 'pastCues']);

const FINITE = rule('a finite number', Number.isFinite);
const TEXT = rule('a string', (value) => typeof value === 'string');
/** @type {(present: import('../input/shape.js').Rule) => import('../input/shape.js').Rule} */
const orNull = (present) => unless((value) => value === null, present);
/** @param {string[]} targets */
const offsets = (targets) => dictionary(record(Object.fromEntries(targets.map((key) => [key, optional(FINITE)]))));
const POSE = { clip: orNull(TEXT), time: FINITE, explode: FINITE, disabled: list(TEXT), aim: offsets(AIM_TARGETS) };
const SHAPE = record({
  version: among(/** @type {any} */ ([VERSION])),
  name: TEXT,
  ...POSE,
  speed: FINITE,
  ...Object.fromEntries(FLAGS.map((flag) => [flag, trueOrFalse])),
  silenced: list(TEXT),
  collapse: orNull(record({ seed: rule('a whole number', Number.isInteger), ...POSE, shift: offsets(CHANNELS) })),
});

/** @type {(machine: Rig | FleetUnit, control: Control) => SavedState} */
export function readState(machine, control) {
  const mode = control.ask('mode');
  const flags = Object.fromEntries(FLAGS.map((flag) => [flag, (mode & MODE[flag]) !== 0]));
  return {
    version: VERSION,
    name: control.description.name,
    clip: machine.clip(),
    time: machine.time(),
    speed: machine.speed(),
    .../** @type {Record<(typeof FLAGS)[number], boolean>} */ (flags),
    ...switchesOf(control),
    silenced: partsWithout(control, 'soundEnabled'),
    collapse: control.ruin && JSON.parse(JSON.stringify(control.ruin.standstill)),
  };
}

/** @type {(state: SavedState, control: Control) => string[]} What the state names that the rig does not have. */
function misfits(state, control) {
  const { name, parts, clips } = control.description;
  if (state.name !== name) return [`it was saved from ${shown(state.name)}, and this is ${shown(name)}`];
  /** @type {(kind: string, known: { name: string }[], field: string, names: (string | null)[]) => string[]} */
  const unknown = (kind, known, field, names) => {
    const all = known.map((item) => item.name);
    const set = new Set(all.length > 0 ? all : [null]);
    const strays = names.filter((given) => !set.has(given));
    return strays.map((given) => `${field} names an unknown ${kind} ${shown(given)}${suggestion(given ?? '', all)}`);
  };
  /** @type {(pose: Switches, prefix: string) => string[]} */
  const inSwitches = ({ disabled, aim }, prefix) => [
    ...unknown('part', parts, `${prefix}disabled`, disabled),
    ...unknown('part', parts, `${prefix}aim`, Object.keys(aim)),
  ];
  const { collapse } = state;
  return [
    ...unknown('clip', collapse ? [{ name: ruinName(control) }] : clips, 'clip', [state.clip]),
    ...inSwitches(state, ''),
    ...unknown('part', parts, 'silenced', state.silenced),
    ...(collapse
      ? [
          ...unknown('clip', clips, 'collapse.clip', [collapse.clip]),
          ...inSwitches(collapse, 'collapse.'),
          ...unknown('part', parts, 'collapse.shift', Object.keys(collapse.shift)),
        ]
      : []),
  ];
}

/** @type {(machine: Rig | FleetUnit, control: Control, switches: Switches) => void} */
function setSwitches(machine, { description, ask }, { explode, disabled, aim }) {
  const off = new Set(disabled);
  machine.setExplode(explode);
  for (const [part, { name }] of description.parts.entries()) {
    machine.setPartEnabled(name, !off.has(name));
    for (const [channel, target] of AIM_TARGETS.entries()) {
      const offset = offsetIn(aim, name, target);
      if (offset !== ask('aim', part, channel)) machine.setAim(name, /** @type {AimTarget} */ (target), offset);
    }
  }
}

/** @type {(machine: Rig | FleetUnit, control: Control, state: SavedState, onDone?: (() => void) | null) => void} */
export function putState(machine, control, state, onDone) {
  check('restoreState', state, SHAPE, { version: VERSION });
  refuse('restoreState', misfits(state, control));
  if (!control.live) return;
  const { collapse } = state;
  if (collapse) {
    const [ruin, wrecked] = planRuin('restoreState', control, JSON.parse(JSON.stringify(collapse)));
    if (collapse.clip !== null) machine.setTime(collapse.clip, collapse.time);
    control.enter(ruin, wrecked, false);
  }
  setSwitches(machine, control, state);
  const silenced = new Set(state.silenced);
  for (const { name } of control.description.parts) machine.setSoundEnabled(name, !silenced.has(name));
  machine.setSpeed(state.speed);
  if (state.clip !== null) machine.play(state.clip, { from: state.time, onDone });
  control.ask(
    'setMode',
    FLAGS.reduce((mode, flag) => (state[flag] ? mode | MODE[flag] : mode), 0),
  );
}
