// Hands the files' shapes to the core, which finds the stack axis and where each file goes.
import { boardBodies, boardFrame, boardHoles, bomFor, cadBodies, isPlate, movedBody, movedHoles } from './bodies.js';
import { core } from './core.js';
import { boxOf, placementOf, rounded, vector } from './geometry.js';

/** @typedef {import('./bodies.js').Board} Board */
/** @typedef {import('./types.js').Source} Source */
/** @typedef {import('./types.js').Vec3} Vec3 */

/**
 * The boxes of a board's key switches, and of those that its hot-swap footprints would take.
 * @type {(board: Board, bodies: import('./bodies.js').Body[]) => import('./types.js').Box[]}
 */
function keysOf({ footprints, thickness }, bodies) {
  return footprints.flatMap((footprint) => {
    const { x, y, name, family, side } = footprint;
    const box = bodies.find((body) => body.footprint === footprint)?.box;
    if (family === 'key') return box ?? [];
    if (!/hot.?swap/i.test(name)) return [];
    const height = /choc|low.?profile/i.test(name) ? 8 : 15;
    // A socket is on the other side from its key.
    const foot = (box ? box.max[1] > thickness + 0.5 : side === 'back') ? -height : thickness;
    return { min: [x - 7, foot, y - 7], max: [x + 7, foot + height, y + 7] };
  });
}

/**
 * @param {import('./types.js').Three} THREE
 * @param {import('./sources.js').Loaded[]} sources
 * @param {(id: string) => number | undefined} chosen the board of a panel that the user wants, from 1
 */
export function placeSources(THREE, sources, chosen) {
  const faceUp = boardFrame(THREE).invert();
  /** @type {(id: string, board: Board) => object} */
  function shapeOf(id, board) {
    const bodies = boardBodies(THREE, id, board, bomFor(board, sources)).map((body) => movedBody(body, faceUp));
    return {
      solids: bodies.map((body) => body.mesh),
      screws: movedHoles(boardHoles(board, 'mounting'), faceUp),
      drills: movedHoles(boardHoles(board, 'all'), faceUp),
      keys: keysOf(board, bodies),
      plate: isPlate(board),
      cutouts: board.cutouts.map((points) =>
        boxOf({ positions: Float32Array.from(points.flatMap(([x, y]) => [x, board.thickness, y])) }),
      ),
    };
  }
  const files = sources.flatMap((source) => {
    const { id, cad, boards: file } = source;
    if (!file) return cad ? [{ id, bodies: cadBodies(source), boards: /** @type {Board[]} */ ([]) }] : [];
    const wanted = chosen(id);
    const largestFirst = [...file.boards].sort((a, b) => (Math.abs(a.area / b.area - 1) < 0.02 ? 0 : b.area - a.area));
    return [{ id, bodies: [], boards: wanted ? [boardNumbered(id, file, wanted)] : largestFirst }];
  });
  /** @type {{ up: Vec3, files: { columns: Vec3[], board: number, evidence: Source['placedBy'] }[] }} */
  const arrangement = core().arrange(
    files.map(({ id, bodies, boards }) => ({
      name: id,
      solids: bodies.map((body) => body.mesh),
      names: bodies.map((body) => body.name),
      boards: boards.map((board) => shapeOf(id, board)),
    })),
  );
  /** @type {Map<string, Pick<Source, 'board' | 'placement' | 'placedBy'>>} */
  const found = new Map();
  for (const [index, { columns, board: which, evidence }] of arrangement.files.entries()) {
    const { id, boards } = files[index];
    const matrix = new THREE.Matrix4().fromArray(columns.flatMap((column, i) => [...column, i === 3 ? 1 : 0]));
    const board = boards[which];
    const number = board?.file.boards.length > 1 ? board.index + 1 : undefined;
    found.set(
      id,
      board
        ? { board: number, placement: placementOf(THREE, matrix.multiply(faceUp)) }
        : { placement: placementOf(THREE, matrix), placedBy: evidence },
    );
  }
  return { up: vector((axis) => rounded(arrangement.up[axis], 6)), found };
}

/** @type {(id: string, file: import('../board/types.js').BoardFile, number: number) => Board} */
export function boardNumbered(id, { boards }, number) {
  const held = boards.length === 1 ? 'one board' : `boards 1 to ${boards.length}`;
  if (!boards[number - 1]) throw new Error(`${id}: there is no board ${number}; the file holds ${held}`);
  return boards[number - 1];
}
