/**
 * Frees every geometry, material and texture at and below `root`, each once, and takes `root` out of its scene.
 * @param {import('three').Object3D} root
 */
export function disposeTree(root) {
  const owned = new Set();
  root.traverse((/** @type {any} */ object) => {
    if (object.isInstancedMesh || object.isBatchedMesh || object.isLight) owned.add(object);
    owned.add(object.geometry).add(object.skeleton);
    for (const material of [object.material, object.customDepthMaterial, object.customDistanceMaterial].flat()) {
      if (!material || owned.has(material)) continue;
      owned.add(material);
      const uniforms = Object.values(material.uniforms ?? {}).flatMap((uniform) => uniform?.value);
      for (const slot of [...Object.values(material), ...uniforms]) if (slot?.isTexture) owned.add(slot);
    }
  });
  for (const resource of owned) resource?.dispose?.();
  root.parent?.remove(root);
}
