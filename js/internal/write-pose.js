// Reads the core's one buffer of writes. Each is 16 bytes: part, channel and value.

/** @type {import('../generated/runtime.js').MainModule} */
let core;
let words = new Uint32Array();
let values = new Float64Array();

/** @param {typeof core} runtime Call after making a rig, which may move the buffer. */
export function findWrites(runtime) {
  core = runtime;
  const address = core.writes();
  words = core.HEAPU32.subarray(address / 4);
  values = core.HEAPF64.subarray(address / 8 + 1);
}

/** @param {import('./types.js').Frame} frame */
export function readClocks(frame) {
  if (words.length === 0) findWrites(core);
  frame.clock = values[0];
  frame.dt = values[2];
  frame.time = values[4];
}

/** @type {(count: number, objects: import('three').Object3D[]) => void} */
export function writePose(count, objects) {
  // Growing the wasm memory empties every view of it.
  if (words.length === 0) findWrites(core);
  for (let i = 0; i < count; i++) {
    const object = objects[words[4 * i]];
    const value = values[2 * i];
    // biome-ignore format: a table, in the order of the core's channels
    switch (words[4 * i + 1]) {
      case 0: object.position.x = value; break;
      case 1: object.position.y = value; break;
      case 2: object.position.z = value; break;
      case 3: object.rotation.x = value; break;
      case 4: object.rotation.y = value; break;
      case 5: object.rotation.z = value; break;
      case 6: object.scale.x = value; break;
      case 7: object.scale.y = value; break;
      case 8: object.scale.z = value; break;
      default: object.visible = value !== 0;
    }
  }
}
