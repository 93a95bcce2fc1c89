import { placeTree, rigOn } from '../cast.js';
import { loop } from './loop.js';
import { readTrees } from './read-trees.js';

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const clock = { elapsed: 0 };
  const trees = cast.map((member) => placeTree(member, scene));
  const rigs = cast.map(({ model }, index) => rigOn(model, trees[index]));
  for (const [index, rig] of rigs.entries()) loop(rig, cast[index], clock);
  return {
    update(dt) {
      clock.elapsed += dt;
      for (let i = 0; i < rigs.length; i++) rigs[i].update(dt);
    },
    ...readTrees(trees),
  };
}
