/** @type {(item: any) => any[]} What an object, a material or a material's node uses directly. */
function usedBy(item) {
  if (item.isNode) return [...item.getChildren(), item.value?.isTexture && item.value];
  if (item.isMaterial) {
    const uniforms = Object.values(item.uniforms ?? {}).flatMap((uniform) => uniform?.value);
    return [...Object.values(item), ...uniforms].filter((slot) => slot?.isTexture || slot?.isNode);
  }
  const { children, geometry, skeleton, material, customDepthMaterial, customDistanceMaterial } = item;
  return [children, geometry, skeleton, material, customDepthMaterial, customDistanceMaterial].flat();
}

/** @param {Iterable<unknown>} items */
function withAllUsed(items) {
  /** @type {Set<any>} */
  const found = new Set(items);
  for (const item of found) for (const used of item ? usedBy(item) : []) found.add(used);
  return found;
}

/**
 * Frees every geometry, material and texture at and below `root`, each once, and takes `root` out of its scene.
 * @param {import('three').Object3D} root
 * @param {import('./types.js').DisposeOptions['keep']} [keep] is spared, with all that it uses
 */
export function disposeTree(root, keep) {
  const kept = withAllUsed(keep && Symbol.iterator in keep ? keep : [keep]);
  for (const item of withAllUsed([root])) {
    const holdsBuffers = item?.isObject3D ? item.isInstancedMesh || item.isBatchedMesh || item.isLight : !item?.isNode;
    if (holdsBuffers && !kept.has(item)) item?.dispose?.();
  }
  root.parent?.remove(root);
}
