import { rounded } from '../lib/statistics.js';
import { printTargets } from '../lib/targets.js';
import { PLAYERS } from './players/index.js';

/** @import { Result } from './race.js' */
/** @import { PlayerName } from './players/index.js' */

/** @type {(title: string, results: Result[]) => void} */
export function printResults(title, results) {
  const base = results.find(({ player }) => player === 'riglab') ?? results[0];
  console.log(`\n${title}: ms a frame, and as a multiple of ${base.player}'s`);
  const rows = results.map(({ player, update, withMatrices, error }) => [
    player,
    {
      update: rounded(update),
      ratio: rounded(update / base.update),
      'with updateMatrixWorld': rounded(withMatrices),
      'ratio with': rounded(withMatrices / base.withMatrices),
      'pose error': Number(error.toPrecision(1)),
      allowed: PLAYERS[player].tolerance,
    },
  ]);
  console.table(Object.fromEntries(rows));
}

/** @param {Result[]} results on the 40-part rig */
export function printPlaybackTargets(results) {
  /** @type {(player: PlayerName, count: number, key: 'update' | 'withMatrices') => number} */
  const cost = (player, count, key) => results.find((r) => r.player === player && r.count === count)?.[key] ?? NaN;
  /** @type {(peer: PlayerName, atLeast: number) => import('../lib/targets.js').Target} */
  const against = (peer, atLeast) => ({
    name: `update of 1,000 rigs, times as fast as ${peer}`,
    reached: cost(peer, 1000, 'update') / cost('riglab', 1000, 'update'),
    atLeast,
  });
  printTargets([
    against('mixer', 10),
    against('every-channel', 3),
    against('skipping', 1),
    against('gsap', 1),
    against('anime', 1),
    {
      name: 'fleet of 1,000, times as fast as mixer, both with updateMatrixWorld',
      reached: cost('mixer', 1000, 'withMatrices') / cost('fleet', 1000, 'withMatrices'),
      atLeast: 30,
    },
    {
      name: 'fleet of 10,000, times the cost of 1,000',
      reached: cost('fleet', 10_000, 'withMatrices') / cost('fleet', 1000, 'withMatrices'),
      atMost: 15,
    },
  ]);
}
