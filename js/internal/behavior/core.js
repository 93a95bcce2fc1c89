import start from '../../generated/behavior.js';

/** @type {import('../../generated/behavior.js').MainModule | undefined} */
let core;

/** The behaviours' wasm, started on first use so that importing riglab does nothing. */
export function behaviorCore() {
  core ??= start();
  return core;
}
