// The product's parts, placed as teardown.json says. Something that two files both draw is kept once.
import {
  boardBodies,
  boardFrame,
  boardHoles,
  bodyOf,
  bomFor,
  cadBodies,
  checkPartCount,
  movedBody,
  movedHoles,
} from './bodies.js';
import { core } from './core.js';
import { centreOf, matrixOf, merged, union, uprightMatrix } from './geometry.js';
import { createIds, slugOf } from './names.js';
import { boardNumbered } from './placement.js';
import { productNameOf, titleFromFile } from './titles.js';

/** @typedef {import('./bodies.js').Body} Body */
/**
 * @typedef {object} Layout a board file, placed
 * @property {string} id
 * @property {import('./bodies.js').Board} board
 * @property {import('three').Matrix4} matrix from the frame that it is built in
 * @property {Body} slab
 * @property {Body | undefined} twin the same board in a CAD file, which the painted one replaces
 * @property {import('./bodies.js').Hole[]} holes for screws
 * @property {ReturnType<typeof bomFor>} join
 */
/**
 * @typedef {Body & { id: string, layout?: Layout, host?: string, family?: string }} Part `host` is the id of the board
 *   that it is soldered to, and `family` what it is: a component's family, or 'board' for a board drawn in CAD
 */
/** @typedef {{ parts: Part[], layouts: Layout[], sources: import('./sources.js').Loaded[] }} Assembly */

/**
 * Where a CAD file draws a board's components, its solids stand in for the plain packages.
 * @type {(slab: Body, packages: Body[], solids: Body[]) => { components: Body[], others: Body[] }}
 */
function preferModels(slab, packages, solids) {
  const boxes = (/** @type {Body[]} */ bodies) => bodies.map((body) => body.box);
  /** @type {number[]} */
  const modelled = core().packagesModelled(boxes(solids), boxes(packages), slab.box);
  const components = packages.map((plain, index) => {
    const models = solids.filter((_, solid) => modelled[solid] === index);
    if (models.length === 0) return plain;
    const body = bodyOf(models[0].file, 'component', plain.name, merged(models.map((model) => model.mesh)));
    return { ...body, modelName: models[0].name, footprint: plain.footprint, line: plain.line };
  });
  return { components, others: solids.filter((_, solid) => modelled[solid] < 0) };
}

/** @type {(source: import('./sources.js').Loaded, sources: import('./sources.js').Loaded[]) => Body[]} */
function titledBodies(source, sources) {
  const bodies = cadBodies(source);
  const title = bodies.length === 1 ? titleFromFile(source.id, bodies[0].name, sources) : undefined;
  return bodies.map((body) => ({ ...body, title, product: productNameOf(source) }));
}

/** Ties components to their boards, and finds the boards that only CAD files draw. @param {Part[]} parts */
function withHosts(parts) {
  /** @type {{ host: number, family: string }[]} */
  const mounts = core().findMounts(forCore(parts));
  const slabs = new Map(parts.filter(({ role }) => role === 'board').map(({ id, layout }) => [layout, id]));
  return parts.map((part, index) => {
    const { host, family } = mounts[index];
    if (part.footprint) return { ...part, host: slabs.get(part.layout), family: part.footprint.family };
    return { ...part, host: parts[host]?.id, family };
  });
}

/**
 * @param {import('./types.js').Three} THREE
 * @param {Pick<import('./types.js').TeardownDocument, 'sources' | 'up'>} document
 * @param {import('./sources.js').Loaded[]} sources
 * @returns {Assembly}
 */
