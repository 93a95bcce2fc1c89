// A project as one zip file, which the lab downloads and which both the lab and the command open.
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { DOCUMENT } from './library.js';
import { isProjectFile } from './project-files.js';

/** @import { Files } from './project-files.js' */

const MAX_MEGABYTES = 512;
const MAX_ENTRIES = 10_000;
/** Fixed, so that one project always gives the same bytes. Zip dates are in local time. */
const DATE = new Date(2000, 0, 1, 12);
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.(?!\.\/))/;

/** @param {number} size of a zip, or of what it holds */
export function checkZipSize(size) {
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB, unpacked`);
}

/** @param {Uint8Array} name macOS writes UTF-8 without saying so. */
function decodeName(name) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(name);
  } catch {
    return strFromU8(name, true);
  }
}

/** @param {string} name Windows may write backslashes, and tar a leading "./". */
const pathOf = (name) => name.replaceAll('\\', '/').replace(/^(\.\/)+/, '');

/** @type {(bytes: Uint8Array) => Files} Every entry. The limits are checked before each is unpacked. */
export function unzip(bytes) {
  checkZipSize(bytes.length);
  const seen = new Set();
  let total = 0;
  /** @param {import('fflate').UnzipFileInfo} entry */
  function filter({ name, size, originalSize }) {
    if (seen.has(pathOf(name))) throw new Error(`it holds ${name} twice`);
    if (seen.add(pathOf(name)).size > MAX_ENTRIES) throw new Error(`it holds more than ${MAX_ENTRIES} files`);
    total += Math.max(size, originalSize);
    checkZipSize(total);
    return true;
  }
  try {
    const entries = Object.entries(unzipSync(bytes, { filter, filenameDecoder: decodeName }));
    return new Map(entries.map(([name, content]) => [pathOf(name), content]));
  } catch (/** @type {any} */ cause) {
    if (typeof cause.code !== 'number') throw cause;
    throw new Error(`it is not a zip, or is damaged or has a password (${cause.message})`, { cause });
  }
}

/** @type {(files: Files, level?: 0 | 6) => Uint8Array<ArrayBuffer>} */
export function zip(files, level = 6) {
  checkZipSize([...files.values()].reduce((sum, { length }) => sum + length, 0));
  return /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(Object.fromEntries(files), { level, mtime: DATE }));
}

/** @param {Files} entries The project may be at the top, or in a folder, as when that folder was zipped by hand. */
function rootOf(entries) {
  const roots = [...entries.keys()]
    .filter((path) => path.split('/').at(-1) === DOCUMENT && !CLUTTER.test(path))
    .map((path) => path.slice(0, -DOCUMENT.length));
  if (roots.length === 0) throw new Error(`it holds no ${DOCUMENT}; if it holds CAD or board files, unpack it first`);
  const outermost = roots.find((root) => roots.every((other) => other.startsWith(root)));
  if (outermost === undefined)
    throw new Error(`it holds ${roots.length} projects (${roots.join(', ')}); unpack it first`);
  return outermost;
}

/** @type {(name: string, bytes: Uint8Array) => { files: Files, notes: string[] }} Every error starts with `name`. */
export function readArchive(name, bytes) {
  try {
    const entries = unzip(bytes);
    const root = rootOf(entries);
    /** @type {Files} */
    const files = new Map();
    const others = [];
    for (const [path, content] of entries)
      if (path.startsWith(root) && isProjectFile(path.slice(root.length))) files.set(path.slice(root.length), content);
      else if (!CLUTTER.test(path)) others.push(path);
    const some = others.length > 5 ? [...others.slice(0, 5), `${others.length - 5} more`] : others;
    return {
      files,
      notes: some.length > 0 ? [`${name}: passed over, as no part of a project: ${some.join(', ')}`] : [],
    };
  } catch (/** @type {any} */ cause) {
    throw new Error(`${name}: ${cause.message}`, { cause });
  }
}

/** @type {(bytes: Uint8Array, changed: Files) => Uint8Array} Whatever else the zip holds stays in it. */
export function updateArchive(bytes, changed) {
  const entries = unzip(bytes);
  const root = rootOf(entries);
  for (const [path, content] of changed) entries.set(root + path, content);
  return zip(entries);
}
