// Which files make up a project. Only these are served, saved, zipped or taken from a dropped folder.

export const FACTS = 'FACTS.md';
export const GENERATED = 'generated.json';
export const PROJECT_ZIP = /\.zip$/i;
export const SUBFOLDERS = ['sources', 'meshes', 'licences'];

const AT_TOP = /^(teardown(\.previous(-\d+)?)?\.json|generated\.json|FACTS\.md)$/;
const BELOW = new RegExp(`^(${SUBFOLDERS.join('|')})/[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]*$`, 'u');

/** @typedef {Map<string, Uint8Array>} Files by their paths in the project */

/** No path that passes is hidden or leads out of the project. @param {string} path */
export const isProjectFile = (path) => AT_TOP.test(path) || BELOW.test(path);

/** @type {(files: Files) => import('./library.js').Reader} */
export const readerOf = (files) => async (path) => files.get(path) ?? null;

/** @type {(a?: Uint8Array | null, b?: Uint8Array | null) => boolean} */
export const sameBytes = (a, b) =>
  a && b ? a === b || (a.length === b.length && a.every((byte, at) => byte === b[at])) : !a && !b;
