// The fleet view's state: the army, and what the user is doing with it.
import { explain } from '../../../js/internal/rig-file/error.js';
import { reducedMotion } from '../../ui/dom.js';
import { createStore } from '../../ui/store.js';
import { createArmy } from './army.js';

/** @import { Army, Member } from './army.js' */
/** @typedef {{ factory: Function, clips: string[], outline: import('three').Vector3[] }} Model */
/** @typedef {ReturnType<typeof createField>} Field */

export const MOST_UNITS = 10_000;
const DEFAULT_UNITS = 100;

/** @param {(cue: import('../../../js/internal/types.js').UnitCue) => void} playSound */
export function createField(playSound) {
  const store = createStore({
    /** The rig to field; null frees the army. */
    model: /** @type {Model | null} */ (null),
    count: DEFAULT_UNITS,
    army: /** @type {Army | null} */ (null),
    /** Why there is no army, or what its `fx` threw. */
    problem: '',
    /** Of the last ripple. */
    clip: '',
    paused: false,
    muted: false,
    hovered: /** @type {Member | null} */ (null),
    selected: /** @type {Member | null} */ (null),
  });
  const { state } = store;

  store.watch(['model', 'count'], ({ model, count, army: previous }) => {
    store.set({ army: null, problem: '', paused: false, hovered: null, selected: null });
    previous?.dispose();
    if (!model) return;
    try {
      const army = createArmy({ ...model, count, playSound });
      const [clip] = model.clips;
      if (reducedMotion.matches) army.settle(clip);
      else army.ripple(clip);
      store.set({ army, clip });
    } catch (error) {
      store.set({ problem: error instanceof Error ? error.message : explain('the factory', error).message });
    }
  });

  /** @param {(army: Army) => unknown} give */
  function order(give) {
    if (!state.army) return;
    give(state.army);
    store.set({ paused: false });
  }

  /** @param {string} clip */
  function ripple(clip) {
    order((army) => army.ripple(clip, state.selected));
    store.set({ clip });
  }

  return {
    ...store,
    ripple,
    reverse: () => order((army) => army.reverse()),
    /** @param {string} clip */
    playSelected: (clip) => order((army) => state.selected && army.playOne(state.selected, clip)),
    reverseSelected: () => order((army) => state.selected && army.reverseOne(state.selected)),
    /** With nothing left to play, it sends the last ripple again. */
    togglePlay: () => (state.army?.isBusy() ? store.set({ paused: !state.paused }) : ripple(state.clip)),
    /** @param {number} count anything but a number is ignored */
    setCount(count) {
      if (!Number.isNaN(count)) store.set({ count: Math.min(Math.max(Math.round(count), 1), MOST_UNITS) });
    },
    /** @param {1 | -1} direction */
    selectNext(direction) {
      const members = state.army?.members ?? [];
      const index = state.selected ? state.selected.number - 1 + direction : 0;
      store.set({ selected: members.at(index % members.length) ?? null });
    },
    /** @type {(dt: number) => number} The milliseconds that the fleet's update took. */
    advance(dt) {
      try {
        return state.army?.update(dt) ?? 0;
      } catch (error) {
        if (!state.problem) store.set({ problem: explain('fx', error).message });
        return 0;
      }
    },
  };
}
