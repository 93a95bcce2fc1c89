// Where nothing decodes images, as in Node, a texture holds its file's bytes, so that an export can pass them on.
import { GL, REPEAT } from './samplers.js';

const FROM_GL = new Map([...GL].map(([ours, theirs]) => [theirs, ours]));

/** @type {(bytes: Uint8Array) => string | undefined} For the two kinds that every reader of glTF decodes. */
export function portableTypeOf([a, b, c, d]) {
  if (a === 0x89 && b === 0x50 && c === 0x4e && d === 0x47) return 'image/png';
  return a === 0xff && b === 0xd8 && c === 0xff ? 'image/jpeg' : undefined;
}

/** @type {(parser: any, THREE: import('../types.js').Three) => void} */
export function keepTexturesEncoded(parser, THREE) {
  const { textures = [], images = [], samplers = [] } = parser.json;
  const getDependency = parser.getDependency.bind(parser);
  /** @type {Promise<{ encoded: Uint8Array }>[]} */
  const read = [];
  /** @type {Promise<import('three').Texture>[]} */
  const made = [];

  /** @param {number} source */
  async function imageOf(source) {
    const view = images[source]?.bufferView;
    return { encoded: new Uint8Array(view === undefined ? 0 : await getDependency('bufferView', view)) };
  }

  /** @param {number} index */
  async function textureOf(index) {
    const { name, source, sampler } = textures[index] ?? {};
    read[source] ??= imageOf(source);
    const texture = Object.assign(new THREE.Texture(), { image: await read[source] });
    const { wrapS, wrapT, magFilter, minFilter } = samplers[sampler] ?? {};
    return Object.assign(texture, {
      name: String(name ?? images[source]?.name ?? ''),
      flipY: false,
      wrapS: FROM_GL.get(wrapS) ?? REPEAT,
      wrapT: FROM_GL.get(wrapT) ?? REPEAT,
      magFilter: FROM_GL.get(magFilter) ?? texture.magFilter,
      minFilter: FROM_GL.get(minFilter) ?? texture.minFilter,
    });
  }

  parser.getDependency = (/** @type {string} */ type, /** @type {number} */ index) => {
    if (type !== 'texture') return getDependency(type, index);
    made[index] ??= textureOf(index);
    return made[index];
  };
}
