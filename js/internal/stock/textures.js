import { inertCanvas } from '../inert-canvas.js';
import { checksFor } from './arguments.js';

/** @import { Three } from '../types.js' */
/** @typedef {import('three').Texture} Texture */

/** @type {(THREE: any, texture: any) => Texture} */
function asColourMap(THREE, texture) {
  // Destructured, so that bundlers do not warn of an export that one version lacks.
  const { RepeatWrapping, SRGBColorSpace, sRGBEncoding } = THREE;
  if ('colorSpace' in texture) texture.colorSpace = SRGBColorSpace;
  else texture.encoding = sRGBEncoding;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.anisotropy = 4;
  return texture;
}

const sources = new WeakMap();

/**
 * A new texture on shared pixels.
 * @param {Three} THREE @param {any} image
 */
export function sharedTexture(THREE, image) {
  const texture = asColourMap(THREE, new THREE.DataTexture());
  texture.image = image;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true; // Before sharing, or each new rig would upload again.
  if (!sources.has(THREE.Texture)) sources.set(THREE.Texture, new Map());
  const known = sources.get(THREE.Texture);
  if (known.get(image)) texture.source = known.get(image);
  known.set(image, texture.source);
  return texture;
}

/**
 * A texture that `paint` draws.
 * @param {Three} THREE
 * @param {(ctx: CanvasRenderingContext2D, w: number, h: number) => void} paint
 */
export function canvasTex(THREE, paint, w = 256, h = 256) {
  const { must, numbers } = checksFor('canvasTex', THREE);
  must(typeof paint === 'function', 'paint', 'a function', paint);
  [w, h] = numbers({ w, h });
  must(w >= 1, 'w', '1 or more', w);
  must(h >= 1, 'h', '1 or more', h);
  /** @type {any} */
  let canvas =
    globalThis.document?.createElement('canvas') ?? (globalThis.OffscreenCanvas && new OffscreenCanvas(w, h));
  if (!canvas?.getContext('2d')) canvas = inertCanvas();
  canvas.width = w;
  canvas.height = h;
  paint(canvas.getContext('2d'), w, h);
  return asColourMap(THREE, new THREE.CanvasTexture(canvas));
}
