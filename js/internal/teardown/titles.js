// Words for people: the product's title and each part's, from names that were chosen for files and libraries.
import { connectorNamed, deviceNamed } from './devices.js';
import { capitalised, stemOf, titleOf, usableName } from './names.js';

/** @typedef {import('./types.js').Fact} Fact */
/** @typedef {import('./sources.js').Loaded} Loaded */

const VERSION = /^(v|ver|rev|rc)\.?\d[\w.]*$|^rev[a-z]\d?$|^(final|export|copy|dummy)$|^20\d{6}$/i;
const POSITION = /^(top|bottom|upper|lower|left|right|front|back|rear)$/i;
const KIND = /^(case|enclosure|housing|plate|lid|cover|frame|tray|chassis|base|shell)$/i;
const GENERIC = /^(main|board|mainboard|pcba?|assembly|asm|assy|model|parts?|design|project|untitled|kicad|\d+)$/i;
/** Says what kind of file it is, and nothing of the product. */
const FILLER = /^(assembly|asm|assy|model|parts|mechanical|cad|3d|step)$/i;
const ADJECTIVE = /^(top|bottom|upper|lower|left|right|front|rear|short|long|small|large|inner|outer)$/i;
/** Words that are set in lower case however they were typed. Any other may be someone's name. */
const COMMON =
  /^(arm|assembly|battery|body|bracket|button|cap|gear|holder|horn|interface|knob|mount|panel|side|spacer|switch)$/i;

/** @type {Record<string, string>} */
const FAMILIES = {
  led: 'LED',
  usb: 'USB connector',
  can: 'Capacitor',
  header: 'Pin header',
  key: 'Key switch',
  socket: 'Switch socket',
  encoder: 'Rotary encoder',
  ferrite: 'Ferrite bead',
  board: 'Circuit board',
  other: 'Component',
};

const wordsOf = (/** @type {string} */ name) => name.split(/[\s_-]+/).filter((word) => word && !VERSION.test(word));
const apart = (/** @type {string} */ text) => text.replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
const says = (/** @type {string} */ word) =>
  wordsOf(apart(word)).some((piece) => ![POSITION, KIND, GENERIC].some((pattern) => pattern.test(piece)));
/** A code such as "c3", and letters that cannot be said as a word, are set in capitals. @param {string[]} words */
const joined = (words) =>
  capitalised(
    words
      .map((word) => (/^[a-z]{1,3}\d+$|^u?[b-df-hj-np-tv-xz]{2,4}$/.test(word) ? word.toUpperCase() : word))
      .join(' '),
  );

/** "Case Plate" and "BUTTON" as a sentence has them. @param {string} word */
const inLowerCase = (word) =>
  [POSITION, KIND, ADJECTIVE, COMMON].some((pattern) => pattern.test(word)) ||
  /^(?=(.*[AEIOU]){2})[A-Z]{6,}$/.test(word)
    ? word.toLowerCase()
    : word;

/** The words that the names of all the files with shapes share. @param {Loaded[]} sources */
function sharedWords(sources) {
  const [own, ...others] = sources.filter(({ bom }) => !bom).map(({ id }) => wordsOf(stemOf(id)));
  const inAll = (/** @type {string} */ word) =>
    others.every((words) => words.some((other) => other.toLowerCase() === word.toLowerCase()));
  const shared = others.length > 0 ? own.filter(inAll) : [];
  return shared.some((word) => says(word) && (word.length > 2 || /\p{Lo}/u.test(word))) ? shared : [];
}

/** The first telling word that more than one file's name has. @param {Loaded[]} shaped */
function commonWord(shaped) {
  const all = shaped
    .flatMap(({ id }) => [...new Set(wordsOf(stemOf(id)))])
    .filter((word) => says(word) && word.length > 3);
  return all.filter((word, index) => all.indexOf(word) < index).slice(0, 1);
}

/** The name of the assembly, or of the one part, at the top of a CAD file. @param {Loaded} source */
export const productNameOf = ({ cad }) =>
  usableName(cad?.root.name ?? '', cad?.root.children.length === 1 ? cad.root.children[0].name : '');

/** `vague` if no name says what the product is. @type {(sources: Loaded[]) => Fact & { vague?: boolean }} */
export function findTitle(sources) {
  const shaped = [...sources.filter(({ cad }) => cad), ...sources.filter(({ boards }) => boards)];
  const { id } = shaped[0] ?? sources[0];
  /** @type {(text: string, file: string, method: string) => Fact} */
  const title = (text, file, method) => ({ what: 'Title', text, file, method });
  const telling = (/** @type {string} */ name) => wordsOf(name).filter((word) => !FILLER.test(word));
  const product = shaped.length === 1 ? telling(productNameOf(shaped[0])).map(inLowerCase).join(' ') : '';
  const shared = sharedWords(sources).filter((word) => says(word) && !FILLER.test(word));
  const repeated = (/** @type {string} */ word, /** @type {number} */ at) =>
    word.length === 1 || shared.indexOf(word) < at;
  // Among several CAD files, each one's name is that of a part.
  const whole = shaped.filter(({ cad }) => !cad || shaped.filter((source) => source.cad).length === 1);
  const candidates = [
    ...shaped.map(({ id: file, boards }) => title(titleOf(boards?.titleBlock.title ?? ''), file, 'its title block')),
    title(joined(shared.filter((word, at) => !repeated(word, at))), id, "the words that the files' names share"),
    title(/^[\p{L} ]+$/u.test(product) ? capitalised(product) : '', id, "its product's name"),
    ...whole.map(({ id: file }) => title(joined(telling(stemOf(file))), file, 'its file name')),
    title(joined(commonWord(shaped)), id, "the words that the files' names share"),
  ];
  const named = shaped.map(({ id: file }) => title(joined(telling(stemOf(file))), file, 'its file name'));
  const saysSomething = (/** @type {Fact} */ { text }) => wordsOf(text).some(says) && !text.includes('${');
  const lastResort = named.find(saysSomething) ?? title(titleOf(stemOf(id).replaceAll('-', ' ')), id, 'its file name');
  return candidates.find(saysSomething) ?? { ...lastResort, vague: true };
}

