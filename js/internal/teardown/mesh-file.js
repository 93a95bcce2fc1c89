// A CAD file's triangles as a project keeps them, so that opening it needs no kernel. Little-endian: "RLTM", the
// version, the length of a JSON header, the header padded to four bytes, then each mesh's three arrays.

const MAGIC = 0x4d544c52;
const VERSION = 1;

/** @type {(cad: import('./types.js').Cad, fingerprint: string) => Uint8Array} */
export function writeMeshFile({ root, meshes }, fingerprint) {
  const listed = meshes.map(({ name, loose, patches, positions, indices }) => ({
    name,
    loose,
    patches,
    vertices: positions.length / 3,
    triangles: indices.length / 3,
  }));
  const header = new TextEncoder().encode(JSON.stringify({ fingerprint, root, meshes: listed }));
  const arrays = meshes.flatMap((mesh) => [mesh.positions, mesh.normals, mesh.indices]);
  let at = 12 + Math.ceil(header.length / 4) * 4;
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + array.byteLength, at));
  new Uint32Array(bytes.buffer).set([MAGIC, VERSION, header.length]);
  bytes.set(header, 12);
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += array.byteLength;
  }
  return bytes;
}

/**
 * Null if the bytes are not a whole mesh file of this version.
 * @param {Uint8Array} bytes
 * @returns {{ cad: import('./types.js').Cad, fingerprint: string } | null}
 */
export function readMeshFile(bytes) {
  try {
    const { buffer } = new Uint8Array(bytes);
    const [magic, version, length] = new Uint32Array(buffer, 0, 3);
    if (magic !== MAGIC || version !== VERSION) return null;
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 12, length)));
    let at = 12 + Math.ceil(length / 4) * 4;
    /** @type {<T>(Type: new (buffer: ArrayBuffer, at: number, length: number) => T, triples: number) => T} */
    const take = (Type, triples) => {
      at += triples * 12;
      return new Type(buffer, at - triples * 12, triples * 3);
    };
    const meshes = /** @type {any[]} */ (header.meshes).map(({ name, loose, patches, vertices, triangles }) => ({
      name,
      loose,
      patches,
      positions: take(Float32Array, vertices),
      normals: take(Float32Array, vertices),
      indices: take(Uint32Array, triangles),
    }));
    const sound = meshes.every(
      ({ positions, indices }) => positions.every(Number.isFinite) && indices.every((i) => i * 3 < positions.length),
    );
    return sound ? { cad: { root: header.root, meshes }, fingerprint: header.fingerprint } : null;
  } catch {
    return null;
  }
}
