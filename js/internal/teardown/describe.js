// Generates the text of labels, panels and captions, each with the facts that it quotes. An assumed height is not a
// fact, so it is never shown.
import { counted } from '../counted.js';
import { isPlate } from './bodies.js';
import { core } from './core.js';
import { centreOf, diagonalOf, planAreaOf, rounded, sizeOf, union } from './geometry.js';
import { capitalised, shortened, titleOf } from './names.js';
import { catalogueTitle, componentTitle, isLibraryName, isPosition, isWords, solidTitle } from './titles.js';

/** @typedef {import('./types.js').Fact} Fact */
/** @typedef {import('./assembly.js').Part} Part */
/** @typedef {import('./assembly.js').Layout} Layout */
/** @typedef {import('./assembly.js').Stack} Stack */
/** @typedef {{ data: import('./types.js').PartData, name: string, spec: string, facts: Fact[] }} Description */

const PACKAGE = /^[A-Z]{2,6}-\d+(?=[-_]|$)/;
const FROM_TRIANGLES = 'measured on the tessellated solid';

// The nudge makes an eighth of an inch 3.18 mm, wherever single precision left it.
export const lengthText = (/** @type {number} */ millimetres) => String(rounded(millimetres + 5e-5, 2));
export const sizeText = (/** @type {number[]} */ lengths) => `${lengths.map(lengthText).join(' × ')} mm`;

/** @type {(file: string, method: string) => (what: string, text: string | undefined) => Fact[]} */
const from = (file, method) => (what, text) => (text ? [{ what, text, file, method }] : []);

/** @param {Layout} layout */
function boardFacts({ id, board }) {
  const { thicknessAssumed, copperLayers, titleBlock } = board.file;
  const size = from(id, `box of the Edge.Cuts outline${thicknessAssumed ? '' : ', and the stated thickness'}`);
  const count = from(id, 'counted on this board');
  const stated = from(id, 'stated in the file');
  const some = (/** @type {number} */ n, /** @type {string} */ thing) => (n > 0 ? counted(n, thing) : '');
  return [
    ...size('Size', sizeText(thicknessAssumed ? board.bounds.size : [...board.bounds.size, board.thickness])),
    ...stated('Revision', titleBlock.revision),
    ...(isPlate(board) ? [] : stated('Copper', some(copperLayers, 'copper layer'))),
    ...count('Pads', some(board.counts.pads, 'pad')),
    ...count('Vias', some(board.counts.vias, 'via')),
  ];
}

/** @param {Part} part */
function componentFacts({ footprint, line, layout }) {
  const onBoard = from(layout?.id ?? '', 'stated in the footprint');
  const inBom = from(layout?.join?.id ?? '', `stated in row ${line?.row}`);
  return [
    ...onBoard('Designator', footprint?.designator),
    ...(line?.value ? inBom('Value', line.value) : onBoard('Value', footprint?.value)),
    ...onBoard('Footprint', footprint?.name),
    ...from(layout?.id ?? '', "the start of the footprint's name")('Package', PACKAGE.exec(footprint?.name ?? '')?.[0]),
    ...from(layout?.id ?? '', 'counted in the footprint')('Pads', footprint && counted(footprint.pads, 'pad')),
    ...inBom('Description', line?.description),
    ...inBom('Manufacturer', line?.manufacturer),
    ...inBom('Part number', line?.partNumber),
  ];
}

/** "Top" or "Bottom" for the outermost of the parts that span most of the product. @param {Part[]} parts */
function positionsOf(parts) {
  const plan = planAreaOf(union(parts.map(({ box }) => box)));
  const wide = parts
    .filter(({ box }) => planAreaOf(box) > 0.6 * plan)
    .sort((a, b) => centreOf(a.box)[1] - centreOf(b.box)[1]);
  return (/** @type {Part} */ part) => {
    if (wide.length < 2 || !wide.includes(part)) return '';
    return part === wide[0] ? 'Bottom' : part === wide.at(-1) ? 'Top' : 'Middle';
  };
}

/** @type {(part: Part, value: string, position: string) => string} */
function titleFor({ name, title, product = '', modelName = '', family, footprint, mesh }, value, position) {
  // A model is named either in plain words or by a library's code.
  if (footprint && isWords(modelName) && !isWords(value)) return titleOf(modelName);
  if (footprint) return componentTitle(footprint.family, footprint.designator, value, footprint.name);
  const own = title ?? solidTitle(name, product);
  if (family === 'board') return isWords(own) && !/pcb|^board$/i.test(own) ? own : componentTitle(family, '', '');
  const known = catalogueTitle(own);
  if (known) return known;
  if (family && !isWords(own) && (family !== 'other' || !own)) return componentTitle(family, name, name);
  if (own && !isPosition(own)) return own;
  return capitalised(`${own || position} ${core().shapeOf(mesh) || 'part'}`.trim());
}

