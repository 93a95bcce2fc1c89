// Undo, redo and saving, for the top bar; and a note on the stage of what is loading, has failed or needs an answer.
import { iconButton, textButton } from '../../ui/controls.js';
import { el, fill } from '../../ui/dom.js';

/** @import { Shortcut } from '../../ui/shortcuts.js' */
/** @import { Editor } from './editor.js' */
/** @import { TeardownStore } from './state.js' */

/** @type {(store: TeardownStore, editor: Editor) => { element: HTMLElement, shortcuts: Shortcut[] }} */
export function createEditBar(store, editor) {
  const undo = iconButton('reverse', 'Undo', editor.undo, 'Ctrl+Z');
  const redo = iconButton('redo', 'Redo', editor.redo, 'Ctrl+Shift+Z');
  const save = textButton('save', 'Save', editor.save);
  const download = textButton('download', 'Download', editor.download);
  save.title = 'Save to the project on disk (Ctrl+S)';
  download.title = 'Download the project as a zip';
  const mark = el('span.teardown-saved', { role: 'status' });
  const element = el('div.teardown-edits', { role: 'group', 'aria-label': 'Edits' });
  element.append(undo, redo, el('hr'), save, download, mark);

  store.watch(['opened', 'pending'], ({ opened, pending }) => {
    element.hidden = !opened;
    if (!opened) return;
    const { history, disk } = opened.entry;
    const unsaved = history.isUnsaved();
    // Not `disabled`, which would take the focus from a keyboard user at the last step.
    undo.ariaDisabled = String(!history.step(-1) && pending === 0);
    redo.ariaDisabled = String(!history.step(1));
    save.hidden = !disk;
    save.classList.toggle('primary', unsaved);
    download.classList.toggle('primary', unsaved && !disk);
    mark.textContent = unsaved ? 'Not saved' : disk ? 'Saved' : '';
  });
  /** @type {Shortcut[]} */
  const shortcuts = [
    { keys: 'Ctrl+Z', does: 'Undo', on: { 'Ctrl+z': editor.undo } },
    { keys: 'Ctrl+Shift+Z', does: 'Redo', on: { 'Ctrl+Shift+z': editor.redo, 'Ctrl+y': editor.redo } },
    { keys: 'Ctrl+S', does: 'Save, or download', on: { 'Ctrl+s': editor.save } },
  ];
  return { element, shortcuts };
}

/** @type {(store: TeardownStore, editor: Editor) => HTMLElement} */
export function createStatus(store, editor) {
  const element = el('div.loading.floating.teardown-status', { role: 'status' });
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const link = (label, onclick) => el('button.link', { onclick }, label);
  /** @type {(tone: string, lines: string[], ...controls: (HTMLElement | undefined)[]) => void} */
  function show(tone, lines, ...controls) {
    element.dataset.tone = tone;
    fill(element, [
      !tone && el('span.spinner'),
      el('div', {}, ...lines.map((line) => el('p', {}, line))),
      el('div.teardown-answers', {}, ...controls),
    ]);
  }
  store.watch(
    ['progress', 'error', 'notice', 'conflict', 'opened'],
    ({ progress, error, notice, conflict, opened }) => {
      const dismiss = iconButton('close', 'Dismiss', () => store.set(error ? { error: null } : { notice: null }));
      element.hidden = false;
      if (error) show('error', [error], dismiss);
      else if (progress) show('', [progress], link('Cancel', store.cancel));
      else if (conflict && conflict === opened?.entry && conflict.history.isUnsaved())
        show(
          'warning',
          ['teardown.json has changed on disk, and your edits here are not saved.'],
          link('Load it from disk', editor.loadFromDisk),
          link('Save mine over it', editor.overwrite),
        );
      else if (notice) show('note', notice.lines, notice.action && link(...notice.action), dismiss);
      else element.hidden = true;
    },
  );
  return element;
}
