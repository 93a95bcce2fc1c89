/** Tells a changed file from the one that was tessellated or committed. @param {Uint8Array} bytes */
export function fingerprintOf(bytes) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return `${bytes.length}-${(hash >>> 0).toString(16)}`;
}
