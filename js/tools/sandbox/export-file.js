// The half of `riglab export` that stays in the command: it finds out what is named, and starts the process for it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RigFileError } from '../../internal/rig-file/error.js';
import { forbiddenImports, parseRigFile } from '../../internal/rig-file/parse.js';
import { isMachineFile, resolveImports } from '../gltf/machine-file.js';
import { readRigText } from '../rig-file/read.js';
import { isZipped, projectAt } from '../teardown/locate.js';
import { findThree } from './find-three.js';
import { runChild } from './run.js';

/** @import { ExportJob } from './export-task.js' */

const NO_SOURCE = { code: '', imports: [] };

/** @type {(name: string, encoding?: string) => Promise<ExportJob & { source?: import('./protocol.js').Job['source'] }>} */
async function subjectOf(name, encoding) {
  const project = projectAt(name);
  if (project) return { project };
  if (!existsSync(name) && /^[\w-]+$/.test(name)) {
    const ids = (await import('../../machines.js')).MACHINES.map(({ id }) => id);
    if (ids.includes(name)) return { machine: name };
    throw new RigFileError(`there is no such file, and no such machine (the machines are ${ids.join(', ')})`);
  }
  const source = parseRigFile((await readRigText(name, encoding)).text);
  if (isMachineFile(source)) return { source, urls: resolveImports(name, source, findThree(name)) };
  const [forbidden] = forbiddenImports(source);
  if (forbidden) throw new RigFileError(forbidden.reason, forbidden.line);
  return { source };
}

/**
 * @param {string} name a rig's or machine's file, a teardown project, or the id of a machine in the catalogue
 * @param {import('./protocol.js').RunSettings} settings
 * @param {import('../../gltf.js').ExportOptions} options
 * @returns {Promise<{ base64: string, warnings: string[] }>}
 */
export async function exportFile(name, { encoding, ...limits }, { onProgress, ...written }) {
  const { source = NO_SOURCE, ...subject } = await subjectOf(name, encoding);
  const threeUrl = findThree(subject.project && !isZipped(name) ? join(subject.project, 'teardown.json') : name);
  return runChild(name, { task: 'export', source, threeUrl, limits, options: { ...subject, written } }, onProgress);
}
