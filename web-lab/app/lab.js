// The page: a top bar that chooses the rig and the view, and the chosen view below it.
import { readHost } from '../files/host.js';
import { createPainter } from '../stage/painter.js';
import { iconButton } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { bindShortcuts } from '../ui/shortcuts.js';
import { toast, toasts } from '../ui/toast.js';
import { createRigView } from '../views/rig/view.js';
import { loadingNote, verdictBadge } from './file-bar.js';
import { createFileControls } from './file-controls.js';
import { followAddress } from './place-in-address.js';
import { createSwitcher } from './switcher.js';
import { VIEWS } from './views.js';

/** @param {HTMLElement} page */
export async function startLab(page) {
  const host = await readHost();
  const painter = createPainter();
  page.replaceChildren();
  let placeChanged = () => {};
  const rig = createRigView(painter, () => placeChanged());
  const { loader, speaker, verdict } = rig;
  const views = createSwitcher({ painter, rig, host, placeChanged: () => placeChanged() });

  const badge = verdictBadge(verdict, () => {
    views.show('rig');
    rig.showContract();
  });
  const files = createFileControls(host, { loader, speaker, badge, views });
  const switchView = () => views.show(views.state.view === rig ? 'fleet' : 'rig');
  /** @type {() => void} */
  const showKeys = bindShortcuts(() => [
    ...views.state.view.shortcuts,
    { keys: 'Q', does: 'Switch between rig and fleet', on: { q: switchView } },
    files.shortcut,
    { keys: '?', does: 'This list', on: { '?': showKeys } },
  ]);
  const tools = el('div.contents');
  const bar = el(
    'header.bar',
    {},
    el('h1', {}, el('img', { src: 'icon.svg', alt: '' }), el('span', {}, 'riglab')),
    ...views.elements,
    tools,
    ...files.elements,
    iconButton('keys', 'Keys', () => showKeys(), '?'),
  );
  page.prepend(el('div.lab', {}, bar, rig.element));

  const loading = loadingNote(loader);
  let shown = views.state.view;
  function describePage() {
    const { title, usesFile } = VIEWS.get(views.state.name) ?? {};
    const heading = usesFile ? loader.state.onStage?.title : title;
    document.title = heading ? `${heading} · riglab` : 'riglab';
    shown.stage.element.setAttribute('aria-busy', String(Boolean(usesFile) && loader.state.loading));
    if (!usesFile) loading.remove();
    else if (loading.parentNode !== shown.stage.element) shown.stage.element.append(loading);
  }
  views.watch(['view'], ({ view }) => {
    if (shown !== view) shown.stage.set({ shown: false });
    if (shown !== rig) shown.element.remove();
    shown = view;
    // Hidden rather than removed, so that its panels stay scrolled as they were.
    rig.element.hidden = view !== rig;
    if (view !== rig) bar.after(view.element);
    fill(tools, [view.tools]);
    describePage();
    view.stage.element.append(toasts);
    view.stage.set({ shown: true });
  });
  verdict.watch(['problems'], ({ problems }) => {
    if (problems.length > 0 && shown !== rig) toast(`${problems.at(-1)?.title}. The Rig view says why.`);
  });
  loader.watch(['onStage', 'loading'], describePage);
  placeChanged = followAddress({ views, rig, firstView: host.view });
}