/**
 * For the one part of a file among several: "Top case" for "Pad_Case_Top_V2.step" beside "Pad.kicad_pcb". Nothing if
 * the part's own name says more.
 * @type {(id: string, name: string, sources: Loaded[]) => string | undefined}
 */
export function titleFromFile(id, name, sources) {
  const shared = sharedWords(sources).map((word) => word.toLowerCase());
  const all = wordsOf(stemOf(id));
  const words = all
    .filter((word) => !shared.includes(word.toLowerCase()) || KIND.test(word))
    .flatMap((word) => apart(word).split(' '));
  const sameName = wordsOf(name).join().toLowerCase() === all.join().toLowerCase();
  const several = sources.filter(({ cad }) => cad).length > 1;
  const telling =
    shared.length > 0 || several
      ? sameName || !words.every(says)
      : words.every((word) => POSITION.test(word) || KIND.test(word));
  if (sources.length < 2 || words.length === 0 || !telling) return undefined;
  const ordered = [...words.filter((word) => POSITION.test(word)), ...words.filter((word) => !POSITION.test(word))];
  return joined(ordered.map((word) => (/^\p{Lu}\p{Ll}+$/u.test(word) ? word.toLowerCase() : word)));
}

/** Whether a value is a library's name for a symbol or a footprint, such as `SW_Push`, and no fact about the part. */
export const isLibraryName = (/** @type {string} */ text) =>
  /_|^[A-Z]+(-[A-Z]+){2,}$|^~$|^(R|C|L|D|LED|SW)$/.test(text);

/** Whether a text is words, such as "Radio MCU", and not a code. @param {string} text */
export const isWords = (text) => /^[\p{L} ]+$/u.test(text) && /\p{Ll}{2}|\p{Lo}/u.test(text);

/**
 * "Microcontroller" or "USB connector".
 * @type {(family: string, designator: string, value: string, footprint?: string) => string}
 */
export function componentTitle(family, designator, value, footprint = '') {
  if (['chip', 'module', 'other'].includes(family)) {
    if (isWords(value)) return titleOf(value);
    const device = deviceNamed(value, footprint);
    if (device) return device;
    if (/^Q\d/.test(designator)) return 'Transistor';
  }
  const known = ['usb', 'connector', 'header', 'other'].includes(family) ? connectorNamed(footprint, value) : undefined;
  // A display is often only a row of pins.
  const display = ['connector', 'header'].includes(family) && deviceNamed(footprint)?.match(/.*display$/i)?.[0];
  return known ?? (display || FAMILIES[family]) ?? titleOf(family);
}

/**
 * A CAD part's name with its words apart, and less its revision. A long one loses the start that it shares with the
 * product's.
 * @type {(name: string, product: string) => string}
 */
export function solidTitle(name, product) {
  const spaced = titleOf(name.replace(/(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})-(?=\p{L}{3})/gu, ' '));
  const words = spaced
    .split(' ')
    .filter((word, at) => at === 0 || !(VERSION.test(word) || word === 'new'))
    .map(inLowerCase);
  const [noun, adjective = '', mark = ''] = words;
  const backwards = (KIND.test(noun) || noun === 'side') && ADJECTIVE.test(adjective);
  if (backwards && words.length <= 3 && mark.length <= 1) words.splice(0, 2, adjective, noun);
  const title = capitalised(words.join(' '));
  const start = titleOf(product).toLowerCase();
  let shared = 0;
  while (shared < start.length && title[shared]?.toLowerCase() === start[shared]) shared++;
  // Scripts with spaces are cut only at one.
  if (title[shared] < '\u3000') shared = title.lastIndexOf(' ', shared) + 1;
  const isLong = title.length + (title.match(/[\u3000-\uffef]/g)?.length ?? 0) > 26;
  if (!isLong) return title;
  if (shared >= 4 && title.length - shared >= 3) return titleOf(title.slice(shared));
  // With no spaces to cut at, it ends where its numbers start.
  return /^[\u3000-\uffef]{5,}(?=\d)/.exec(title)?.[0] ?? title;
}

/** Whether a title says only where a part is, as "Top" does. @param {string} title */
export const isPosition = (title) => POSITION.test(title);

/** "Servo" for "STS3215 03a", but nothing for "SG90 bracket", which has a word of its own. @param {string} title */
export function catalogueTitle(title) {
  const words = title.split(/[\s-]+/).filter((word) => isWords(word) && !deviceNamed(word));
  return words.length > 0 || !/\d/.test(title) ? undefined : deviceNamed(title);
}
