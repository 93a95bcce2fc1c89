// Has three's loader parse a file whose side files are already in hand, so that it asks the network for nothing.
import { readContainer } from './container.js';
import { nodeName, uniqueNames } from './names.js';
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

/** @type {(bytes: Uint8Array, GLTFLoader: LoaderClass, find: import('./side-files.js').FindFile) => Promise<any>} */
export async function parseGltf(bytes, GLTFLoader, find) {
  const { json, body } = readContainer(bytes);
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

  const decodesImages = typeof createImageBitmap === 'function' || typeof Image === 'function';
  const loader = new GLTFLoader();
  /** @type {any} */
  let parser;
  loader.register((made) => {
    parser = made;
    parser.loadBuffer = async (/** @type {number} */ index) => new Uint8Array(buffers[index] ?? []).buffer;
    if (!decodesImages) parser.assignTexture = async () => null;
    return { name: 'riglab' };
  });
  const gltf = await new Promise((resolve, reject) => loader.parse(JSON.stringify(json), '', resolve, reject)).catch(
    (error) => {
      checkExtensions(parser);
      throw new Error(`the file is damaged; three's loader says: ${error?.message ?? error}`, { cause: error });
    },
  );
  if (decodesImages) await checkImages(parser);
  return gltf;
}
