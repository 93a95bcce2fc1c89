// Reads one of a product's files for a new project. Every error names the file.
import { decodeText } from '../../internal/input/decode.js';
import { guessNote } from '../../internal/input/unicode.js';
import { readMeshFile, writeMeshFile } from '../../internal/teardown/mesh-file.js';
import { formatOf, load, meshPath, readTable } from '../../internal/teardown/sources.js';
import { externalFiles, forKernel, mendStep } from './cad-text.js';
import { fingerprintOf } from './fingerprint.js';
import { sewn } from './sewing.js';
import { withProducts } from './step-tree.js';
import { withOpenedUp } from './sub-assemblies.js';

/** @import { Format } from '../../internal/teardown/sources.js' */
/** @import { Cad, InputFile, Reader } from '../../internal/teardown/types.js' */

const MAX_MEGABYTES = 256;

/** @type {(name: string, size: number) => Format} */
export function checkSource(name, size) {
  const format = formatOf(name);
  if (!format)
    throw new Error(`${name}: a teardown is made from .step, .stp, .iges, .igs, .kicad_pcb, .csv and .tsv files`);
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`${name}: it is larger than the limit of ${MAX_MEGABYTES} MB`);
  if (size === 0) throw new Error(`${name}: it is empty`);
  return format;
}

/**
 * A few names are little to detect a code page by. Chinese that is read as Korean comes out as hangul and ideographs
 * in one word, which a part's name never has.
 * @param {Uint8Array} bytes
 */
function decodeCad(bytes) {
  const decoded = decodeText(bytes);
  const mixed = /\p{sc=Hangul}\p{sc=Han}|\p{sc=Han}\p{sc=Hangul}/u;
  if (!decoded.guessed || decoded.encoding !== 'euc-kr' || !mixed.test(decoded.text)) return decoded;
  return { ...decodeText(bytes, 'gb18030'), guessed: true };
}

/**
 * @param {InputFile} file
 * @param {(format: 'step' | 'iges', bytes: Uint8Array) => Promise<Cad>} kernel
 * @param {Reader} previous its triangles are used again if the file is the same
 */
export function loadFile({ name, bytes }, kernel, previous) {
  const format = checkSource(name, bytes.length);
  return load(name, async () => {
    if (format === 'board' || format === 'bom') return readTable(format, bytes);
    const { text, encoding, guessed } = decodeCad(bytes);
    const fingerprint = fingerprintOf(bytes);
    const kept = readMeshFile((await previous(meshPath(name))) ?? new Uint8Array());
    const others = externalFiles(text);
    const some = others.length > 3 ? [...others.slice(0, 3), '…'] : others;
    const elsewhere = `${others.length} other ${others.length > 1 ? 'files' : 'file'} (${some.join(', ')})`;
    const advice = 'export the assembly as a single STEP file, with its parts inside';
    if (others.length > 0 && !/ADVANCED_FACE|FACE_SURFACE|TRIANGULATED|POLY_LOOP/.test(text))
      throw new Error(`it holds no geometry, and only refers to ${elsewhere}; ${advice}`);
    const tessellated = async () => {
      const flat = await kernel(format, forKernel(format, text));
      return sewn(format === 'step' ? withOpenedUp(withProducts(flat, mendStep(text))) : flat);
    };
    const cad = kept?.fingerprint === fingerprint ? kept.cad : await tessellated();
    if (!cad.meshes.some((mesh) => mesh.indices.length > 0)) throw new Error('it holds no solid or surface');
    const warnings = others.length > 0 ? [`the parts that it keeps in ${elsewhere} are missing; ${advice}`] : [];
    if (guessed) warnings.push(guessNote(encoding));
    return { cad, meshFile: writeMeshFile(cad, fingerprint), head: text.slice(0, 8192), warnings };
  });
}
