import * as THREE from 'three';
import { CLIP, oncePerModel } from './cast.js';

// Libraries round time in their own ways, so this close to a step either side of it is right.
const NEAR_AN_EDGE = 1e-4;

/** @type {(model: import('./cast.js').Model, time: number) => boolean} */
const isNearAnEdge = ({ rig }, time) =>
  time < NEAR_AN_EDGE ||
  rig.clips[CLIP].sequences.some(({ at, dur }) => [at, at + dur].some((edge) => Math.abs(time - edge) < NEAR_AN_EDGE));

/** @type {(object: THREE.Object3D | null) => boolean} */
const isShown = (object) => !object || (object.visible && isShown(object.parent));

/** A rig straight from its factory, so that a fault in the copying shows too. */
const referenceFor = oncePerModel((model) => model.factory({ THREE }));

/**
 * Compares some instances with a rig that `setTime` puts where each should be.
 * @param {import('./players/index.js').Player} player
 * @param {import('./cast.js').Member[]} cast
 * @param {number} elapsed seconds played so far
 * @param {number} samples how many instances to look at
 * @returns {{ error: number, compared: number }} the greatest difference in any element of a part's world matrix
 */
export function poseError(player, cast, elapsed, samples) {
  const [expected, actual] = [new THREE.Matrix4(), new THREE.Matrix4()];
  let [error, compared] = [0, 0];
  for (let sample = 0; sample < samples; sample++) {
    // Neighbours at both ends, because a regular stride can keep landing on one model.
    const index = sample % 2 ? cast.length - (sample + 1) / 2 : sample / 2;
    const { model, phase, place } = cast[index];
    const time = (phase + elapsed) % model.duration;
    if (isNearAnEdge(model, time)) continue;
    const reference = referenceFor(model);
    reference.setTime(CLIP, time);
    reference.root.updateMatrixWorld();
    for (const [part, { name, object }] of reference.parts.entries()) {
      if (player.visible && player.visible(index, part) !== object.visible) {
        throw new Error(`${name} of ${model.rig.name} should be ${object.visible ? 'shown' : 'hidden'} at ${time} s`);
      }
      if (!isShown(object)) continue;
      expected.multiplyMatrices(place, object.matrixWorld);
      player.partMatrix(index, part, actual);
      error = Math.max(error, ...expected.elements.map((value, i) => Math.abs(value - actual.elements[i])));
      compared++;
    }
  }
  return { error, compared };
}
