// Wasm inside a JavaScript file, as printable ASCII. Base64 would hide the wasm's repeats from gzip and cost a third
// more; here a byte always becomes the same one or two characters.
const FIRST = 35;
const DIGITS = 88;

/**
 * The source of an expression that evaluates to the bytes.
 * @param {Uint8Array} bytes
 */
export function bytesExpression(bytes) {
  const character = (/** @type {number} */ value) => String.fromCharCode(FIRST + value);
  const carry = (/** @type {number} */ byte) => (byte < DIGITS ? '' : character(DIGITS + Math.floor(byte / DIGITS)));
  const text = Array.from(bytes, (byte) => carry(byte) + character(byte % DIGITS)).join('');
  return `((text) => {
    const bytes = new Uint8Array(${bytes.length});
    for (let from = 0, to = 0; from < text.length; from++) {
      const value = text.charCodeAt(from) - ${FIRST};
      if (value < ${DIGITS}) bytes[to++] += value;
      else bytes[to] = (value - ${DIGITS}) * ${DIGITS};
    }
    return bytes;
  })(${JSON.stringify(text)})`;
}
