/**
 * @template {object} State
 * @typedef {object} Store
 * @property {Readonly<State>} state
 * @property {(patch: Partial<State>) => void} set
 * @property {(keys: (keyof State)[], watcher: (state: State) => void) => void} watch
 *   calls `watcher` now, and after each change to one of `keys`
 */

/**
 * @template {object} State
 * @param {State} state
 * @returns {Store<State>}
 */
export function createStore(state) {
  /** @type {{ keys: (keyof State)[], watcher: (state: State) => void }[]} */
  const watchers = [];
  return {
    state,
    set(patch) {
      const changed = /** @type {(keyof State)[]} */ (Object.keys(patch)).filter((key) => patch[key] !== state[key]);
      Object.assign(state, patch);
      for (const { keys, watcher } of watchers) if (keys.some((key) => changed.includes(key))) watcher(state);
    },
    watch(keys, watcher) {
      watchers.push({ keys, watcher });
      watcher(state);
    },
  };
}
