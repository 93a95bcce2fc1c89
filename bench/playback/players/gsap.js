// A repeating timeline for each instance, driven by the game's clock in place of GSAP's own ticker.
import { gsap } from 'gsap';
import { oncePerModel, placeTree } from '../cast.js';
import { byField, motionOf } from '../motion.js';
import { readTrees } from './read-trees.js';

const EASES = {
  linear: 'none',
  easeIn: 'power2.in',
  easeOut: 'power2.out',
  easeInOut: 'power2.inOut',
  gravity: 'power1.in',
};

const motionFor = oncePerModel(motionOf);

/** @type {(member: import('../cast.js').Member, tree: import('../cast.js').Tree) => gsap.core.Timeline} */
function timelineOf({ model, phase }, { objects }) {
  const { moves, switches } = motionFor(model);
  const timeline = gsap.timeline({ paused: true, repeat: -1 });
  /** @type {Map<string, number>} where each channel's latest move leaves it */
  const held = new Map();
  for (const move of moves) {
    for (const { field, changes } of byField(move)) {
      const from = Object.fromEntries(changes.map(({ axis, from }) => [axis, from]));
      const to = Object.fromEntries(changes.map(({ axis, to }) => [axis, to]));
      const settings = { duration: move.dur, ease: EASES[move.ease], immediateRender: false };
      const target = objects[move.part][field];
      const key = (/** @type {{ channel: number }} */ { channel }) => `${move.part} ${channel}`;
      // fromTo costs a second, hidden tween, so it is kept for moves that begin with a jump.
      const jumps = changes.some((change) => (held.get(key(change)) ?? change.from) !== change.from);
      if (jumps) timeline.fromTo(target, from, { ...to, ...settings }, move.at);
      else timeline.to(target, { ...to, ...settings }, move.at);
      for (const change of changes) held.set(key(change), change.to);
    }
  }
  for (const { part, time, visible } of switches) timeline.set(objects[part], { visible }, time);
  if (timeline.duration() < model.duration) timeline.set({}, {}, model.duration);
  // Tweens set themselves up when first reached; one pass now keeps that out of the timings.
  return timeline.totalTime(model.duration).totalTime(0).totalTime(phase);
}

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const trees = cast.map((member) => placeTree(member, scene));
  const timelines = cast.map((member, index) => timelineOf(member, trees[index]));
  gsap.ticker.sleep();
  const clock = { elapsed: 0 };
  return {
    update(dt) {
      clock.elapsed += dt;
      for (let i = 0; i < timelines.length; i++) timelines[i].totalTime(cast[i].phase + clock.elapsed);
    },
    ...readTrees(trees),
  };
}
