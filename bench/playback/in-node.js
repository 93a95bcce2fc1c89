// What a measuring process answers to.
import { loadSharedRig } from '../lib/shared-rigs.js';
import { createTrial } from './trial.js';

/** @type {Awaited<ReturnType<typeof createTrial>>} */
let trial;

/** @param {import('./trial.js').Entry} entry */
export async function prepare(entry) {
  trial = await createTrial(entry, loadSharedRig);
  globalThis.gc?.();
}

/** @param {number} milliseconds */
export const round = (milliseconds) => trial.round(milliseconds);
