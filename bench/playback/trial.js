// One player on one work, inside its own process or page.
import * as THREE from 'three';
import { median } from '../lib/statistics.js';
import { castOf, FRAME } from './cast.js';
import { PLAYERS } from './players/index.js';
import { poseError } from './pose-check.js';

/** @typedef {{ player: import('./players/index.js').PlayerName, rigs: string[], count: number }} Entry */
/** @typedef {{ update: number, withMatrices: number }} Round ms a frame */

// A lone instance is too quick for the clock, and its cost varies along the clip, so one sample spans several loops.
const UPDATES_PER_SAMPLE = 1000;

// The pose check looks at this many instances in all; a small cast is looked at several times along the clip.
const POSES_TO_CHECK = 100;
const FRAMES_BETWEEN_CHECKS = 7;

/** @param {Entry} entry */
export async function createTrial({ player: name, rigs, count }) {
  const cast = await castOf(rigs, count);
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

  /** @type {(milliseconds: number) => Round} */
  function round(milliseconds) {
    // The first stretch refills the caches that the other players emptied, and is not counted.
    medianFrame(milliseconds / 3, false);
    return { update: medianFrame(milliseconds / 3, false), withMatrices: medianFrame(milliseconds / 3, true) };
  }

  /** Throws if the player is off the pose by more than it is allowed, and otherwise says by how much. */
  function check() {
    const samples = Math.min(POSES_TO_CHECK, cast.length);
    const looks = Array.from({ length: Math.ceil(POSES_TO_CHECK / samples) }, () => {
      play(FRAMES_BETWEEN_CHECKS, false);
      return poseError(player, cast, frames * FRAME, samples);
    });
    const error = Math.max(...looks.map((look) => look.error));
    const { tolerance } = PLAYERS[name];
    if (!looks.some(({ compared }) => compared > 0)) throw new Error('no pose was compared');
    if (!(error <= tolerance)) throw new Error(`it is ${error} off the pose, and ${tolerance} is allowed`);
    return error;
  }

  return { player, round, check };
}
