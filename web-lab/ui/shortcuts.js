import { dialog } from './controls.js';
import { el, fill } from './dom.js';

/**
 * @typedef {object} Shortcut
 * @property {string} keys as shown in the help, separated by spaces
 * @property {string} does
 * @property {Record<string, () => unknown>} [on] by `KeyboardEvent.key`, with `Shift+` before named keys, or as
 *   `Ctrl+Shift+z`, which Command works too; absent for keys that a panel handles itself
 */

/** @type {(event: KeyboardEvent) => boolean} Whether the focused control has a use of its own for the key. */
function isTaken({ target, key, ctrlKey, metaKey }) {
  if (!(target instanceof Element)) return false;
  if (ctrlKey || metaKey) return Boolean(target.closest('dialog'));
  if (target.closest('dialog, select, textarea, input:not([type=range])')) return true;
  if (target.matches('input')) return /^(Arrow|Home|End|Page)/.test(key);
  return key === ' ' && target.matches('button');
}

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey, ctrlKey, metaKey }) {
  const shift = shiftKey ? 'Shift+' : '';
  if (ctrlKey || metaKey) return `Ctrl+${shift}${key.toLowerCase()}`;
  return key.length === 1 ? key.toLowerCase() : shift + key;
}

/** A control worked by pointer gives up the focus, or Space and the arrows would go to it, not to playback. */
function releaseClickedControls() {
  let byPointer = false;
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(
      type,
      () => {
        byPointer = type === 'pointerdown';
      },
      { capture: true },
    );
  }
  for (const [type, control] of [
    ['click', 'button, input[type=range]'],
    ['change', 'select, input[type=range]'],
  ]) {
    const release = (/** @type {Event} */ { target }) => {
      const used = target instanceof Element && !target.closest('dialog') && target.closest(control);
      if (byPointer && used instanceof HTMLElement) used.blur();
    };
    // Ahead of the control's own handler, since a dialog returns the focus to where it found it.
    addEventListener(type, release, { capture: true });
  }
}

/**
 * Binds page-wide keys, and returns a function that lists them.
 * @param {() => Shortcut[]} current
 */
export function bindShortcuts(current) {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || isTaken(event)) return;
    const actions = new Map(current().flatMap(({ on = {} }) => Object.entries(on)));
    const action = actions.get(nameOf(event));
    if (!action) return;
    event.preventDefault();
    action();
  });
  releaseClickedControls();

  const list = el('dl.shortcuts');
  const box = dialog('Keys', list);
  return () => {
    const rows = current().map(({ keys, does }) =>
      el('div', {}, el('dt', {}, does), el('dd', {}, ...keys.split(' ').map((key) => el('kbd', {}, key)))),
    );
    fill(list, rows);
    box.showModal();
  };
}
