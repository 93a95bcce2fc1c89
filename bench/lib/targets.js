import { rounded } from './statistics.js';

/** @typedef {{ name: string, reached: number, atLeast?: number, atMost?: number }} Target */

/**
 * Prints each target with the figure reached. A figure is NaN when the run was narrowed to leave it out.
 * @param {Target[]} targets
 */
export function printTargets(targets) {
  for (const { name, reached, atLeast = -Infinity, atMost = Infinity } of targets) {
    if (Number.isNaN(reached)) continue;
    const verdict = reached >= atLeast && reached <= atMost ? 'met   ' : 'missed';
    const wanted = Number.isFinite(atLeast) ? `at least ${atLeast}` : `at most ${atMost}`;
    console.log(`${verdict}  ${name}: ${rounded(reached)} (target: ${wanted})`);
  }
}
