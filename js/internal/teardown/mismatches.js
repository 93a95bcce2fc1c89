// What does not agree between BOM, board and case, which usually means files of different revisions.
import { joinBom } from '../board/bom.js';
import { summedUp } from '../board/summed-up.js';
import { core } from './core.js';
import { lengthText, sizeText } from './describe.js';
import { movedPoint, sizeOf, union } from './geometry.js';

/** @typedef {import('./types.js').Notice} Notice */
/** @typedef {import('./assembly.js').Assembly} Assembly */
/** @typedef {import('./assembly.js').Layout} Layout */
/** @typedef {import('./bodies.js').Hole} Hole */
/** @typedef {{ id: string, matched: number, error: number, misses: { hole: Hole, by: number }[] }} Agreement */

/** @param {import('./bodies.js').Body[]} bodies */
const holesIn = (bodies) => bodies.flatMap((body) => /** @type {Hole[]} */ (core().findHoles(body.mesh)));

/** Each file that has shapes, with its holes. @param {Assembly} assembly */
function holesByFile({ parts, layouts, sources }) {
  const solidsOf = (/** @type {string} */ id) => [
    ...parts.filter((part) => part.file === id && part.role === 'solid'),
    ...layouts.flatMap(({ twin }) => (twin?.file === id ? [twin] : [])),
  ];
  return [
    ...sources.filter((source) => source.cad).map(({ id }) => ({ id, holes: holesIn(solidsOf(id)) })),
    ...layouts.map(({ id, holes }) => ({ id, holes })),
  ];
}

/** @type {(agreements: Map<string, Agreement[]>, id: string) => Agreement[]} */
const partnersOf = (agreements, id) => (agreements.get(id) ?? []).filter(({ matched }) => matched >= 2);

/**
 * The files that a board should be tied to and is not. A board and a plate that fit each other may both miss the case.
 * @type {(id: string, assembly: Assembly, agreements: Map<string, Agreement[]>) => string[]}
 */
function unmatchedFiles(id, { layouts, sources }, agreements) {
  const tied = new Set([id]);
  for (const file of tied) {
    const twin = layouts.find((layout) => layout.id === file)?.twin;
    if (twin) tied.add(twin.file);
    for (const partner of partnersOf(agreements, file)) tied.add(partner.id);
  }
  if (tied.size === 1) return (agreements.get(id) ?? []).map((other) => other.id);
  const cads = sources.filter((source) => source.cad).map((source) => source.id);
  return cads.some((cad) => tied.has(cad)) ? [] : cads;
}

/** @type {(layout: Layout, assembly: Assembly, agreements: Map<string, Agreement[]>) => Notice[]} */
function holeMismatches({ id, matrix }, assembly, agreements) {
  const others = unmatchedFiles(id, assembly, agreements).join(' or ');
  const message = `no holes of ${id} line up with those of ${others}; check its "placement" in teardown.json`;
  const moved = partnersOf(agreements, id).flatMap((other) =>
    other.misses.map(({ hole, by }) => {
      const [x, , y] = movedPoint(hole.centre, matrix.clone().invert()).map(lengthText);
      return {
        code: 'HOLE_MOVED',
        message: `the hole at (${x}, ${y}) in ${id} is ${lengthText(by)} mm from its place in ${other.id}`,
      };
    }),
  );
  return others ? [{ code: 'NO_MATCHING_HOLES', message }, ...moved] : moved;
}

