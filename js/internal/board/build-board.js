// A board as three.js objects: a drilled slab with painted faces, and a body for each fitted part.
import { disposeTree } from '../dispose-tree.js';
import { buildPackages, plainMaterial } from './packages.js';
import { sessionOf } from './read-board.js';
import { faceGeometries, wallGeometry } from './slab.js';

/** @import { Three } from '../types.js' */

const LAMINATE = { name: 'laminate', color: 0x77745a, roughness: 0.85, metalness: 0 };

/**
 * One face as pixels, in rows from the least y, covering `board.bounds`. It needs no canvas.
 * @param {import('./types.js').Board} board
 * @param {import('./types.js').Side} side
 * @param {import('./types.js').BuildOptions} [options]
 * @returns {{ width: number, height: number, pixelsPerMm: number, colour: Uint8Array, surface: Uint8Array }} RGBA;
 *   `surface` holds bump, roughness and metalness
 */
export function paintFace(board, side, { mask = '', silk = '', pixelsPerMm = 0 } = {}) {
  const { core, design } = sessionOf(board);
  return core.paint(design, board.index, side === 'back', mask, silk, pixelsPerMm);
}

/**
 * @param {Three} THREE
 * @param {import('three').MeshPhysicalMaterial} material
 * @param {ReturnType<typeof paintFace>} maps
 */
function applyMaps(THREE, material, { width, height, colour, surface }) {
  const [map, relief] = [colour, surface].map((pixels) =>
    Object.assign(new THREE.DataTexture(pixels, width, height, THREE.RGBAFormat), {
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      anisotropy: 8,
      needsUpdate: true,
    }),
  );
  const revision = Number.parseInt(THREE.REVISION, 10);
  Object.assign(map, revision < 152 ? { encoding: Reflect.get(THREE, 'sRGBEncoding') } : { colorSpace: 'srgb' });
  Object.assign(material, { map, bumpMap: relief, roughnessMap: relief, metalnessMap: relief });
  // Until r158 the scale was a length.
  Object.assign(material, { roughness: 1, metalness: 1, bumpScale: revision < 158 ? 0.08 : 2.5, needsUpdate: true });
  material.color.set(0xffffff);
}

/**
 * @param {Three} THREE
 * @param {import('./types.js').Board} board
 * @param {import('./types.js').BuildOptions} [options]
 * @returns {import('./types.js').BuiltBoard}
 */
export function buildBoard(THREE, board, options = {}) {
  const { core, design } = sessionOf(board);
  for (const colour of [options.mask, options.silk])
    if (colour && !core.isColour(colour))
      throw new Error(
        `"${colour}" is not a board colour: use green, red, blue, purple, black, white, yellow or #rrggbb`,
      );
  const palette = core.palette(design, options.mask ?? '');
  const [root, slab, front, back] = ['board', 'slab', 'front', 'back'].map((name) =>
    Object.assign(new THREE.Group(), { name }),
  );
  /** @type {(name: string, geometry: import('three').BufferGeometry, material: import('three').Material) => void} */
  const add = (name, geometry, material) => void slab.add(Object.assign(new THREE.Mesh(geometry, material), { name }));

  /** @type {import('./slab.js').Loop[]} */
  const loops = core.slab(design, board.index);
  const { color } = plainMaterial(THREE, { ...LAMINATE, color: palette.mask });
  const faces = faceGeometries(THREE, loops, board).map((geometry, i) => {
    const side = i === 0 ? /** @type {const} */ ('front') : /** @type {const} */ ('back');
    const material = new THREE.MeshPhysicalMaterial({
      name: `${side} face`,
      color,
      roughness: 0.4,
      clearcoat: 0.15,
      clearcoatRoughness: 0.3,
    });
    add(material.name, geometry, material);
    return { side, material };
  });
  const plating = { name: 'plating', color: palette.finish, roughness: 0.35, metalness: 1 };
  for (const look of [LAMINATE, plating]) {
    const walls = loops.filter(({ plated }) => plated === (look === plating));
    if (walls.length > 0) add(look.name, wallGeometry(THREE, walls, board.thickness), plainMaterial(THREE, look));
  }

  const packages = buildPackages(THREE, board, new Set(options.omit));
  for (const { object, side } of packages) (side === 'front' ? front : back).add(object);
  root.add(slab, front, back);
  root.traverse((object) => {
    if (object.type === 'Mesh') object.castShadow = object.receiveShadow = true;
  });

  const paint = () => {
    for (const { side, material } of faces.splice(0)) applyMaps(THREE, material, paintFace(board, side, options));
  };
  if (options.paint !== false) paint();
  // Its parts may have been moved to other parents since.
  const dispose = () => {
    for (const object of [...packages.map(({ object }) => object), slab, root]) disposeTree(object);
  };
  return { root, slab, front, back, packages, paint, dispose };
}
