// Where a project comes from: the example, a folder or zip that `riglab lab` serves, or files that were dropped.
import * as THREE from 'three';
import { checkZipSize, readArchive, zip } from '../../../js/tools/teardown/archive.js';
import { workerKernel } from '../../../js/tools/teardown/kernel.js';
import { DOCUMENT, formatOf, meshPath, sourcePath } from '../../../js/tools/teardown/library.js';
import { backupName } from '../../../js/tools/teardown/make-project.js';
import { GENERATED, isProjectFile, PROJECT_ZIP, sameBytes } from '../../../js/tools/teardown/project-files.js';
import { openFiles, withFiles } from '../../../js/tools/teardown/revise.js';
import { projectReader, upload } from '../../files/host.js';
import { messageOf } from '../../ui/format.js';
import { createHistory } from './history.js';

/** @import { InputFile } from '../../../js/tools/teardown/library.js' */
/** @import { Files } from '../../../js/tools/teardown/project-files.js' */
/** @import { History, Revision } from './history.js' */
/** @typedef {{ signal: AbortSignal, onProgress: (message: string) => void }} Request */
/** @typedef {(request: Request) => Promise<Revision>} Make */
/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string | null} name in the address; null for the example and for dropped files
 * @property {History} history
 * @property {Make} load gives the project, with any edits that are not saved
 * @property {string} [url] of a served project
 * @property {Disk} [disk] where a served project is saved
 */
/**
 * @typedef {object} Disk
 * @property {() => Promise<boolean>} changed whether its teardown.json differs from the one last read or written
 * @property {Make} load
 * @property {(revision: Revision, overwrite: boolean) => Promise<string | undefined>} save Unless it may `overwrite`,
 *   it fails if teardown.json has changed. It gives the name under which the overwritten one is kept.
 */

const kernel = workerKernel(new URL('cad-worker.js', document.baseURI));
const cache = new WeakMap();

/** @param {Request} request */
export const planning = (request) => ({ THREE, kernel, cache, ...request });

const bytesOf = async (/** @type {Blob} */ file) => new Uint8Array(await file.arrayBuffer());

/** @type {(files: Files, request: Request, notes?: string[]) => Promise<Revision>} */
async function opened(files, request, notes = []) {
  const project = await openFiles(files, planning(request));
  return { ...project, notes: [...notes, ...project.notes], origin: files };
}

/** @type {(title: string, first: Make) => Entry} One that lives only in this page. */
function localEntry(title, first) {
  const history = createHistory();
  return { title, name: null, history, load: async (request) => history.step() ?? first(request) };
}

export const exampleEntry = localEntry('Tally (example)', async (request) =>
  opened((await import('./example.js')).EXAMPLE, request),
);

/** @type {(project: { name: string, url: string }) => Entry} */
export function servedEntry({ name, url }) {
  const read = projectReader({ name, url });
  const history = createHistory();

  /** @type {() => Promise<string[]>} */
  const list = async () => JSON.parse(new TextDecoder().decode((await read('files.json')) ?? undefined));

  /** A file that has not changed keeps its bytes, by which it is known to have been parsed already. */
  async function readAll() {
    /** @type {Files} */
    const files = new Map();
    const document = await read(DOCUMENT);
    for (const path of document ? await list() : []) {
      const [bytes, known] = [path === DOCUMENT ? document : await read(path), history.savedFiles()?.get(path)];
      if (bytes) files.set(path, known && sameBytes(bytes, known) ? known : bytes);
    }
    return files;
  }

  /** @type {Disk} */
  const disk = {
    changed: async () => !sameBytes(await read(DOCUMENT), history.savedFiles()?.get(DOCUMENT)),
    async load(request) {
      const [files, known, present] = [await readAll(), history.savedFiles(), history.step()];
      const isSame = files.size === known?.size && [...files].every(([path, bytes]) => known.get(path) === bytes);
      return present && isSame && !history.isUnsaved() ? present : opened(files, request);
    },
    async save(revision, overwrite) {
      const known = history.savedFiles() ?? new Map();
      const changed = new Map(
        [...revision.files].filter(
          ([path, bytes]) => path === DOCUMENT || path === GENERATED || !sameBytes(bytes, known.get(path)),
        ),
      );
      const expected = overwrite ? await read(DOCUMENT) : known.get(DOCUMENT);
      const taken = async (/** @type {string} */ path) =>
        changed.get(path) ?? ((await list()).includes(path) ? read(path) : null);
      const backup = overwrite && expected ? await backupName(expected, taken) : undefined;
      if (backup) changed.set(backup, expected);
      await upload(url, expected ?? new Uint8Array(), zip(changed, 0));
      history.markSaved(revision, new Map([...known, ...changed]));
      return backup;
    },
  };
  const load = async (/** @type {Request} */ request) => (history.isUnsaved() && history.step()) || disk.load(request);
  return { title: name, name, url, history, load, disk };
}

/** @param {File} file */
export const isProject = ({ name }) => name === DOCUMENT || (PROJECT_ZIP.test(name) && !name.includes('/'));

/** @param {string} name A project's files may be picked one by one, without their folders. */
function pathInProject(name) {
  if (isProjectFile(name)) return name;
  return name.endsWith('.mesh') ? meshPath(name.slice(0, -'.mesh'.length)) : formatOf(name) ? sourcePath(name) : name;
}

/** @type {(files: File[]) => Entry} One of the files is a teardown.json or a zip. */
export function droppedEntry(files) {
  const projects = files.filter(isProject);
  const [main] = projects;
  return localEntry(main.name, async (request) => {
    if (projects.length > 1) throw new Error('more than one project was dropped; drop one project at a time');
    if (PROJECT_ZIP.test(main.name)) {
      try {
        checkZipSize(main.size);
      } catch (cause) {
        throw new Error(`${main.name}: ${messageOf(cause)}`, { cause });
      }
      const archive = readArchive(main.name, await bytesOf(main));
      const others = files.filter((file) => file !== main).map(({ name }) => `${name} was passed over`);
      return opened(archive.files, request, [...archive.notes, ...others]);
    }
    if (files.length === 1)
      throw new Error(`${DOCUMENT} needs the rest of its project: drop the whole folder, or run \`riglab lab DIR\``);
    /** @type {Files} */
    const found = new Map();
    const notes = [];
    for (const file of files)
      if (isProjectFile(pathInProject(file.name))) found.set(pathInProject(file.name), await bytesOf(file));
      else notes.push(`${file.name} was passed over`);
    return opened(found, request, notes);
  });
}

/** @type {(inputs: InputFile[], notes: string[]) => Entry} A new project, which is not saved anywhere. */
export const newEntry = (inputs, notes) =>
  localEntry(inputs.map(({ name }) => name).join(', '), async (request) => {
    const project = await withFiles(undefined, inputs, planning(request));
    return { ...project, notes: [...notes, ...project.notes] };
  });
