// Lists dropped files. From a folder it takes the teardown project, if it is one; or the rigs, and the glTF files with
// their buffers and textures; or else, if it holds CAD or board files, everything, for the Teardown view to sift.
import { GLTF_FILE } from '../../js/tools/gltf/library.js';
import { SIDE_FILE } from '../../js/tools/gltf/names.js';
import { holdsRig, isNamedLikeRig, isPassedOver } from '../../js/tools/rig-file/in-folder.js';
import { isProjectFile } from '../../js/tools/teardown/project-files.js';
import { toast } from '../ui/toast.js';

const MOST_ENTRIES = 10_000;
const SHAPE_FILE = /\.(ste?p|p21|ige?s|kicad_pcb)$/i;

/** @type {(folder: FileSystemDirectoryEntry) => Promise<FileSystemFileEntry[]>} */
async function entriesBelow(folder) {
  const found = [];
  const readers = [folder.createReader()];
  let seen = 0;
  // A reader gives a batch at a time, and then an empty one.
  for (let reader = readers.pop(); reader; reader = readers.pop()) {
    /** @type {any[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (batch.length > 0) readers.push(reader);
    seen += batch.length;
    if (seen > MOST_ENTRIES) throw new Error(`it holds more than ${MOST_ENTRIES} files`);
    for (const entry of batch.filter(({ name }) => !isPassedOver(name)))
      if (entry.isDirectory) readers.push(entry.createReader());
      else found.push(entry);
  }
  return found.sort((a, b) => (a.fullPath < b.fullPath ? -1 : 1));
}

/** @type {(entry: FileSystemFileEntry) => Promise<File>} */
const fileOf = (entry) => new Promise(entry.file.bind(entry));

/** @param {FileSystemFileEntry} entry */
const isModel = async (entry) =>
  GLTF_FILE.test(entry.name) ||
  (isNamedLikeRig(entry.name) ?? holdsRig(new Uint8Array(await (await fileOf(entry)).arrayBuffer())));

/** @type {(folder: FileSystemDirectoryEntry, prefersCad: boolean) => Promise<File[]>} Each is named by its path. */
async function filesBelow(folder, prefersCad) {
  const entries = await entriesBelow(folder);
  /** @type {(some: FileSystemFileEntry[], start: number) => Promise<File[]>} */
  const named = (some, start) =>
    Promise.all(some.map(async (entry) => new File([await fileOf(entry)], entry.fullPath.slice(start))));
  const inside = folder.fullPath.length + 1;
  const ofProject = entries.filter(({ fullPath }) => isProjectFile(fullPath.slice(inside)));
  if (ofProject.some(({ fullPath }) => fullPath.slice(inside) === 'teardown.json')) return named(ofProject, inside);

  const models = await Promise.all(entries.map(isModel));
  const hasCad = entries.some(({ name }) => SHAPE_FILE.test(name));
  if (hasCad && (prefersCad || !models.includes(true))) return named(entries, 1);
  const wanted = entries.filter(({ name }, index) => models[index] || SIDE_FILE.test(name));
  if (wanted.length === 0) throw new Error('it holds no rig, glTF or side file, and no CAD or board file');
  return named(wanted, 1);
}

/**
 * @param {DataTransfer} transfer It can be read only while its event lasts, so nothing is awaited first.
 * @param {boolean} prefersCad
 */
export async function droppedFiles({ items }, prefersCad) {
  const reads = [...items].map((item) => {
    const entry = item.webkitGetAsEntry?.();
    if (!entry?.isDirectory) return item.getAsFile() ?? [];
    return filesBelow(/** @type {FileSystemDirectoryEntry} */ (entry), prefersCad).catch((error) => {
      toast(`The folder ${entry.name} was not read: ${error.message}`);
      return [];
    });
  });
  return (await Promise.all(reads)).flat();
}
