// Converts a machine to a deployable, and a deployable's clip to a machine.
import { createDriven } from '../driven.js';
import { shown } from '../input/shape.js';
import { manualDriver, selfDriven } from './drivers.js';
import { createMachinePlayer } from './player.js';

/** @import { Deployable, Rig } from '../types.js' */
/** @import { Choices, CycleStep, Machine } from './types.js' */

/**
 * A machine as a deployable. Its one clip, `run`, is a cycle at the speed at which a player would show it.
 * @param {Machine} machine
 * @param {{ THREE: import('../types.js').Three, rpm?: number, options?: Choices }} settings
 * @returns {Rig & { kind: 'machine' }}
 */
export function createMachine(machine, { THREE, rpm, options } = /** @type {any} */ ({})) {
  const player = createMachinePlayer(machine, { THREE, rpm, options, driver: manualDriver(), reducedMotion: false });
  const { root } = player;
  if (!root) {
    player.dispose();
    throw new TypeError(`createMachine: machine "${machine.id}" has no build, so it has no model of its own`);
  }
  const { turns = 1, slowMotion = 1, steps = [] } = machine;
  const duration = (60 * turns * slowMotion) / player.snapshot().rpm;
  const parts = machine.parts.map(({ id, explode = [0, 0, 0] }) => ({
    name: id,
    group: id,
    index: 0,
    object: player.part(id),
    explode,
  }));
  const sequences = (parts.length > 0 ? steps : []).map(({ id, phase }, index) => ({
    name: id,
    part: parts[0].name,
    at: phase * duration,
    dur: ((steps[index + 1]?.phase ?? 1) - phase) * duration,
    channels: [],
  }));
  return createDriven({
    kind: 'machine',
    name: machine.id,
    root,
    parts,
    clips: { run: { duration, sequences } },
    pose: (_, time) => player.seek(Math.min(1, time / duration)),
    onDispose: player.dispose,
  });
}

/**
 * @type {(sequences: { name: string, at: number }[], duration: number) => CycleStep[]} One wherever sequences start.
 */
function stepsOf(sequences, duration) {
  /** @type {Map<string, CycleStep>} */
  const steps = new Map();
  let last = -Infinity;
  for (const { name, at } of [...sequences].sort((a, b) => a.at - b.at)) {
    if (at >= duration || at - last < 1e-9) continue;
    last = at;
    let id = name || 'step';
    for (let copy = 2; steps.has(id); copy++) id = `${name}-${copy}`;
    steps.set(id, { id, title: name, phase: at / duration });
  }
  return [...steps.values()];
}

/**
 * A clip as a machine whose cycle it is. At the default RPM it takes the clip's own time.
 * @param {Deployable} deployable which stays the caller's to dispose
 * @param {string} [clip] the first by default
 * @returns {Machine}
 */
export function cycleOf(deployable, clip = Object.keys(deployable?.clips ?? {})[0]) {
  if (typeof deployable?.setTime !== 'function')
    throw new TypeError(`cycleOf needs a deployable, not ${shown(deployable)}`);
  const duration = deployable.duration(clip);
  if (!(duration > 0)) throw new RangeError(`cycleOf: clip "${clip}" takes no time, so it cannot be a cycle`);
  const rpm = 60 / duration;
  return {
    id: `${deployable.name}/${clip}`,
    title: deployable.name,
    rpm: { min: rpm / 10, default: rpm, max: rpm * 10 },
    parts: deployable.parts.map(({ name, object }) => ({ id: name, object })),
    steps: stepsOf(deployable.clips[clip].sequences ?? [], duration),
    update({ phase, dt }) {
      deployable.setTime(clip, phase * duration);
      // It is not playing, so this only runs its `fx`.
      deployable.update(selfDriven.has(deployable) ? 0 : dt);
    },
  };
}
