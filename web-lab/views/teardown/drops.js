// What becomes of dropped files. A project or a folder opens by itself; loose files join the project that is open.
import { LICENCE_FILE } from '../../../js/tools/teardown/credits.js';
import { withFiles } from '../../../js/tools/teardown/revise.js';
import { hasShapes, sift } from '../../../js/tools/teardown/sift.js';
import { droppedEntry, exampleEntry, isProject, newEntry, planning } from './library.js';

/** @import { InputFile } from '../../../js/tools/teardown/library.js' */
/** @import { Entry } from './library.js' */

const namesOf = (/** @type {InputFile[]} */ inputs) => inputs.map(({ name }) => name).join(', ');

/** @type {(earlier: InputFile[], later: InputFile[]) => InputFile[]} */
const together = (earlier, later) => [
  ...earlier.filter(({ name }) => !later.some((input) => input.name === name)),
  ...later,
];

/**
 * @param {import('./state.js').TeardownStore} store
 * @param {import('./editor.js').Editor} editor
 * @returns {(files: File[]) => Promise<unknown>}
 */
export function createDrops(store, editor) {
  const { state } = store;
  /** @type {InputFile[]} BOMs and licences that came before any file with a shape. */
  let waiting = [];
  /** @type {WeakMap<Entry, InputFile[]>} A licence file covers the files that are dropped after it too. */
  const licences = new WeakMap();
  /** @type {(entry: Entry, inputs: InputFile[]) => unknown} */
  const noteLicences = (entry, inputs) =>
    licences.set(
      entry,
      inputs.filter(({ name }) => LICENCE_FILE.test(name)),
    );
  const say = (/** @type {string[]} */ lines) => store.set({ notice: lines.length > 0 ? { lines } : null });

  /** @type {(dropped: InputFile[], notes: string[]) => Promise<void>} */
  async function start(dropped, notes) {
    const inputs = together(waiting, dropped);
    if (!inputs.some(({ name }) => hasShapes(name))) {
      waiting = inputs;
      return say([`Keeping ${namesOf(inputs)} for the next STEP, IGES or KiCad file.`, ...notes]);
    }
    const entry = newEntry(inputs, notes);
    const isOpen = await store.open(entry);
    // One that was waiting may be the cause of a failure, and must not cause the next.
    waiting = [];
    if (!isOpen) return;
    noteLicences(entry, inputs);
    store.play('open');
    say(notes);
  }

  /** @type {(opened: import('./state.js').Opened, dropped: InputFile[], notes: string[]) => Promise<void>} */
  async function add({ entry, project }, dropped, notes) {
    const inputs = together(licences.get(entry) ?? [], dropped);
    const isAdded = await store.open(entry, async (request) => {
      const revision = await withFiles(project, inputs, planning(request));
      return { ...revision, notes: [...notes, ...revision.notes] };
    });
    if (!isAdded) return;
    noteLicences(entry, inputs);
    const replaced = dropped.filter(({ name }) => project.document.sources.some(({ id }) => id === name));
    const added = dropped.filter((input) => !replaced.includes(input));
    const lines = [
      ...(added.length > 0 ? [`Added ${namesOf(added)}.`] : []),
      ...(replaced.length > 0 ? [`Replaced ${namesOf(replaced)}.`] : []),
    ];
    const startInstead = () =>
      editor.enqueue(async () => {
        if (await store.open(entry, async () => project)) await start(dropped, notes);
      });
    store.set({ notice: { lines: [...lines, ...notes], action: ['Start a new teardown instead', startInstead] } });
  }

  return (files) =>
    editor.enqueue(async () => {
      if (files.some(isProject)) return (await store.open(droppedEntry(files))) && store.play('open');
      const { inputs, notes } = await sift(files);
      if (inputs.length === 0) return say(notes);
      const isFolder = files.some(({ name }) => name.includes('/'));
      const { opened } = state;
      const isNew = !opened || opened.entry === exampleEntry || isFolder || waiting.length > 0;
      return isNew ? start(inputs, notes) : add(opened, inputs, notes);
    });
}
