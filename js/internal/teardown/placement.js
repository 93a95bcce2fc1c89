// Finds the stack axis and where each file goes. The core matches the holes; this says what is matched against what.
import {
  boardBodies,
  boardBox,
  boardFrame,
  boardHoles,
  bomFor,
  cadBodies,
  isPlate,
  movedBody,
  movedHoles,
} from './bodies.js';
import { core } from './core.js';
import {
  centreOf,
  diagonalOf,
  placementOf,
  planAreaOf,
  rounded,
  sizeOf,
  union,
  uprightMatrix,
  vector,
} from './geometry.js';

/** @typedef {import('./bodies.js').Body} Body */
/** @typedef {import('./bodies.js').Board} Board */
/** @typedef {import('./bodies.js').Hole} Hole */
/** @typedef {import('./types.js').Three} Three */
/** @typedef {import('./types.js').Vec3} Vec3 */
/** @typedef {import('three').Matrix4} Matrix4 */
/** @typedef {{ holes: Hole[], box: import('./types.js').Box }} Pattern */
/** @typedef {Pattern & { bodies: Body[], cad: boolean, stacked: boolean }} Placed in the upright frame */
/** @typedef {{ moving: number, fixed: number, columns: Vec3[], matched: number, seats: number[] }} Fit */

const THICKEST_BOARD = 4.5;

/** @type {(bodies: Body[]) => Pattern} */
export const patternOf = (bodies) => ({
  holes: bodies.flatMap((body) => core().findHoles(body.mesh)),
  box: union(bodies.map((body) => body.box)),
});

/** @type {(THREE: Three, board: Board, which: 'all' | 'mounting') => Pattern} Face up, as it is built. */
const boardPattern = (THREE, board, which) => ({
  holes: movedHoles(boardHoles(board, which), boardFrame(THREE).invert()),
  box: boardBox(board),
});

/** @type {(THREE: Three, fit: Fit) => Matrix4} */
const matrixOfFit = (THREE, { columns }) =>
  new THREE.Matrix4().fromArray(columns.flatMap((column, index) => [...column, index === 3 ? 1 : 0]));

/**
 * The CAD solid that is one of these boards drawn again, with the fit onto it. A plate of the same outline is not:
 * it lacks the holes for leads.
 * @type {(THREE: Three, boards: Board[], solids: Body[]) => (Fit & { twin: Body }) | undefined}
 */
function fitTwin(THREE, boards, solids) {
  const fits = solids.flatMap((twin) =>
    boards.flatMap((board, moving) => {
      const thickness = sizeOf(twin.box)[1];
      const ratio = planAreaOf(twin.box) / planAreaOf(boardBox(board));
      if (thickness > THICKEST_BOARD || ratio < 0.7 || ratio > 1.4) return [];
      const fit = core().bestFit([boardPattern(THREE, board, 'all')], [patternOf([twin])]);
      const asThick = Math.abs(thickness - board.thickness) <= 0.25;
      const same =
        board.holes.length < 2
          ? asThick && Math.abs(ratio - 1) < 0.02
          : fit.matched >= board.holes.length / 2 && (asThick || fit.matched > boardHoles(board, 'mounting').length);
      return same ? [{ ...fit, moving, twin }] : [];
    }),
  );
  return fits.sort((a, b) => b.matched - a.matched || b.columns[1][1] - a.columns[1][1])[0];
}

/**
 * The way that most of the surface faces, unless a board's holes show another: a board lies across the axis, low in
 * its case.
 * @type {(THREE: Three, solids: Body[], boards: Board[]) => Vec3}
 */
function findUp(THREE, solids, boards) {
  /** @type {Vec3} */
  const flattest = core().stackAxis(solids.map((body) => body.mesh));
  if (solids.length === 0 || boards.length === 0) return flattest;
  const axes = [
    flattest,
    ...[2, 1, 0].filter((axis) => flattest[axis] !== 1).map((axis) => vector((i) => +(i === axis))),
  ];
  const trials = axes
    .flatMap((axis) => [axis, vector((i) => 0 - axis[i])])
    .map((up) => {
      const upright = solids.map((body) => movedBody(body, uprightMatrix(THREE, up)));
      const twin = fitTwin(THREE, boards, upright);
      if (twin) return { up, matched: 1000 + twin.matched, height: -twin.columns[1][1] };
      const fixed = patternOf(upright);
      const fit = core().bestFit(
        boards.map((board) => boardPattern(THREE, board, 'mounting')),
        [fixed],
      );
      const height = rounded((fit.seats[0] - fixed.box.min[1]) / sizeOf(fixed.box)[1], 1);
      return { up, matched: fit.matched, height };
    });
  return trials.sort((a, b) => b.matched - a.matched || a.height - b.height)[0].up;
}

/**
 * Lays bodies over the holes that `fit` matched, and lets them down until they rest.
 * @type {(THREE: Three, bodies: Body[], fit: Fit, placed: Placed[], lid: boolean) => Matrix4}
 */
function seated(THREE, bodies, fit, placed, lid) {
  const matrix = matrixOfFit(THREE, fit);
  const turned = bodies.map((body) => movedBody(body, matrix));
  const meshes = (/** @type {boolean} */ under) =>
    placed.filter(({ stacked }) => (stacked || lid) === under).flatMap((item) => item.bodies.map((body) => body.mesh));
  const widest = turned.reduce((a, b) => (planAreaOf(b.box) > planAreaOf(a.box) ? b : a));
  const seat = core().freestSeat(widest.mesh, meshes(false), fit.seats);
  const resting = core().restingLift(
    turned.map((body) => body.mesh),
    meshes(false),
    seat,
    meshes(true),
  );
  const onSeat = seat - widest.box.min[1];
  const lift = fit.matched > 0 && !lid ? Math.max(onSeat, resting ?? onSeat) : (resting ?? onSeat);
  return matrix.premultiply(new THREE.Matrix4().makeTranslation(0, lift, 0));
}

