/**
 * Copies the core's writes onto the parts' objects. Each write is 16 bytes: part, channel and value.
 * @param {import('../generated/runtime.js').MainModule} core
 * @param {number} address
 * @param {number} count
 * @param {import('three').Object3D[]} objects
 */
export function writePose({ HEAPU32, HEAPF64 }, address, count, objects) {
  for (let word = address >>> 2, end = word + count * 4; word < end; word += 4) {
    const object = objects[HEAPU32[word]];
    const value = HEAPF64[(word >>> 1) + 1];
    // biome-ignore format: a table, in the order of the core's channels
    switch (HEAPU32[word + 1]) {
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