/** @type {(part: Part, count: number, position: string) => Description} */
function describePart(part, count, position) {
  const { role, file, footprint, layout, family } = part;
  /** @type {number[] | null} */
  const measured = part.drawnAs === undefined ? core().sizeOf(part.mesh) : null;
  const rows = [
    ...(role === 'board' && layout ? boardFacts(layout) : componentFacts(part)),
    ...from(file, `${FROM_TRIANGLES}, along its own faces`)('Size', measured ? sizeText(measured) : ''),
  ];
  const how = footprint
    ? 'fitted footprints of one BOM row, or of one value and footprint'
    : 'solids of one shape and one name';
  if (count > 1) rows.push(...from(layout?.id ?? file, `counted: ${how}`)('Count', `×${count}`));
  const row = (/** @type {string} */ what) => rows.find((fact) => fact.what === what);

  const value = row('Value');
  const isDevice = ['chip', 'module', 'other'].includes(family ?? '');
  const title = titleFor(part, isDevice ? (value?.text ?? '') : '', position);
  const name = shortened(title);
  const names = [...new Set([title, name, footprint ? title : titleOf(part.name)])].map((text) => ({
    file,
    method: 'its name in the file',
    what: 'Name',
    text,
  }));
  const model = role === 'solid' ? (part.title ?? solidTitle(part.name, '')) : '';
  const isBought = catalogueTitle(model) === title;
  if (isBought || (role === 'solid' && family && titleOf(part.name) !== title))
    rows.push(...from(file, 'its name in the file')('Model', isBought ? model : part.name));

  // One short line. A value says more than a size, unless it is the name already or is a library's name for a symbol.
  const isCode = value && (isLibraryName(value.text) || footprint?.name.split(':').at(-1) === value.text);
  const worthShowing =
    value &&
    value.text.length <= (isDevice ? 22 : 16) &&
    !isCode &&
    solidTitle(value.text, '').toLowerCase() !== title.toLowerCase();
  const number = isBought && model.length <= 22 ? row('Model') : undefined;
  const pads = ['connector', 'header', 'module'].includes(family ?? '') ? row('Pads') : undefined;
  const detail = (worthShowing ? value : number) ?? row('Size') ?? row('Package') ?? pads;
  const spec = [row('Count') ?? row('Designator'), detail].flatMap((fact) => fact?.text ?? []).join(' · ');
  const board = role === 'board' ? layout?.board : undefined;
  const stated = board && [...board.bounds.size, ...(board.file.thicknessAssumed ? [] : [board.thickness])];
  const data = {
    title,
    file,
    role,
    count,
    size: measured ?? stated?.sort((a, b) => b - a) ?? null,
    rows: rows.map(({ what, text }) => /** @type {[string, string]} */ ([what, text])),
  };
  return { data, name, spec, facts: [...names, ...rows] };
}

/** @param {Stack} stack */
export function describeParts({ parts, product }) {
  /** @type {number[]} */
  const kinds = core().kindsOf(product.parts);
  const positionOf = positionsOf(parts);
  return parts.map((part, index) =>
    describePart(part, kinds.filter((kind) => kind === kinds[index]).length, positionOf(part)),
  );
}

/** The board with the most on it. @param {Stack} stack */
export const mainBoard = ({ parts }) =>
  parts
    .flatMap(({ role, layout }) => (role === 'board' && layout ? [layout] : []))
    .sort((a, b) => b.board.counts.pads - a.board.counts.pads || planAreaOf(b.slab.box) - planAreaOf(a.slab.box))[0];

/**
 * What the dimension lines span: the CAD files whose places the files settle, or the bare board if they only draw
 * something on it. A line is left out if another CAD file reaches beyond it, and all are if one has no place
 * or is not assembled.
 * @param {Stack} stack
 * @param {import('./types.js').Source[]} sources
 */
