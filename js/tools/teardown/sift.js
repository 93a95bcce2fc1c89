// Picks a product's files out of whatever was dropped, and says why each of the others was passed over.
import { readTable } from '../../internal/teardown/sources.js';
import { LICENCE_FILE } from './credits.js';
import { formatOf } from './library.js';
import { checkSource } from './load-file.js';

/** @import { InputFile } from './library.js' */

/** KiCad's spare copies of a board, and the libraries of its components' models. */
const SPARE = /(^|\/)_autosave-|-backups\/|\.3dshapes\//i;
const MOST_NAMED = 8;

/** @param {string} name */
export const hasShapes = (name) => ![undefined, 'bom'].includes(formatOf(name));

/** @param {Uint8Array} bytes */
function whyNoBom(bytes) {
  try {
    return void readTable('bom', bytes);
  } catch (/** @type {any} */ error) {
    return String(error.message);
  }
}

/**
 * A table that was dropped by itself must be a BOM. One that came with a folder, or any .txt, may be something else.
 * @param {File[]} dropped each named by its path, if it came with a folder
 * @returns {Promise<{ inputs: InputFile[], notes: string[] }>}
 */
export async function sift(dropped) {
  /** @type {Map<string, InputFile>} */
  const taken = new Map();
  const [notes, unknown] = /** @type {string[][]} */ ([[], []]);
  const depthOf = (/** @type {File} */ file) => file.name.split('/').length;
  for (const file of dropped.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    const name = file.name.slice(file.name.lastIndexOf('/') + 1);
    const isLicence = LICENCE_FILE.test(name);
    if (!isLicence && (!formatOf(name) || SPARE.test(file.name))) {
      unknown.push(file.name);
      continue;
    }
    if (taken.has(name.toLowerCase())) {
      notes.push(`${file.name} was passed over: another file has its name`);
      continue;
    }
    const mayBeOther = !isLicence && !hasShapes(name) && (name !== file.name || /\.txt$/i.test(name));
    if (!isLicence && !(mayBeOther && file.size === 0)) checkSource(name, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const reason = mayBeOther ? whyNoBom(bytes) : undefined;
    if (reason) notes.push(`${file.name} was passed over, as it is not a BOM: ${reason}`);
    else taken.set(name.toLowerCase(), { name, bytes });
  }
  const more = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : '';
  if (unknown.length > 0)
    notes.push(
      `passed over, as not the product's CAD, board or BOM: ${unknown.slice(0, MOST_NAMED).join(', ')}${more}`,
    );
  return { inputs: [...taken.values()], notes };
}
