// Reads and writes a project's folder, so that no edit is lost however and whenever a run ends.
import { existsSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { DOCUMENT } from '../../js/tools/teardown/library.js';
import { GENERATED, sameBytes } from '../../js/tools/teardown/project-files.js';
import { checkWritable, moveIntoPlace, overAnything, targetOf, writeFile, writing } from '../lib/write-file.js';
import { folderReader } from './folder.js';
import { wasWritten, writeRecorded } from './written.js';

/** @import { Guard } from '../lib/write-file.js' */

/** @param {string} path */
const pendingOf = (path) => join(dirname(targetOf(path)), `.${basename(path)}.pending`);

/** @param {string} folder which need not exist yet */
export function openProject(folder) {
  const [document, generated] = [join(folder, DOCUMENT), join(folder, GENERATED)];
  const fromDisk = folderReader(folder);
  /** @type {Map<string, Uint8Array | null>} */
  const seen = new Map();

  /** @type {import('../../js/tools/teardown/library.js').Reader} Each file as it was when first asked for. */
  async function read(name) {
    if (!seen.has(name)) seen.set(name, await fromDisk(name));
    return seen.get(name) ?? null;
  }

  /** @type {Guard} */
  const unedited = (present) =>
    sameBytes(present(), seen.get(DOCUMENT))
      ? null
      : 'was saved while this ran, and is left as you saved it; run the command again';

  /** @type {(name: string, bytes: Uint8Array) => Guard} In a folder that is not a project, nothing is replaced. */
  const notInTheWay = (name, bytes) => (present) => {
    const old = seen.get(DOCUMENT) ? null : present();
    return !old || old.equals(bytes) || wasWritten(folder, name, old)
      ? null
      : `is in the way, and ${folder} is not a teardown project; choose another folder`;
  };

  // The user's edits are the difference between two files, so both must change or neither. Both are first written as
  // pending, and the change has happened once the document's is gone. This finishes a change that has, or undoes it.
  const settle = () =>
    writing(folder, () => {
      if (existsSync(pendingOf(document)))
        for (const path of [generated, document]) rmSync(pendingOf(path), { force: true });
      else if (existsSync(pendingOf(generated))) moveIntoPlace(pendingOf(generated), generated, overAnything);
    });

  /** @type {(mine: Uint8Array, base: Uint8Array) => void} */
  function writePair(mine, base) {
    try {
      writeFile(pendingOf(document), mine, overAnything, document);
      writeFile(pendingOf(generated), base, overAnything, generated);
      moveIntoPlace(pendingOf(document), document, unedited);
    } finally {
      settle();
    }
  }

  /** @param {Map<string, Uint8Array>} files Writes those that have changed. If any is refused, none is written. */
  async function write(files) {
    const [mine, base] = /** @type {Uint8Array[]} */ ([files.get(DOCUMENT), files.get(GENERATED)]);
    await read(DOCUMENT);
    /** @type {Map<string, Uint8Array>} A source that was only read is not written back: it may have been edited since. */
    const changed = new Map();
    for (const [name, bytes] of files) if (!sameBytes(await read(name), bytes)) changed.set(name, bytes);
    if (!sameBytes(await fromDisk(DOCUMENT), seen.get(DOCUMENT))) checkWritable(document, unedited);
    for (const [name, bytes] of changed) checkWritable(join(folder, name), notInTheWay(name, bytes));

    for (const [name, bytes] of changed)
      if (name !== DOCUMENT && name !== GENERATED) writeRecorded(folder, name, bytes);
    if (changed.has(GENERATED)) writePair(mine, base);
    else if (changed.has(DOCUMENT)) writeFile(document, mine, unedited);
  }

  settle();
  return { read, write };
}
