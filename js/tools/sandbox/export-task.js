// The half of `riglab export` that runs beside the rig file.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { explain, lineOf, RigFileError } from '../../internal/rig-file/error.js';
import { build, link } from '../../internal/rig-file/run.js';
import { findOptional, requireOptional } from '../optional.js';
import { seedRandomness } from '../rig-file/random.js';
import { isZipped } from '../teardown/locate.js';
import { readerOf } from '../teardown/project-files.js';
import { sendProgress } from './protocol.js';

/** @import { Deployable } from '../../internal/types.js' */
/**
 * With none of the first three, the job's source is a rig file.
 * @typedef {object} ExportJob
 * @property {string} [project] a teardown's folder or zip
 * @property {string} [machine] an id in the catalogue
 * @property {Record<string, string>} [urls] for the imports of the job's source, which is a machine's file
 * @property {import('../../gltf.js').ExportOptions} [written]
 */

const CANVAS = '@napi-rs/canvas';

/**
 * Gives rig files a canvas that paints, where the package is installed. It is loaded when a canvas is first made.
 * Without it they get one that draws nothing, which the exporter refuses as a texture.
 */
export function provideCanvas() {
  if (!findOptional(CANVAS)) return;
  /** @type {(make: (canvas: any, args: any[]) => object) => unknown} */
  const lazily = (make) =>
    new Proxy(class {}, { construct: (_, args) => make(requireOptional(CANVAS, 'painting a texture'), args) });
  Object.assign(globalThis, {
    OffscreenCanvas: lazily((canvas, [width, height]) => canvas.createCanvas(width, height)),
    Path2D: lazily((canvas, args) => new canvas.Path2D(...args)),
    ImageData: lazily((canvas, args) => new canvas.ImageData(...args)),
    DOMMatrix: lazily((canvas, args) => new canvas.DOMMatrix(...args)),
  });
}

/** @type {(error: unknown) => never} riglab's own errors explain themselves. */
function rethrow(error) {
  if (error instanceof RigFileError) throw error;
  throw lineOf(error) || !(error instanceof Error) ? explain('the deployable', error) : new RigFileError(error.message);
}

/** @type {(THREE: typeof import('three'), folder: string) => Promise<Deployable>} */
async function openProject(THREE, folder) {
  const { loadTeardown } = await import('../../teardown.js');
  if (isZipped(folder)) {
    const { readArchiveAt } = await import('../teardown/zip-file.js');
    return loadTeardown(readerOf(readArchiveAt(folder).files), { THREE });
  }
  const read = (/** @type {string} */ path) =>
    existsSync(path) && statSync(path).isFile() ? readFileSync(path) : null;
  return loadTeardown(async (path) => read(join(folder, path)), { THREE });
}

/** @type {(THREE: typeof import('three'), source: import('./protocol.js').Job['source'], job: ExportJob) => Promise<Deployable>} */
async function openMachine(THREE, source, { machine, urls = {} }) {
  const { createMachine } = await import('../../machine.js');
  if (machine) return createMachine((await import('../../machines.js')).getMachine(machine), { THREE });
  seedRandomness();
  const text = link(source, (specifier) => urls[specifier]);
  const module = await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`).catch((error) => {
    // Node would name the importer, which here is the file's whole text.
    if (error?.code === 'ERR_MODULE_NOT_FOUND') throw new RigFileError(error.message.split(' imported from data:')[0]);
    throw explain('loading the file', error);
  });
  return typeof module.default === 'function'
    ? build(module.default, { THREE })
    : createMachine(module.default, { THREE });
}

/**
 * The modules are imported here, so that the other tasks do not load them.
 * @param {import('./protocol.js').Job} job
 * @param {typeof import('three')} THREE
 * @param {() => Promise<Deployable>} openRig
 */
export async function exportTask({ source, options }, THREE, openRig) {
  /** @type {ExportJob} */
  const job = options ?? {};
  const open = () => {
    if (job.project) return openProject(THREE, job.project);
    return job.machine || job.urls ? openMachine(THREE, source, job) : openRig();
  };
  const { exportGlb } = await import('../../gltf.js');
  const rig = await open().catch(rethrow);
  const { bytes, warnings } = await exportGlb(rig, { ...job.written, onProgress: sendProgress }).catch(rethrow);
  return { base64: Buffer.from(bytes.buffer).toString('base64'), warnings };
}
