// Serves the teardown projects that were named on the command line, and no other file in their folders or zips.
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isZipped, projectAt } from '../../js/tools/teardown/locate.js';
import { isProjectFile, SUBFOLDERS } from '../../js/tools/teardown/project-files.js';
import { findAsset } from './assets.js';
import { sendFile, sendText } from './responses.js';
import { versionOf } from './watch-saves.js';

/** @import { Response } from './responses.js' */

const BYTES = 'application/octet-stream';
const LISTING = 'files.json';

/** Each once, named by its folder or zip. @param {string[]} given paths, of which some may be projects */
export function findProjects(given) {
  const paths = [...new Set(given.flatMap((path) => projectAt(path) ?? []).map((path) => resolve(path)))];
  return paths.map((path, index) => {
    const namesakes = paths.slice(0, index).filter((other) => basename(other) === basename(path)).length;
    return { name: basename(path) + (namesakes > 0 ? ` (${namesakes + 1})` : ''), path };
  });
}

/** The file that changes when the project is saved. @param {string} path */
export const watchedFileOf = (path) => (isZipped(path) ? path : join(path, 'teardown.json'));

/** @type {Map<string, { version: string | null, files: Map<string, Uint8Array> }>} */
const unpacked = new Map();

/** Throws if the zip holds no project. @param {string} path */
export async function filesInZip(path) {
  const [version, last] = [versionOf(path), unpacked.get(path)];
  if (last?.version === version) return last.files;
  const { files } = (await import('../../js/tools/teardown/zip-file.js')).readArchiveAt(path);
  unpacked.set(path, { version, files });
  return files;
}

/** @param {string} folder */
const namesIn = (folder) =>
  ['', ...SUBFOLDERS.map((name) => `${name}/`)].flatMap((below) => {
    try {
      return readdirSync(join(folder, below)).map((name) => below + name);
    } catch {
      return [];
    }
  });

/**
 * @param {Response} response
 * @param {string} project its folder or zip
 * @param {string} urlPath below the project's URL: one of its files, or the list of them
 */
export async function sendFromProject(response, project, urlPath) {
  const name = decodeURIComponent(urlPath);
  const zipped = isZipped(project) ? await filesInZip(project).catch((/** @type {Error} */ error) => error) : null;
  if (zipped instanceof Error) return sendText(response, 409, zipped.message);
  if (name === LISTING) {
    const names = zipped ? [...zipped.keys()] : namesIn(project).filter(isProjectFile);
    return sendText(response, 200, JSON.stringify(names), { 'content-type': 'application/json' });
  }
  const bytes = zipped?.get(name);
  if (bytes) return sendText(response, 200, bytes, { 'content-type': BYTES });
  const found = !zipped && isProjectFile(name) && (await findAsset(project, `/${urlPath}`));
  return sendFile(response, found ? { path: found.path, type: BYTES } : null);
}
