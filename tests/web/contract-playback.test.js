import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { lift, smallRig } from './support/small-rig.js';

const cue = (name, at, dur, sound = {}) => lift(name, at, dur, 0, 1, { sound: { id: 'heavy', ...sound } });
const THREE_CUES = [cue('a', 0, 1), cue('b', 1, 1), cue('c', 2, 1)];
const stateOf = (rig) => [rig.clip(), rig.time(), rig.playing()];

test('a new rig rests at the start of deploy, wherever that is listed', () => {
  const clips = { retract: { sequences: [] }, deploy: { sequences: [lift('up', 0, 2, 5, 7)] } };
  const { rig, mast } = smallRig([], { clips });
  expect(rig.update(1)).toBe(false);
  expect([...stateOf(rig), mast.position.y, rig.api]).toEqual(['deploy', 0, false, 5, 1]);
});

test('update advances by dt × speed, and bad steps count as none', () => {
  const { rig } = smallRig(THREE_CUES);
  rig.setSpeed(1.5);
  rig.play('deploy');
  for (const dt of [0.5, -1, Number.NaN, Number.POSITIVE_INFINITY, undefined]) expect(rig.update(dt)).toBe(true);
  expect(rig.time()).toBe(0.75);
  expect(rig.update(1e9)).toBe(false);
  expect(stateOf(rig)).toEqual(['deploy', 3, false]);
});

test('a negative speed runs back to the start in silence', () => {
  const { rig, heard, mast } = smallRig(THREE_CUES);
  const onDone = vi.fn();
  rig.setSpeed(-1);
  rig.play('deploy', { from: 3, onDone });
  rig.update(1.5);
  expect(mast.position.y).toBe(0.5);
  rig.update(9);
  expect([...stateOf(rig), heard, onDone.mock.calls.length]).toEqual(['deploy', 0, false, [], 1]);
});

test('setTime clamps, stops and is silent', () => {
  const { rig, heard } = smallRig(THREE_CUES);
  rig.play('deploy');
  const times = [9, -1, Number.NaN, '1.5'].map((time) => rig.setTime('deploy', time) ?? rig.time());
  rig.update(5);
  expect([times, rig.playing(), heard]).toEqual([[3, 0, 0, 1.5], false, []]);
});

test('unknown names and bad numbers are refused, and change nothing', () => {
  const { rig } = smallRig(THREE_CUES);
  rig.play('deploy');
  for (const method of ['play', 'setTime', 'duration']) {
    expect(() => rig[method]('constructor')).toThrow('unknown clip "constructor" (known: deploy, retract)');
  }
  for (const method of ['setPartEnabled', 'partEnabled', 'setSoundEnabled', 'soundEnabled']) {
    expect(() => rig[method]('x')).toThrow('unknown part "x" (known: base, mast, lamp)');
  }
  expect(() => rig.setSpeed(Number.NaN)).toThrow('setSpeed needs a finite number, not NaN');
  expect(() => rig.setExplode()).toThrow('setExplode needs a finite number, not undefined');
  rig.update(1);
  expect(stateOf(rig)).toEqual(['deploy', 1, true]);
});

test('an update poses, fires cues, ends the clip and runs fx, in that order', () => {
  const log = [];
  const { rig, mast } = smallRig([cue('a', 0, 1, { rate: 2 })], {
    playSound: (heard) => log.push([heard, mast.position.y, rig.playing()]),
    fx: (frame) => log.push({ ...frame }),
  });
  rig.setSpeed(4);
  rig.update(0.25);
  rig.play('deploy', { onDone: () => log.push(['done', rig.playing()]) });
  rig.update(0.5);
  expect(log).toEqual([
    { clock: 0.25, dt: 0.25, playing: false, clip: 'deploy', time: 0 },
    [{ id: 'heavy', rate: 2, gain: 1, part: 'mast', sequence: 'a', position: new THREE.Vector3(0, 1, 0) }, 1, true],
    ['done', false],
    { clock: 0.75, dt: 0.5, playing: false, clip: 'deploy', time: 1 },
  ]);
});

test.each([['stop'], ['setTime', 'deploy', 1], ['play', 'deploy']])(
  'onDone does not fire after %s',
  (method, ...args) => {
    const { rig } = smallRig(THREE_CUES);
    const onDone = vi.fn();
    rig.play('deploy', { onDone });
    rig[method](...args);
    rig.update(9);
    expect(onDone).not.toHaveBeenCalled();
  },
);

