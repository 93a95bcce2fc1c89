// From a file's bytes to what it holds. Every error names the file.

import { readBom } from '../board/bom.js';
import { readBoard } from '../board/read-board.js';
import { decodeAnySize } from '../rig-file/text.js';
import { externalFiles, forKernel } from './cad-text.js';
import { fingerprintOf, readMeshFile, writeMeshFile } from './mesh-file.js';
import { sewn } from './sewing.js';

/** @typedef {'step' | 'iges' | 'board' | 'bom'} Format */
/**
 * @typedef {object} Loaded
 * @property {string} id
 * @property {Format} format
 * @property {string} head how a CAD file starts
 * @property {string[]} warnings
 * @property {import('./types.js').Cad} [cad]
 * @property {Uint8Array} [meshFile]
 * @property {import('../board/types.js').BoardFile} [boards]
 * @property {import('../board/types.js').Bom} [bom]
 */

const MAX_MEGABYTES = 256;

/** @type {[RegExp, Format][]} */
const ENDINGS = [
  [/\.(step|stp|p21)$/i, 'step'],
  [/\.(iges|igs)$/i, 'iges'],
  [/\.kicad_pcb$/i, 'board'],
  [/\.(csv|tsv|txt)$/i, 'bom'],
];

/** @param {string} name */
export const formatOf = (name) => ENDINGS.find(([ending]) => ending.test(name))?.[1];

/** @type {(format: Format) => import('./types.js').Source['kind']} */
export const kindOf = (format) => (format === 'step' || format === 'iges' ? 'cad' : format);

export const sourcePath = (/** @type {string} */ id) => `sources/${id}`;
export const meshPath = (/** @type {string} */ id) => `meshes/${id}.mesh`;

/** @type {(name: string, size: number) => Format} */
export function checkSource(name, size) {
  const format = formatOf(name);
  if (!format)
    throw new Error(`${name}: a teardown is made from .step, .stp, .iges, .igs, .kicad_pcb, .csv and .tsv files`);
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`${name}: it is larger than the limit of ${MAX_MEGABYTES} MB`);
  if (size === 0) throw new Error(`${name}: it is empty`);
  return format;
}

/** @type {(id: string, read: () => Promise<Partial<Loaded>> | Partial<Loaded>) => Promise<Loaded>} */
async function load(id, read) {
  try {
    return { id, format: /** @type {Format} */ (formatOf(id)), head: '', warnings: [], ...(await read()) };
  } catch (/** @type {any} */ error) {
    throw error?.name === 'AbortError' ? error : new Error(`${id}: ${error.message}`, { cause: error });
  }
}

/** @type {(format: Format | undefined, bytes: Uint8Array) => Partial<Loaded>} */
function readTable(format, bytes) {
  if (format === 'bom') {
    const bom = readBom(bytes);
    return { bom, warnings: bom.warnings };
  }
  const boards = readBoard(bytes);
  return { boards, warnings: boards.warnings };
}

/**
 * @param {import('./types.js').InputFile} file
 * @param {(format: 'step' | 'iges', bytes: Uint8Array) => Promise<import('./types.js').Cad>} kernel
 * @param {import('./types.js').Reader} previous its triangles are used again if the file is the same
 */
export function loadFile({ name, bytes }, kernel, previous) {
  const format = checkSource(name, bytes.length);
  return load(name, async () => {
    if (format === 'board' || format === 'bom') return readTable(format, bytes);
    const text = decodeAnySize(bytes);
    const fingerprint = fingerprintOf(bytes);
    const kept = readMeshFile((await previous(meshPath(name))) ?? new Uint8Array());
    const others = externalFiles(text);
    const some = others.length > 3 ? [...others.slice(0, 3), '…'] : others;
    const elsewhere = `${others.length} other ${others.length > 1 ? 'files' : 'file'} (${some.join(', ')})`;
    const advice = 'export the assembly as a single STEP file, with its parts inside';
    if (others.length > 0 && !/ADVANCED_FACE|FACE_SURFACE|TRIANGULATED|POLY_LOOP/.test(text))
      throw new Error(`it holds no geometry, and only refers to ${elsewhere}; ${advice}`);
    const cad = kept?.fingerprint === fingerprint ? kept.cad : sewn(await kernel(format, forKernel(format, text)));
    if (!cad.meshes.some((mesh) => mesh.indices.length > 0)) throw new Error('it holds no solid or surface');
    const warnings = others.length > 0 ? [`the parts that it keeps in ${elsewhere} are missing; ${advice}`] : [];
    return { cad, meshFile: writeMeshFile(cad, fingerprint), head: text.slice(0, 8192), warnings };
  });
}

/** @type {(source: import('./types.js').Source, read: import('./types.js').Reader) => Promise<Loaded>} */
export const loadKept = ({ id, kind }, read) =>
  load(id, async () => {
    const path = kind === 'cad' ? meshPath(id) : sourcePath(id);
    const bytes = await read(path);
    if (bytes && kind !== 'cad') return readTable(formatOf(id), bytes);
    const cad = bytes && readMeshFile(bytes)?.cad;
    if (cad) return { cad };
    throw new Error(`the project's ${path} is ${bytes ? 'damaged' : 'missing'}; run \`riglab teardown\` again`);
  });
