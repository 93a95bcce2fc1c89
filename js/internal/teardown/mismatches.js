// What does not agree between BOM, board and case, which usually means files of different revisions.
import { core } from './core.js';
import { lengthText, sizeText } from './describe.js';
import { movedPoint, sizeOf, union } from './geometry.js';
import { patternOf } from './placement.js';

/** @typedef {import('./types.js').Notice} Notice */
/** @typedef {import('./assembly.js').Assembly} Assembly */
/** @typedef {import('./assembly.js').Layout} Layout */
/** @typedef {import('./bodies.js').Hole} Hole */
/** @typedef {{ id: string, matched: number, error: number, misses: { hole: Hole, by: number }[] }} Agreement */

/** Each file that has shapes, with its holes. @param {Assembly} assembly */
function holesByFile({ parts, layouts, sources }) {
  const solidsOf = (/** @type {string} */ id) => [
    ...parts.filter((part) => part.file === id && part.role === 'solid'),
    ...layouts.flatMap(({ twin }) => (twin?.file === id ? [twin] : [])),
  ];
  return [
    ...sources.filter((source) => source.cad).map(({ id }) => ({ id, ...patternOf(solidsOf(id)) })),
    ...layouts.map(({ id, holes, slab }) => ({ id, holes, box: slab.box })),
  ];
}

/** @type {(layout: Layout, agreements: Agreement[]) => Notice[]} */
function holeMismatches({ id, matrix, twin }, agreements) {
  const partners = agreements.filter(({ matched }) => matched >= 2);
  if (agreements.length > 0 && partners.length === 0 && !twin) {
    const others = agreements.map((other) => other.id).join(' or ');
    const message = `no holes of ${id} line up with those of ${others}; check its "placement" in teardown.json`;
    return [{ code: 'NO_MATCHING_HOLES', message }];
  }
  return partners.flatMap((other) =>
    other.misses.map(({ hole, by }) => {
      const [x, , y] = movedPoint(hole.centre, matrix.clone().invert()).map(lengthText);
      return {
        code: 'HOLE_MOVED',
        message: `the hole at (${x}, ${y}) in ${id} is ${lengthText(by)} mm from its place in ${other.id}`,
      };
    }),
  );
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
    patternOf([twin]).holes,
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

/** @param {Assembly} assembly */
export function compareSources(assembly) {
  const files = assembly.layouts.length > 0 ? holesByFile(assembly) : [];
  /** @type {Notice[]} */
  const mismatches = [];
  /** @type {Map<string, Agreement[]>} */
  const agreements = new Map();
  for (const layout of assembly.layouts) {
    const others = files.filter(({ id }) => id !== layout.id);
    const found = others.map(({ id, holes }) => ({ id, ...core().compareHoles(layout.holes, holes) }));
    agreements.set(layout.id, found);
    mismatches.push(...holeMismatches(layout, found), ...shapeMismatches(layout, assembly));
    for (const { code, message } of layout.join?.mismatches ?? [])
      mismatches.push({ code, message: `${layout.join?.id} against ${layout.id}: ${message}` });
  }
  for (const { id, bom } of assembly.sources) {
    if (bom && !assembly.layouts.some(({ join }) => join?.id === id))
      mismatches.push({ code: 'BOM_UNUSED', message: `${id} is not the BOM of any board given, so it is not used` });
  }
  return { mismatches, agreements };
}