describe('cues', () => {
  test('fire once, by time, then start, then listing; one at `from` fires', () => {
    const { rig, heard } = smallRig([
      cue('third', 1, 1),
      cue('fourth', 1, 2, { at: 0.5 }),
      cue('second', 0, 2),
      cue('first', 0.1, 0.2),
      cue('skipped', 0, 0.2),
    ]);
    rig.play('deploy', { from: 0.3 });
    expect(heard).toEqual([]);
    for (const dt of [0, 0, 9, 9]) rig.update(dt);
    expect(heard).toEqual(['first', 'second', 'third', 'fourth']);
  });

  test('are all skipped by a `from` past the end', () => {
    const { rig, heard } = smallRig(THREE_CUES);
    rig.play('deploy', { from: 5 });
    expect([rig.update(1), heard]).toEqual([false, []]);
  });

  test.each([
    ['setMuted', [true], [false]],
    ['setSoundEnabled', ['mast', false], ['mast', true]],
    ['setPartEnabled', ['mast', false], ['mast', true]],
  ])('are dropped, not delayed, by %s', (method, off, on) => {
    const { rig, heard, mast } = smallRig(THREE_CUES);
    rig.play('deploy');
    rig[method](...off);
    expect([mast.visible, rig.partEnabled('mast')]).toEqual(Array(2).fill(method !== 'setPartEnabled'));
    expect(rig.soundEnabled('mast')).toBe(method !== 'setSoundEnabled');
    rig.update(2);
    rig[method](...on);
    rig.update(2);
    expect([heard, mast.visible]).toEqual([['c'], true]);
  });
});

describe('callbacks may call back', () => {
  test.each([
    ['stop', [], false],
    ['dispose', [], false],
    ['play', ['deploy'], true],
  ])('%s from playSound ends the cues of that update', (method, args, playing) => {
    const playSound = vi.fn(() => rig[method](...args));
    const { rig } = smallRig(THREE_CUES, { playSound });
    const onDone = vi.fn();
    rig.play('deploy', { onDone });
    expect(rig.update(9)).toBe(playing);
    expect([playSound.mock.calls.length, onDone.mock.calls.length]).toEqual([1, 0]);
  });

  test('onDone may chain a clip, or dispose', () => {
    const fx = vi.fn();
    const { rig } = smallRig(THREE_CUES, { fx });
    rig.play('deploy', { onDone: () => rig.play('retract', { onDone: rig.dispose }) });
    expect([rig.update(9), rig.clip(), rig.update(0), rig.update(0)]).toEqual([true, 'retract', false, false]);
    expect(fx).toHaveBeenCalledTimes(1);
  });

  test('fx may play', () => {
    const { rig } = smallRig(THREE_CUES, { fx: () => rig.play('deploy') });
    expect(rig.update(1)).toBe(true);
  });
});

test('partOf gives the deepest part', () => {
  const { rig, lamp, mast } = smallRig([]);
  const bulb = new THREE.Mesh();
  lamp.add(bulb);
  expect(rig.partOf(bulb)).toBe(rig.parts[2]);
  expect(rig.partOf(mast)).toBe(rig.parts[1]);
  expect([rig.partOf(rig.root), rig.partOf(undefined), rig.partOf(null)]).toEqual([null, null, null]);
});

test('dispose frees everything once and leaves a harmless shell', () => {
  const { rig, mast } = smallRig(THREE_CUES);
  const textures = Array.from({ length: 4 }, () => new THREE.Texture());
  mast.material = [new THREE.MeshStandardMaterial({ map: textures[0], aoMap: textures[1] }), mast.material];
  const extras = [
    new THREE.InstancedMesh(mast.geometry, mast.material, 2),
    new THREE.Line(
      new THREE.BufferGeometry(),
      new THREE.ShaderMaterial({ uniforms: { all: { value: [textures[2]] } } }),
    ),
    new THREE.Sprite(new THREE.SpriteMaterial({ map: textures[3] })),
  ];
  rig.root.add(...extras);
  const scene = new THREE.Scene().add(rig.root);
  const owned = [
    ...textures,
    ...mast.material,
    mast.geometry,
    extras[0],
    extras[1].geometry,
    extras[1].material,
    extras[2].material,
  ];
  const spies = owned.map((resource) => vi.spyOn(resource, 'dispose'));

  rig.play('deploy');
  rig.update(0.5);
  rig.dispose();
  rig.dispose();
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual(owned.map(() => 1));
  expect(scene.children).toEqual([]);
  for (const call of [() => rig.play('deploy'), rig.stop, () => rig.setExplode(1), () => rig.setMuted(true)]) call();
  expect([rig.update(1), ...stateOf(rig), mast.position.y]).toEqual([false, 'deploy', 0.5, false, 0.5]);
});
