import { decodeAnySize } from '../rig-file/text.js';

// Nothing marks these code pages, and most bytes are valid in all of them, so the words of a parts list tell them apart.
/** @type {[string, RegExp][]} */
const CODE_PAGES = [
  ['gbk', /位号|数量|封装|型号|规格|电阻|电容/],
  ['shift_jis', /数量|個数|部品|型番|品名|備考|抵抗|コンデンサ/],
  ['big5', /位號|數量|封裝|型號|規格|電阻|電容/],
  ['euc-kr', /수량|부품|품명|규격|저항|커패시터/],
  ['windows-1251', /обозначение|наименование|количество|корпус|резистор|конденсатор/i],
];

/** @type {(bytes: Uint8Array, encoding: string) => string | null} */
function strictly(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** @param {Uint8Array} bytes */
function decoded(bytes) {
  if (strictly(bytes, 'utf-8') !== null) return decodeAnySize(bytes);
  for (const [encoding, words] of CODE_PAGES) {
    const text = strictly(bytes, encoding);
    if (text !== null && words.test(text)) return text;
  }
  return decodeAnySize(bytes);
}

/**
 * A file's text, whether it was saved as Unicode or in a Windows code page, with plain line ends.
 * @param {Uint8Array} bytes
 * @param {number} limit in bytes
 */
export function textOf(bytes, limit) {
  if (bytes.length > limit) throw new Error(`the file is larger than the limit of ${limit / 2 ** 20} MB`);
  return decoded(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r\n|\r\n?/g, '\n');
}
