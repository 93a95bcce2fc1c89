import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as THREE from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createBehaviors, specOf } from '../../../js/behavior.js';
import { SOUND_IDS } from '../../../js/contract.js';
import { loadGltf } from '../../../js/gltf.js';
import { behaviorCore } from '../../../js/internal/behavior/core.js';
import { ITEM_RECIPES } from '../../../js/internal/behavior/recipes.js';
import { render, SAMPLE_RATE } from '../../../js/internal/sound/synth.js';
import { loadFixture, ROOT } from '../support/fixtures.js';
import { HOST } from '../support/gltf.js';
import { THREE_VERSIONS } from '../support/three-versions.js';
import { alone, createNetwork, DOOR, makeDoor, stampsIn } from './support.js';

describe('the types', () => {
  test.each(THREE_VERSIONS)('a door is still until triggered, then opens and holds, on %s', (_, three) => {
    const { behaviors, door, pass, cues, changes } = alone({}, { THREE: three });
    pass(3000);
    expect([door.share(), door.playing()]).toEqual([0, false]);
    expect(behaviors.list()).toEqual([{ uuid: 'door', name: 'door', spec: DOOR, deployable: door }]);
    expect(behaviors.trigger('door')).toBe(true);
    pass(250);
    expect(door.share()).toBeCloseTo(0.25);
    expect(behaviors.state('door')).toMatchObject({
      on: true,
      moving: true,
      progress: 0.25,
      at: 3000,
      n: 1,
      peer: 'a',
    });
    pass(5000);
    expect([door.share(), behaviors.state('door').moving, behaviors.trigger('door', true)]).toEqual([1, false, false]);
    expect(cues).toEqual([
      { id: 'door', rate: 1, gain: 1, uuid: 'door', position: { x: 0, y: expect.closeTo(1.25), z: 0 } },
    ]);
    expect(changes).toMatchObject([{ uuid: 'door', on: true }]);
    expect(behaviors.colliders()).toHaveLength(4);
  });

  test.each(['door', 'toggle'])('a %s reverses anywhere on either clip without a jump', (type) => {
    const { behaviors, door, pass } = alone({ type, closeClip: 'close' });
    const clips = new Set();
    for (const wait of [400, 300, 2000, 1500, 200, 100, 2000, 2100]) {
      const before = door.share();
      behaviors.trigger('door');
      behaviors.update();
      expect(door.share()).toBeCloseTo(before, 12);
      pass(wait);
      clips.add(door.clip());
    }
    expect([door.share(), [...clips]]).toEqual([0, ['open', 'close']]);
  });

  test('a oneshot restarts and holds; a loop starts, stops where it is and may autoplay', () => {
    const shot = alone({ type: 'oneshot' });
    const shares = [600, 200, 3000].map((wait) => {
      shot.behaviors.trigger('door');
      shot.pass(wait);
      return shot.door.share();
    });
    expect(shares).toEqual([0.6, 0.2, 1].map((share) => expect.closeTo(share)));

    const loop = alone({ type: 'loop', autoplay: true });
    loop.pass(2300);
    loop.behaviors.trigger('door');
    loop.pass(900);
    expect(loop.door.share()).toBeCloseTo(0.3);
    loop.behaviors.trigger('door');
    loop.pass(900);
    expect(loop.door.share()).toBeCloseTo(0.2);
  });

  test('a contract rig deploys and retracts as a toggle, and its hidden parts collide with nothing', async () => {
    let now = 0;
    const rig = (await loadFixture('beacon-pylon'))({ THREE });
    const behaviors = createBehaviors({ THREE, now: () => now });
    const uuid = behaviors.add(rig, { spec: { type: 'toggle', clip: 'deploy', closeClip: 'retract' } });
    const parked = behaviors.colliders().length;
    behaviors.trigger(uuid);
    now = 60_000;
    behaviors.update();
    expect([rig.clip(), rig.time()]).toEqual(['deploy', rig.duration('deploy')]);
    expect(behaviors.colliders().length).toBeGreaterThan(parked);
    behaviors.trigger(uuid);
    now += 500;
    behaviors.update();
    expect([rig.clip(), rig.time()]).toEqual(['retract', expect.closeTo(0.5)]);
  });
});

describe('Edit', () => {
  test('shows the rest pose and ignores every trigger; Interact shows the state again', () => {
    const { behaviors, door, pass } = alone();
    behaviors.trigger('door');
    pass(1000);
    behaviors.setMode('edit');
    expect([door.share(), behaviors.trigger('door'), behaviors.dispatch({ object: door.panel })]).toEqual([
      0,
      false,
      null,
    ]);
    behaviors.setMode('interact');
    expect([door.share(), behaviors.preview('door')]).toEqual([1, false]);
  });

  test.each(['door', 'oneshot', 'loop'])('the preview of a %s sends nothing and returns to rest', (type) => {
    const { behaviors, door, pass, sent, changes } = alone({ type });
    behaviors.setMode('edit');
    behaviors.preview('door');
    pass(800);
    expect(door.share()).toBeCloseTo(0.8);
    expect(behaviors.state('door')).toMatchObject({ on: false, n: 0, previewing: true });
    pass(2000);
    expect([door.share(), behaviors.state('door').previewing, stampsIn(sent), changes]).toEqual([0, false, [], []]);
  });
});

