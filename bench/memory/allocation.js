// Counts the bytes that steady frames allocate, in a process whose young generation is too large to fill meanwhile.
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';
import { median } from '../lib/statistics.js';
import { FRAME } from '../playback/cast.js';
import { createTrial } from '../playback/trial.js';

const WARM_UP_FRAMES = 3000;
const WARM_UP_MS = 1500;
const WINDOWS = 15;
const FRAMES_IN_A_WINDOW = 4;

// As many parts move in this step as in a real one, but hardly ever does an instance reach its end and replay.
const SLOW_FRAME = 1e-5;

/** Compiled code is not garbage, so its spaces are left out. */
const heapBytes = () =>
  getHeapSpaceStatistics()
    .filter(({ space_name: name }) => !name.includes('code'))
    .reduce((sum, space) => sum + space.space_used_size, 0);

/**
 * The median growth of the heap across `work`. A window in which the collector ran is thrown away.
 * @param {() => void} work
 */
function growthAcross(work) {
  const growths = [];
  for (let attempt = 0; growths.length < WINDOWS; attempt++) {
    if (attempt === 4 * WINDOWS) throw new Error('the collector ran in nearly every window');
    const collections = new GCProfiler();
    collections.start();
    const before = heapBytes();
    work();
    const growth = heapBytes() - before;
    if (collections.stop().statistics.length === 0) growths.push(growth);
  }
  return median(growths);
}

/** @param {() => void} frame */
function warmUp(frame) {
  const deadline = performance.now() + WARM_UP_MS;
  for (let i = 0; i < WARM_UP_FRAMES && performance.now() < deadline; i++) frame();
}

/** @type {(frame: () => void) => number} */
function bytesPerFrame(frame) {
  /** @type {(frames: number) => number} */
  const across = (frames) =>
    growthAcross(() => {
      for (let i = 0; i < frames; i++) frame();
    });
  // The meter's own code allocates differently on its first run.
  across(FRAMES_IN_A_WINDOW);
  // Reading the heap's size allocates too; a window with no frames says how much.
  return (across(FRAMES_IN_A_WINDOW) - across(0)) / FRAMES_IN_A_WINDOW;
}

/** @typedef {{ steady: number, looping: number }} Garbage bytes a frame, without and with instances replaying */

/** @type {(entry: import('../playback/trial.js').Entry) => Promise<Garbage>} */
export async function ofPlayer(entry) {
  const { player, check } = await createTrial(entry);
  check();
  const frame = () => player.update(FRAME);
  warmUp(frame);
  const looping = bytesPerFrame(frame);
  const steady = bytesPerFrame(() => player.update(SLOW_FRAME));
  return { steady, looping };
}

/**
 * The control: frames that each make this many small objects.
 * @type {(count: number) => number}
 */
export function ofSmallObjects(count) {
  const kept = Array.from({ length: count }, () => ({ index: 0 }));
  function frame() {
    for (let index = 0; index < count; index++) kept[index] = { index };
  }
  warmUp(frame);
  return bytesPerFrame(frame);
}