export function assemble(THREE, document, sources) {
  const files = document.sources.flatMap(({ id, kind, placement, placedBy, turn, board: number = 1 }) => {
    const source = sources.find((loaded) => loaded.id === id);
    if (!source || kind === 'bom' || placedBy === 'copy') return [];
    const board = source.boards && boardNumbered(id, source.boards, number);
    const join = board && bomFor(board, sources);
    const bodies = board ? boardBodies(THREE, id, board, join) : titledBodies(source, sources);
    const matrix = uprightMatrix(THREE, document.up).multiply(matrixOf(THREE, placement));
    if (turn) {
      // A board turns about its own middle, not that of the packages assumed for it.
      const position = centreOf(
        union((board ? bodies.slice(0, 1) : bodies).map((body) => movedBody(body, matrix).box)),
      );
      matrix.premultiply(new THREE.Matrix4().setPosition(...position).invert());
      matrix.premultiply(matrixOf(THREE, { position, rotation: turn }));
    }
    return [{ id, board, join, bodies, matrix }];
  });
  if (files.length === 0) throw new Error('a teardown needs a STEP, IGES or .kicad_pcb file; a BOM has no shapes');
  const count = files.reduce((sum, file) => sum + file.bodies.length, 0);
  checkPartCount(count, 'the files');

  const whole = union(files.flatMap(({ bodies, matrix }) => bodies.map((body) => movedBody(body, matrix).box)));
  const [x, , z] = centreOf(whole);
  for (const file of files) {
    file.matrix.premultiply(new THREE.Matrix4().makeTranslation(-x, -whole.min[1], -z));
    file.bodies = file.bodies.map((body) => movedBody(body, file.matrix));
  }

  let solids = files.flatMap((file) => (file.board ? [] : file.bodies));
  /** @type {Layout[]} */
  const layouts = [];
  /** @type {(Body & { layout?: Layout })[]} */
  const electronics = [];
  for (const { id, board, join, matrix, bodies } of files) {
    if (!board) continue;
    const [slab, ...packages] = bodies;
    const twin =
      solids[
        core().twinOf(
          slab.box,
          solids.map((solid) => solid.box),
        )
      ];
    const rest = solids.filter((solid) => solid !== twin);
    const { components, others } = preferModels(slab, packages, rest);
    solids = others;
    const holes = movedHoles(boardHoles(board, 'mounting'), matrix);
    const layout = { id, board, join, slab, twin, holes, matrix: matrix.clone().multiply(boardFrame(THREE)) };
    layouts.push(layout);
    electronics.push(...[slab, ...components].map((body) => ({ ...body, layout })));
  }
  const unique = createIds();
  const parts = [...solids, ...electronics].map((body) => ({
    ...body,
    id: unique((body.role === 'component' ? body.name : slugOf(body.name)) || 'part'),
  }));
  return { parts: withHosts(parts), layouts, sources };
}

/** @param {Part} part */
export const traitsOf = ({ role, name, family = '' }) => ({ role, name, family });

/** Parts as the core takes them. @param {Part[]} parts */
export function forCore(parts) {
  const indices = new Map(parts.map((part, index) => [part.id, index]));
  return parts.map((part) => {
    const { mesh, footprint, line, layout, host } = part;
    const stock = line ? `${layout?.join?.id}\n${line.row}` : `${footprint?.value}\n${footprint?.name}`;
    return { ...traitsOf(part), mesh, stock, host: indices.get(host ?? '') ?? -1 };
  });
}

/**
 * The parts that are in a layer, and the same as the core takes them.
 * @param {Assembly} assembly
 * @param {Pick<import('./types.js').TeardownDocument, 'layers' | 'exits' | 'gap'>} document
 */
export function stackOf(assembly, { layers, exits = [], gap }) {
  const listed = new Set(layers.flatMap((layer) => layer.parts));
  const parts = assembly.parts.filter((part) => listed.has(part.id));
  const indices = new Map(parts.map((part, index) => [part.id, index]));
  const indexOf = (/** @type {string} */ id) => /** @type {number} */ (indices.get(id));
  const product = {
    parts: forCore(parts),
    layers: layers.map((layer) => ({ ...layer, parts: layer.parts.map(indexOf) })),
    exits: exits.filter(({ part }) => listed.has(part)).map((exit) => ({ ...exit, part: indexOf(exit.part) })),
    gap,
  };
  /**
   * @type {{ moves: Move[], openEach: number, closeEach: number, slideEach: number, openSeconds: number,
   *   closeSeconds: number }}
   */
  const motion = core().planMotion(product);
  return { parts, indexOf, product, motion, box: union(parts.map((part) => part.box)) };
}

/** @typedef {{ by: import('./types.js').Vec3, openAt: number, closeAt: number }} Slide */
/** @typedef {Omit<Slide, 'by'> & { offset: import('./types.js').Vec3, slides: Slide[] }} Move `offset` has the slides in it */
/** @typedef {ReturnType<typeof stackOf>} Stack */
