// `riglab export` for a project. It holds no code, so it needs no sandbox.
import { join } from 'node:path';
import { DOCUMENT } from '../../js/internal/teardown/document.js';
import { loadTeardown } from '../../js/teardown.js';
import { bakeRig } from '../export/in-sandbox.js';
import { findThree } from '../lib/find-three.js';
import { folderReader } from './folder.js';

/** @param {string} folder */
export async function bakeProject(folder) {
  const THREE = await import(findThree(join(folder, DOCUMENT)));
  return bakeRig(await loadTeardown(folderReader(folder), { THREE }));
}
