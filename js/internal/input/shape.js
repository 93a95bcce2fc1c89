// Checks the shape of what users write: configs, teardown.json, saves, machines and tours. A shape is a tree of rules.
import { isRecord, kindOf } from '../describe.js';
import { suggestion } from './suggest.js';

/** @typedef {{ problems: string[], unknown: { path: string, key: string, known: string[] }[] }} Faults */
/** @typedef {(value: any, path: string, faults: Faults) => void} Rule `path` is such as `camera[2].time` */

/** How many faults a message lists. */
const MOST_LISTED = 8;

/** @type {(value: unknown) => string} */
export const shown = (value) =>
  typeof value === 'string'
    ? JSON.stringify(value.slice(0, 60))
    : typeof value === 'number'
      ? `${value}`
      : kindOf(value);

/** @type {(expected: string, test: (value: any) => boolean) => Rule} */
export const rule = (expected, test) => (value, path, faults) => {
  if (test(value)) return;
  const fault = value === undefined ? `is missing: it must be ${expected}` : `must be ${expected}, not ${shown(value)}`;
  faults.problems.push(`${path || 'it'} ${fault}`);
};

/** @type {(...names: string[]) => Record<string, Rule>} Members that are known, and judged elsewhere or not at all. */
export const unchecked = (...names) => Object.fromEntries(names.map((name) => [name, () => {}]));

/** @type {(least: number, most: number) => Rule} */
export const between = (least, most) =>
  rule(`a number from ${least} to ${most}`, (value) => typeof value === 'number' && value >= least && value <= most);

/** @type {(words: string[]) => Rule} */
export const among = (words) => rule(`one of ${words.join(', ')}`, (value) => words.includes(value));

export const trueOrFalse = /* @__PURE__ */ rule('true or false', (value) => typeof value === 'boolean');

/** @type {(skip: (value: unknown) => boolean, present: Rule) => Rule} */
export const unless = (skip, present) => (value, path, faults) => skip(value) || present(value, path, faults);

/** @type {(present: Rule) => Rule} It may be left out. */
export const optional = (present) => unless((value) => value === undefined, present);

/** @type {(item: Rule, limits?: { least?: number, most?: number, unique?: string }) => Rule} */
export function list(item, { least = 0, most = Infinity, unique } = {}) {
  const count = most === Infinity ? `${least} or more` : least === most ? least : `${least} to ${most}`;
  const expected = least > 0 || most < Infinity ? `an array of ${count} items` : 'an array';
  return (value, path, faults) => {
    if (!Array.isArray(value)) return rule(expected, Array.isArray)(value, path, faults);
    if (value.length < least || value.length > most)
      return faults.problems.push(`${path} must be ${expected}, and has ${value.length}`);
    const seen = new Set();
    for (const [index, entry] of value.entries()) {
      item(entry, `${path}[${index}]`, faults);
      const id = unique && entry?.[unique];
      if (id !== undefined && seen.has(id)) faults.problems.push(`${path}[${index}].${unique} repeats ${shown(id)}`);
      seen.add(id);
    }
  };
}

const anObject = rule('an object', isRecord);

/** @type {(members: Record<string, Rule>) => Rule} */
export const record = (members) => (value, path, faults) => {
  if (!isRecord(value)) return anObject(value, path, faults);
  const known = Object.keys(members);
  for (const key of Object.keys(value)) if (!Object.hasOwn(members, key)) faults.unknown.push({ path, key, known });
  for (const key of known) members[key](value[key], path ? `${path}.${key}` : key, faults);
};

/** @type {(entry: Rule) => Rule} An object whose keys the user chooses. */
export const dictionary = (entry) => (value, path, faults) => {
  if (!isRecord(value)) return anObject(value, path, faults);
  for (const [key, item] of Object.entries(value)) entry(item, `${path}.${key}`, faults);
};

/** @type {(place: string, faults: string[]) => string} */
function message(place, faults) {
  const more = faults.length > MOST_LISTED ? `; and ${faults.length - MOST_LISTED} more` : '';
  return `${place}: ${faults.slice(0, MOST_LISTED).join('; ')}${more}`.replaceAll('?;', '?');
}

/** @type {(place: string, problems: string[]) => void} Throws if there are any. */
export function refuse(place, problems) {
  if (problems.length > 0) throw Object.assign(new TypeError(message(place, problems)), { problems });
}

/** @type {(fault: Faults['unknown'][number], index: number) => string} */
function unknownMember({ path, key, known }, index) {
  const named = `unknown member ${shown(key)}${path && ` in ${path}`}`;
  if (index >= MOST_LISTED) return named;
  return named + (suggestion(key, known) || (known.length > MOST_LISTED ? '' : ` (known: ${known.join(', ')})`));
}

/** @type {WeakSet<object>} */
const warnedOf = new WeakSet();

/**
 * Throws every problem at once.
 * @param {string} place starts each message
 * @param {any} value
 * @param {Rule} shape
 * @param {object} [options]
 * @param {number} [options.version] of a stored format. Another version is refused before anything else is judged.
 * @param {boolean} [options.allowUnknown] An unknown member is then a warning on the console, once for each value.
 */
export function check(place, value, shape, { version, allowUnknown = false } = {}) {
  if (version && Number.isInteger(value?.version) && value.version !== version)
    throw new RangeError(`${place}: it is of version ${value.version}, and this riglab reads version ${version}`);
  /** @type {Faults} */
  const faults = { problems: [], unknown: [] };
  if (version && isRecord(value) && value.version !== version) faults.problems.push(`it needs "version": ${version}`);
  shape(value, '', faults);
  const unknown = faults.unknown.map(unknownMember);
  // A misspelt member is often why another is missing, so an error names both.
  if (!allowUnknown || faults.problems.length > 0)
    refuse(place, allowUnknown ? [...faults.problems, ...unknown] : [...unknown, ...faults.problems]);
  if (unknown.length === 0 || warnedOf.has(value)) return;
  warnedOf.add(value);
  console.warn(`riglab: ${message(place, unknown)}`);
}
