import { countsIn, namesIn } from '../lib/options.js';
import { PLAYER_NAMES } from './players/index.js';
import { race } from './race.js';
import { printPlaybackTargets, printResults } from './report.js';
import { WORKS } from './works.js';

// A peer holds gigabytes at 10,000 instances, so larger casts race two players at a time.
const MOST_FOR_ONE_HEAT = 2000;
const PLAYERS_IN_A_LARGE_HEAT = 2;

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
      const heat = count <= MOST_FOR_ONE_HEAT ? players.length : PLAYERS_IN_A_LARGE_HEAT;
      const results = [];
      while (waiting.length > 0) results.push(...(await race(waiting.splice(0, heat), openIsolate)));
      printResults(`${work} × ${Math.max(count, WORKS[work].length).toLocaleString('en')}`, results);
      if (work === '40-part') fortyPart.push(...results);
    }
  }
  printPlaybackTargets(fortyPart);
}
