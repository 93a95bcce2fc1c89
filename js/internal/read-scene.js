// Reads a three.js object tree into plain data, changing nothing in it.
import { MAX_DEPTH, MAX_NODES, MAX_VERTICES } from '../generated/vocabulary.js';
import { text } from './describe.js';

/** @import { BufferGeometry, InstancedMesh, Mesh, Object3D } from 'three' */
/** @typedef {ReturnType<typeof readScene>['scene']} Scene */
/** @typedef {{ object: Object3D, instance: number }} NodeSource `instance` is -1 for the object itself */

/** @type {(from: ArrayLike<number>, start: number, into: number[]) => void} */
const copyMatrix = (from, start, into) => {
  for (let i = 0; i < 16; i++) into[i] = from[start + i];
};

/** @type {number[]} */
const kept = [];

/** @type {(source: NodeSource, into: number[]) => number[]} */
export function matrixOf({ object, instance }, into) {
  if (instance >= 0) {
    copyMatrix(/** @type {InstancedMesh} */ (object).instanceMatrix.array, instance * 16, into);
    return into;
  }
  const { matrix, matrixWorldNeedsUpdate } = object;
  copyMatrix(matrix.elements, 0, kept);
  if (object.matrixAutoUpdate) object.updateMatrix();
  copyMatrix(matrix.elements, 0, into);
  copyMatrix(kept, 0, matrix.elements);
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate;
  return into;
}

/**
 * Where each object stands now. A collapse is planned from this, whatever `fx` and the host move or add later.
 * @param {Object3D} root
 */
export function placesOf(root) {
  /** @type {Map<Object3D, { visible: boolean, matrix: number[] }>} */
  const places = new Map();
  root.traverse((object) => {
    places.set(object, { visible: object.visible, matrix: matrixOf({ object, instance: -1 }, []) });
  });
  return places;
}

/** @param {BufferGeometry} geometry */
function positionsOf({ attributes: { position } }) {
  if (!position) return new Float32Array();
  const { array, count, itemSize } = position;
  // By its tag, since the rig may come from another realm.
  const isFloats = array?.[Symbol.toStringTag] === 'Float32Array';
  if (isFloats && itemSize === 3 && array.length === count * 3) return /** @type {Float32Array} */ (array);
  const positions = new Float32Array(Math.floor(count) * 3);
  for (let i = 0; i * 3 < positions.length; i++) {
    positions.set([position.getX(i), position.getY(i), itemSize > 2 ? position.getZ(i) : 0], i * 3);
  }
  return positions;
}

/** @param {any} material */
const readMaterial = ({ name, visible, transparent, opacity, color, emissive, metalness = 0, roughness = 1 }) => ({
  name: text(name),
  visible: visible !== false,
  opacity: transparent ? Number(opacity) : 1,
  color: /** @type {number} */ (color?.getHex?.() ?? 0),
  emissive: /** @type {number} */ (emissive?.getHex?.() ?? 0),
  metalness: Number(metalness),
  roughness: Number(roughness),
});

/** @type {<T>(numbers: Map<T, number>, item: T) => number} */
const numberOf = (numbers, item) => numbers.get(item) ?? numbers.set(item, numbers.size).size - 1;

/** @type {(count: number, limit: number, what: string) => void} */
const limitTo = (count, limit, what) => {
  if (count > limit) throw new RangeError(`the rig has more than ${limit} ${what}, which is the limit`);
};

/** @param {Object3D} root anything else gives an empty scene */
export function readScene(root) {
  /** @type {{ name: string, parent: number, childIndex: number, instance: boolean, visible: boolean, matrix: number[] }[]} */
  const nodes = [];
  /** @type {{ node: number, geometry: number, materials: number[] }[]} */
  const meshes = [];
  /** @type {NodeSource[]} */
  const sources = [];
  /** @type {Map<Object3D, number>} */
  const nodeNumbers = new Map();
  /** @type {Map<BufferGeometry, number>} */
  const geometries = new Map();
  const materials = new Map();

  /** @type {(source: NodeSource, parent: number, childIndex: number) => number} */
  const addNode = (source, parent, childIndex) => {
    limitTo(sources.push(source), MAX_NODES, 'objects and instances');
    const instance = source.instance >= 0;
    const visible = instance || source.object.visible !== false;
    return (
      nodes.push({
        name: text(source.object.name),
        parent,
        childIndex,
        instance,
        visible,
        matrix: matrixOf(source, []),
      }) - 1
    );
  };
  /** @type {(object: Object3D, parent: number, childIndex: number, depth: number) => void} */
  const visit = (object, parent, childIndex, depth) => {
    limitTo(depth, MAX_DEPTH, 'levels of nesting');
    const node = addNode({ object, instance: -1 }, parent, childIndex);
    nodeNumbers.set(object, node);
    const mesh = /** @type {Mesh & Partial<InstancedMesh>} */ (object);
    if (mesh.isMesh && mesh.geometry?.isBufferGeometry) {
      const used = [mesh.material].flat().filter(Boolean);
      const drawn = {
        geometry: numberOf(geometries, mesh.geometry),
        materials: used.map((m) => numberOf(materials, m)),
      };
      if (!mesh.isInstancedMesh) meshes.push({ node, ...drawn });
      const count = Math.min(mesh.count ?? 0, mesh.instanceMatrix?.count ?? 0);
      for (let i = 0; i < count; i++) meshes.push({ node: addNode({ object, instance: i }, node, i), ...drawn });
    }
    for (const [i, child] of object.children.entries()) visit(child, node, i, depth + 1);
  };
  if (root?.isObject3D) visit(root, -1, 0, 0);

  let vertices = 0;
  const readGeometry = (/** @type {BufferGeometry} */ geometry) => {
    vertices += geometry.attributes.position?.count ?? 0;
    limitTo(vertices, MAX_VERTICES, 'vertices');
    return { type: text(geometry.type), positions: positionsOf(geometry), indices: geometry.index?.array ?? [] };
  };
  return {
    scene: {
      nodes,
      meshes,
      geometries: Array.from(geometries.keys(), readGeometry),
      materials: Array.from(materials.keys(), readMaterial),
    },
    sources,
    nodeOf: nodes.length > 0 ? (/** @type {Object3D} */ object) => nodeNumbers.get(object) ?? -1 : undefined,
  };
}
