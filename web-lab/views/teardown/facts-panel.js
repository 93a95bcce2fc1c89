// What is wrong with the film or the files, and where each number in the film comes from.
import { counted } from '../../../js/tools/library.js';
import { panel } from '../../ui/controls.js';
import { el, fill } from '../../ui/dom.js';

/** @type {(title: string, tone: string, found: { code?: string, message: string }[]) => (HTMLElement | false)[]} */
const notices = (title, tone, found) => [
  found.length > 0 && el('h3', {}, title),
  ...found.map(({ code, message }) =>
    el('p.teardown-notice', { 'data-tone': tone }, code && el('code', {}, `${code} `), message),
  ),
];

/** @param {import('./state.js').TeardownStore} store */
export function createFactsPanel(store) {
  const body = el('div.scroll.padded.stack.teardown-text');
  store.watch(['opened', 'faults', 'checking'], ({ opened, faults, checking }) => {
    if (!opened) return;
    const { mismatches, facts, notes } = opened.project;
    const rows = facts.map(({ text, what, file, method }) =>
      el('li', {}, el('p.teardown-number', {}, text), el('p', {}, what), el('p.hint', {}, `${file}: ${method}`)),
    );
    body.ariaBusy = String(checking);
    fill(body, [
      ...notices('Faults in the film', 'error', faults),
      ...notices('Mismatches between the files', 'warning', mismatches),
      ...notices(
        'Notes',
        'note',
        notes.map((message) => ({ message })),
      ),
      el('h3', {}, `${counted(facts.length, 'fact')} shown in the film`),
      el('ul.teardown-rows', {}, ...rows),
    ]);
  });
  return { title: 'Facts', element: panel('Facts', [], body) };
}
