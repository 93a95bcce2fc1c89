// Makes a project's files from CAD and board files. Nothing here touches a disk, so the lab runs it as it is.
import { isRecord } from '../../internal/describe.js';
import { parseJson } from '../../internal/input/json.js';
import { measuredWhole } from '../../internal/teardown/describe.js';
import { DOCUMENT, MAX_MEGABYTES, readDocument } from '../../internal/teardown/document.js';
import { projectOf } from '../../internal/teardown/project.js';
import { meshPath, sourcePath } from '../../internal/teardown/sources.js';
import { findTitle } from '../../internal/teardown/titles.js';
import { creditsOf, LICENCE_FILE } from './credits.js';
import { markAdded } from './edits.js';
import { factsPage } from './facts-page.js';
import { fingerprintOf } from './fingerprint.js';
import { checkSource, loadFile } from './load-file.js';
import { originIn } from './origin.js';
import { planDocument } from './plan.js';
import { FACTS, GENERATED } from './project-files.js';
import { crossingsIn } from './remembered.js';
import { writeDocument } from './write-document.js';

/** @import { Project } from '../../internal/teardown/project.js' */
/** @import { Loaded } from '../../internal/teardown/sources.js' */
/** @import { Choices, InputFile, Kernel, Reader, Source, Three } from '../../internal/teardown/types.js' */

// Licences that ask for more than credit, or that riglab could not name.
const STRINGS_ATTACHED = /CERN|GPL|\b(SA|NC|ND)\b|\bsee /;

/** With no record of the last run, all of teardown.json counts as edited. @param {Reader} previous */
async function readHistory(previous) {
  const [bytes, record] = await Promise.all([previous(DOCUMENT), previous(GENERATED)]);
  if (!bytes) return { bytes, base: {}, mine: {} };
  const mine = readDocument(bytes);
  try {
    const base = parseJson(GENERATED, record ?? '', MAX_MEGABYTES);
    const listed = (/** @type {any} */ list) => Array.isArray(list) && list.every(isRecord);
    const sound =
      [base.sources, base.layers, base.labels, base.captions].every(listed) &&
      base.layers.every((/** @type {any} */ { parts }) => Array.isArray(parts));
    return { bytes, mine, base: sound ? base : {} };
  } catch {
    return { bytes, mine, base: {} };
  }
}

/** @type {(sources: Source[], previous: Reader) => Promise<InputFile[]>} */
const keptFiles = (sources, previous) =>
  Promise.all(
    sources.map(async ({ id }) => {
      const bytes = await previous(sourcePath(id));
      if (!bytes) throw new Error(`the project's ${sourcePath(id)} is missing; name the files again`);
      return { name: id, bytes };
    }),
  );

/** @type {(bytes: Uint8Array, previous: Reader) => Promise<string>} An earlier backup may be the only copy of an edit. */
export async function backupName(bytes, previous) {
  for (let count = 1; ; count++) {
    const name = `teardown.previous${count > 1 ? `-${count}` : ''}.json`;
    const held = await previous(name);
    if (!held || fingerprintOf(held) === fingerprintOf(bytes)) return name;
  }
}

/** @param {InputFile[]} files */
function checkNames(files) {
  if (files.length === 0) throw new Error('name the STEP, IGES, .kicad_pcb and BOM files of the product');
  const seen = new Set();
  for (const { name, bytes } of files) {
    checkSource(name, bytes.length);
    if (/[/\\]/.test(name)) throw new Error(`${name}: a file's name must have no slash in it`);
    if (seen.has(name.toLowerCase())) throw new Error(`two files are named ${name}; rename one`);
    seen.add(name.toLowerCase());
  }
}

/**
 * @param {InputFile[]} given with none, the previous project's own copies are used. One named like a licence file
 *   covers all the others.
 * @param {object} options
 * @param {Three} options.THREE
 * @param {Kernel} options.kernel
 * @param {Reader} [options.previous] the project as it stands, whose edits are kept
 * @param {(id: string) => boolean} [options.keep] which of its files stay beside those given, unless one has their name
 * @param {WeakMap<Uint8Array, Loaded>} [options.cache] files that were read before, by their bytes
 * @param {Choices} [options.choices]
 * @param {AbortSignal} [options.signal]
 * @param {(message: string) => void} [options.onProgress]
 * @returns {Promise<Project & { files: Map<string, Uint8Array>, notes: string[] }>}
 */
