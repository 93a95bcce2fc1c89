// Recognises a teardown project. It is a separate file so that other commands need not load the readers.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PROJECT_ZIP } from './project-files.js';

/** The project's folder, if the path is one or is its teardown.json. @param {string} path */
export function projectFolderAt(path) {
  const folder = basename(path) === 'teardown.json' ? dirname(path) : path;
  return existsSync(join(folder, 'teardown.json')) ? folder : undefined;
}

/** @param {string} path */
export const isZipped = (path) => PROJECT_ZIP.test(path) && !statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** The project's folder or zip. @param {string} path */
export const projectAt = (path) => (isZipped(path) ? path : projectFolderAt(path));
