// How another view sends a deployable to the workshop, without fetching the workshop's code.
import { createStore } from '../../ui/store.js';

/**
 * @typedef {object} Guest It is read on each visit and then left as it was. Disposing it takes it off the menu.
 * @property {string} title
 * @property {import('../../../js/contract.js').Deployable} deployable
 * @property {number} [explode] its present `setExplode` amount, which a deployable does not tell
 * @property {number} [metresPerUnit] for one that is not shown at its true size in metres
 * @property {(part: string) => [label: string, text: string][] | undefined} [facts] more rows for a part's panel
 */

export const guests = createStore({ guest: /** @type {Guest | null} */ (null) });

/** @param {Guest} guest */
export function showInWorkshop(guest) {
  const { deployable } = guest;
  const { dispose } = deployable;
  // Once disposed it can no longer be posed, and would be shown frozen wherever its own view left it.
  deployable.dispose = () => {
    if (guests.state.guest === guest) guests.set({ guest: null });
    dispose.call(deployable);
  };
  guests.set({ guest });
  location.hash = 'view=workshop&model=guest';
}
