import { countsIn, namesIn } from '../lib/options.js';
import { PLAYER_NAMES } from './players/index.js';
import { race } from './race.js';
import { printPlaybackTargets, printResults } from './report.js';
import { WORKS } from './works.js';

/**
 * At 10,000 instances a peer holds gigabytes and a frame outlasts a round, so there are fewer of both at a time.
 * @type {(count: number) => { heat: number, rounds: number }}
 */
const planFor = (count) => (count <= 2000 ? { heat: PLAYER_NAMES.length, rounds: 7 } : { heat: 2, rounds: 4 });

/**
 * Races the players on each work at each count, and prints the figures and targets.
 * @param {import('../lib/options.js').Options} options
 * @param {Parameters<typeof race>[1]} openIsolate
 */
export async function comparePlayers(options, openIsolate) {
  const players = namesIn(options, 'players', PLAYER_NAMES) ?? PLAYER_NAMES;
  const counts = countsIn(options) ?? [1, 1000, 10_000];
  /** @type {import('./race.js').Result[]} */
  const fortyPart = [];
  for (const work of namesIn(options, 'work', Object.keys(WORKS)) ?? ['40-part', 'shared']) {
    for (const count of counts) {
      const waiting = players.map((player) => ({ player, rigs: WORKS[work], count }));
      const { heat, rounds } = planFor(count);
      const results = [];
      while (waiting.length > 0) results.push(...(await race(waiting.splice(0, heat), openIsolate, rounds)));
      printResults(`${work} × ${Math.max(count, WORKS[work].length).toLocaleString('en')}`, results);
      if (work === '40-part') fortyPart.push(...results);
    }
  }
  printPlaybackTargets(fortyPart);
}
