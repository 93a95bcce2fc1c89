// three.js materials and textures as glTF's.
import { encodePng, packed, pixelsOf } from './pixels.js';

/** @import { Document } from './document.js' */
/** @import { Pixels } from './pixels.js' */
/** @typedef {Parameters<typeof packed>[1]} Recipe */

/** From three's constants, which are the same in every version, to those of WebGL. */
const GL = new Map([
  [1000, 10497],
  [1001, 33071],
  [1002, 33648],
  [1003, 9728],
  [1004, 9984],
  [1005, 9986],
  [1006, 9729],
  [1007, 9985],
  [1008, 9987],
]);
const [FRONT_SIDE, NEAREST, LINEAR] = [0, 1003, 1006];
const KEPT_MAPS = ['map', 'alphaMap', 'roughnessMap', 'metalnessMap', 'normalMap', 'aoMap', 'emissiveMap'];
/** @type {Recipe} */
// biome-ignore format: one entry for each of R, G, B and A
const COLOUR_AND_ALPHA = [[[0, 0]], [[0, 1]], [[0, 2]], [[0, 3], [1, 1]]];
/** @type {Recipe} */
const ROUGHNESS_AND_METAL = [[], [[0, 1]], [[1, 2]], []];

/** @type {(value: number) => number} */
export const unit = (value) => Math.min(Math.max(value, 0), 1) || 0;

/** @type {(material: any) => any[]} */
export const texturesOf = (material) => KEPT_MAPS.map((slot) => material[slot]).filter(Boolean);

/** @type {(doc: Document, texture: any) => object | undefined} */
function transformOf(doc, texture) {
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const [a, b, , c, d, , x, y] = texture.matrix.elements;
  if (a === 1 && b === 0 && c === 0 && d === 1 && x === 0 && y === 0) return undefined;
  const { rotation, repeat } = texture;
  if (rotation !== 0 && repeat.x !== repeat.y) doc.warn('a texture that is both turned and stretched is approximated');
  return doc.extension('KHR_texture_transform', { offset: [x, y], rotation, scale: repeat.toArray() });
}

/** @param {Document} doc */
export function createMaterialWriter(doc) {
  /** @type {{ entry: any, pixels: Pixels }[]} */
  const images = [];

  /**
   * The first texture that is there gives the wrapping and the transform.
   * @type {(textures: any[], recipe?: Recipe) => object | undefined}
   */
  function textureInfo(textures, recipe) {
    const texture = textures.find(Boolean);
    if (!texture) return undefined;
    const source = doc.once(['image', recipe, ...textures.flatMap((each) => [each?.image, each?.flipY])], () => {
      const layers = textures.map((each) => (each ? pixelsOf(each) : null));
      const first = layers.find(Boolean);
      if (!first) return doc.warn(`texture "${texture.name}" has no pixels that can be read, and is left out`);
      const entry = { name: texture.name || undefined, mimeType: 'image/png' };
      images.push({ entry, pixels: recipe ? packed(layers, recipe) : first });
      return doc.add('images', entry);
    });
    if (source === undefined) return undefined;
    const [wrapS, wrapT, minFilter] = [texture.wrapS, texture.wrapT, texture.minFilter].map((name) => GL.get(name));
    const settings = { wrapS, wrapT, minFilter, magFilter: GL.get(texture.magFilter === NEAREST ? NEAREST : LINEAR) };
    const sampler = doc.once(['sampler', ...Object.values(settings)], () => doc.add('samplers', settings));
    const index = doc.once(['texture', source, sampler], () => doc.add('textures', { source, sampler }));
    return { index, texCoord: texture.channel === 1 ? 1 : undefined, extensions: transformOf(doc, texture) };
  }

  /** @type {(m: any, strength: number) => object | undefined} */
  function extensionsOf(m, strength) {
    const extensions = {
      ...(!m.emissive && doc.extension('KHR_materials_unlit', {})),
      ...(strength > 1 && doc.extension('KHR_materials_emissive_strength', { emissiveStrength: strength })),
      ...(m.transmission > 0 &&
        doc.extension('KHR_materials_transmission', { transmissionFactor: unit(m.transmission) })),
      ...(m.clearcoat > 0 &&
        doc.extension('KHR_materials_clearcoat', {
          clearcoatFactor: unit(m.clearcoat),
          clearcoatRoughnessFactor: unit(m.clearcoatRoughness),
        })),
    };
    return Object.keys(extensions).length > 0 ? extensions : undefined;
  }

  /** @type {(m: any, tint: number[], lit: boolean) => number} */
  function write(m, tint, lit) {
    const label = `material "${m.name || m.type}"`;
    if (!m.color) doc.warn(`${label} has a shader of its own, and is plain white in the file`);
    for (const [slot, value] of Object.entries(m)) {
      if (value?.isTexture && !KEPT_MAPS.includes(slot)) doc.warn(`the ${slot} of ${label} is left out`);
    }
    /** @type {number[]} */
    const glow = (m.emissive?.toArray() ?? [0, 0, 0]).map((/** @type {number} */ c) => c * m.emissiveIntensity);
    const strength = Math.max(...glow, 1) || 1;
    const colour = tint.map((share, i) => unit(share * (m.color?.toArray()[i] ?? 1)));
    const normal = lit && textureInfo([m.normalMap]);
    const occlusion = textureInfo([m.aoMap]);
    const masked = !m.transparent && m.alphaTest > 0;
    return doc.add('materials', {
      name: m.name || undefined,
      pbrMetallicRoughness: {
        baseColorFactor: [...colour, m.transparent ? unit(m.opacity) : 1],
        baseColorTexture: m.alphaMap ? textureInfo([m.map, m.alphaMap], COLOUR_AND_ALPHA) : textureInfo([m.map]),
        metallicFactor: unit(m.metalness ?? 0),
        // The usual match between a Phong exponent and a roughness.
        roughnessFactor: unit(m.roughness ?? (2 / ((m.shininess ?? 0) + 2)) ** 0.25),
        metallicRoughnessTexture: textureInfo([m.roughnessMap, m.metalnessMap], ROUGHNESS_AND_METAL),
      },
      normalTexture: normal ? { ...normal, scale: m.normalScale.x } : undefined,
      occlusionTexture: occlusion && { ...occlusion, strength: unit(m.aoMapIntensity) },
      emissiveTexture: textureInfo([m.emissiveMap]),
      emissiveFactor: glow.some((c) => c > 0) ? glow.map((c) => unit(c / strength)) : undefined,
      alphaMode: m.transparent ? 'BLEND' : masked ? 'MASK' : undefined,
      alphaCutoff: masked ? m.alphaTest : undefined,
      doubleSided: m.side !== FRONT_SIDE || undefined,
      extensions: extensionsOf(m, strength),
    });
  }

  return {
    /** @type {typeof write} `tint` is an instance's colour; `lit` says that there are normals for a normal map. */
    material: (m, tint, lit) => doc.once(['material', m, lit, ...tint], () => write(m, tint, lit)),
    async encodeImages() {
      for (const { entry, pixels } of images) entry.bufferView = doc.addView(await encodePng(pixels));
    },
  };
}
