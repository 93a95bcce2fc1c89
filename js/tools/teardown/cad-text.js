// Reads what the CAD kernel does not report from STEP and IGES text, and repairs text that the kernel would misread.

const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|'[^']*'/g;

/**
 * The kernel garbles an encoded name that is wrapped over two lines, so strings are unwrapped first.
 * @param {string} text
 */
export function mendStep(text) {
  const mended = text.replace(COMMENT_OR_STRING, (found) => (found[0] === '/' ? ' ' : found.replace(/[\r\n]/g, '')));
  const start = mended.indexOf('ISO-10303-21');
  if (start < 0) throw new Error('it is not a STEP file: it has no "ISO-10303-21" line');
  if (!mended.includes('END-ISO-10303-21')) throw new Error('it is cut short: it has no "END-ISO-10303-21" line');
  return mended.slice(start);
}

/** @param {string} text */
function mendIges(text) {
  const lines = text.split(/\r*\n|\r/).filter((line) => /[SGDPT] *\d+\s*$/.test(line));
  if (!lines.some((line) => /G[ 0]*1\s*$/.test(line)))
    throw new Error('it is not an IGES file: it has no global section');
  if (!/T[ 0]*1\s*$/.test(lines.at(-1) ?? '')) throw new Error('it is cut short: it has no terminate line');
  return `${lines.map((line) => line.trimEnd()).join('\n')}\n`;
}

/** @type {(format: 'step' | 'iges', text: string) => Uint8Array} */
export const forKernel = (format, text) => new TextEncoder().encode((format === 'step' ? mendStep : mendIges)(text));

/**
 * The other files that a STEP assembly keeps its parts in.
 * @param {string} text
 */
export const externalFiles = (text) => [
  ...new Set(Array.from(text.matchAll(/DOCUMENT_FILE\s*\(\s*'([^']+\.ste?p)'/gi), ([, name]) => name)),
];

const PLACEHOLDER = /^(an? author|a company|author|unknown|none|n\/?a|nn|user|open cascade|freecad|kicad|pcbnew)?$/i;
/** A converter's banner, or an account that nobody named, such as "Windows User" in any language. */
const NO_PERSON = /^--.*--$|\bWindows\b|^(admin|administrator|owner)$/i;

/** @param {string} text as STEP escapes it */
export const unescaped = (text) =>
  text
    .replace(/[\r\n]/g, '')
    .replace(/''/g, "'")
    .replace(/\\X\\([\dA-F]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\X2\\((?:[\dA-F]{4})+)\\X0\\/g, (_, units) =>
      units.replace(/.{4}/g, (/** @type {string} */ unit) => String.fromCharCode(Number.parseInt(unit, 16))),
    );

/** @param {string} head */
function stepAuthors(head) {
  const string = "'(?:[^']|'')*'";
  const list = `\\(((?:\\s*${string}\\s*,?)*)\\)`;
  const header = new RegExp(`FILE_NAME\\s*\\(\\s*${string}\\s*,\\s*${string}\\s*,\\s*${list}\\s*,\\s*${list}`);
  const [, ...lists] = header.exec(head.replace(COMMENT_OR_STRING, (found) => (found[0] === '/' ? '' : found))) ?? [];
  return (lists.join().match(new RegExp(string, 'g')) ?? []).map((quoted) => unescaped(quoted.slice(1, -1)));
}

/** Fields 21 and 22 of the global section. @param {string} head */
function igesAuthors(head) {
  let rest = Array.from(head.matchAll(/^(.{72})G[ \d]{7}/gm), ([, line]) => line).join('');
  const fields = [];
  while (rest && fields.length < 22) {
    const [prefix = '', length = 0] = /^\s*(\d+)H/.exec(rest) ?? [];
    const end = prefix.length + Number(length);
    fields.push(rest.slice(prefix.length, end));
    rest = rest.slice(end).replace(/^[^,]*,?/, '');
  }
  return fields.slice(20);
}

/**
 * The people and firms that the header names, without the placeholders that exporters put there.
 * @type {(format: 'step' | 'iges', head: string) => string[]}
 */
export const authorsIn = (format, head) =>
  (format === 'step' ? stepAuthors : igesAuthors)(head)
    .map((name) => name.trim())
    .filter((name) => !PLACEHOLDER.test(name) && !NO_PERSON.test(name));
