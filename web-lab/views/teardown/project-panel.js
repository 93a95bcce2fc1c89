// The project: which one is open, its title and film, and its files, each of which can be turned or taken out.
import { setFields, turnSource } from '../../../js/tools/teardown/changes.js';
import { MAX_SECONDS } from '../../../js/tools/teardown/library.js';
import { showInWorkshop, teardownLoan } from '../../stage/handover.js';
import { fittedPanel, iconButton } from '../../ui/controls.js';
import { el, keyedRows } from '../../ui/dom.js';
import { colorField, labelled, numberField, textField } from '../../ui/fields.js';
import { menu } from '../../ui/inputs.js';
import { exampleEntry } from './library.js';

/** @import { Editor } from './editor.js' */
/** @import { TeardownStore } from './state.js' */
/** @typedef {import('../../../js/tools/teardown/library.js').TeardownDocument['sources'][number]} Source */

/** @type {(titles: string[]) => { id: string, title: string }[]} */
const numbered = (titles) => titles.map((title, index) => ({ id: String(index), title }));

/** @type {(store: TeardownStore, editor: Editor, id: string) => { element: HTMLElement, show: (source: Source) => void }} */
function sourceRow(store, editor, id) {
  /** @type {(degrees: [number, number, number]) => () => unknown} */
  const turn = (degrees) => () => editor.change(turnSource(id, degrees));
  const turns = [
    iconButton('flip', `Flip ${id}`, turn([180, 0, 0])),
    iconButton('turn', `Turn ${id}`, turn([0, 90, 0])),
    iconButton('tip', `Tip ${id} on its side`, turn([90, 0, 0])),
  ];
  /** @param {'credit' | 'licence'} name */
  const term = (name) =>
    textField(
      `The ${name} of ${id}`,
      (text) => editor.change(setFields('sources', id, { [name]: text || null })),
      'not stated',
    );
  const [credit, licence] = [term('credit'), term('licence')];
  const terms = el('span.name');
  const board = menu(`Board of ${id}`, (index) => editor.chooseBoard(id, Number(index) + 1));
  const remove = iconButton('close', `Remove ${id}`, () => editor.removeFile(id));
  const element = el(
    'li',
    {},
    el('div.teardown-file', {}, el('span.name', { title: id }, id), ...turns, remove),
    el(
      'details',
      {},
      el('summary.hint', {}, terms),
      el('div.form', {}, labelled('Credit', credit.element), labelled('Licence', licence.element)),
    ),
    board.element,
  );
  return {
    element,
    show(source) {
      const boards = store.state.opened?.project.panels[id];
      const turned = source.turn?.some(Boolean) && `turned ${source.turn.join('°, ')}°`;
      terms.textContent = [turned, source.credit, source.licence ?? 'no licence stated'].filter(Boolean).join(' · ');
      credit.show(source.credit ?? '');
      licence.show(source.licence ?? '');
      for (const button of turns) button.hidden = source.kind === 'bom';
      board.element.hidden = !boards;
      board.offer(numbered(boards?.map((line, index) => `Board ${index + 1}: ${line}`) ?? []));
      board.mark(String((source.board ?? 1) - 1));
    },
  };
}

/** @type {(receive: (files: File[]) => unknown, folder: boolean) => void} */
function pick(receive, folder) {
  const picker = el('input', { type: 'file', multiple: '', webkitdirectory: folder ? '' : null });
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    receive(folder ? filesOfPickedFolder(files) : files);
  };
  picker.click();
}

/** @param {File[]} picked Each is named as in a dropped folder. */
function filesOfPickedFolder(picked) {
  const paths = picked.map((file) => file.webkitRelativePath);
  const top = `${paths[0]?.split('/')[0]}/`;
  const start = paths.includes(`${top}teardown.json`) ? top.length : 0;
  return picked.flatMap((file, index) =>
    paths[index].includes('/.') ? [] : new File([file], paths[index].slice(start)),
  );
}

/** @type {(store: TeardownStore, editor: Editor, receive: (files: File[]) => unknown) => import('../../ui/shell.js').Pane} */
export function createProjectPanel(store, editor, receive) {
  const { state } = store;
  const projects = menu('Project', async (index) => {
    const entry = state.entries[Number(index)];
    if ((await store.open(entry)) && entry.history.isUnsaved()) editor.followDisk(entry);
  });
  const set = (/** @type {object} */ fields) => editor.change((document) => Object.assign(document, fields));
  const title = textField('Title', (text) => set({ title: text }));
  const accent = colorField('Accent colour', (color) => set({ accent: color }));
  const gap = numberField('Gap between layers, in millimetres', (value) => set({ gap: value }), { min: 0 });
  const seconds = numberField(
    'Length of the film, in seconds',
    (value) => editor.change(({ film }) => Object.assign(film, { seconds: value })),
    { min: 1, max: MAX_SECONDS },
  );
  const word = (/** @type {string} */ text) => el('span.hint', { 'aria-hidden': 'true' }, text);
  const lengths = labelled('Gap', gap.element, word('mm'), word('Film'), seconds.element, word('s'));
  lengths.classList.add('teardown-lengths');
  const settings = el('div.form', {}, labelled('Title', title.element, accent.element), lengths);
  const hint = el('p.hint', {}, 'Or drop your own STEP, IGES, KiCad and BOM files.');
  const files = el('ul.teardown-rows');
  const showFiles = keyedRows(files, (id) => sourceRow(store, editor, id));
  const send = iconButton('box', 'Show in the workshop', () => {
    if (state.opened) showInWorkshop(teardownLoan(state.opened.project.document.title, state.opened.teardown));
  });

  store.watch(['entries', 'opened', 'progress', 'pending'], ({ entries, opened, progress, pending }) => {
    // The controls hold a choice while it loads, and go back if it fails or is cancelled.
    if (progress || pending > 0) return;
    projects.offer(numbered(entries.map((entry) => entry.title + (entry.history.isUnsaved() ? ' (not saved)' : ''))));
    projects.mark(String(opened ? entries.indexOf(opened.entry) : -1));
    hint.hidden = opened?.entry !== exampleEntry;
    settings.hidden = send.disabled = !opened;
    if (!opened) return;
    const { document } = opened.project;
    title.show(document.title);
    accent.show(document.accent);
    gap.show(document.gap);
    seconds.show(document.film.seconds);
    showFiles(document.sources);
  });
  const tools = [
    el('span.spacer'),
    iconButton('plus', 'Add files', () => pick(receive, false)),
    iconButton('open', 'Open a folder', () => pick(receive, true)),
    send,
  ];
  const body = el('div.scroll.padded.stack.teardown-text', {}, projects.element, hint, settings, files);
  return { title: 'Project', element: fittedPanel('Project', tools, body) };
}