/** @type {(layout: Layout, assembly: Assembly) => Notice[]} */
function shapeMismatches({ id, slab, twin, board }, { parts }) {
  const solids = parts.filter((part) => part.role === 'solid');
  if (!twin) {
    const { plan } = solids.length > 0 ? core().misfitWithCase(slab.box, union(solids.map((s) => s.box))) : { plan: 0 };
    return plan > 0
      ? [{ code: 'STICKS_OUT', message: `${id} sticks ${lengthText(plan)} mm out of ${solids[0].file}` }]
      : [];
  }
  const { plan, thickness } = core().misfitWithTwin(slab.box, twin.box);
  const [ours, theirs] = [slab, twin].map((body) => sizeOf(body.box));
  /** @type {(code: string, axes: number[]) => Notice} */
  const differs = (code, axes) => {
    const [here, there] = [ours, theirs].map((size) => sizeText(axes.map((axis) => size[axis])));
    return {
      code,
      message: `the board is ${here} ${axes.length > 1 ? 'across' : 'thick'} in ${id}, but ${there} in ${twin.file}`,
    };
  };
  const strays = core().straysOn(
    twin.box,
    holesIn([twin]),
    solids.map((solid) => solid.box),
  );
  return [
    ...(plan > 0 ? [differs('OUTLINE_DIFFERS', [0, 2])] : []),
    ...(thickness > 0 && !board.file.thicknessAssumed ? [differs('THICKNESS_DIFFERS', [1])] : []),
    .../** @type {number[]} */ (strays).map((index) => ({
      code: 'NO_FOOTPRINT',
      message: `${solids[index].file} has "${solids[index].id}" on the board, where ${id} has no fitted footprint`,
    })),
  ];
}

/** @type {(bom: import('../board/types.js').Bom, layouts: Layout[]) => string} */
function whyUnused(bom, layouts) {
  const [nearest] = layouts
    .map((layout) => ({ layout, ...joinBom(bom, layout.board) }))
    .sort((a, b) => b.agreeing - a.agreeing || b.matches.length - a.matches.length);
  if (!nearest?.matches.length) return 'none of its designators is on any board given';
  const { layout, foreign, mismatches } = nearest;
  if (!foreign) return `a board takes one BOM, and ${layout.join?.id} fits ${layout.id} at least as well`;
  const example = mismatches.find(({ code }) => code === 'VALUE_DIFFERS')?.message;
  return `it seems to be another board's, since most of its parts are not those of ${layout.id} (${example})`;
}

/** @type {(sources: import('./types.js').Source[]) => Notice[]} */
function unplaced(sources) {
  const loose = sources.filter(({ placedBy }) => placedBy === 'nothing').map(({ id }) => id);
  const [subject, its] = loose.length > 1 ? ['they are', 'their'] : ['it is', 'its'];
  const where = `${new Intl.ListFormat('en-GB').format(loose)} ${loose.length > 1 ? 'go' : 'goes'}`;
  const message =
    `no holes, outline or faces say where ${where}, so ${subject} laid out beside the rest and no overall size is ` +
    `shown; set ${its} "placement" in teardown.json, or export one assembly`;
  const apart = sources
    .filter(({ placedBy }) => placedBy === 'apart')
    .map(({ id }) => ({
      code: 'NOT_ASSEMBLED',
      message:
        `the main solids of ${id} lie apart or in one another, so no overall size is shown; ` +
        'export it assembled, or as a file for each part',
    }));
  return [...(loose.length > 0 ? [{ code: 'NOT_PLACED', message }] : []), ...apart];
}

/**
 * @param {Assembly} assembly
 * @param {import('./types.js').Source[]} sources
 */
export function compareSources(assembly, sources) {
  const files = assembly.layouts.length > 0 ? holesByFile(assembly) : [];
  const mismatches = unplaced(sources);
  /** @type {Map<string, Agreement[]>} */
  const agreements = new Map();
  for (const layout of assembly.layouts) {
    const others = files.filter(({ id }) => id !== layout.id);
    const found = others.map(({ id, holes }) => ({ id, ...core().compareHoles(layout.holes, holes) }));
    agreements.set(layout.id, found);
  }
  for (const layout of assembly.layouts) {
    mismatches.push(
      ...summedUp([...holeMismatches(layout, assembly, agreements), ...shapeMismatches(layout, assembly)]),
    );
    for (const { code, message } of summedUp(layout.join?.mismatches ?? []))
      mismatches.push({ code, message: `${layout.join?.id} against ${layout.id}: ${message}` });
  }
  for (const { id, bom } of assembly.sources) {
    if (bom?.lines.length && !assembly.layouts.some(({ join }) => join?.id === id))
      mismatches.push({ code: 'BOM_UNUSED', message: `${id} is not used: ${whyUnused(bom, assembly.layouts)}` });
  }
  return { mismatches, agreements };
}
