// Bytes allocated on the JavaScript heap in a frame: a steady one, and one in which some instances replay.
import { callInProcess } from './lib/isolate.js';
import { countsIn, namesIn } from './lib/options.js';
import { rounded } from './lib/statistics.js';
import { printTargets } from './lib/targets.js';
import { PLAYER_NAMES } from './playback/players/index.js';
import { WORKS } from './playback/works.js';

const METER = new URL('./memory/allocation.js', import.meta.url);

// Optimising on the main thread makes the warm-up end in the same state however busy the machine is.
const FLAGS = ['--min-semi-space-size=128', '--max-semi-space-size=128', '--no-concurrent-recompilation'];

const SMALLEST_OBJECT = 12;

/** @type {(work: string, count: number, players: typeof PLAYER_NAMES) => Promise<void>} */
async function compare(work, count, players) {
  const control = await callInProcess(METER, 'ofSmallObjects', count, FLAGS);
  if (control < count * SMALLEST_OBJECT) throw new Error(`the meter saw ${control} bytes in ${count} objects`);
  /** @type {Map<string, import('./memory/allocation.js').Garbage>} */
  const bytes = new Map([['control: one small object each', { steady: control, looping: control }]]);
  for (const player of players) {
    bytes.set(player, await callInProcess(METER, 'ofPlayer', { player, rigs: WORKS[work], count }, FLAGS));
  }
  const title = `${work} × ${count.toLocaleString('en')}`;
  console.log(`\n${title}: bytes allocated a frame`);
  const rows = [...bytes].map(([name, { steady, looping }]) => [
    name,
    { steady, 'of control': rounded(steady / control), 'with replays': looping },
  ]);
  console.table(Object.fromEntries(rows));
  printTargets(
    ['riglab', 'fleet'].map((player) => ({
      name: `bytes of garbage a steady frame, ${player}, ${title}`,
      reached: bytes.get(player)?.steady ?? NaN,
      atMost: 0,
    })),
  );
}

/** @param {import('./lib/options.js').Options} options */
export async function run(options) {
  const players = namesIn(options, 'players', PLAYER_NAMES) ?? PLAYER_NAMES;
  for (const work of namesIn(options, 'work', Object.keys(WORKS)) ?? ['40-part']) {
    for (const count of countsIn(options) ?? [1000]) await compare(work, count, players);
  }
}
