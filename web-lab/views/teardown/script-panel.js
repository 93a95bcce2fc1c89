// The film's labels and captions: their words, and when each is up.
import { addCaption, removeText, rewordCaption, setFields, startAt } from '../../../js/tools/teardown/changes.js';
import { CLOSE_UP } from '../../../js/tools/teardown/plan-film.js';
import { iconButton, panel, textButton } from '../../ui/controls.js';
import { el, keyedRows } from '../../ui/dom.js';
import { numberField, textField } from '../../ui/fields.js';
import { fixed } from '../../ui/format.js';

/** @import { Editor } from './editor.js' */
/** @import { TeardownStore } from './state.js' */
/** @typedef {import('../../../js/tools/teardown/library.js').TeardownDocument} Document */

/**
 * What the rows of labels and of captions share: the times, a bar that shows that moment, and a way to remove it.
 * @param {TeardownStore} store
 * @param {Editor} editor
 * @param {'label' | 'caption'} kind
 * @param {string} id
 * @param {HTMLElement[]} words
 */
function timedRow(store, editor, kind, id, words) {
  const list = /** @type {const} */ (`${kind}s`);
  const from = numberField(`Start of ${kind} ${id}`, (time) => editor.change(startAt(list, id, time)), { min: 0 });
  const to = numberField(`End of ${kind} ${id}`, (time) => editor.change(setFields(list, id, { to: time })), {
    min: 0,
  });
  let middle = 0;
  function showInFilm() {
    if (store.state.clip !== 'film') store.play('film');
    store.seek(middle);
  }
  const bar = el('button.script-bar', { 'aria-label': `Show ${kind} ${id} in the film`, onclick: showInFilm });
  const remove = iconButton('close', `Remove ${kind} ${id}`, () => editor.change(removeText(list, id)));
  const track = el('div.script-track', {}, bar);
  const element = el(`li.script-${kind}`, { 'data-id': id }, ...words, from.element, to.element, track, remove);
  return {
    element,
    /** @param {{ from: number, to: number }} span */
    show(span) {
      middle = (span.from + span.to) / 2;
      from.show(fixed(span.from, 2));
      to.show(fixed(span.to, 2));
      bar.style.setProperty('--from', String(span.from));
      bar.style.setProperty('--to', String(span.to));
      const faults = store.state.faults.filter(({ message }) => message.includes(`${kind} "${id}"`));
      bar.title = faults.map(({ message }) => message).join('\n') || 'Show it in the film';
      element.classList.toggle('faulty', faults.length > 0);
    },
  };
}

/** @type {(store: TeardownStore, editor: Editor, id: string) => import('../../ui/dom.js').Row<Document['labels'][number]>} */
function labelRow(store, editor, id) {
  const set = (/** @type {object} */ fields) => editor.change(setFields('labels', id, fields));
  const name = textField(`Name of label ${id}`, (text) => set({ name: text }), 'Name');
  const spec = textField(`Detail of label ${id}`, (text) => set({ spec: text }), 'Detail');
  const number = el('span.script-number');
  const { element, show } = timedRow(store, editor, 'label', id, [number, name.element, spec.element]);
  element.classList.toggle('close-up', id.startsWith(CLOSE_UP));
  /** @type {string | null} */
  let part = null;
  element.onpointerenter = () => store.set({ hovered: part });
  element.onpointerleave = () => store.set({ hovered: null });
  return {
    element,
    show(label, index) {
      part = label.part;
      number.textContent = String(index + 1).padStart(2, '0');
      name.show(label.name);
      spec.show(label.spec);
      element.classList.toggle('chosen', store.chosenParts().includes(part));
      show(label);
    },
  };
}

/** @type {(store: TeardownStore, editor: Editor, id: string) => import('../../ui/dom.js').Row<Document['captions'][number]>} */
function captionRow(store, editor, id) {
  const text = textField(`Text of caption ${id}`, (words) =>
    editor.change(words ? rewordCaption(id, words) : removeText('captions', id)),
  );
  const { element, show } = timedRow(store, editor, 'caption', id, [el('span.script-number', {}, 'CC'), text.element]);
  return {
    element,
    show(caption) {
      text.show(caption.text);
      show(caption);
    },
  };
}

/**
 * @param {TeardownStore} store
 * @param {Editor} editor
 * @param {() => void} showPane
 */
export function createScriptPanel(store, editor, showPane) {
  const { state } = store;
  const [labels, captions] = ['Labels', 'Captions'].map((name) => el('ul', { 'aria-label': name }));
  const showLabels = keyedRows(labels, (id) => labelRow(store, editor, id));
  const showCaptions = keyedRows(captions, (id) => captionRow(store, editor, id));
  const body = el('div.scroll.script', {}, labels, captions);

  /** @type {(list: HTMLElement, id?: string) => void} */
  function editRow(list, id) {
    showPane();
    const field = [...list.querySelectorAll('li')].find((row) => row.dataset.id === id)?.querySelector('input');
    field?.focus();
    field?.select();
  }
  async function newCaption() {
    const idsNow = () => state.opened?.project.document.captions.map(({ id }) => id) ?? [];
    const before = idsNow();
    await editor.change(addCaption('New caption', state.clip === 'film' ? state.time : undefined));
    editRow(
      captions,
      idsNow().find((id) => !before.includes(id)),
    );
  }

  store.watch(['opened', 'pending', 'faults', 'selected'], ({ opened, pending }) => {
    if (!opened || pending > 0) return;
    const { document } = opened.project;
    body.style.setProperty('--seconds', String(document.film.seconds));
    showLabels(document.labels);
    showCaptions(document.captions);
  });
  store.watch(['clip', 'time'], ({ clip, time }) => {
    body.classList.toggle('filming', clip === 'film');
    if (clip === 'film') body.style.setProperty('--time', String(time));
  });
  return {
    title: 'Script',
    element: panel('Script', [el('span.spacer'), textButton('plus', 'Add caption', newCaption)], body),
    shortcuts: [{ keys: 'C', does: 'Add a caption', on: { c: newCaption } }],
    /** @param {string} id */
    editLabel: (id) => editRow(labels, id),
  };
}
