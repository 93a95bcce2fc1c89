import { countsIn, namesIn } from '../lib/options.js';
import { PLAYER_NAMES } from './players/index.js';
import { race } from './race.js';
import { printPlaybackTargets, printResults } from './report.js';
import { WORKS } from './works.js';

/** @type {(count: number) => { heat: number, rounds: number }} how many players race at once, and how often */
function planFor(count) {
  // Each peer holds gigabytes, and one frame outlasts a round.
  if (count > 2000) return { heat: 2, rounds: 4 };
  // A small cast stays in the cache, so its times vary less.
  return { heat: PLAYER_NAMES.length, rounds: count < 100 ? 4 : 7 };
}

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
