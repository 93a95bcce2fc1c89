import { fail } from '../../scripts/lib/run.js';

/** @typedef {{ work?: string, count?: string, players?: string }} Options each a comma-separated list */

/**
 * The names that an option lists, or undefined if it was not given.
 * @template {string} Name
 * @param {Options} options
 * @param {'work' | 'players'} option
 * @param {Name[]} known
 */
export const namesIn = (options, option, known) =>
  options[option]
    ?.split(',')
    .map(
      (given) =>
        known.find((name) => name === given) ?? fail(`--${option}: unknown "${given}" (known: ${known.join(', ')})`),
    );

/** @type {(options: Options) => number[] | undefined} */
export const countsIn = ({ count }) =>
  count
    ?.split(',')
    .map((given) => (/^[1-9]\d*$/.test(given) ? Number(given) : fail(`--count: "${given}" is not a positive integer`)));
