// A project on disk, and the files that go into one.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LICENCE_FILE } from '../../js/tools/teardown/credits.js';
import { checkSource } from '../../js/tools/teardown/load-file.js';
import { gitOriginOf } from './git-origin.js';

const statOf = (/** @type {string} */ path) => (existsSync(path) ? statSync(path) : undefined);

/** @type {(folder: string) => import('../../js/tools/teardown/library.js').Reader} */
export const folderReader = (folder) => async (path) =>
  statOf(join(folder, path))?.isFile() ? readFileSync(join(folder, path)) : null;

/**
 * The licence files beside a file. In a git repository, those of the nearest folder above it that has any.
 * @param {string} path
 */
function licenceFilesFor(path) {
  const folders = [dirname(resolve(path))];
  while (!existsSync(join(folders[0], '.git')) && dirname(folders[0]) !== folders[0])
    folders.unshift(dirname(folders[0]));
  const searched = existsSync(join(folders[0], '.git')) ? folders.reverse() : folders.slice(-1);
  // NAME.license covers NAME alone.
  const covers = (/** @type {string} */ name) =>
    LICENCE_FILE.test(name) && (!/.\.licen[cs]e$/i.test(name) || name.startsWith(`${basename(path)}.`));
  const found = searched.map((folder) =>
    readdirSync(folder)
      .filter((name) => covers(name) && statOf(join(folder, name))?.isFile())
      .map((name) => ({ name, bytes: readFileSync(join(folder, name)) })),
  );
  return found.find((files) => files.length > 0) ?? [];
}

/** @type {(path: string) => import('../../js/tools/teardown/library.js').InputFile} */
export function readInput(path) {
  const stat = statOf(path);
  if (!stat?.isFile()) throw new Error(`${path} ${stat ? 'is not a file; name the files in it' : 'does not exist'}`);
  const name = basename(path);
  if (LICENCE_FILE.test(name)) return { name, bytes: readFileSync(path) };
  checkSource(name, stat.size);
  const bytes = readFileSync(path);
  return { name, bytes, licenceFiles: licenceFilesFor(path), origin: gitOriginOf(path, bytes) };
}
