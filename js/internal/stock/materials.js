import { checksFor } from './arguments.js';
import { grating, hazard, plate, soil } from './surfaces.js';
import { sharedTexture } from './textures.js';

/** @typedef {import('three').ColorRepresentation} Tint */

/**
 * A new set of the stock materials.
 * @param {import('../types.js').Three} THREE
 * @param {{ metal?: Tint, dark?: Tint, led?: Tint[] } | null} [tints]
 */
export function makeMaterials(THREE, tints) {
  const { must } = checksFor('makeMaterials', THREE);
  const dark = tints?.dark ?? '#3d434a';
  const led = tints?.led ?? [];
  must(Array.isArray(led), 'led', '[baseColor, emissiveColor]', led);

  /** @param {Tint} color @param {object} image */
  const surface = (color, image, metalness = 0.5, roughness = 0.5, u = 1, v = 1) => {
    const map = sharedTexture(THREE, image);
    map.repeat.set(u, v);
    return new THREE.MeshStandardMaterial({ color, map, metalness, roughness });
  };
  /** @param {Tint} color @param {Tint} emissive */
  const lamp = (color, emissive) => new THREE.MeshStandardMaterial({ color, emissive, roughness: 0.35 });
  const set = {
    metal: surface(tints?.metal ?? '#a4abb3', plate),
    dark: surface(dark, plate, 0.45, 0.58),
    hazard: surface(0xffffff, hazard, 0.4, 0.6, 1, 0.5),
    led: lamp(led[0] ?? 0x0a2630, led[1] ?? 0x35d6ff),
    beacon: lamp(0x400c08, 0xff3018),
    soil: surface(0x77664e, soil, 0, 1, 2, 2),
    grating: surface(0x666c73, grating, 0.5, 0.6),
  };
  // Not as `name`, which exports and dumps would show.
  for (const [stock, material] of Object.entries(set)) Object.assign(material, { stock });
  return set;
}
