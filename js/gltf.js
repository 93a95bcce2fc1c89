// glTF in and out. three's own loader parses, and the core plays and bakes the tracks.
import { kindOf } from './internal/describe.js';
import { checkSize } from './internal/gltf/container.js';
import { writeDeployable } from './internal/gltf/export.js';
import { createItem } from './internal/gltf/item.js';
import { fileNameOf, GLTF_FILE } from './internal/gltf/names.js';
import { parseGltf } from './internal/gltf/parse.js';
import { bytesOf, findAmong, pathOf } from './internal/gltf/side-files.js';

/** @typedef {import('./internal/gltf/item.js').Item} Item */
/** @typedef {import('./internal/gltf/export.js').ExportOptions} ExportOptions */
/** @typedef {Blob | ArrayBuffer | Uint8Array} Bytes */
/**
 * @typedef {object} GltfOptions
 * @property {import('./internal/types.js').Three} THREE
 * @property {new () => { register(plugin: (parser: any) => any): unknown, parse: Function }} GLTFLoader three's class
 * @property {Iterable<File> | ((path: string) => Bytes | null | undefined | Promise<Bytes | null | undefined>)} [files]
 *   the side files; for a URL they are otherwise fetched from beside it
 * @property {string} [name] by default the file's, without its ending
 * @property {string} [encoding] of a .gltf that is not Unicode; by default it is detected
 * @property {AbortSignal} [signal]
 */

/** @type {(url: string | URL, signal?: AbortSignal) => Promise<Response>} */
async function download(url, signal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // Development servers answer for a missing file with their index page.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error('the answer is a web page');
  checkSize(Number(response.headers.get('content-length')));
  return response;
}

/**
 * @param {string | URL | Bytes} source
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ bytes: Bytes, path: string, find: import('./internal/gltf/side-files.js').FindFile }>}
 */
async function open(source, signal) {
  if (typeof source === 'string' || source instanceof URL) {
    const response = await download(source, signal).catch((error) => {
      signal?.throwIfAborted();
      const isLocal = !globalThis.location && !/^(https?|blob|data):/i.test(String(source));
      const reason = isLocal ? 'outside a page, read the file and pass its bytes' : error.message;
      throw new Error(`could not fetch ${source}: ${reason}`);
    });
    const beside = async (/** @type {string} */ uri) => (await download(new URL(uri, response.url), signal)).blob();
    const path = /^(blob|data):/.test(String(source)) ? '' : pathOf(String(source).split(/[?#]/)[0]);
    return {
      bytes: await response.blob(),
      path,
      find: (_, uri) => beside(uri).catch(() => signal?.throwIfAborted() ?? null),
    };
  }
  if (source instanceof Blob) checkSize(source.size);
  else if (!(source instanceof ArrayBuffer || source instanceof Uint8Array)) {
    throw new TypeError(`a glTF comes from a URL, a File or bytes, not ${kindOf(source)}`);
  }
  return { bytes: source, path: 'name' in source ? String(source.name) : '', find: () => null };
}

/**
 * Makes a deployable of what a GLTFLoader has parsed. It takes over `gltf.scene`, so parse once for each item.
 * @param {{ scene: import('three').Object3D, animations?: import('three').AnimationClip[] }} gltf
 * @param {Pick<GltfOptions, 'THREE' | 'name'>} options
 * @returns {Item}
 */
export function fromGltf(gltf, options) {
  if (!options?.THREE?.Object3D) throw new TypeError('fromGltf needs { THREE }, the three.js module');
  if (!gltf?.scene?.isObject3D) throw new TypeError('fromGltf needs what a GLTFLoader parsed, with its scene');
  return createItem(gltf, options.THREE, options.name);
}

/**
 * Makes a deployable of a .glb or .gltf whose nodes are rigid. It rests at the start of its first clip.
 * @param {string | URL | Bytes} source
 * @param {GltfOptions} options
 * @returns {Promise<Item>}
 */
export async function loadGltf(source, options) {
  if (!options?.THREE?.Object3D || typeof options.GLTFLoader !== 'function') {
    throw new TypeError("loadGltf needs { THREE, GLTFLoader }: the three.js module and its addon's class");
  }
  const { THREE, files, name, signal } = options;
  const { bytes, path, find } = await open(source, signal);
  const given =
    typeof files === 'function' ? (/** @type {string} */ side) => files(side) : files && findAmong([...files]);
  const gltf = await parseGltf(await bytesOf(bytes), options, given ?? find);
  signal?.throwIfAborted();
  return createItem(gltf, THREE, name ?? fileNameOf(path).replace(GLTF_FILE, ''));
}

/**
 * Bakes every clip of any deployable into a .glb. `warnings` name what glTF could not hold.
 * @param {import('./internal/types.js').Deployable} deployable
 * @param {ExportOptions} [options]
 * @returns {Promise<{ bytes: Uint8Array<ArrayBuffer>, warnings: string[] }>}
 */
export const exportGlb = (deployable, options) => writeDeployable(deployable, options);
