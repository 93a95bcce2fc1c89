import { isolateInProcess } from './lib/isolate.js';
import { comparePlayers } from './playback/compare.js';

/** @param {import('./lib/options.js').Options} options */
export const run = (options) =>
  comparePlayers(options, () => isolateInProcess(new URL('./playback/contestant.js', import.meta.url)));
