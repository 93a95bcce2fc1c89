// The view's state: which project is open, and where its playhead is.
import * as THREE from 'three';
import { createTeardown } from '../../../js/internal/teardown/deployable.js';
import { timelineOf } from '../../../js/internal/teardown/timeline.js';
import { reducedMotion } from '../../ui/dom.js';
import { createStore } from '../../ui/store.js';
import { guests } from '../workshop/guests.js';

/** @import { Entry, Project } from './library.js' */
/** @import { Choices, Teardown, Timeline } from '../../../js/internal/teardown/types.js' */
/** @typedef {'open' | 'close' | 'film'} Clip */
/** @typedef {{ entry: Entry, project: Project, teardown: Teardown, timeline: Timeline }} Opened */
/** @typedef {ReturnType<typeof createShowing>} Showing */

/** @type {Clip[]} */
export const CLIPS = ['open', 'close', 'film'];

/** @param {Entry[]} entries */
export function createShowing(entries) {
  const store = createStore({
    entries,
    opened: /** @type {Opened | null} */ (null),
    /** @type {string | null} what is being done, while a project loads */
    progress: null,
    /** @type {string | null} why the last one did not */
    error: null,
    clip: /** @type {Clip} */ ('open'),
    time: 0,
    playing: false,
    selected: /** @type {string | null} */ (null),
  });
  const { state } = store;
  /** @type {AbortController | undefined} */
  let loading;

  function length() {
    if (!state.opened) return 0;
    const { timeline, project } = state.opened;
    return state.clip === 'film' ? timeline.seconds : project.stack.motion[`${state.clip}Seconds`];
  }
  /** @param {number} time */
  const seek = (time) => store.set({ time: Math.min(Math.max(time, 0), length()), playing: false });

  /** What is open stays so if this fails. @type {(entry: Entry, choices?: Choices) => Promise<boolean>} */
  async function open(entry, choices) {
    loading?.abort();
    loading = new AbortController();
    const { signal } = loading;
    const onProgress = (/** @type {string} */ progress) => signal.aborted || store.set({ progress });
    store.set({ error: null, progress: `opening ${entry.title}` });
    try {
      const project = await entry.load({ choices, signal, onProgress });
      onProgress('painting the boards');
      await new Promise((painted) => setTimeout(painted, 20));
      if (signal.aborted) return false;
      const [before, timeline] = [state.opened, timelineOf(project)];
      const teardown = createTeardown(project, { THREE, scale: 1 });
      const ended = before && state.time >= length();
      const kept = before?.entry === entry && teardown.parts.some(({ name }) => name === state.selected);
      store.set({
        entries: state.entries.includes(entry) ? state.entries : [...state.entries, entry],
        opened: { entry, project, teardown, timeline },
        selected: kept ? state.selected : null,
        progress: null,
      });
      store.set({ time: ended ? length() : Math.min(state.time, length()) });
      // The workshop reads its guest again on each visit.
      if (before?.teardown !== guests.state.guest?.deployable) before?.teardown.dispose();
      return true;
    } catch (error) {
      if (!signal.aborted) store.set({ progress: null, error: error instanceof Error ? error.message : String(error) });
      return false;
    }
  }

  /** @param {Clip} clip */
  function play(clip) {
    store.set({ clip, time: 0, playing: true });
    if (reducedMotion.matches && clip !== 'film') seek(Infinity);
  }

  return {
    ...store,
    length,
    seek,
    open,
    play,
    cancel() {
      loading?.abort();
      store.set({ progress: null });
    },
    toggle: () => (state.time >= length() ? play(state.clip) : store.set({ playing: !state.playing })),
    /** @param {number} dt */
    tick(dt) {
      if (!state.playing) return;
      const time = Math.min(state.time + dt, length());
      store.set({ time, playing: time < length() });
    },
    /** @param {string | null} name */
    partCalled: (name) => state.opened?.teardown.parts.find((part) => part.name === name),
  };
}
