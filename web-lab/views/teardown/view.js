// The teardown view: a product from its engineering files, to open, edit and watch as a film.
import { holdsRig } from '../../../js/tools/rig-file/in-folder.js';
import { LICENCE_FILE } from '../../../js/tools/teardown/credits.js';
import { watchSaves } from '../../files/host.js';
import { NOT_KEPT } from '../../files/loader.js';
import { stagePlace } from '../../stage/place.js';
import { addToolbar } from '../../stage/toolbar.js';
import { createShell } from '../../ui/shell.js';
import { toast } from '../../ui/toast.js';
import { createDrops } from './drops.js';
import { createEditBar, createStatus } from './edit-bar.js';
import { createEditor } from './editor.js';
import { createFactsPanel } from './facts-panel.js';
import { watchFaults } from './frame-check.js';
import { createLayersPanel } from './layers-panel.js';
import { exampleEntry, servedEntry } from './library.js';
import { createPartPanel } from './part-panel.js';
import { loadFonts } from './picture/assets.js';
import { createPlayBar } from './play-bar.js';
import { createProjectPanel } from './project-panel.js';
import { createScene } from './scene.js';
import { createScriptPanel } from './script-panel.js';
import { CLIPS, createTeardownStore } from './state.js';

/**
 * @param {import('../../app/views.js').Lab} lab
 * @returns {Promise<import('../../app/views.js').View>}
 */
export async function createView({ painter, host, placeChanged }) {
  await loadFonts();
  const served = (host.projects ?? []).map(servedEntry);
  const store = createTeardownStore([...served, exampleEntry]);
  const { state } = store;
  const { stage, frame } = createScene(painter, store);
  const editor = createEditor(store);
  const [receive, edits] = [createDrops(store, editor), createEditBar(store, editor)];
  watchFaults(store);
  stage.element.append(createStatus(store, editor));
  const markBusy = () => stage.element.setAttribute('aria-busy', String(!!state.progress || state.pending > 0));
  store.watch(['progress', 'pending', 'opened'], markBusy);
  stage.watch(['shown'], markBusy);

  const [bar, layers] = [createPlayBar(store), createLayersPanel(store, editor)];
  const script = createScriptPanel(store, editor, () => shell.showPane('Script'));
  const sheet = createPartPanel(store, editor, script.editLabel);
  const shell = createShell({
    stage: stage.element,
    bar: bar.element,
    left: [createProjectPanel(store, editor, receive), layers],
    dock: [script],
    right: [sheet, createFactsPanel(store)],
  });
  shell.element.classList.add('teardown');
  store.watch(['selected'], ({ selected }) => {
    // Hiding the list would take the focus from someone who is going through it with the arrows.
    if (selected && !layers.element.contains(document.activeElement)) shell.showPane(sheet.title);
  });
  store.watch(['opened', 'clip', 'playing', 'selected'], placeChanged);
  store.watch(['time'], ({ playing }) => playing || placeChanged());

  // The film moves the camera itself.
  const look = stagePlace(stage, () => state.clip === 'film' || placeChanged());
  /** @param {import('./library.js').Entry} entry */
  const isDropped = (entry) => entry !== exampleEntry && !served.includes(entry);
  /** @type {string | undefined} Dropped files that the address names, and that this page was not given. */
  let lost;

  /** @param {import('../../ui/address.js').Address} address */
  async function goTo(address) {
    const { project, example, local, clip, t, part } = address;
    const dropped = [...state.entries, state.opened?.entry ?? exampleEntry].findLast(
      (entry) => isDropped(entry) && entry.title === local,
    );
    lost = dropped ? undefined : local;
    if (lost !== undefined) return store.set({ error: `${lost} is not open. ${NOT_KEPT}` });
    const named = served.find(({ name }) => name === project);
    if (project !== undefined && !named) toast(`There is no project called "${project}" here`);
    const entry = named ?? dropped ?? (example ? exampleEntry : state.opened?.entry) ?? state.entries[0];
    if (!(await store.choose(entry))) return;
    store.set({ selected: store.partCalled(part ?? null)?.name ?? null });
    store.play(CLIPS.find((name) => name === clip) ?? 'open');
    if (t !== undefined && Number.isFinite(Number(t))) store.seek(Number(t));
    look.goTo(address);
  }
  stage.watch(['shown'], ({ shown }) => shown && !state.opened && !state.progress && !state.error && goTo({}));

  if (served.length > 0)
    watchSaves({
      onSaved: (url) => served.filter((entry) => entry.url === url).map(editor.followDisk),
      // A hidden tab is not told of saves, so check for any that it missed.
      async onLink(connected) {
        for (const entry of connected ? served : [])
          if (entry.history.step() && (await entry.disk?.changed().catch(() => false))) editor.followDisk(entry);
      },
    });

  return {
    element: shell.element,
    tools: edits.element,
    stage,
    shortcuts: [
      ...bar.shortcuts,
      ...edits.shortcuts,
      ...layers.shortcuts,
      ...sheet.shortcuts,
      ...script.shortcuts,
      { keys: 'Esc', does: 'Clear the selection', on: { Escape: () => store.set({ selected: null }) } },
      ...addToolbar(stage, frame, []),
    ],
    goTo,
    place: () => ({
      project: state.opened?.entry.name,
      example: state.opened?.entry === exampleEntry ? 'tally' : null,
      local: state.opened ? (isDropped(state.opened.entry) ? state.opened.entry.title : null) : lost,
      clip: state.clip,
      t: state.playing ? null : String(Number(state.time.toFixed(3))),
      part: state.selected,
      ...(state.clip !== 'film' && look.place()),
    }),
    receive,
    async keeps(file) {
      if (!/\.(txt|md|pdf)$/i.test(file.name)) return LICENCE_FILE.test(file.name);
      return !holdsRig(new Uint8Array(await file.slice(0, 2 ** 24).arrayBuffer()));
    },
  };
}
