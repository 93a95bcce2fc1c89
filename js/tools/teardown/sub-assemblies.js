// A sub-assembly that repeats, or is small, counts as one part. This opens up those that should not.
import { boxOf, diagonalOf, union } from '../../internal/teardown/geometry.js';

/** @import { Cad, CadNode } from '../../internal/teardown/types.js' */

const FASTENER = /(?<![a-z])(screw|bolt|nut|washer)s?(?![a-z])/i;

/** @type {(node: CadNode) => number[]} */
const meshesIn = (node) => [...node.meshes, ...node.children.flatMap(meshesIn)];

/**
 * Its parts take the place of one that is much of the product, and of a bolt with its nut, which as one part could
 * never leave their hole.
 * @type {(cad: Cad) => Cad}
 */
export function withOpenedUp(cad) {
  const boxes = cad.meshes.map(boxOf);
  const extent = (/** @type {CadNode} */ node) => diagonalOf(union(meshesIn(node).map((mesh) => boxes[mesh])));
  const whole = extent(cad.root);
  /** @type {(siblings: CadNode[]) => CadNode[]} */
  const opened = (siblings) =>
    siblings.flatMap((node) => {
      const children = opened(node.children);
      const repeats = siblings.some((other) => other !== node && other.name === node.name);
      const fasteners = children.every(({ name }) => FASTENER.test(name));
      const opens =
        children.length > 1 && node.meshes.length === 0 && (fasteners || (repeats && extent(node) > 0.4 * whole));
      return opens ? children : [{ ...node, children }];
    });
  // The top assembly names the product.
  const children = cad.root.children.map((top) => ({ ...top, children: opened(top.children) }));
  return { ...cad, root: { ...cad.root, children } };
}
