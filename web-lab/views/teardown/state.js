// The teardown view's state: the open project, and the clip and time that its player reports.

import * as THREE from 'three';
import { ch, createRig, seq } from '../../../js/contract.js';
import { timelineOf } from '../../../js/tools/film/timeline.js';
import { createTeardown } from '../../../js/tools/teardown/library.js';
import { handover } from '../../stage/handover.js';
import { reducedMotion } from '../../ui/dom.js';
import { messageOf } from '../../ui/format.js';
import { createStore } from '../../ui/store.js';
import { likeParts } from './like-parts.js';

/** @import { Revision } from './history.js' */
/** @import { Entry, Make } from './library.js' */
/** @import { Teardown } from '../../../js/teardown.js' */
/** @import { Notice, Timeline } from '../../../js/tools/teardown/library.js' */
/** @import { Rig } from '../../../js/contract.js' */
/** @typedef {'open' | 'close' | 'film'} Clip */
/** @typedef {{ entry: Entry, project: Revision, teardown: Teardown, timeline: Timeline, film: Rig }} Opened */
/** @typedef {ReturnType<typeof createTeardownStore>} TeardownStore */

/** @type {Clip[]} */
export const CLIPS = ['open', 'close', 'film'];

/** Planning holds the page, so what is said of it must be drawn first. */
const letPaint = () => new Promise((painted) => setTimeout(painted, 20));

/** @type {(timeline: Timeline) => Rig} The film is not a clip of the teardown, so an empty rig keeps its time. */
function filmPlayer({ seconds }) {
  const object = new THREE.Group();
  const parts = [{ name: 'film', group: 'film', index: 0, object, explode: [0, 0, 0] }];
  const film = { name: 'film', sequences: [seq('film', 'film', 0, seconds, [ch('position.x', 0, 1)])] };
  return createRig({ name: 'film', root: new THREE.Group().add(object), parts, clips: { film } });
}

/** @type {(a: Revision, b: Revision) => boolean} Whether they differ only in the film, and so can share a model. */
function lookAlike(a, b) {
  const film = { labels: null, captions: null, camera: null, film: null, accent: null };
  return (
    a.assembly === b.assembly &&
    JSON.stringify({ ...a.document, ...film }) === JSON.stringify({ ...b.document, ...film })
  );
}