export function measuredWhole(stack, sources) {
  const sourceOf = (/** @type {string} */ file) => sources.find(({ id }) => id === file);
  if (stack.parts.some(({ file }) => ['nothing', 'apart'].includes(sourceOf(file)?.placedBy ?? ''))) return undefined;
  const drawn = stack.parts.flatMap((part) => {
    if (part.drawnAs === undefined) return [part];
    return part.role === 'board' && part.layout?.twin ? [part.layout.twin] : [];
  });
  const layout = /** @type {Layout | undefined} */ (mainBoard(stack));
  if (drawn.length === 0) return layout && measuredBoard(layout);
  const largest = drawn.reduce((a, b) => (diagonalOf(b.box) > diagonalOf(a.box) ? b : a));
  const together = drawn.filter(({ file }) => belongTogether(sourceOf(file), sourceOf(largest.file)));
  const file = [...new Set(together.map((body) => body.file))].join(', ');
  const box = union(together.map((body) => body.box));
  // A round product's facets fall short of its diameter.
  const full = union([box, ...(together.includes(largest) ? [core().boundsOf(largest.mesh)] : [])]);
  if (layout && diagonalOf(box) < 0.8 * diagonalOf(layout.slab.box)) return measuredBoard(layout);
  const [width, height, depth] = sizeOf(union(drawn.map((body) => body.box))).map(
    (length, axis) => length < sizeOf(box)[axis] + 0.005,
  );
  const lines = width && depth && !isSetAskew(sourceOf(largest.file)) ? (height ? 3 : 2) : 0;
  return { box: full, file, method: `box of all its solids, ${FROM_TRIANGLES}s`, lines };
}

/**
 * The box round a product that the user has turned off the axes is not its size.
 * @param {import('./types.js').Source} [source]
 */
function isSetAskew(source) {
  const { turn = [], placedBy, placement } = source ?? {};
  return [...turn, ...(placedBy === 'hand' ? (placement?.rotation ?? []) : [])].some((angle) => angle % 90 !== 0);
}

/**
 * Whether the files themselves say how two CAD files lie to each other.
 * @type {(a: import('./types.js').Source | undefined, b: import('./types.js').Source | undefined) => boolean}
 */
function belongTogether(a, b) {
  if (a === b) return true;
  const both = [a, b];
  if (both.some((source) => source?.placedBy === 'assumed' || source?.turn?.some((angle) => angle % 360 !== 0)))
    return false;
  if (both.some((source) => source?.placedBy === 'hand')) return false;
  return both.every((source) => source?.placedBy) || JSON.stringify(a?.placement) === JSON.stringify(b?.placement);
}

/**
 * Askew, a board has no line. On its edge, its width or depth is its thickness, so an assumed one leaves none either.
 * @param {Layout} layout
 */
function measuredBoard({ id, slab, board, matrix }) {
  const { thicknessAssumed } = board.file;
  const square = [0, 1, 2, 4, 5, 6].every((i) => Math.abs(matrix.elements[i] - Math.round(matrix.elements[i])) < 1e-5);
  const flat = Math.abs(matrix.elements[5]) > 0.99999;
  const method = `box of the Edge.Cuts outline${thicknessAssumed ? '' : ', and the stated thickness'}`;
  return { box: slab.box, file: id, method, lines: !square ? 0 : thicknessAssumed ? (flat ? 2 : 0) : 3 };
}

/** Everyone who is credited, each with the licences of their files. @param {import('./types.js').Source[]} sources */
function creditCaption(sources) {
  const makers = [...new Set(sources.flatMap(({ credit }) => credit || []))].map((credit) => {
    const theirs = sources.filter((source) => source.credit === credit);
    const licences = theirs
      .filter(({ licence }, index) => theirs.findIndex((other) => other.licence === licence) === index)
      .flatMap(({ id, licence }) => from(id, 'see Sources')('Licence', licence?.replace(/^see .*/, '')));
    return [...from(theirs[0].id, 'see Sources')('Credit', credit), ...licences];
  });
  const text = makers.map((facts) => facts.map((fact) => fact.text).join(' · ')).join('; ');
  return { id: 'credit', text, facts: makers.flat() };
}

/**
 * The four captions that the core finds room for, in its order; a text may be empty.
 * @param {Stack} stack
 * @param {Pick<import('./types.js').TeardownDocument, 'title' | 'sources'>} document
 * @returns {{ id: string, text: string, facts: Fact[] }[]}
 */
export function describeCaptions(stack, { title, sources }) {
  const files = [...new Set(stack.parts.map((part) => part.file))].join(', ');
  const total = from(files, 'counted: CAD parts, boards and fitted footprints')(
    'Parts',
    counted(stack.parts.length, 'part'),
  );
  const layout = mainBoard(stack);
  const copper =
    layout && !isPlate(layout.board) ? boardFacts(layout).filter(({ what }) => /Copper|Vias/.test(what)) : [];
  /** @type {(id: string, facts: Fact[], between: string) => { id: string, text: string, facts: Fact[] }} */
  const caption = (id, facts, between) => ({ id, facts, text: facts.map((fact) => fact.text).join(between) });
  return [
    { id: 'title', text: title, facts: [] },
    caption('parts', stack.parts.length > 1 ? total : [], ''),
    caption('board', copper, ', '),
    creditCaption(sources),
  ];
}