/**
 * @param {Three} THREE
 * @param {import('./sources.js').Loaded[]} sources
 * @param {(id: string) => number | undefined} chosen the board of a panel that the user wants, from 1
 */
export function placeSources(THREE, sources, chosen) {
  const extent = (/** @type {Body[]} */ bodies) => diagonalOf(union(bodies.map((body) => body.box)));
  const cads = sources
    .filter((source) => source.cad)
    .map((source) => ({ id: source.id, bodies: cadBodies(source) }))
    .sort((a, b) => extent(b.bodies) - extent(a.bodies));
  const layouts = sources.flatMap(({ id, boards: file }) => {
    if (!file) return [];
    const wanted = chosen(id);
    const largestFirst = [...file.boards].sort((a, b) => (Math.abs(a.area / b.area - 1) < 0.02 ? 0 : b.area - a.area));
    return [{ id, boards: wanted ? [boardNumbered(id, file, wanted)] : largestFirst }];
  });
  const up = findUp(
    THREE,
    cads[0]?.bodies ?? [],
    layouts.flatMap(({ boards }) => boards),
  );
  const upright = uprightMatrix(THREE, up);

  /** @type {Placed[]} */
  const placed = [];
  /** @type {Map<string, Pick<import('./types.js').Source, 'board' | 'placement'>>} */
  const found = new Map();
  /** @type {(id: string, toUpright: Matrix4, board?: number) => void} */
  const record = (id, toUpright, board) =>
    void found.set(id, { board, placement: placementOf(THREE, upright.clone().invert().multiply(toUpright)) });

  /** @type {(id: string, bodies: Body[], lid: boolean) => void} */
  function placeCad(id, bodies, lid) {
    const own = patternOf(bodies);
    const inPlace = placed.some(({ holes }) => core().compareHoles(own.holes, holes).matched >= 2);
    const fit = placed.length > 0 && !inPlace ? core().bestFit([own], placed) : null;
    const stacked = fit?.matched >= 3;
    const matrix = stacked ? seated(THREE, bodies, fit, placed, lid) : new THREE.Matrix4();
    const there = bodies.map((body) => movedBody(body, matrix));
    placed.push({ ...patternOf(there), bodies: there, cad: true, stacked });
    record(id, matrix.multiply(upright));
  }

  /** @type {(id: string, boards: Board[]) => void} */
  function placeBoard(id, boards) {
    const onTwin = fitTwin(
      THREE,
      boards,
      placed.flatMap((item) => (item.cad ? item.bodies : [])),
    );
    const patterns = boards.map((board) => boardPattern(THREE, board, 'mounting'));
    /** @type {Fit | null} */
    const fit = onTwin ?? core().bestFit(patterns, placed);
    const index = fit?.moving ?? 0;
    const board = boards[index];
    const faceUp = boardFrame(THREE).invert();
    const bodies = boardBodies(THREE, id, board, bomFor(board, sources)).map((body) => movedBody(body, faceUp));
    let matrix = new THREE.Matrix4();
    if (onTwin) {
      matrix = matrixOfFit(THREE, onTwin);
      matrix.elements[13] = centreOf(onTwin.twin.box)[1] - (onTwin.columns[1][1] * board.thickness) / 2;
    } else if (fit) matrix = seated(THREE, bodies, fit, placed, false);
    const there = bodies.map((body) => movedBody(body, matrix));
    const holes = movedHoles(patterns[index].holes, matrix).map((hole) => ({
      ...hole,
      centre: vector((axis) => (axis === 1 ? there[0].box.max[1] : hole.centre[axis])),
    }));
    placed.push({ holes, box: there[0].box, bodies: there, cad: false, stacked: true });
    record(id, matrix.multiply(faceUp), board.file.boards.length > 1 ? board.index + 1 : undefined);
  }

  // Stacked in this order: the largest CAD file, a bottom plate, a model of a board, boards, plates, lids.
  const plateRank = (/** @type {string} */ id) => (/bottom|base|back/i.test(id) ? 1 : 4);
  const jobs = [
    ...cads.map(({ id, bodies: own }, index) => {
      const bodies = own.map((body) => movedBody(body, upright));
      const model = index > 0 && layouts.some(({ boards }) => fitTwin(THREE, boards, bodies));
      const flat = sizeOf(union(bodies.map((body) => body.box)))[1] <= THICKEST_BOARD;
      const rank = index === 0 ? 0 : model ? 2 : flat ? plateRank(id) : 5;
      return { rank, place: () => placeCad(id, bodies, rank === 5) };
    }),
    ...layouts.map(({ id, boards }) => ({
      rank: isPlate(boards[0]) ? plateRank(id) : 3,
      place: () => placeBoard(id, boards),
    })),
  ];
  for (const { place } of jobs.sort((a, b) => a.rank - b.rank)) place();
  return { up: vector((axis) => rounded(up[axis], 6)), found };
}

/** @type {(id: string, file: import('../board/types.js').BoardFile, number: number) => Board} */
export function boardNumbered(id, { boards }, number) {
  const held = boards.length === 1 ? 'one board' : `boards 1 to ${boards.length}`;
  if (!boards[number - 1]) throw new Error(`${id}: there is no board ${number}; the file holds ${held}`);
  return boards[number - 1];
}
