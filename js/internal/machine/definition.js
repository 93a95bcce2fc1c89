// Reads a machine's definition: its shape, its options and where its parts are.
import { isRecord } from '../describe.js';
import { disposeTree } from '../dispose-tree.js';
import { check, list, record, rule, shown, unchecked, unless } from '../input/shape.js';
import { core, inRange, number, oneOf } from './core.js';

/** @import { Object3D } from 'three' */
/** @import { Rule } from '../input/shape.js' */
/** @import { Choices, Machine, PlayerSettings } from './types.js' */

/** In the order of the core's `Hook`. */
export const EVENT_HOOKS = /** @type {const} */ (['play', 'pause', 'resume', 'restart', 'seek', 'loop', 'step']);

/** @type {(machine: Machine) => string} */
export const placeOf = ({ id }) => `machine "${id}"`;

/** @type {(value: unknown) => boolean} */
export const isAbsent = (value) => value == null;
export const ID = rule('a string that is not empty', (value) => typeof value === 'string' && value !== '');

/** @type {(members: Record<string, Rule>, least?: number) => Rule} */
const listWithIds = (members, least) =>
  list(record({ id: ID, ...unchecked('title'), ...members }), { least, unique: 'id' });
const FUNCTION = rule('a function', (value) => typeof value === 'function');
const OPTIONAL_FUNCTIONS = ['build', 'measure', 'setup', 'teardown', ...EVENT_HOOKS];

const SHAPE = record({
  ...unchecked('id', 'title', 'summary', 'difficulty', 'category', 'tags', 'facts', 'plots', 'tour'),
  ...unchecked('turns', 'slowMotion', 'shaft'),
  rpm: record(unchecked('min', 'default', 'max')),
  parts: listWithIds(unchecked('description', 'material', 'specs', 'explode', 'object')),
  steps: unless(isAbsent, listWithIds(unchecked('phase', 'description'))),
  options: unless(isAbsent, listWithIds({ choices: listWithIds({}, 1) })),
  cameras: unless(isAbsent, listWithIds(unchecked('position', 'target'))),
  update: FUNCTION,
  ...Object.fromEntries(OPTIONAL_FUNCTIONS.map((name) => [name, unless(isAbsent, FUNCTION)])),
});

/** @param {Machine} machine */
export function checkShape(machine) {
  if (!isRecord(machine) || typeof machine.id !== 'string')
    throw new TypeError(`a machine must be an object with an id, rpm, parts and update; this is ${shown(machine)}`);
  check(placeOf(machine), machine, SHAPE, { allowUnknown: true });
}

/** @type {(machine: Machine) => number} Its address in the core. */
export function newClock(machine) {
  const { rpm, turns = 1, slowMotion = 1, steps = [] } = machine;
  const place = placeOf(machine);
  const cycle = {
    minRpm: number(place, 'rpm.min', rpm?.min),
    defaultRpm: number(place, 'rpm.default', rpm?.default),
    maxRpm: number(place, 'rpm.max', rpm?.max),
    turns: number(place, 'turns', turns),
    slowMotion: number(place, 'slowMotion', slowMotion),
    steps: steps.map(({ id, phase }) => ({ id, phase: number(`${place}, step "${id}"`, 'phase', phase) })),
  };
  return inRange(place, core().newClock(cycle));
}

/** @type {(items: { id: string }[] | undefined) => string[]} */
export const idsOf = (items = []) => items.map(({ id }) => id);

/** @type {(machine: Machine) => Choices} */
export const defaultChoices = ({ options = [] }) =>
  Object.fromEntries(options.map(({ id, choices }) => [id, choices[0].id]));

/** @type {(place: string, machine: Machine, wanted?: Choices) => Choices} */
export function checkChoices(place, { options = [] }, wanted = {}) {
  if (!isRecord(wanted)) throw new TypeError(`${place}: options must be an object of choices, not ${shown(wanted)}`);
  for (const [id, choice] of Object.entries(wanted)) {
    const option = options[oneOf(place, 'option', id, idsOf(options))];
    oneOf(`${place}, option "${id}"`, 'choice', choice, idsOf(option.choices));
  }
  return wanted;
}

/** @type {(place: string, machine: Machine, ids: readonly string[]) => readonly string[]} */
export function checkParts(place, machine, ids) {
  if (!Array.isArray(ids)) throw new TypeError(`${place}: expected an array of part ids, not ${shown(ids)}`);
  for (const id of ids) oneOf(place, 'part', id, idsOf(machine.parts));
  return Object.freeze([...ids]);
}

/** @type {(machine: Machine, source: any) => (id: string) => Object3D | undefined} */
function lookUpIn(machine, source) {
  if (typeof source?.get === 'function') return (id) => source.get(id);
  if (source && !source.isObject3D) return (id) => (Object.hasOwn(source, id) ? source[id] : undefined);
  const found = new Map(machine.parts.map(({ id, object }) => [id, object ?? source?.getObjectByName(id)]));
  return (id) => found.get(id);
}

/**
 * Builds the model unless the host has its own. `root` is null when the host owns the model.
 * @type {(machine: Machine, settings: PlayerSettings) => { root: Object3D | null, part: (id: string) => Object3D }}
 */
export function findParts(machine, { THREE, parts }) {
  const place = placeOf(machine);
  let root = null;
  if (!parts && machine.build) {
    if (!THREE?.Mesh) throw new TypeError(`${place} needs THREE, the three.js module, to build its model`);
    root = machine.build({ THREE: /** @type {typeof import('three')} */ (THREE) });
    if (!root?.isObject3D) throw new TypeError(`${place}: build must return an Object3D, not ${shown(root)}`);
  }
  const known = new Set(idsOf(machine.parts));
  const lookUp = lookUpIn(machine, parts ?? root);
  /** @param {string} id */
  function part(id) {
    if (!known.has(id)) oneOf(place, 'part', id, [...known]);
    const object = lookUp(id);
    if (!object) throw new Error(`${place}: the model has no object for part "${id}"`);
    return object;
  }
  try {
    known.forEach(part);
  } catch (error) {
    if (root) disposeTree(root);
    throw error;
  }
  return { root, part };
}
