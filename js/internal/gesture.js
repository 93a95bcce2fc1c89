import start from '../generated/gesture.js';

/** @typedef {{ x: number, y: number, z?: number | null }} Landmark */

export const LANDMARKS = 21;

/** @type {import('../generated/gesture.js').MainModule | undefined} */
let core;

/** The recogniser's wasm, started on first use so that importing riglab does nothing. */
export function gestureCore() {
  core ??= start();
  return core;
}

/** @type {(address: number, landmarks: ArrayLike<Landmark>) => void} */
export function writeLandmarks(address, landmarks) {
  const heap = gestureCore().HEAPF64;
  for (let i = 0, at = address / 8; i < LANDMARKS; i++, at += 3) {
    const { x, y, z } = landmarks[i];
    heap[at] = x;
    heap[at + 1] = y;
    heap[at + 2] = z ?? 0;
  }
}
