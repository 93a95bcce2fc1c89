// Editing the open project: changes, undo and redo, saving, and what to do when the file changes on disk meanwhile.
import { zip } from '../../../js/tools/teardown/archive.js';
import { withChange, withoutFile } from '../../../js/tools/teardown/revise.js';
import { offerDownload } from '../../ui/download.js';
import { messageOf } from '../../ui/format.js';
import { toast } from '../../ui/toast.js';
import { planning } from './library.js';

/** @import { Change } from '../../../js/tools/teardown/changes.js' */
/** @import { Revision } from './history.js' */
/** @import { Entry, Request } from './library.js' */
/** @import { Opened, TeardownStore } from './state.js' */
/** @typedef {ReturnType<typeof createEditor>} Editor */

/** @param {string} title */
const zipName = (title) =>
  `${
    title
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 60) || 'teardown'
  }.zip`;

/** @param {TeardownStore} store */
export function createEditor(store) {
  const { state } = store;
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();

  /** @type {(work: () => unknown) => Promise<unknown>} Each waits its turn, so that it builds on the one before. */
  function enqueue(work) {
    store.set({ pending: state.pending + 1 });
    last = last
      .then(work)
      .catch((error) => store.set({ error: messageOf(error) }))
      .finally(() => store.set({ pending: state.pending - 1 }));
    return last;
  }

  /** @type {(work: (opened: Opened) => unknown) => Promise<unknown>} It is dropped if another project opens first. */
  function withOpened(work) {
    const entry = state.opened?.entry;
    return enqueue(() => state.opened && state.opened.entry === entry && work(state.opened));
  }

  /** @type {(make: (project: Revision, request: Request) => Promise<Revision>) => Promise<unknown>} */
  const revise = (make) =>
    withOpened(({ entry, project }) => store.open(entry, (request) => make(project, request), 'applying your edit'));

  /** @type {(by: number, doing: string) => Promise<unknown>} */
  const travel = (by, doing) =>
    withOpened(({ entry }) => {
      const revision = entry.history.step(by);
      return revision && store.open(entry, async () => revision, doing);
    });

  /** @param {Opened} opened */
  function download({ entry, project }) {
    const name = zipName(project.document.title);
    offerDownload(name, new Blob([zip(project.files)], { type: 'application/zip' }));
    if (!entry.disk) entry.history.markSaved(project, project.files);
    toast(`Downloaded ${name}. Drop it here to go on, or run riglab teardown ${name} --film`);
  }

  /** @type {(opened: Opened, overwrite?: boolean) => Promise<void>} */
  async function save(opened, overwrite = false) {
    const { entry, project } = opened;
    if (!entry.disk) return download(opened);
    if (!entry.history.isUnsaved()) return;
    try {
      const backup = await entry.disk.save(project, overwrite);
      store.set({ conflict: null, error: null });
      if (backup) toast(`Saved. The file that was on disk is kept as ${backup}`);
    } catch (cause) {
      if (!overwrite && (await entry.disk.changed().catch(() => false))) return store.set({ conflict: entry });
      throw new Error(`${entry.title} was not saved: ${messageOf(cause)}. Your edits are still here.`, { cause });
    }
  }

  addEventListener('beforeunload', (event) => {
    const isTyping = document.querySelector('.teardown [data-typed]');
    if (isTyping || state.pending > 0 || state.entries.some(({ history }) => history.isUnsaved()))
      event.preventDefault();
  });
  /** @type {Entry | undefined} */
  let shown;
  store.watch(['opened'], ({ opened }) => {
    if (shown !== opened?.entry && shown?.history.isUnsaved())
      toast(`${shown.title} is not saved. It stays in the Project menu until this page is closed.`);
    shown = opened?.entry;
  });

  return {
    enqueue,
    /** @param {Change} change */
    change: (change) => revise((project, request) => withChange(project, change, planning(request))),
    /** @type {(id: string, board: number) => unknown} */
    chooseBoard: (id, board) =>
      revise((project, request) =>
        withChange(project, () => {}, { ...planning(request), choices: { sources: { [id]: { board } } } }),
      ),
    /** @param {string} id */
    removeFile: (id) => revise((project, request) => withoutFile(project, id, planning(request))),
    undo: () => travel(-1, 'undoing'),
    redo: () => travel(1, 'redoing'),
    download: () => withOpened(download),
    /** A project with no place on disk is downloaded. */
    save: () => withOpened(save),
    overwrite: () => withOpened((opened) => save(opened, true)),
    /** The edits that it replaces are one undo away. */
    loadFromDisk: () =>
      withOpened(async ({ entry }) => (await store.open(entry, entry.disk?.load)) && store.set({ conflict: null })),
    /** A save on disk is followed, unless that would replace edits. @param {Entry} entry */
    followDisk: (entry) =>
      enqueue(async () => {
        if (!entry.history.isUnsaved()) return store.reload(entry.url);
        if (entry !== state.opened?.entry) return;
        store.set({ conflict: (await entry.disk?.changed().catch(() => false)) ? entry : null });
      }),
  };
}
