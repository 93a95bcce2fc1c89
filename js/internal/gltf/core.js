import start from '../../generated/keyframes.js';

/** @type {import('../../generated/keyframes.js').MainModule | undefined} */
let core;

/** The wasm that plays and bakes keyframes, started on first use. */
export function keyframes() {
  core ??= start();
  return core;
}
