// Meshes for the blocks that the core describes a package with.
import { sessionOf } from './read-board.js';
import { Triangles } from './triangles.js';

/** @import { Three } from '../types.js' */

/**
 * @typedef {{ stuff: number, min: number[], max: number[], axis: number, radius: number, bevel: number, wall: number }}
 *   Block see core/board/bodies.hpp
 */

/** In the order of the core's `Stuff`. Blacks are dark greys, so that they show against a dark ground. */
const STUFFS = [
  { name: 'epoxy', color: 0x232427, roughness: 0.6, metalness: 0 },
  { name: 'nylon', color: 0xd2cec2, roughness: 0.55, metalness: 0 },
  { name: 'tin', color: 0xc6c8cb, roughness: 0.34, metalness: 1 },
  { name: 'gold', color: 0xebcb8b, roughness: 0.28, metalness: 1 },
  { name: 'steel', color: 0xc9c8c4, roughness: 0.3, metalness: 1 },
  { name: 'ceramic', color: 0x9c7650, roughness: 0.5, metalness: 0 },
  { name: 'ferrite', color: 0x3b3c40, roughness: 0.72, metalness: 0 },
  { name: 'lens', color: 0xe9e6cf, roughness: 0.15, metalness: 0 },
  { name: 'marking', color: 0x9a9b9c, roughness: 0.8, metalness: 0 },
];

/**
 * A material with an sRGB colour, whether or not this version of three.js converts colours itself.
 * @param {Three} THREE
 * @param {{ name: string, color: number, roughness: number, metalness: number }} look
 */
export function plainMaterial(THREE, look) {
  const material = new THREE.MeshStandardMaterial(look);
  if (Number.parseInt(THREE.REVISION, 10) < 152) material.color.convertSRGBToLinear();
  return material;
}

/**
 * Sweeps a rounded rectangle along the block's axis.
 * @param {Triangles} mesh
 * @param {Block} block
 * @param {number} up 1 on the front, -1 on the back
 */
function addBlock(mesh, { min, max, axis, radius, bevel, wall }, up) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const half = min.map((low, i) => (max[i] - low) / 2);
  const narrow = Math.min(half[u], half[v]);
  const round = Math.min(Math.max(radius, bevel), narrow);
  const edge = Math.min(bevel, round, half[axis] * (axis === 1 ? 2 : 1), wall ? wall / 2 : round);
  const steps = round > 0.5 ? 6 : round > 0.12 ? 3 : 1;
  const [low, high] = [min[axis], max[axis]];

  /** @type {(inset: number, along: number, outward: number, forward: number) => number[]} */
  const ring = (inset, along, outward, forward) =>
    Array.from({ length: 4 * (steps + 1) }, (_, i) => {
      const corner = Math.floor(i / (steps + 1));
      const angle = ((corner + (i % (steps + 1)) / steps) * Math.PI) / 2;
      const r = Math.max(round - inset, 0);
      const [position, normal] = [min.map((from, k) => from + half[k]), [0, 0, 0]];
      position[u] += (corner % 3 === 0 ? 1 : -1) * (half[u] - inset - r) + r * Math.cos(angle);
      position[v] += (corner < 2 ? 1 : -1) * (half[v] - inset - r) + r * Math.sin(angle);
      position[axis] = along;
      [normal[u], normal[v], normal[axis]] = [outward * Math.cos(angle), outward * Math.sin(angle), forward];
      position[1] *= up;
      normal[1] *= up;
      return mesh.vertex(position, normal);
    });

  // What stands on the board is square at its foot.
  const foot = axis === 1 ? 0 : edge;
  const rings = [ring(foot, low, 0, -1), ring(0, low + foot, 1, 0), ring(0, high - edge, 1, 0)];
  const [cos, sin] = [Math.SQRT1_2, Math.SQRT1_2];
  if (edge > 0.1) rings.push(ring(edge * (1 - cos), high - edge * (1 - sin), cos, sin));
  rings.push(ring(edge, high, 0, 1));
  if (wall) {
    rings.push(
      ring(wall, high, 0, 1),
      ring(wall, high, -1, 0),
      ring(wall, low, -1, 0),
      ring(wall, low, 0, -1),
      rings[0],
    );
  } else {
    for (const cap of [rings[0], rings[rings.length - 1]])
      for (let i = 2; i < cap.length; i++) mesh.triangle(cap[0], cap[i - 1], cap[i]);
  }
  for (let k = 1; k < rings.length; k++) {
    const [a, b] = [rings[k - 1], rings[k]];
    for (let i = 0; i < a.length; i++) mesh.quad(a[i], a[(i + 1) % a.length], b[(i + 1) % a.length], b[i]);
  }
}

/**
 * @param {Three} THREE
 * @param {Block[]} blocks
 * @param {number} up
 */
function shapeOf(THREE, blocks, up) {
  /** @type {Map<number, Triangles>} */
  const meshes = new Map();
  const box = new THREE.Box3();
  for (const block of blocks) {
    const mesh = meshes.get(block.stuff) ?? new Triangles();
    meshes.set(block.stuff, mesh);
    addBlock(mesh, block, up);
    for (const corner of [block.min, block.max]) box.expandByPoint(new THREE.Vector3().fromArray(corner));
  }
  return { box, geometries: [...meshes].map(([stuff, mesh]) => ({ stuff, geometry: mesh.geometry(THREE) })) };
}

/**
 * @param {Three} THREE
 * @param {import('./types.js').Board} board
 * @param {Set<string>} omit
 * @returns {import('./types.js').Package[]}
 */
export function buildPackages(THREE, board, omit) {
  const { core, design } = sessionOf(board);
  const materials = STUFFS.map((look) => plainMaterial(THREE, look));
  /** @type {Map<string, ReturnType<typeof shapeOf>>} */
  const shapes = new Map();
  return board.footprints.flatMap((footprint, index) => {
    const { designator, side, family } = footprint;
    const blocks = omit.has(designator) ? [] : core.body(design, board.index, index);
    if (blocks.length === 0) return [];
    const up = side === 'front' ? 1 : -1;
    const key = JSON.stringify([up, blocks], (_, value) =>
      typeof value === 'number' ? Math.round(value * 1e4) : value,
    );
    const shape = shapes.get(key) ?? shapeOf(THREE, blocks, up);
    shapes.set(key, shape);

    const object = new THREE.Group();
    object.name = designator;
    object.position.set(footprint.x, side === 'front' ? board.thickness : 0, footprint.y);
    object.rotation.y = (footprint.angle * Math.PI) / 180;
    for (const { stuff, geometry } of shape.geometries) object.add(new THREE.Mesh(geometry, materials[stuff]));
    object.updateMatrix();
    const anchor = shape.box.getCenter(new THREE.Vector3()).setY(up * shape.box.max.y);
    const size = shape.box.getSize(new THREE.Vector3()).toArray();
    return {
      object,
      footprint,
      designator,
      side,
      family,
      size,
      heightAssumed: true,
      anchor: anchor.applyMatrix4(object.matrix).toArray(),
    };
  });
}
