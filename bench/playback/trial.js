// One player on one work, inside its own process or page.
import * as THREE from 'three';
import { median } from '../lib/statistics.js';
import { castOf, FRAME } from './cast.js';
import { createFortyPart } from './forty-part.js';
import { PLAYERS } from './players/index.js';
import { poseError } from './pose-check.js';

/** @typedef {{ player: import('./players/index.js').PlayerName, rigs: string[], count: number }} Entry */
/** @typedef {{ update: number, withMatrices: number, error: number, compared: number }} Round times in ms a frame */

// A lone instance is too quick for the clock, and its cost varies along the clip, so one sample spans several loops.
const UPDATES_PER_SAMPLE = 1000;

/**
 * @param {Entry} entry
 * @param {(name: string) => Promise<import('../lib/shared-rigs.js').Factory>} loadSharedRig
 */
export async function createTrial({ player: name, rigs, count }, loadSharedRig) {
  const factories = await Promise.all(rigs.map((rig) => (rig === '40-part' ? createFortyPart : loadSharedRig(rig))));
  const cast = castOf(factories, count);
  const scene = new THREE.Scene();
  const player = (await PLAYERS[name].load()).createPlayer(cast, scene);
  const framesPerSample = Math.ceil(UPDATES_PER_SAMPLE / cast.length);
  let frames = 0;

  /** @type {(count: number, withMatrices: boolean) => void} */
  function play(count, withMatrices) {
    for (let frame = 0; frame < count; frame++) {
      player.update(FRAME);
      if (withMatrices) scene.updateMatrixWorld();
    }
    frames += count;
  }

  /** @type {(milliseconds: number, withMatrices: boolean) => number} */
  function medianFrame(milliseconds, withMatrices) {
    const samples = [];
    const deadline = performance.now() + milliseconds;
    do {
      const started = performance.now();
      play(framesPerSample, withMatrices);
      samples.push((performance.now() - started) / framesPerSample);
    } while (performance.now() < deadline);
    return median(samples);
  }

  const check = () => poseError(player, cast, frames * FRAME);

  return {
    play,
    check,
    /** @type {(milliseconds: number) => Round} */
    round: (milliseconds) => ({
      update: medianFrame(milliseconds / 2, false),
      withMatrices: medianFrame(milliseconds / 2, true),
      ...check(),
    }),
  };
}
