import { el } from './dom.js';

const SHOWN_MS = 4000;

/** Where `toast` writes; the lab puts it on the stage that is shown. */
export const toasts = el('div.toasts', { role: 'status' });

/** @param {string} text */
export function toast(text) {
  const note = toasts.appendChild(el('p', {}, text));
  setTimeout(() => note.remove(), SHOWN_MS);
}
