// A looping timeline for each instance, driven by the game's clock in place of anime.js's own engine.
import { createTimeline } from 'animejs';
import { oncePerModel, placeTree } from '../cast.js';
import { byField, motionOf } from '../motion.js';
import { readTrees } from './read-trees.js';

const MS = 1000;
const EASES = { linear: 'linear', easeIn: 'inCubic', easeOut: 'outCubic', easeInOut: 'inOutCubic', gravity: 'inQuad' };

// It animates numbers, and three.js hides an object only when `visible` is exactly false.
const asBoolean = /** @type {(value: number) => any} */ (Boolean);

const motionFor = oncePerModel(motionOf);

/** @type {(member: import('../cast.js').Member, tree: import('../cast.js').Tree) => import('animejs').Timeline} */
function timelineOf({ model, phase }, { objects }) {
  const { moves, switches } = motionFor(model);
  const timeline = createTimeline({ autoplay: false, loop: true });
  for (const move of moves) {
    for (const { field, changes } of byField(move)) {
      const values = Object.fromEntries(changes.map(({ axis, from, to }) => [axis, [from, to]]));
      const settings = { duration: move.dur * MS, ease: EASES[move.ease] };
      timeline.add(objects[move.part][field], { ...values, ...settings }, move.at * MS);
    }
  }
  for (const { part, time, visible } of switches) {
    timeline.set(objects[part], { visible: visible ? [0, 1] : [1, 0], modifier: asBoolean }, time * MS);
  }
  if (timeline.iterationDuration < model.duration * MS) timeline.add({ duration: 0 }, model.duration * MS);
  return timeline.seek(phase * MS);
}

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const trees = cast.map((member) => placeTree(member, scene));
  const timelines = cast.map((member, index) => timelineOf(member, trees[index]));
  const clock = { elapsed: 0 };
  return {
    update(dt) {
      clock.elapsed += dt;
      for (let i = 0; i < timelines.length; i++) timelines[i].seek((cast[i].phase + clock.elapsed) * MS);
    },
    ...readTrees(trees),
  };
}
