import { el } from './dom.js';
import { toast } from './toast.js';

/** @type {(text: string) => boolean} Pages served over plain HTTP have no `navigator.clipboard`. */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = document.body.appendChild(el('textarea.offscreen', {}, text));
  field.select();
  const copied = document.execCommand('copy');
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) return toast('The browser refused access to the clipboard');
  }
  toast('Copied');
}