describe('specs', () => {
  const add = (spec, options) => () => createBehaviors({ THREE }).add(makeDoor(), { spec, ...options });

  test.each([
    [{ ...DOOR, autoplay: true }, 'add "door": only a loop may autoplay, not a door'],
    [{ ...DOOR, closeclip: 'close' }, 'unknown member "closeclip"; did you mean "closeClip"?'],
    [{ ...DOOR, clip: 'Open' }, 'unknown clip "Open" (one of open, close)'],
    [{ ...DOOR, sound: 'heavy' }, 'unknown sound "heavy" (one of door, gate, slide, lever, lid)'],
    [{ ...DOOR, trigger: 3 }, 'trigger must be a string (one of click, proximity, knock), not a number'],
    [{}, '2 problems'],
    [[], 'the spec must be an object, not an array'],
    [undefined, 'no behavior in its extras'],
  ])('%j is refused', (spec, message) => expect(add(spec)).toThrow(message));

  test('uuids are checked, and a disposed room says so', () => {
    const { behaviors, door } = alone();
    expect(() => behaviors.add(makeDoor(), { spec: DOOR })).toThrow('"door" is taken');
    expect(() => behaviors.add(door, { uuid: 'b', spec: DOOR })).toThrow('already here, as "door"');
    expect(add(DOOR, { uuid: 7 })).toThrow('uuid must be a string');
    expect(() => behaviors.trigger('dor')).toThrow('unknown item "dor" (known: door)');
    behaviors.dispose();
    behaviors.dispose();
    behaviors.update();
    expect(() => behaviors.add(door, { spec: DOOR })).toThrow('disposed');
  });

  test.each([
    ['an object', DOOR],
    ['JSON text', JSON.stringify(DOOR)],
  ])("one comes from a glTF's extras, as %s", async (_, behavior) => {
    const floats = new Float32Array([0, 0.5, 0, 0, 0, 2, 0, 0]);
    const fileWith = (onNode, onFile) => ({
      asset: { version: '2.0' },
      extras: onFile,
      scenes: [{ nodes: [0] }],
      nodes: [{ name: 'leaf', extras: onNode }],
      buffers: [
        {
          byteLength: 32,
          uri: `data:application/octet-stream;base64,${Buffer.from(floats.buffer).toString('base64')}`,
        },
      ],
      bufferViews: [{ buffer: 0, byteLength: 32 }],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR', min: [0], max: [0.5] },
        { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' },
      ],
      animations: [
        {
          name: 'open',
          samplers: [{ input: 0, output: 1 }],
          channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
        },
      ],
    });
    for (const file of [fileWith({ behavior }), fileWith(undefined, { behavior })]) {
      let now = 0;
      const item = await loadGltf(new TextEncoder().encode(JSON.stringify(file)), { ...HOST, name: 'slider' });
      const behaviors = createBehaviors({ THREE, now: () => now });
      expect([specOf(item), behaviors.add(item)]).toEqual([DOOR, 'slider']);
      behaviors.trigger('slider');
      now = 250;
      behaviors.update();
      expect(item.root.getObjectByName('leaf').position.x).toBeCloseTo(1);
    }
  });
});

test('an item that throws is reported once, leaves the others posed, and is posed when it works again', () => {
  const { join, pass } = createNetwork();
  const { behaviors, doors } = join('a', { bad: DOOR, good: DOOR });
  for (const uuid of ['bad', 'good']) behaviors.trigger(uuid);
  const { setTime } = doors.bad;
  doors.bad.setTime = () => {
    throw new Error('stuck');
  };
  expect(() => pass(2000, 2000)).toThrow('stuck');
  pass(50);
  expect([doors.bad.share(), doors.good.share()]).toEqual([0, 1]);
  doors.bad.setTime = setTime;
  pass(50);
  expect(doors.bad.share()).toBe(1);
});

