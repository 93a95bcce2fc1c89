// The ways in which a user hands the lab a file: the picker, a drop, or a paste.
import { dialog, textButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { droppedFiles } from './dropped-files.js';

/** @typedef {(files: File[], droppedAt?: import('../stage/picking.js').Pointer) => void} Receive */

/** @type {(receive: Receive, prefersCad: () => boolean) => void} */
function acceptDrops(receive, prefersCad) {
  const veil = el('div.drop-veil', { hidden: '' }, el('p', {}, 'Drop rig files, glTF, CAD files or recordings'));
  document.body.append(veil);
  const carriesFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = () => {
    veil.hidden = true;
  };
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.querySelector('dialog[open]')?.closest('dialog')?.close();
    if (event.dataTransfer) droppedFiles(event.dataTransfer, prefersCad()).then((files) => receive(files, event));
  });
}

/**
 * @param {Receive} receive pasted text arrives as a file too
 * @param {() => boolean} prefersCad for a folder that holds both models and CAD files
 * @returns {{ pick: () => void, askForText: () => void }}
 */
export function createIntake(receive, prefersCad) {
  const receiveText = (/** @type {string} */ text) => text.trim() && receive([new File([text], 'pasted.js')]);
  acceptDrops(receive, prefersCad);

  const picker = document.body.appendChild(el('input', { type: 'file', multiple: '', hidden: '' }));
  picker.onchange = () => {
    receive([...(picker.files ?? [])]);
    // So that picking the same file again, once it is edited, counts as a change.
    picker.value = '';
  };

  addEventListener('paste', (event) => {
    if (!event.clipboardData || (event.target instanceof Element && event.target.closest('input, textarea'))) return;
    const { files } = event.clipboardData;
    if (files.length > 0) receive([...files]);
    else receiveText(event.clipboardData.getData('text/plain'));
  });

  const field = el('textarea.source', {
    'aria-label': 'Rig source',
    placeholder: 'A rig file, or a whole reply with one in a code block',
    spellcheck: false,
    autofocus: '',
  });
  const load = textButton('play', 'Load', () => {
    box.close();
    receiveText(field.value);
    // Or the next paste would be added to this one.
    field.value = '';
  });
  load.classList.add('primary');
  const hint = el('p.hint', {}, 'A rig file is code, and runs in this page.');
  const box = dialog('Paste a rig', field, el('footer', {}, hint, load));

  return { pick: () => picker.click(), askForText: () => box.showModal() };
}
