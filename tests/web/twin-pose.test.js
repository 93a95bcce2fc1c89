import { describe, expect, test } from 'vitest';
import { createRig } from '../../js/contract.js';
import { seededRandom } from './support/random.js';
import { randomRig } from './support/random-rig/index.js';
import { repeat, seeds } from './support/random-rig/seeds.js';
import { worldMatrix } from './support/twin/boxes.js';
import { createHandRolled } from './support/twin/hand-rolled.js';
import { readChannel, TARGETS } from './support/twin/pose.js';
import { cuesOf, durationOf, endOf, instant } from './support/twin/timeline.js';

const POSE_TOLERANCE = 1e-12;

/** The product and the twin on equal rigs, each with a log of its callbacks. */
function createPair(seed) {
  return [createRig, createHandRolled].map((create) => {
    const { planted: _, ...description } = randomRig(seed);
    const log = [];
    return { rig: create({ ...description, playSound: ({ position, ...sound }) => log.push(sound) }), log };
  });
}

function differences(product, twin) {
  const lines = [];
  function compare(label, actual, expected) {
    const alike = typeof expected === 'number' ? Math.abs(actual - expected) <= POSE_TOLERANCE : actual === expected;
    if (!alike) lines.push(`${label} is ${actual}, not ${expected}, in ${twin.clip()} at ${twin.time()}`);
  }
  for (const getter of ['clip', 'time', 'playing']) compare(`${getter}()`, product[getter](), twin[getter]());
  for (const [index, { name, object }] of twin.parts.entries()) {
    const posed = product.parts[index].object;
    compare(`${name}.visible`, posed.visible, object.visible);
    for (const target of TARGETS) compare(`${name}.${target}`, readChannel(posed, target), readChannel(object, target));
    // The renderer reads the quaternion, which a careless write to the Euler angles leaves behind.
    const matrix = worldMatrix(posed, posed).elements;
    for (const [i, element] of worldMatrix(object, object).elements.entries())
      compare(`${name}.matrix[${i}]`, matrix[i], element);
  }
  return lines;
}

/** Every start, end and cue of a clip, and times that round to them or to their neighbours. */
function edgeTimes(clip) {
  const edges = [
    0,
    ...clip.sequences.flatMap((sequence) => [sequence.at, endOf(sequence)]),
    ...cuesOf(clip).map(({ time }) => time),
  ];
  return edges.flatMap((time) => [time, instant(time) / 1e9, time - 1e-9, time + 1e-9]);
}

function forEachPair(count, check) {
  for (const seed of seeds(count)) {
    const [product, twin] = createPair(seed);
    function both(act) {
      expect(act(product.rig, product.log), `seed ${seed}`).toBe(act(twin.rig, twin.log));
      expect(differences(product.rig, twin.rig), `seed ${seed}`).toEqual([]);
      expect(product.log, `seed ${seed}`).toEqual(twin.log);
    }
    check({ both, twin: twin.rig, log: twin.log, random: seededRandom(seed) });
    product.rig.dispose();
  }
}

const call =
  (method, ...args) =>
  (rig) =>
    void rig[method](...args);

function randomToggle(random, parts) {
  const { name } = random.pick(parts);
  return random.pick([
    call('setExplode', random.pick([0, 1, random.between(0, 2)])),
    call('setSpeed', random.between(0.3, 3)),
    call('setPartEnabled', name, random.chance(0.5)),
    call('setSoundEnabled', name, random.chance(0.5)),
    call('setMuted', random.chance(0.3)),
  ]);
}

describe('createRig against the twin', () => {
  test('a new rig rests at the same pose, with the same durations', () => {
    forEachPair(100, ({ both, twin }) => {
      for (const clip of Object.keys(twin.clips)) both((rig) => rig.duration(clip));
    });
  });

  test('setTime gives the same pose, in any order and in silence', () => {
    forEachPair(100, ({ both, twin, random }) => {
      repeat(60, () => {
        const [name, clip] = random.pick(Object.entries(twin.clips));
        const time = random.chance(0.6) ? random.pick(edgeTimes(clip)) : random.between(-0.1, durationOf(clip) + 0.1);
        both(call('setTime', name, time));
      });
    });
  });

  test('update gives the same poses, and the same cues in the same order', () => {
    let cuesHeard = 0;
    let tiedCues = 0;
    forEachPair(120, ({ both, twin, log, random }) => {
      for (const [name, clip] of Object.entries(twin.clips)) {
        const from = random.chance(0.6) ? 0 : random.pick(edgeTimes(clip));
        both((rig, rigLog) => void rig.play(name, { from, onDone: () => rigLog.push('done') }));
        while (twin.playing()) {
          const toAnEdge = Math.max(0, random.pick(edgeTimes(clip)) - twin.time());
          const dt = random.pick([0, 0.1, 0.1, 1 / 60, 1 / 60, random.between(0, 0.2), toAnEdge]);
          both((rig) => rig.update(dt));
        }
        both((rig) => rig.update(1));
        const instants = cuesOf(clip).map(({ time }) => instant(time));
        tiedCues += instants.length - new Set(instants).size;
      }
      cuesHeard += log.filter((entry) => entry !== 'done').length;
    });
    expect(cuesHeard).toBeGreaterThan(300);
    expect(tiedCues).toBeGreaterThan(20);
  });

  test('they stay together through speed changes, explosion, toggles and interruptions', () => {
    forEachPair(100, ({ both, twin, random }) => {
      repeat(60, () => {
        const clip = random.pick(Object.keys(twin.clips));
        const dt = random.between(0, 0.15);
        if (!twin.playing()) both(call('play', clip));
        else if (random.chance(0.05)) both(random.pick([call('stop'), call('setTime', clip, dt), call('play', clip)]));
        else if (random.chance(0.3)) both(randomToggle(random, twin.parts));
        else both((rig) => rig.update(dt));
      });
    });
  });
});
