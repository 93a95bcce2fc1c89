// Has three's loader parse a file whose side files are already in hand, so that it asks the network for nothing.
import { decodeLazily } from '../input/decode-lazily.js';
import { decodeUnicode, guessNote } from '../input/unicode.js';
import { chunksOf, parseDocument } from './container.js';
import { keepTexturesEncoded } from './encoded-textures.js';
import { nodeName, uniqueNames } from './names.js';
import { readPointers, takePointers } from './pointers.js';
import { checkBuffers, checkDocument, checkExtensions } from './refusals.js';
import { readSideFiles } from './side-files.js';

/** @typedef {new () => { register(plugin: (parser: any) => any): unknown, parse: Function }} LoaderClass */

/** @param {string} uri */
function mimeTypeOf(uri) {
  const [, inline, ending] = /^data:image\/(\w+)|\.(\w+)$/.exec(uri) ?? [];
  return `image/${(inline ?? ending ?? 'png').toLowerCase().replace('jpg', 'jpeg')}`;
}

/**
 * Moves each image that has a URI into a buffer of its own.
 * @type {(json: any, buffers: (Uint8Array | undefined)[], sideFiles: Map<string, Uint8Array>) => void}
 */
function embedImages(json, buffers, sideFiles) {
  for (const image of json.images ?? []) {
    const bytes = sideFiles.get(image.uri);
    if (!bytes) continue;
    json.buffers ??= [];
    json.bufferViews ??= [];
    json.buffers.push({ byteLength: bytes.length });
    image.bufferView = json.bufferViews.push({ buffer: buffers.push(bytes) - 1, byteLength: bytes.length }) - 1;
    image.name ??= /^data:/.test(image.uri) ? undefined : image.uri;
    image.mimeType ??= mimeTypeOf(image.uri);
    delete image.uri;
  }
}

/** @param {any} parser It leaves out a texture that it cannot decode, and carries on. */
async function checkImages(parser) {
  const { textures = [], images = [] } = parser.json;
  for (const [index, { source }] of textures.entries()) {
    if (source === undefined || (await parser.getDependency('texture', index))) continue;
    throw new Error(`image "${images[source]?.name ?? source}" is damaged, or of a kind that cannot be decoded here`);
  }
}

/** @type {(bytes: Uint8Array, encoding?: string) => ReturnType<typeof decodeLazily>} */
const decode = (bytes, encoding) =>
  decodeLazily(bytes, encoding).catch((error) => {
    throw encoding || /^\s*\{/.test(String.fromCharCode(...bytes.subarray(0, 100)))
      ? error
      : new Error('the file is not glTF');
  });

/**
 * What the loader gives, with `pointers` for each animation and the `warnings` so far.
 * @param {Uint8Array} bytes
 * @param {{ THREE: import('../types.js').Three, GLTFLoader: LoaderClass, encoding?: string }} host
 * @param {import('./side-files.js').FindFile} find
 * @returns {Promise<any>}
 */
export async function parseGltf(bytes, { THREE, GLTFLoader, encoding }, find) {
  const { text, body } = chunksOf(bytes);
  const decoded = decodeUnicode(text) ?? (await decode(text, encoding));
  const json = parseDocument(decoded.text);
  checkDocument(json);
  const sideFiles = await readSideFiles(json, find);
  /** @type {(Uint8Array | undefined)[]} */
  const buffers = (json.buffers ?? []).map((/** @type {any} */ { uri }, /** @type {number} */ index) =>
    index === 0 && !uri ? body : sideFiles.get(uri),
  );
  checkBuffers(json, buffers);
  embedImages(json, buffers, sideFiles);
  // The loader binds tracks by name, and its own way of telling repeats apart differs between versions.
  /** @type {any[]} */
  const nodes = json.nodes ?? [];
  for (const [index, name] of uniqueNames(nodes.map((node, i) => nodeName(node.name, i))).entries()) {
    nodes[index].name = name;
  }

  const taken = takePointers(json);
  const decodesImages = typeof createImageBitmap === 'function' || typeof Image === 'function';
  const loader = new GLTFLoader();
  /** @type {any} */
  let parser;
  loader.register((made) => {
    parser = made;
    parser.loadBuffer = async (/** @type {number} */ index) => new Uint8Array(buffers[index] ?? []).buffer;
    if (!decodesImages) keepTexturesEncoded(parser, THREE);
    return { name: 'riglab' };
  });
  /** @type {(error: any) => never} */
  const refuse = (error) => {
    checkExtensions(parser);
    throw new Error(`the file is damaged; three's loader says: ${error?.message ?? error}`, { cause: error });
  };
  const gltf = await new Promise((resolve, reject) => loader.parse(JSON.stringify(json), '', resolve, reject)).catch(
    refuse,
  );
  if (decodesImages) await checkImages(parser);
  const pointers = await readPointers(parser, taken).catch(refuse);
  return { ...gltf, pointers, warnings: decoded.guessed ? [guessNote(decoded.encoding)] : [] };
}