export async function makeProject(
  given,
  { THREE, kernel, previous = async () => null, keep, cache, choices = {}, signal, onProgress },
) {
  /** @type {import('../../tools/teardown/plan.js').History & { bytes: Uint8Array | null }} */
  const history = await readHistory(previous);
  const shared = given.filter(({ name }) => LICENCE_FILE.test(name));
  const named = given.filter((file) => !shared.includes(file));
  const stays = keep ?? (() => named.length === 0);
  const staying = history.mine.sources?.filter(({ id }) => stays(id) && !named.some(({ name }) => name === id));
  // Parts of one name are numbered in the files' order, so the user's edits hold only while that order does.
  const earlier = history.mine.sources?.map(({ id }) => id) ?? [];
  const placeOf = (/** @type {InputFile} */ { name }) => [...earlier, name].indexOf(name);
  const inputs = [...(await keptFiles(staying ?? [], previous)), ...named].sort((a, b) => placeOf(a) - placeOf(b));
  checkNames(inputs);

  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const loaded = [];
  for (const input of inputs) {
    signal?.throwIfAborted();
    let source = cache?.get(input.bytes);
    if (source?.id !== input.name) {
      onProgress?.(`reading ${input.name}`);
      source = await loadFile(input, (format, bytes) => kernel(format, bytes, signal), previous);
      cache?.set(input.bytes, source);
    }
    const licences = [...(input.licenceFiles ?? []), ...shared];
    const stated = creditsOf(source, licences);
    // The project's own copy of a file no longer has its licence file beside it.
    const before = named.includes(input) ? undefined : history.base.sources?.find(({ id }) => id === input.name);
    loaded.push({
      ...source,
      statedIn: stated.statedIn,
      fingerprint: fingerprintOf(input.bytes),
      origin: input.origin ?? originIn(before),
      licence: stated.licence ?? before?.licence ?? null,
      credit: stated.credit ?? before?.credit ?? null,
    });
    files.set(sourcePath(source.id), input.bytes);
    if (source.meshFile) files.set(meshPath(source.id), source.meshFile);
    for (const { name, bytes } of licences) {
      const other = files.get(`licences/${name}`);
      const clash = other && fingerprintOf(other) !== fingerprintOf(bytes);
      files.set(`licences/${clash ? `${source.id}-` : ''}${name}`, bytes);
    }
  }
  signal?.throwIfAborted();

  onProgress?.('planning the teardown');
  const { document, generated, assembly, lost, crowdedOut, filmNotes, lengthened } = planDocument(
    THREE,
    loaded,
    history,
    choices,
  );
  const project = projectOf(document, assembly);
  const notes = loaded.flatMap(({ id, warnings }) => warnings.map((warning) => `${id}: ${warning}`));
  for (const { id, matrix } of assembly.layouts)
    if (matrix.elements[5] < 0 && loaded.some(({ cad }) => cad))
      notes.push(
        `${id} lies face down; if that is wrong, check that it is the board for this case, not its mirror image`,
      );
  for (const { id, placedBy } of document.sources)
    if (placedBy === 'copy') notes.push(`${id} is left out, since another file holds the same parts, assembled`);
  const crossings = crossingsIn(project);
  notes.push(...crossings, ...filmNotes);
  if (lengthened) notes.push(`the film needs ${document.film.seconds} s to show everything, so that is its length`);
  for (const id of crowdedOut) notes.push(`the film has no room for the caption "${id}"; make it longer`);
  for (const { id, licence } of document.sources)
    if (STRINGS_ATTACHED.test(licence ?? ''))
      notes.push(`${id} is under ${licence}; read its terms before you publish`);
  if (history.bytes && !history.base.version)
    notes.push(`${GENERATED} was missing or damaged, so all of ${DOCUMENT} now counts as your edit`);
  const own = findTitle(loaded);
  if (own.vague && own.text === document.title) notes.push('no file names the product; give it a title with --title');
  const whole = measuredWhole(project.stack, document.sources);
  if (whole?.lines === 0)
    notes.push('no overall size is shown, as a file is turned askew, or its place is assumed or set by hand');
  if (assembly.parts.length === 1) notes.push('the files hold a single part, so nothing comes apart');
  if (lost.length > 0 && history.bytes) {
    const backup = await backupName(history.bytes, previous);
    files.set(backup, history.bytes);
    notes.push(`no longer in the teardown: ${lost.join(', ')}; the old file is kept as ${backup}`);
  }
  const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
  files.set(FACTS, encode(factsPage(project, loaded, crossings)));
  files.set(DOCUMENT, encode(writeDocument(document)));
  const labels = markAdded(history.base.labels, history.mine.labels, generated.labels ?? []);
  files.set(GENERATED, encode(writeDocument({ ...generated, labels })));
  return { ...project, files, notes };
}
