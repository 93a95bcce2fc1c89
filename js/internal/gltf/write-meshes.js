// three.js meshes, lines and points as glTF's.
import { INDICES, VERTICES } from './document.js';
import { texturesOf, unit } from './write-materials.js';

/** @import { Document } from './document.js' */
/** @typedef {ReturnType<typeof import('./write-materials.js').createMaterialWriter>['material']} WriteMaterial */

const GETTERS = ['getX', 'getY', 'getZ', 'getW'];

/** @type {(object: any) => { mode: number, multiple: number, fewest: number }} */
function topologyOf(object) {
  if (object.isMesh) return { mode: 4, multiple: 3, fewest: 3 };
  if (object.isPoints) return { mode: 0, multiple: 1, fewest: 1 };
  if (object.isLineSegments) return { mode: 1, multiple: 2, fewest: 2 };
  return { mode: object.isLineLoop ? 2 : 3, multiple: 1, fewest: 2 };
}

/** @type {(attribute: any, count: number, width: number) => Float32Array} Zeros wherever the attribute has nothing. */
function floatsOf(attribute, count, width) {
  const floats = new Float32Array(count * width);
  for (let c = 0; c < Math.min(width, attribute?.itemSize ?? 0); c++) {
    for (let i = 0; i < Math.min(count, attribute.count); i++) floats[i * width + c] = attribute[GETTERS[c]](i);
  }
  return floats;
}

/** @type {Record<string, (floats: Float32Array) => Float32Array>} glTF is stricter about values than WebGL is. */
const MENDS = {
  normal(floats) {
    for (let i = 0; i < floats.length; i += 3) {
      const length = Math.hypot(floats[i], floats[i + 1], floats[i + 2]);
      const usable = length > 0 && length < Infinity;
      for (let c = 0; c < 3; c++) floats[i + c] = usable ? floats[i + c] / length : c % 2;
    }
    return floats;
  },
  color: (floats) => floats.map(unit),
};

/** @type {(doc: Document, object: any, name: string, width: number) => number} */
const attributeOf = (doc, { geometry, name: owner, type }, name, width) =>
  doc.once(['attribute', geometry, name], () => {
    const floats = floatsOf(geometry.attributes[name], Math.floor(geometry.attributes.position.count), width);
    const mended = MENDS[name]?.(floats) ?? floats;
    if (!mended.every(Number.isFinite))
      throw new Error(`a ${name} in the geometry of "${owner || type}" is not finite`);
    return doc.addAccessor(mended, width, { target: VERTICES, bounded: name === 'position' });
  });

/** @type {(doc: Document, object: any, material: any) => Record<string, number>} */
function attributesOf(doc, object, material) {
  const { normal, color, uv } = object.geometry.attributes;
  const textures = texturesOf(material);
  // Without normals, a glTF is shaded flat.
  const smooth = normal && (!material.flatShading || material.normalMap);
  return {
    POSITION: attributeOf(doc, object, 'position', 3),
    ...(smooth && { NORMAL: attributeOf(doc, object, 'normal', 3) }),
    ...((uv || textures.length > 0) && { TEXCOORD_0: attributeOf(doc, object, 'uv', 2) }),
    ...(textures.some(({ channel }) => channel === 1) && { TEXCOORD_1: attributeOf(doc, object, 'uv1', 2) }),
    ...(color && material.vertexColors && { COLOR_0: attributeOf(doc, object, 'color', color.itemSize > 3 ? 4 : 3) }),
  };
}

/** @type {(doc: Document, object: any, start: number, count: number) => number | undefined} */
function indicesOf(doc, { geometry, name, type }, start, count) {
  const vertices = geometry.attributes.position.count;
  if (!geometry.index && count === vertices) return undefined;
  return doc.once(['indices', geometry, start, count], () => {
    const indices = vertices < 0xffff ? new Uint16Array(count) : new Uint32Array(count);
    for (let i = 0; i < count; i++) {
      const index = geometry.index ? geometry.index.getX(start + i) : start + i;
      if (!(index < vertices)) throw new Error(`the geometry of "${name || type}" uses vertex ${index} of ${vertices}`);
      indices[i] = index;
    }
    return doc.addAccessor(indices, 1, { target: INDICES });
  });
}

/**
 * Undefined for an object that draws nothing.
 * @type {(doc: Document, object: any, tint: number[], writeMaterial: WriteMaterial) => number | undefined}
 */
export function writeMesh(doc, object, tint, writeMaterial) {
  const { geometry, material } = object;
  if (!geometry.attributes.position) return undefined;
  const { mode, multiple, fewest } = topologyOf(object);
  const total = (geometry.index ?? geometry.attributes.position).count;
  /** @type {{ start: number, count: number, materialIndex: number }[]} */
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count: total, materialIndex: 0 }];
  const materials = [material].flat();
  // A mesh that shows nothing is hidden as a whole, by its wrapper.
  const hiddenWhole = object.isMesh && object.children.length === 0 && !materials.some((each) => each?.visible);
  return doc.once(['mesh', geometry, mode, hiddenWhole, Array.isArray(material), ...materials, ...tint], () => {
    const primitives = groups.flatMap((group) => {
      const used = materials[group.materialIndex];
      const start = Math.max(group.start, geometry.drawRange.start);
      const end = Math.min(group.start + group.count, geometry.drawRange.start + geometry.drawRange.count, total);
      const count = Math.floor((end - start) / multiple) * multiple;
      if (!used || !(used.visible || hiddenWhole) || !(count >= fewest)) return [];
      const attributes = attributesOf(doc, object, used);
      const indices = indicesOf(doc, object, start, count);
      return { attributes, indices, mode, material: writeMaterial(used, tint, 'NORMAL' in attributes) };
    });
    return primitives.length > 0 ? doc.add('meshes', { primitives }) : undefined;
  });
}
