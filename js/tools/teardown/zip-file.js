// A zipped project on disk.
import { readFileSync, statSync } from 'node:fs';
import { checkZipSize, readArchive } from './archive.js';

/** @param {string} path */
export function readArchiveAt(path) {
  let bytes;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new Error(stats ? 'it is not a file' : 'there is no such file');
    checkZipSize(stats.size);
    bytes = readFileSync(path);
  } catch (/** @type {any} */ cause) {
    throw new Error(`${path}: ${cause.code === 'EACCES' ? 'no permission to read the file' : cause.message}`, {
      cause,
    });
  }
  return { bytes, ...readArchive(path, bytes) };
}
