// From @pmndrs/assets: Poly Haven's studio HDRI (CC0), and two weights of Inter (SIL OFL 1.1).
import medium from '@pmndrs/assets/fonts/inter_medium.woff.js';
import regular from '@pmndrs/assets/fonts/inter_regular.woff.js';
import studio from '@pmndrs/assets/hdri/studio.exr.js';
import { DataUtils, EquirectangularReflectionMapping, MathUtils } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { MONO_SUBSETS } from './mono-face.js';

export const SANS = '"Teardown Inter", "Noto Sans CJK SC", system-ui, sans-serif';
export const MONO = `"Teardown Mono", ${SANS}`;

/** @type {(dataUrl: any) => ArrayBuffer} The page's policy forbids fetching it. */
const bytesOf = (dataUrl) => Uint8Array.from(atob(dataUrl.split(',')[1]), (letter) => letter.charCodeAt(0)).buffer;

export async function loadFonts() {
  for (const [weight, data] of Object.entries({ 400: regular, 500: medium }))
    document.fonts.add(await new FontFace('Teardown Inter', bytesOf(data), { weight }).load());
  // With ligatures, a part number's "--" or "->" would be drawn as something else.
  for (const subset of MONO_SUBSETS)
    document.fonts.add(await new FontFace('Teardown Mono', subset, { featureSettings: '"calt" 0' }).load());
}

/**
 * The HDRI is a black room with a lamp and a softbox. The lamp would overexpose plastic and the walls would leave
 * metal black, so the lamp is dimmed, and a soft top light and bounce cards are added.
 */
export function studioEnvironment() {
  const texture = new EXRLoader().createDataTexture(bytesOf(studio));
  const { width, height } = texture.image;
  const texels = /** @type {Uint16Array} */ (texture.image.data);
  for (let y = 0; y < height; y++) {
    const above = MathUtils.smoothstep(y / height, 0.47, 0.72);
    for (let x = 0; x < width; x++) {
      // Brighter towards the softbox, so that a flat face shows a gradient.
      const angle = 2 * Math.PI * (x / width - 0.62);
      const top = 0.5 * above * (1 + 0.7 * Math.cos(angle));
      const bounce = 0.1 + 0.5 * (1 - above) * Math.sin(1.5 * angle) ** 4;
      for (let i = 4 * (y * width + x), end = i + 3; i < end; i++) {
        // Its compression leaves values below zero beside the lamp.
        const light = Math.max(DataUtils.fromHalfFloat(texels[i]), 0);
        texels[i] = DataUtils.toHalfFloat(top + bounce + (0.8 * light) / (1 + light / 14));
      }
    }
  }
  texture.mapping = EquirectangularReflectionMapping;
  return texture;
}
