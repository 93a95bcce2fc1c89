// How each finish is lit, and how it sounds when it lands.
import { traitsOf } from './assembly.js';
import { core } from './core.js';
import { catalogueTitle, solidTitle } from './titles.js';

/** @typedef {import('./types.js').Finish} Finish */

/** @type {Record<Finish, import('three').MeshPhysicalMaterialParameters>} */
const SURFACES = {
  plastic: { roughness: 0.58, metalness: 0 },
  metal: { roughness: 0.32, metalness: 1 },
  rubber: { roughness: 0.92, metalness: 0 },
  glass: { roughness: 0.08, metalness: 0, transparent: true, opacity: 0.38, clearcoat: 1 },
  board: { roughness: 0.45, metalness: 0, clearcoat: 0.5, clearcoatRoughness: 0.3 },
  emitter: { roughness: 0.35, metalness: 0, emissiveIntensity: 2.5 },
};

/** @type {Record<Finish, import('../types.js').SoundId>} */
export const LANDINGS = {
  plastic: 'piece',
  metal: 'lock',
  rubber: 'stow',
  glass: 'small',
  board: 'small',
  emitter: 'small',
};

// Black plastic would vanish against a dark ground, and white would lose its shape under the key light.
const [DARKEST, LIGHTEST] = [0.05, 0.55];
const UNCOLOURED = /** @type {const} */ ([0.6, 0.6, 0.58]);

/** One material for each finish and colour. @param {import('./types.js').Three} THREE */
export function createFinishes(THREE) {
  const made = new Map();
  /** @type {(finish: Finish, given: string | import('./types.js').Vec3 | null, twoSided?: boolean) =>
   *   import('three').Material} */
  return (finish, given, twoSided = false) => {
    const key = `${finish} ${given} ${twoSided}`;
    const side = twoSided ? THREE.DoubleSide : THREE.FrontSide;
    if (!made.has(key)) {
      const color =
        typeof given === 'string' ? new THREE.Color(given) : new THREE.Color().fromArray(given ?? UNCOLOURED);
      color.addScalar(Math.max(0, DARKEST - Math.max(color.r, color.g, color.b)));
      if (finish === 'plastic') color.multiplyScalar(Math.min(1, LIGHTEST / Math.min(color.r, color.g, color.b)));
      const glow = finish === 'emitter' ? { emissive: color } : {};
      made.set(key, new THREE.MeshPhysicalMaterial({ name: finish, color, side, ...SURFACES[finish], ...glow }));
    }
    return made.get(key);
  };
}

/** @type {(part: import('./assembly.js').Part) => import('./types.js').Material} */
export function guessMaterial(part) {
  const meaning = part.name || part.family ? catalogueTitle(solidTitle(part.name, '')) : core().shapeOf(part.mesh);
  const name = `${part.name} ${meaning ?? ''}`;
  const { finish, color } = core().guessMaterial({ ...traitsOf(part), name });
  const coloured = part.drawnAs !== undefined || part.mesh.patches.some((patch) => patch.color);
  return { finish, color: coloured ? null : color };
}
