// The teardown view: a product from its engineering files, to open, look into and watch as a film.
import { watchSaves } from '../../files/host.js';
import { addToolbar } from '../../stage/toolbar.js';
import { createShell } from '../../ui/shell.js';
import { toast } from '../../ui/toast.js';
import { droppedEntry, exampleEntry, servedEntry } from './library.js';
import { createFactsPanel, createPartList, createPartSheet, createProjectPanel, createStatus } from './panels.js';
import { loadFonts } from './picture/assets.js';
import { CLIPS, createShowing } from './showing.js';
import { stageTeardown } from './staging.js';
import { createTransport } from './transport.js';

/**
 * @param {import('../views.js').Lab} lab
 * @returns {Promise<import('../views.js').View>}
 */
export async function createView({ painter, host, placeChanged }) {
  await loadFonts();
  const served = (host.projects ?? []).map(servedEntry);
  const showing = createShowing([...served, exampleEntry]);
  const { state } = showing;
  const { stage, frame } = stageTeardown(painter, showing);
  stage.element.append(createStatus(showing));
  showing.watch(['progress', 'opened'], ({ progress }) => stage.element.setAttribute('aria-busy', String(!!progress)));

  const [transport, sheet] = [createTransport(showing), createPartSheet(showing)];
  const shell = createShell({
    stage: stage.element,
    transport: transport.element,
    left: [createProjectPanel(showing), createPartList(showing)],
    right: [sheet, createFactsPanel(showing)],
  });
  shell.element.classList.add('teardown');
  showing.watch(['selected'], ({ selected }) => selected && shell.showPane(sheet.title));
  showing.watch(['opened', 'clip', 'playing', 'selected'], placeChanged);
  showing.watch(['time'], ({ playing }) => playing || placeChanged());

  /** @param {Record<string, string | undefined>} address */
  async function goTo({ project, example, clip, t, part }) {
    const named = served.find(({ name }) => name === project);
    if (project !== undefined && !named) toast(`There is no project called "${project}" here`);
    const entry = named ?? (example ? exampleEntry : state.opened?.entry) ?? state.entries[0];
    if (!(await showing.choose(entry))) return;
    showing.set({ selected: showing.partCalled(part ?? null)?.name ?? null });
    showing.play(CLIPS.find((name) => name === clip) ?? 'open');
    if (t !== undefined && Number.isFinite(Number(t))) showing.seek(Number(t));
  }
  stage.watch(['shown'], ({ shown }) => shown && !state.opened && !state.progress && !state.error && goTo({}));

  if (served.length > 0)
    watchSaves({
      onSaved: showing.reload,
      // A tab out of sight hears of no saves.
      async onLink(connected) {
        for (const { url, changed } of connected ? served : [])
          if (await changed?.().catch(() => false)) showing.reload(url);
      },
    });

  return {
    element: shell.element,
    stage,
    shortcuts: [
      ...transport.shortcuts,
      { keys: 'Esc', does: 'Clear the selection', on: { Escape: () => showing.set({ selected: null }) } },
      ...addToolbar(stage, frame, ['boxes', 'seeThrough', 'effects', 'grid', 'wireframe']),
    ],
    goTo,
    place: () => ({
      project: state.opened?.entry.name,
      example: state.opened?.entry === exampleEntry ? 'tally' : null,
      clip: state.clip,
      t: state.playing ? null : String(Number(state.time.toFixed(3))),
      part: state.selected,
    }),
    async receive(files) {
      if (await showing.open(droppedEntry(files))) showing.play('open');
    },
  };
}
