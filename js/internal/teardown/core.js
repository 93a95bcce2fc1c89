import start from '../../generated/teardown.js';

/** @type {import('../../generated/teardown.js').MainModule | undefined} */
let module;

/** The teardown's wasm, started on first use. */
export function core() {
  module ??= start();
  return module;
}
