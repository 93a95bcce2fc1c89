// A mixer for each instance and one clip for all, with the position, quaternion and scale tracks that glTF would give.
import * as THREE from 'three';
import { CLIP, copyTree, oncePerModel, placeTree, rigOn } from '../cast.js';
import { byField, FIELDS, motionOf } from '../motion.js';
import { readTrees } from './read-trees.js';

const KEYS_PER_SECOND = 60;
const FEWEST_KEYS = 32;

// Key times are single precision; this is the gap between the two keys of a step.
const STEP = 1e-5;

/**
 * Keys lie only where something moves.
 * @type {(moves: import('../motion.js').Move[]) => number[]}
 */
function keyTimes(moves) {
  const times = moves.flatMap(({ at, dur, ease }) => {
    const spans = Math.max(ease === 'linear' ? 1 : FEWEST_KEYS, Math.ceil(dur * KEYS_PER_SECOND));
    return [Math.max(0, at - STEP), ...Array.from({ length: spans + 1 }, (_, key) => at + (dur * key) / spans)];
  });
  return times.sort((a, b) => a - b).filter((time, i) => i === 0 || time - times[i - 1] > STEP / 2);
}

const clipOf = oncePerModel((model) => {
  const { moves, switches } = motionOf(model);
  const source = rigOn(model, copyTree(model));
  /** @type {THREE.KeyframeTrack[]} */
  const tracks = [];
  for (const [part, { object }] of source.parts.entries()) {
    /** @type {<Value>(times: number[], read: () => Value[]) => Value[]} */
    const sample = (times, read) =>
      times.flatMap((time) => {
        source.setTime(CLIP, time);
        return read();
      });
    for (const field of FIELDS) {
      const times = keyTimes(
        moves.filter((move) => move.part === part && byField(move).some((f) => f.field === field)),
      );
      if (times.length === 0) continue;
      const property = field === 'rotation' ? 'quaternion' : field;
      const Track = field === 'rotation' ? THREE.QuaternionKeyframeTrack : THREE.VectorKeyframeTrack;
      tracks.push(
        new Track(
          `${object.name}.${property}`,
          times,
          sample(times, () => [...object[property]]),
        ),
      );
    }
    const times = switches.filter((change) => change.part === part).map(({ time }) => time);
    if (times.length === 0) continue;
    const keys = [...new Set([0, ...times])];
    tracks.push(
      new THREE.BooleanKeyframeTrack(
        `${object.name}.visible`,
        keys,
        sample(keys, () => [object.visible]),
      ),
    );
  }
  return new THREE.AnimationClip(CLIP, model.duration, tracks).optimize();
});

/** @type {import('./index.js').CreatePlayer} */
export function createPlayer(cast, scene) {
  const trees = cast.map((member) => placeTree(member, scene));
  const mixers = cast.map(({ model, phase }, index) => {
    const mixer = new THREE.AnimationMixer(trees[index].root);
    mixer.clipAction(clipOf(model)).play().time = phase;
    return mixer;
  });
  return {
    update(dt) {
      for (let i = 0; i < mixers.length; i++) mixers[i].update(dt);
    },
    ...readTrees(trees),
  };
}
