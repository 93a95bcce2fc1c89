// Chooses which of a glTF's nodes are parts, and gives each a name, a group and an explode offset.
import { nodeName, uniqueNames } from './names.js';

/** @import { Object3D } from 'three' */
/** @import { Part, Three } from '../types.js' */
/** @typedef {{ object: Object3D, name: string }} Node */

/** A part whose centre is closer than this share of the item's size to that of its parent is lifted instead. */
const CONCENTRIC = 0.1;

/** @type {(object: Object3D) => any} What `exportGlb` noted in the node's extras. */
export const noteOn = (object) => object.userData.riglab;

/**
 * The file's nodes in its own order, without the meshes that the loader adds for primitives.
 * @type {(gltf: any) => Node[]}
 */
export function nodesOf({ scene, parser }) {
  const declared = parser?.json?.nodes ?? [];
  const names = new Set(declared.map((/** @type {any} */ node) => node.name));
  /** @type {(Node & { index: number })[]} */
  const nodes = [];
  scene.traverse((/** @type {Object3D} */ object) => {
    const index = parser ? parser.associations.get(object)?.nodes : nodes.length;
    // Older loaders give one index to all nodes that share a mesh. Extras may overwrite the name that they keep.
    const kept = names.has(object.userData.name) ? object.userData.name : undefined;
    if (object === scene || (index === undefined && kept === undefined)) return;
    const name = parser ? (kept ?? declared[index]?.name) : object.name;
    nodes.push({ object, index: index ?? nodes.length, name: nodeName(name, index) });
  });
  nodes.sort((a, b) => a.index - b.index);
  return uniqueNames(nodes.map(({ name }) => name)).map((name, i) => ({ name, object: nodes[i].object }));
}

/** @type {(object: Object3D | null, among: Set<Object3D>) => Object3D | null} The object, or its nearest ancestor. */
export function nearest(object, among) {
  while (object && !among.has(object)) object = object.parent;
  return object;
}

/**
 * Away from the middle of the part above, or of the whole item, and never down into the ground.
 * @type {(THREE: Three, root: Object3D, objects: Set<Object3D>) => (object: Object3D) => number[]}
 */
function exploder(THREE, root, objects) {
  root.updateWorldMatrix(true, true);
  const boxes = new Map([root, ...objects].map((object) => [object, new THREE.Box3().setFromObject(object)]));
  const boxOf = (/** @type {Object3D | null} */ object) => boxes.get(object ?? root) ?? new THREE.Box3();
  const size = boxOf(root).getSize(new THREE.Vector3()).length();
  return (object) => {
    const above = nearest(object.parent, objects);
    const [own, outer] = [boxOf(object), boxOf(above)];
    if (own.isEmpty() || own.equals(outer) || !object.parent?.matrixWorld.determinant()) return [0, 0, 0];
    const offset = own.getCenter(new THREE.Vector3()).sub(outer.getCenter(new THREE.Vector3()));
    const concentric = offset.length() < CONCENTRIC * size;
    offset.y = Math.max(offset.y, 0) + (concentric ? own.max.y - own.min.y : 0);
    const toParent = new THREE.Matrix3().setFromMatrix4(object.parent.matrixWorld).invert();
    return offset.applyMatrix3(toParent).toArray();
  };
}

/** @type {(value: unknown) => boolean} */
const isOffset = (value) => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/**
 * A file that riglab exported names its parts. In any other, they are the nodes that have a mesh or are animated.
 * @type {(THREE: Three, root: Object3D, nodes: Node[], animated: Set<Object3D>) => Part[]}
 */
export function partsOf(THREE, root, nodes, animated) {
  const isNode = new Set(nodes.map(({ object }) => object));
  const draws = (/** @type {Object3D} */ object) =>
    [object, ...object.children.filter((child) => !isNode.has(child))].some((each) => 'geometry' in each);
  const noted = nodes.filter(({ object }) => noteOn(object)?.part);
  const chosen = noted.length > 0 ? noted : nodes.filter(({ object }) => animated.has(object) || draws(object));
  const explodeOf = exploder(THREE, root, new Set(chosen.map(({ object }) => object)));
  /** @type {Map<string, number>} */
  const counts = new Map();
  return chosen.map(({ name, object }) => {
    const note = noteOn(object)?.part;
    const group = String(note?.group || (nearest(object, animated) ? 'moving' : 'fixed'));
    const place = counts.get(group) ?? 0;
    counts.set(group, place + 1);
    const index = Number.isFinite(note?.index) ? note.index : place;
    return { name, group, index, object, explode: isOffset(note?.explode) ? [...note.explode] : explodeOf(object) };
  });
}
