// Copies the core's writes onto three.js objects. Each is 32 bytes: part, channel, value, and half-angle sine and cosine.

/** @type {import('../generated/runtime.js').MainModule} */
let core;
/** @type {Uint32Array} */
let words;
/** @type {Float64Array} */
let values;

/** @param {typeof core} runtime Call after making a rig, which may move the buffer. */
export function findWrites(runtime) {
  core = runtime;
  words = core.HEAPU32.subarray(core.writes() / 4);
  values = core.HEAPF64.subarray(core.writes() / 8 + 1);
}

/** @param {import('./types.js').Frame} frame */
export function readClocks(frame) {
  if (words.length === 0) findWrites(core);
  frame.clock = values[0];
  frame.dt = values[4];
  frame.time = values[8];
}

/**
 * Holding these spares each write a trip through the object, which is seldom in the cache.
 * @param {import('three').Object3D[]} objects
 */
export const targetsOf = (objects) => objects.flatMap((o) => [o.position, o.rotation, o.quaternion, o]);

/**
 * A turn about one axis is the usual case, and the core has its quaternion; the setter would spend six sines on it.
 * @type {(euler: any, quaternion: any, channel: number, at: number) => void}
 */
function turn(euler, quaternion, channel, at) {
  if (channel === 3 && euler._y === 0 && euler._z === 0) {
    euler._x = values[at];
    quaternion._x = values[at + 1];
  } else if (channel === 4 && euler._x === 0 && euler._z === 0) {
    euler._y = values[at];
    quaternion._y = values[at + 1];
  } else if (channel === 5 && euler._x === 0 && euler._y === 0) {
    euler._z = values[at];
    quaternion._z = values[at + 1];
  } else {
    if (channel === 3) euler.x = values[at];
    else if (channel === 4) euler.y = values[at];
    else euler.z = values[at];
    return;
  }
  quaternion._w = values[at + 2];
}

/** @type {(count: number, targets: any[]) => void} */
export function writePose(count, targets) {
  // Growing the wasm memory empties every view of it.
  if (words.length === 0) findWrites(core);
  for (let at = 0; at < 4 * count; at += 4) {
    const first = words[2 * at] * 4;
    const channel = words[2 * at + 1];
    // biome-ignore format: a table, in the order of the core's channels
    switch (channel) {
      case 0: targets[first].x = values[at]; break;
      case 1: targets[first].y = values[at]; break;
      case 2: targets[first].z = values[at]; break;
      case 6: targets[first + 3].scale.x = values[at]; break;
      case 7: targets[first + 3].scale.y = values[at]; break;
      case 8: targets[first + 3].scale.z = values[at]; break;
      case 9: targets[first + 3].visible = values[at] !== 0; break;
      default: turn(targets[first + 1], targets[first + 2], channel, at);
    }
  }
}
