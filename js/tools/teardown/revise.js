// A project that is held in memory, as the lab holds it. Every revision goes through the command's own planning.
import { parseJson } from '../../internal/input/json.js';
import { same } from '../../internal/same.js';
import { checkDocument, MAX_MEGABYTES } from '../../internal/teardown/document.js';
import { DOCUMENT, meshPath, readProject, sourcePath } from './library.js';
import { makeProject } from './make-project.js';
import { GENERATED, readerOf, sameBytes } from './project-files.js';
import { writeDocument } from './write-document.js';

/** @import { Change } from './changes.js' */
/** @import { InputFile, Project } from './library.js' */
/** @import { Files } from './project-files.js' */
/** @typedef {Project & { files: Files, notes: string[] }} Revision `files` is the whole project */
/** @typedef {Omit<Parameters<typeof makeProject>[1], 'previous' | 'keep'>} Options */

/** @type {(files: Files, given: InputFile[], options: Options & { keep?: (id: string) => boolean }) => Promise<Revision>} */
async function plan(files, given, options) {
  const project = await makeProject(given, { ...options, previous: readerOf(files) });
  return { ...project, files: new Map([...files, ...project.files]) };
}

/**
 * One with edits is planned again around them, as the command would. One without is shown as it is stored.
 * @type {(files: Files, options: Options) => Promise<Revision>}
 */
export async function openFiles(files, options) {
  const stored = async (/** @type {string[]} */ notes) => ({
    ...(await readProject(readerOf(files), options)),
    files,
    notes,
  });
  if (sameBytes(files.get(DOCUMENT), files.get(GENERATED))) return stored([]);
  try {
    return await plan(files, [], options);
  } catch (/** @type {any} */ error) {
    if (options.signal?.aborted) throw error;
    return stored([`it is shown as it is stored, and cannot be edited: ${error.message}`]);
  }
}

/** @param {Files} files */
function recordIn(files) {
  try {
    return parseJson(GENERATED, files.get(GENERATED) ?? '', MAX_MEGABYTES) ?? {};
  } catch {
    // makeProject says that it is damaged.
    return {};
  }
}

/** @type {(project: Revision, change: Change, options: Options) => Promise<Revision>} `project` if nothing changes. */
export async function withChange(project, change, options) {
  const [document, generated] = [structuredClone(project.document), recordIn(project.files)];
  change(document, { THREE: options.THREE, project, generated });
  if (same(document, project.document) && !options.choices) return project;
  const files = new Map(project.files);
  const encode = (/** @type {object} */ value) => new TextEncoder().encode(writeDocument(value));
  files.set(DOCUMENT, encode(checkDocument(document))).set(GENERATED, encode(generated));
  return plan(files, [], options);
}

/** @type {(project: Revision | undefined, given: InputFile[], options: Options) => Promise<Revision>} */
export const withFiles = (project, given, options) =>
  plan(project?.files ?? new Map(), given, { ...options, keep: () => true });

/** @type {(project: Revision, id: string, options: Options) => Promise<Revision>} */
export function withoutFile(project, id, options) {
  if (project.document.sources.length === 1) throw new Error(`${id} is the project's only file`);
  const files = new Map([...project.files].filter(([path]) => path !== sourcePath(id) && path !== meshPath(id)));
  return plan(files, [], { ...options, keep: (other) => other !== id });
}
