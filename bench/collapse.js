// What one call of `collapse` costs, on the rigs in tests/fixtures/rigs, beside building the same rig.
import * as THREE from 'three';
import { createFleet } from '../js/fleet.js';
import { collapse } from '../js/wreck.js';
import { loadSharedRig, SHARED_RIGS } from './lib/shared-rigs.js';
import { quantile, rounded } from './lib/statistics.js';
import { printTargets } from './lib/targets.js';

const SHARES_OF_DEPLOY = [0.25, 0.5, 0.75, 1];
const [WARM_UP, ROUNDS] = [5, 25];
const BUDGET_MS = 4;

/** @type {(work: (round: number) => unknown, prepare?: () => void) => number} The median of the rounds. */
function milliseconds(work, prepare) {
  const times = Array.from({ length: WARM_UP + ROUNDS }, (_, round) => {
    prepare?.();
    const started = performance.now();
    work(round);
    return performance.now() - started;
  });
  return quantile(times.slice(WARM_UP), 0.5);
}

/** @param {Parameters<typeof collapse>[1]} machine */
const atWorstMoment = (machine) =>
  Math.max(
    ...SHARES_OF_DEPLOY.map((share) =>
      milliseconds(
        (seed) => collapse(THREE, machine, { seed }),
        () => machine.setTime('deploy', share * machine.duration('deploy')),
      ),
    ),
  );

/** The first call of a process is reported apart, since V8 has yet to compile most of it. */
async function warmUp() {
  const rig = /** @type {import('../js/contract.js').Rig} */ ((await loadSharedRig('radar-station'))({ THREE }));
  rig.setTime('deploy', rig.duration('deploy'));
  const started = performance.now();
  collapse(THREE, rig);
  console.log(`The first call: ${rounded(performance.now() - started)} ms`);
  atWorstMoment(rig);
}

export async function run() {
  await warmUp();
  /** @type {Record<string, Record<string, number>>} */
  const rows = {};
  for (const name of SHARED_RIGS) {
    const factory = await loadSharedRig(name);
    const rig = /** @type {import('../js/contract.js').Rig} */ (factory({ THREE }));
    if (!rig.advanceTo) continue;
    const [single, unit] = [rig, createFleet({ THREE, factory, capacity: 1 }).spawn()].map(atWorstMoment);
    const building = milliseconds(() => factory({ THREE }).dispose());
    rows[name] = {
      'rig, ms': rounded(single),
      'unit, ms': rounded(unit),
      'of its factory': rounded(single / building),
    };
  }
  console.table(rows);
  const reached = Math.max(...Object.values(rows).flatMap((row) => [row['rig, ms'], row['unit, ms']]));
  printTargets([{ name: 'the slowest collapse, in ms', reached, atMost: BUDGET_MS }]);
}
