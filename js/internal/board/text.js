import { decodeAnySize } from '../rig-file/text.js';

/**
 * A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252, with plain line ends.
 * @param {Uint8Array} bytes
 * @param {number} limit in bytes
 */
export function textOf(bytes, limit) {
  if (bytes.length > limit) throw new Error(`the file is larger than the limit of ${limit / 2 ** 20} MB`);
  return decodeAnySize(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r\n|\r\n?/g, '\n');
}