describe('a save', () => {
  const file = readFileSync(join(ROOT, 'tests', 'fixtures', 'behaviors', 'v1.json'));

  test('holds the spec and never the state', () => {
    const { behaviors, pass } = alone();
    const before = behaviors.save();
    behaviors.trigger('door');
    pass(500);
    expect([behaviors.save(), before]).toEqual([
      before,
      { version: 1, items: [{ uuid: 'door', name: 'door', spec: DOOR }] },
    ]);
  });

  test.each([
    ['bytes', file],
    ['text with a BOM', `\uFEFF${file}`],
    ['UTF-16', Buffer.from(`\uFEFF${file}`, 'utf16le')],
    ['an object', JSON.parse(file)],
  ])('of version 1 loads from %s', (_, given) => {
    const behaviors = createBehaviors({ THREE });
    behaviors.load(given, () => makeDoor());
    expect(behaviors.save()).toEqual(JSON.parse(file));
    expect(behaviors.list().map(({ uuid }) => behaviors.state(uuid).on)).toEqual([false, false, true]);
  });

  test("carries an item's userData.lod", () => {
    const [{ behaviors, door }, other] = [alone(), alone()];
    door.root.userData.lod = { distances: [10, 40] };
    other.behaviors.load(JSON.stringify(behaviors.save()));
    expect(other.door.root.userData.lod).toEqual({ distances: [10, 40] });
  });

  const good = { uuid: 'door', spec: { type: 'loop', clip: 'open' } };
  test.each([
    [{ version: 2, items: [] }, 'version 2'],
    ['{"version":', 'not JSON'],
    [{ items: [] }, 'it needs "version": 1'],
    [{ version: 1, items: [good, null] }, 'items[1] must be'],
    [{ version: 1, items: [good, good] }, 'items[1].uuid repeats "door"'],
    [{ version: 1, items: [good, { uuid: 'b', spec: { type: 'door', clip: 'x' } }] }, 'load "b": unknown clip "x"'],
  ])('%j changes nothing', (save, message) => {
    const { behaviors } = alone();
    expect(() => behaviors.load(save, () => makeDoor())).toThrow(message);
    expect(behaviors.list()).toMatchObject([{ spec: DOOR }]);
  });
});

test("the five sounds are apart from the contract's six, audible at once, and end in silence", () => {
  expect(Object.keys(ITEM_RECIPES)).toEqual(['door', 'gate', 'slide', 'lever', 'lid']);
  const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  for (const [id, recipe] of Object.entries(ITEM_RECIPES)) {
    const samples = render(recipe);
    expect(SOUND_IDS).not.toContain(id);
    expect(() => alone({ sound: id })).not.toThrow();
    expect(peakOf(samples)).toBeLessThan(0.7);
    expect(peakOf(samples.subarray(0, SAMPLE_RATE / 100))).toBeGreaterThan(0.03);
    expect(peakOf(samples.subarray(-SAMPLE_RATE / 100))).toBeLessThan(0.002);
  }
});

const DUNGEON = join(ROOT, '..', 'shared', 'data', 'gltf', 'kenney-dungeon');

test.for(['chest', 'gate'])("Kenney's %s, whose clips overshoot and bounce, never jumps", async (name, { skip }) => {
  if (!existsSync(DUNGEON)) skip('../shared/data/gltf is absent');
  const files = (path) => readFileSync(join(DUNGEON, path));
  const item = await loadGltf(files(`${name}.glb`), { ...HOST, files, name });
  const [opens, closes] = ['open', 'close'].map((clip) => 1000 * item.duration(clip));
  expect([Math.round(opens), closes]).toEqual([name === 'chest' ? 300 : 1000, 1000]);
  let now = 0;
  const behaviors = createBehaviors({ THREE, now: () => now });
  behaviors.add(item, { spec: { type: 'door', clip: 'open', closeClip: 'close' } });
  expect(behaviors.colliders().map(({ kind }) => kind)).toEqual(
    name === 'chest' ? ['fixed', 'kinematic'] : ['kinematic'],
  );
  const poseAfter = (wait) => {
    now += wait;
    behaviors.update();
    const { position, rotation } = behaviors.colliders().at(-1);
    return [...Object.values(position), ...Object.values(rotation)];
  };
  const near = (pose) => pose.map((value) => expect.closeTo(value, 2));
  const shut = poseAfter(0);
  for (let share = 0.05; share < 1; share += 0.1) {
    for (const wait of [opens * share, 2000, 2000, closes * share, 2000, 2000]) {
      const before = poseAfter(0);
      behaviors.trigger(name);
      expect(poseAfter(0.01)).toEqual(near(before));
      poseAfter(wait);
    }
    expect(poseAfter(0)).toEqual(shut);
  }
  behaviors.trigger(name);
  poseAfter(opens + 1e-6);
  expect(behaviors.state(name)).toMatchObject({ progress: 1, moving: false });
  behaviors.trigger(name);
  poseAfter(closes - 1);
  expect([behaviors.state(name).moving, item.clip()]).toEqual([true, 'close']);
});

test('behaviours that are dropped without dispose give their memory back', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const core = behaviorCore();
  const deleteRoom = vi.spyOn(core, 'deleteRoom');
  onTestFinished(() => deleteRoom.mockRestore());
  const door = makeDoor();
  for (let i = 0; i < 100; i++) createBehaviors({ THREE }).add(door, { spec: DOOR });
  await vi.waitFor(() => {
    collectGarbage();
    expect(deleteRoom.mock.calls.length).toBeGreaterThanOrEqual(99);
  }, 30_000);
});
