import { findChromium } from '../cli/lib/find-chromium.js';
import { startPages } from './lib/isolate-page.js';
import { comparePlayers } from './playback/compare.js';

/** @param {import('./lib/options.js').Options} options */
export async function run(options) {
  const executablePath = findChromium('This benchmark');
  const pages = await startPages(new URL('./playback/contestant.js', import.meta.url), executablePath);
  try {
    console.log(`Chromium ${pages.version}`);
    await comparePlayers(options, pages.open);
  } finally {
    await pages.close();
  }
}
