import { inParallel } from '../../cli/lib/pool.js';
import { quantile } from '../lib/statistics.js';
import { PLAYERS } from './players/index.js';

/** @import { Isolate } from '../lib/isolate.js' */
/** @import { Entry, Round } from './trial.js' */
/** @typedef {Entry & { update: number, withMatrices: number, error: number }} Result times in ms a frame */

const WARM_UP_MS = 300;
const ROUND_MS = 80;
const ROUNDS = 9;

/** @type {(entry: Entry, rounds: Round[]) => Result} */
function summarise(entry, rounds) {
  const error = Math.max(...rounds.map((round) => round.error));
  const { tolerance } = PLAYERS[entry.player];
  if (!rounds.some(({ compared }) => compared > 0)) throw new Error(`no pose of ${entry.player} was checked`);
  if (!(error <= tolerance)) throw new Error(`${entry.player} is ${error} off the pose; ${tolerance} is allowed`);
  // Other programs only ever add time, so the quieter rounds are nearer the truth.
  const quiet = (/** @type {'update' | 'withMatrices'} */ key) =>
    quantile(
      rounds.map((round) => round[key]),
      0.25,
    );
  return { ...entry, update: quiet('update'), withMatrices: quiet('withMatrices'), error };
}

/**
 * Gives each entry an isolate, then times them in turn, round after round, so that a busy spell falls on all alike.
 * @param {Entry[]} entries
 * @param {() => Isolate | Promise<Isolate>} openIsolate
 */
export async function race(entries, openIsolate) {
  const isolates = await Promise.all(entries.map(() => openIsolate()));
  /** @type {(index: number, name: string, argument: unknown) => Promise<any>} */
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
    for (let round = 0; round < ROUNDS; round++) {
      for (const index of entries.keys()) rounds[index].push(await call(index, 'round', ROUND_MS));
    }
    return entries.map((entry, index) => summarise(entry, rounds[index]));
  } finally {
    await Promise.all(isolates.map((isolate) => isolate.close()));
  }
}