/** @param {Entry[]} entries */
export function createTeardownStore(entries) {
  const store = createStore({
    entries,
    opened: /** @type {Opened | null} */ (null),
    /** @type {string | null} what is being done, while a project loads */
    progress: null,
    /** @type {string | null} why the last one did not load */
    error: null,
    /** @type {{ lines: string[], action?: [label: string, run: () => unknown] } | null} what became of a drop */
    notice: null,
    /** @type {Entry | null} one whose file has changed on disk while it has edits */
    conflict: null,
    /** How many edits, saves and drops are not done yet. */
    pending: 0,
    faults: /** @type {Notice[]} */ ([]),
    /** Whether the film's frames may have more faults. */
    checking: false,
    /** Whether an edit to the selected part is made to those like it too. */
    together: true,
    clip: /** @type {Clip} */ ('open'),
    time: 0,
    playing: false,
    hovered: /** @type {string | null} */ (null),
    selected: /** @type {string | null} */ (null),
  });
  const { state } = store;
  /** @type {AbortController | undefined} */
  let loading;
  /** @type {Entry | undefined} The last one asked for, which may be loading or may have failed. */
  let wanted;

  /** @type {Set<Teardown>} Replaced teardowns. One that is lent to the workshop is kept until the loan ends. */
  const retired = new Set();
  function disposeRetired() {
    for (const teardown of retired)
      if (teardown !== handover.state.loan?.deployable && retired.delete(teardown)) teardown.dispose();
  }
  handover.watch(['loan'], disposeRetired);

  const player = () => (state.clip === 'film' ? state.opened?.film : state.opened?.teardown);
  const length = () => player()?.duration(state.clip) ?? 0;
  const readPlayer = () => store.set({ time: player()?.time() ?? 0, playing: player()?.playing() ?? false });

  /** @param {number} time */
  function seek(time) {
    player()?.stop();
    player()?.setTime(state.clip, THREE.MathUtils.clamp(time, 0, length()));
    readPlayer();
  }

  function resume() {
    player()?.play(state.clip, { from: state.time });
    readPlayer();
  }

  /**
   * Shows a project, or the revision of it that `make` gives. If this fails, what is open stays.
   * @type {(entry: Entry, make?: Make, doing?: string) => Promise<boolean>}
   */
  async function open(entry, make = entry.load, doing = `opening ${entry.title}`) {
    loading?.abort();
    loading = new AbortController();
    wanted = entry;
    const { signal } = loading;
    const onProgress = (/** @type {string} */ progress) => signal.aborted || store.set({ progress });
    store.set({ error: null, notice: null, progress: doing });
    try {
      await letPaint();
      if (signal.aborted) return false;
      const project = await make({ signal, onProgress });
      const before = state.opened;
      const model = before?.entry === entry && lookAlike(before.project, project) ? before.teardown : undefined;
      if (!model) {
        onProgress('painting the boards');
        await letPaint();
      }
      if (signal.aborted) return false;
      const timeline = timelineOf(project);
      const teardown = model ?? createTeardown(project, { THREE, scale: 1 });
      entry.history.arriveAt(project);
      if (!entries.includes(entry)) entry.title = project.document.title || 'Untitled';
      const { playing } = state;
      const time = before && state.time >= length() ? Infinity : state.time;
      const kept = before?.entry === entry && teardown.parts.some(({ name }) => name === state.selected);
      store.set({
        entries: state.entries.includes(entry) ? state.entries : [...state.entries, entry],
        opened: { entry, project, teardown, timeline, film: filmPlayer(timeline) },
        hovered: null,
        selected: kept ? state.selected : null,
        progress: null,
      });
      seek(time);
      if (playing) resume();
      before?.film.dispose();
      if (before && !model) retired.add(before.teardown);
      disposeRetired();
      return true;
    } catch (error) {
      if (!signal.aborted) store.set({ progress: null, error: messageOf(error) });
      return false;
    }
  }

  function cancel() {
    loading?.abort();
    wanted = state.opened?.entry;
    store.set({ progress: null });
  }

  /** Opens a saved project again, even one that had failed, unless another is loading. @param {string} [url] */
  async function reload(url) {
    const entry = [wanted, state.progress ? undefined : state.opened?.entry].find((each) => url && each?.url === url);
    if (!entry) return;
    const first = !state.opened;
    if ((await open(entry)) && first) play(state.clip);
  }

  /** @param {Clip} clip */
  function play(clip) {
    player()?.stop();
    store.set({ clip, time: 0 });
    if (reducedMotion.matches && clip !== 'film') seek(Infinity);
    else resume();
  }

  return {
    ...store,
    length,
    seek,
    open,
    play,
    cancel,
    reload,
    /** Opens it unless it is open already. Either way, any earlier load is cancelled. @param {Entry} entry */
    async choose(entry) {
      if (entry !== state.opened?.entry) return open(entry);
      if (wanted !== entry) cancel();
      return true;
    },
    toggle() {
      if (state.playing) seek(state.time);
      else if (state.time < length()) resume();
      else play(state.clip);
    },
    /** @param {number} dt */
    tick(dt) {
      if (!state.playing) return;
      player()?.update(dt);
      readPlayer();
    },
    /** The parts that an edit to the selection is made to. */
    chosenParts() {
      const { opened, selected, together } = state;
      if (!opened || selected === null) return [];
      return together ? likeParts(opened.project, selected) : [selected];
    },
    /** @param {string | null} name */
    partCalled: (name) => state.opened?.teardown.parts.find((part) => part.name === name),
  };
}
