// The stored form of a room's behaviours: specs, and never state.
import { isRecord, kindOf } from '../describe.js';
import { checkSize, decode } from '../rig-file/text.js';

/** @import { Listed, Save } from './types.js' */

const VERSION = 1;

/** @type {(items: Listed[]) => Save} */
export const writeSave = (items) => ({
  version: VERSION,
  items: items.map(({ uuid, name, spec }) => ({ uuid, name, spec: { ...spec } })),
});

/** @param {string} text */
function parse(text) {
  checkSize(text.length);
  try {
    return JSON.parse(text.replace(/^\uFEFF+/, ''));
  } catch (cause) {
    throw new Error(`load: the save is not JSON (${cause instanceof Error ? cause.message : cause})`, { cause });
  }
}

/**
 * Checks the frame of a save. Its uuids and specs are judged as those of `add` are.
 * @param {unknown} given the object, its JSON or that file's bytes
 * @returns {Save['items']}
 */
export function readSave(given) {
  const text = given instanceof Uint8Array ? decode(given) : given;
  const save = typeof text === 'string' ? parse(text) : text;
  if (!isRecord(save) || !Number.isInteger(save.version))
    throw new TypeError('load: this is not a save of behaviours, which is { version, items }');
  if (save.version !== VERSION)
    throw new RangeError(`load: the save is of version ${save.version}, and this riglab reads version ${VERSION}`);
  if (!Array.isArray(save.items)) throw new TypeError(`load: items must be an array, not ${kindOf(save.items)}`);
  const seen = new Set();
  for (const [index, item] of save.items.entries()) {
    if (!isRecord(item?.spec)) throw new TypeError(`load: items[${index}] must be { uuid, name, spec }`);
    if (seen.has(item.uuid)) throw new Error(`load: items[${index}] repeats the uuid "${item.uuid}"`);
    seen.add(item.uuid);
  }
  return save.items;
}
