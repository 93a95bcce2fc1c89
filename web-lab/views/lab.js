// The page: a top bar that chooses the rig and the view, and the chosen view below it.
import { readHost } from '../files/host.js';
import { createPainter } from '../stage/painter.js';
import { iconButton, setPressed } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { createStore } from '../ui/store.js';
import { toast, toasts } from '../ui/toast.js';
import { createFileControls } from './file-controls.js';
import { createFleetView } from './fleet/fleet-view.js';
import { followAddress } from './place-in-address.js';
import { loadingNote, verdictBadge } from './rig/file-bar.js';
import { createRigView } from './rig/rig-view.js';

/** @typedef {'rig' | 'fleet'} ViewName */

/** @type {[ViewName, string][]} */
const TITLES = [
  ['rig', 'Rig'],
  ['fleet', 'Fleet'],
];

/** @param {import('../ui/store.js').Store<{ view: ViewName }>} views */
function viewSwitch(views) {
  const buttons = TITLES.map(([view, title]) => {
    const button = el('button', { onclick: () => views.set({ view }) }, title);
    views.watch(['view'], (state) => setPressed(button, state.view === view));
    return button;
  });
  return el('nav.segments.view-switch', { 'aria-label': 'Views' }, ...buttons);
}

/** @param {HTMLElement} page */
export async function startLab(page) {
  const host = await readHost();
  const painter = createPainter();
  page.replaceChildren();
  const rig = createRigView(painter);
  const { loader, bench, speaker, verdict } = rig;
  const fleet = createFleetView(painter, rig);
  const views = createStore({ view: /** @type {ViewName} */ ('rig') });
  const current = () => ({ rig, fleet })[views.state.view];

  const badge = verdictBadge(verdict, () => {
    views.set({ view: 'rig' });
    rig.showContract();
  });
  const files = createFileControls(host, { loader, speaker, badge });
  const switchView = () => views.set({ view: current() === rig ? 'fleet' : 'rig' });
  /** @type {() => void} */
  const showKeys = bindShortcuts(() => [
    ...current().shortcuts,
    { keys: 'Q', does: 'Switch between rig and fleet', on: { q: switchView } },
    files.shortcut,
    { keys: '?', does: 'This list', on: { '?': showKeys } },
  ]);
  const bar = el(
    'header.bar',
    {},
    el('h1', {}, el('img', { src: 'icon.svg', alt: '' }), el('span', {}, 'riglab')),
    viewSwitch(views),
    ...files.elements,
    iconButton('keys', 'Keys', () => showKeys(), '?'),
  );
  page.prepend(el('div.lab', {}, bar, rig.element));

  const loading = loadingNote(loader);
  views.watch(['view'], () => {
    const shown = current();
    (shown === rig ? fleet : rig).stage.set({ shown: false });
    // Hidden rather than removed, so that its panels stay scrolled as they were.
    rig.element.hidden = shown !== rig;
    if (shown === fleet) bar.after(fleet.element);
    else fleet.element.remove();
    shown.stage.element.append(loading, toasts);
    shown.stage.set({ shown: true });
  });
  verdict.watch(['problems'], ({ problems }) => {
    if (problems.length > 0 && current() !== rig) toast(`${problems.at(-1)?.title}. The Rig view says why.`);
  });
  loader.watch(['onStage', 'loading'], ({ onStage, loading }) => {
    document.title = onStage ? `${onStage.title} · riglab` : 'riglab';
    for (const { stage } of [rig, fleet]) stage.element.setAttribute('aria-busy', String(loading));
  });
  followAddress({ views, loader, bench, field: fleet.field });
}
