import { CLIP } from '../cast.js';

/**
 * Loops a rig or a fleet's unit. It replays from where the frame overshot the end, so that it keeps its phase.
 * @param {Pick<import('../../../js/contract.js').Deployable, 'play' | 'setSpeed'>} playable
 * @param {import('../cast.js').Member} member
 * @param {{ elapsed: number }} clock
 */
export function loop(playable, { model, phase }, clock) {
  const options = { from: phase, onDone: replay };
  function replay() {
    options.from = (phase + clock.elapsed) % model.duration;
    playable.play(CLIP, options);
  }
  playable.setSpeed(1);
  replay();
}
