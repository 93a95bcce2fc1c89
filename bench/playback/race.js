import { inParallel } from '../../cli/lib/pool.js';
import { quantile } from '../lib/statistics.js';

/** @import { Isolate } from '../lib/isolate.js' */
/** @import { Entry, Round } from './trial.js' */
/** @typedef {Entry & { update: number, withMatrices: number, error: number }} Result times in ms a frame */

const WARM_UP_MS = 500;
const ROUND_MS = 180;

/**
 * Other programs only ever add time, so the figure is the tenth percentile of all the samples.
 * @type {(rounds: Round[], key: keyof Round) => number}
 */
const quiet = (rounds, key) =>
  quantile(
    rounds.flatMap((round) => round[key]),
    0.1,
  );

/**
 * Gives each entry an isolate, then times them in turn, round after round, so that a busy spell falls on all alike.
 * @param {Entry[]} entries
 * @param {() => Isolate | Promise<Isolate>} openIsolate
 * @param {number} roundCount
 * @returns {Promise<Result[]>}
 */
export async function race(entries, openIsolate, roundCount) {
  const isolates = await Promise.all(entries.map(() => openIsolate()));
  /** @type {(index: number, name: string, argument?: unknown) => Promise<any>} */
  const call = (index, name, argument) =>
    isolates[index].call(name, argument).catch((error) => {
      throw new Error(`${entries[index].player} failed: ${error.message}`);
    });
  const prepare = (/** @type {number} */ index) =>
    call(index, 'prepare', entries[index]).then(() => call(index, 'round', WARM_UP_MS));
  try {
    for await (const outcome of inParallel([...entries.keys()], (index) => prepare(index).catch((error) => error))) {
      if (outcome instanceof Error) throw outcome;
    }
    /** @type {Round[][]} */
    const rounds = entries.map(() => []);
    for (let round = 0; round < roundCount; round++) {
      for (const index of entries.keys()) rounds[index].push(await call(index, 'round', ROUND_MS));
    }
    // Last, because the check runs the player down other paths, and the optimiser would start over.
    const errors = await Promise.all(entries.map((_, index) => call(index, 'check')));
    return entries.map((entry, index) => ({
      ...entry,
      update: quiet(rounds[index], 'update'),
      withMatrices: quiet(rounds[index], 'withMatrices'),
      error: errors[index],
    }));
  } finally {
    await Promise.all(isolates.map((isolate) => isolate.close()));
  }
}
