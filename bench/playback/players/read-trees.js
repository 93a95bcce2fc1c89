/**
 * How the pose check reads a player that moves three.js objects.
 * @type {(trees: import('../cast.js').Tree[]) => Omit<import('./index.js').Player, 'update'>}
 */
export const readTrees = (trees) => ({
  partMatrix(member, part, target) {
    const object = trees[member].objects[part];
    object.updateWorldMatrix(true, false);
    target.copy(object.matrixWorld);
  },
  visible: (member, part) => trees[member].objects[part].visible,
});
