// What the two plain-JavaScript players share.

/** @type {(move: import('../motion.js').Move, time: number) => number} */
export function progress({ at, end, dur, ease }, time) {
  if (time >= end) return 1;
  if (time <= at) return 0;
  const u = (time - at) / dur;
  const v = 1 - u;
  // biome-ignore format: a table
  switch (ease) {
    case 'easeInOut': return u < 0.5 ? 4 * u * u * u : 1 - 4 * v * v * v;
    case 'easeOut': return 1 - v * v * v;
    case 'easeIn': return u * u * u;
    case 'gravity': return u * u;
    default: return u;
  }
}

/**
 * Named properties, because `object[field][axis]` would be several times slower.
 * @type {(object: import('three').Object3D, channel: number, value: number) => void}
 */
export function write(object, channel, value) {
  // biome-ignore format: a table
  switch (channel) {
    case 0: object.position.x = value; break;
    case 1: object.position.y = value; break;
    case 2: object.position.z = value; break;
    case 3: object.rotation.x = value; break;
    case 4: object.rotation.y = value; break;
    case 5: object.rotation.z = value; break;
    case 6: object.scale.x = value; break;
    case 7: object.scale.y = value; break;
    default: object.scale.z = value;
  }
}
