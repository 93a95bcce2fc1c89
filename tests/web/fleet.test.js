import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { createRig } from '../../js/contract.js';
import { createFleet } from '../../js/fleet.js';
import { FIXTURE_NAMES, loadFixture } from './support/fixtures.js';
import { seededRandom } from './support/random.js';
import { randomRig } from './support/random-rig/index.js';
import { seeds } from './support/random-rig/seeds.js';
import { lift, smallDescription } from './support/small-rig.js';
import { THREE_VERSIONS } from './support/three-versions.js';

const at = (x, z = 0) => new THREE.Matrix4().makeTranslation(x, 0, z);
const RISE = [
  lift('up', 0, 1, 0.5, 1.2, { appear: true, sound: { id: 'heavy' } }),
  lift('seat', 1, 1, 1.2, 1.1, { sound: { id: 'lock' } }),
];
const small = ({ speed = 2 }) => {
  const rig = createRig(smallDescription(RISE));
  rig.setSpeed(speed);
  return rig;
};

/** The world matrix of everything that would be drawn, whether as a mesh or as an instance. */
function drawn(root) {
  const matrices = [];
  root.updateMatrixWorld(true);
  root.traverseVisible((object) => {
    if (!object.isMesh) return;
    for (let i = 0; i < (object.isInstancedMesh ? object.count : 1); i++) {
      const matrix = new THREE.Matrix4();
      if (object.isInstancedMesh) matrix.fromArray(object.instanceMatrix.array, i * 16);
      const { elements } = matrix.premultiply(object.matrixWorld);
      const collapsed = elements.slice(0, 12).every((value) => Math.abs(value) < 1e-6);
      if (!collapsed) matrices.push({ vertices: object.geometry.attributes.position?.count, elements });
    }
  });
  return matrices;
}

function expectSameDrawing(actual, expected, label) {
  expect(actual.length, label).toBe(expected.length);
  const close = (a, b) =>
    a.vertices === b.vertices && a.elements.every((value, i) => Math.abs(value - b.elements[i]) < 2e-4);
  for (const wanted of expected) {
    const index = actual.findIndex((each) => close(each, wanted));
    expect(index, label).toBeGreaterThanOrEqual(0);
    actual.splice(index, 1);
  }
}

/** Does the same random things to units and to single rigs, and compares what they draw and sound. */
function shadowPlay(Host, factory, seed, steps) {
  const random = seededRandom(seed);
  const [unitCues, rigCues] = [[], []];
  const fleet = createFleet({ THREE: Host, factory, capacity: 3 });
  const singles = new Host.Group();
  const pairs = [];
  const placement = () =>
    new Host.Matrix4()
      .makeRotationY(random.between(0, 6))
      .scale(new Host.Vector3(1, random.between(0.5, 2), 1))
      .setPosition(random.between(-9, 9), 0, 3);
  const heard = (list, tag) => (cue) =>
    list.push({ key: `${tag} ${cue.sequence} ${cue.id} ${cue.rate}`, position: cue.position });

  for (let step = 0; step < steps; step++) {
    if (pairs.length < 3) {
      const holder = Object.assign(new Host.Group(), { matrixAutoUpdate: false, matrix: placement() });
      const rig = factory({ THREE: Host, playSound: heard(rigCues, step) });
      rig.root.visible = true;
      singles.add(holder.add(rig.root));
      pairs.push({ rig, holder, unit: fleet.spawn(holder.matrix, { playSound: heard(unitCues, step) }) });
    }
    const pair = random.pick(pairs);
    const [clip, part] = [random.pick(Object.keys(pair.rig.clips)), random.pick(pair.rig.parts).name];
    const time = random.between(0, pair.rig.duration(clip));
    const [method, ...args] = random.pick([
      ...Array(4).fill(['play', clip, { from: time }]),
      ['setTime', clip, time],
      ['reverse'],
      ['setSpeed', random.between(0.5, 3)],
      ['setExplode', random.pick([0, 0.6])],
      ['setPartEnabled', part, random.chance(0.5)],
      ['setSoundEnabled', part, false],
    ]);
    for (const player of [pair.rig, pair.unit]) player[method](...args);
    if (random.chance(0.1)) pair.unit.setMatrix(pair.holder.matrix.copy(placement()));
    if (random.chance(0.1)) {
      pairs.splice(pairs.indexOf(pair), 1);
      singles.remove(pair.holder);
      pair.unit.remove();
    }
    const dt = random.between(0, 0.5);
    fleet.update(dt);
    for (const { rig } of pairs) rig.update(dt);
    expectSameDrawing(drawn(fleet.root), drawn(singles), `seed ${seed}, step ${step}`);
    const stateOf = (player) => [player.clip(), player.time(), player.playing()];
    expect(pairs.map(({ unit }) => stateOf(unit))).toEqual(pairs.map(({ rig }) => stateOf(rig)));
  }
  for (const cues of [unitCues, rigCues]) cues.sort((a, b) => a.key.localeCompare(b.key));
  expect(unitCues.map((cue) => cue.key)).toEqual(rigCues.map((cue) => cue.key));
  for (const [i, cue] of unitCues.entries()) expect(cue.position.distanceTo(rigCues[i].position)).toBeLessThan(2e-4);
  fleet.dispose();
  return unitCues.length;
}

/** `fx` may move plain groups, which a fleet does not follow. */
const withoutFx = (create) => (options) => {
  const made = create(options);
  const rig = createRig({
    name: made.name,
    root: made.root,
    parts: made.parts,
    clips: made.clips,
    playSound: options.playSound,
  });
  rig.setSpeed(1.5);
  return rig;
};

describe('units draw and sound as single rigs do', () => {
  const described = FIXTURE_NAMES.filter((name) => name !== 'beacon-pylon');
  test.each(described.map((name, i) => [name, ...THREE_VERSIONS[i % 4]]))('%s on three %s', async (name, _, Host) => {
    expect(shadowPlay(Host, withoutFx(await loadFixture(name)), 1, 40)).toBeGreaterThan(0);
  });

  test('on seeded random rigs', () => {
    let cues = 0;
    for (const seed of seeds(20))
      cues += shadowPlay(THREE, ({ playSound }) => createRig({ ...randomRig(seed), playSound }), seed, 12);
    expect(cues).toBeGreaterThan(20);
  });
});

test("a unit starts as a new rig does, at the factory's speed, with its own cues and onDone", () => {
  const playSound = vi.fn();
  const fleet = createFleet({ THREE, factory: small, capacity: 2, playSound });
  fleet.root.position.z = 7;
  const [idle, busy] = [fleet.spawn(), fleet.spawn(at(5))];
  const onDone = vi.fn(() => busy.playing());
  busy.play('deploy', { onDone });
  fleet.update(0.5);
  expect([idle.clip(), idle.time(), idle.playing(), busy.time(), busy.duration('deploy')]).toEqual([
    'deploy',
    0,
    false,
    1,
    2,
  ]);
  const [[cue]] = playSound.mock.calls;
  expect(cue).toMatchObject({
    id: 'heavy',
    rate: 1,
    gain: 1,
    part: 'mast',
    position: { x: 5, y: expect.closeTo(1.2), z: 7 },
  });
  expect(cue.unit).toBe(busy);
  for (const dt of [9, 9]) fleet.update(dt);
  expect(onDone.mock.results).toEqual([{ type: 'return', value: false }]);
});

test('idle units upload nothing', () => {
  const fleet = createFleet({ THREE, factory: small, capacity: 50 });
  const units = Array.from({ length: 50 }, (_, i) => fleet.spawn(at(i)));
  const versions = () => fleet.root.children.map((mesh) => mesh.instanceMatrix.version);
  units[3].play('deploy');
  const [base, mast] = versions();
  fleet.update(9);
  const after = versions();
  expect(after.slice(0, 2)).toEqual([base, mast + 1]);
  fleet.update(1);
  expect(versions()).toEqual(after);
});

test('callbacks may remove, spawn and dispose', () => {
  const heard = [];
  const fleet = createFleet({ THREE, factory: small, capacity: 3 });
  const units = [0, 1, 2].map((i) =>
    fleet.spawn(at(i), {
      playSound({ id, unit }) {
        heard.push(`${i} ${id}`);
        if (i > 0) return;
        unit.remove();
        units[1].remove();
        fleet.spawn().play('deploy');
      },
    }),
  );
  for (const unit of units) unit.play('deploy', { onDone: fleet.dispose });
  fleet.update(9);
  expect(heard).toEqual(['0 heavy', '2 heavy', '2 lock']);
  units[0].play('retract');
  expect([units[0].clip(), units[0].time(), units[0].playing(), fleet.root.children]).toEqual(['deploy', 2, false, []]);
  expect(() => fleet.spawn()).toThrow('disposed');
});

test('a ray picks the unit and the part, and nothing that is hidden', () => {
  const fleet = createFleet({ THREE, factory: small, capacity: 9 });
  fleet.root.position.x = 100;
  fleet.root.updateMatrixWorld(true);
  const units = [0, 1, 2].map((i) => fleet.spawn(at(i * 5)));
  const pick = (x) => {
    const [hit] = new THREE.Raycaster(new THREE.Vector3(100 + x, 9, 0.03), new THREE.Vector3(0, -1, 0)).intersectObject(
      fleet.root,
    );
    return hit && [units.indexOf(hit.unit), hit.part.name, Number(hit.point.y.toFixed(3))];
  };
  units[2].setTime('deploy', 9);
  expect([pick(10), pick(10.2), pick(5), pick(7.5)]).toEqual([
    [2, 'lamp', 1.55],
    [2, 'mast', 1.4],
    [1, 'base', 1.02],
    undefined,
  ]);
  units[2].setPartEnabled('mast', false);
  units[0].remove();
  expect([pick(10), pick(0)]).toEqual([[2, 'base', 1.02], undefined]);
  units[2].setMatrix(at(0));
  expect(pick(0)).toEqual([2, 'base', 1.02]);
});

test('the bounds hold every unit through every clip, and shrink again', async () => {
  const fleet = createFleet({ THREE, factory: await loadFixture('tower-crane'), capacity: 2 });
  const [near, far] = [fleet.spawn(), fleet.spawn(at(500).scale(new THREE.Vector3(3, 3, 3)))];
  const { boundingBox } = fleet.root.children[0];
  for (const [clip, explode] of [
    ['deploy', 0],
    ['lift', 0],
    ['destroyed', 0],
    ['deploy', 4],
  ]) {
    far.setExplode(explode);
    far.setTime(clip, 4);
    for (const { elements } of drawn(fleet.root))
      expect(boundingBox.containsPoint(new THREE.Vector3().fromArray(elements, 12))).toBe(true);
  }
  far.remove();
  near.play('deploy');
  fleet.update(0);
  expect(boundingBox.max.x).toBeLessThan(20);
});

test('bad input is refused by name', async () => {
  const make = (options) => () => createFleet({ THREE, factory: small, capacity: 1, ...options });
  expect(make({ factory: await loadFixture('beacon-pylon') })).toThrow('"beacon-pylon" is hand-rolled');
  expect(make({ factory: {} })).toThrow("factory must be a rig's factory, not an object");
  expect(make({ capacity: 1.5 })).toThrow('capacity must be a whole number');
  expect(make({ factory: await loadFixture('tower-crane'), capacity: 1e6 })).toThrow('more than the limit');
  const fleet = make()();
  expect(() => fleet.spawn([1, 0, 0])).toThrow('needs a THREE.Matrix4');
  expect(() => fleet.spawn(new THREE.Matrix4().makeScale(-1, 1, 1))).toThrow('must not mirror');
  const unit = fleet.spawn();
  expect(() => fleet.spawn()).toThrow('full, at its capacity of 1');
  expect(() => unit.setMatrix(at(Number.NaN))).toThrow('must be finite');
  expect(() => unit.play('open')).toThrow('unknown clip "open" (known: deploy, retract)');
  expect(() => unit.setSpeed()).toThrow('setSpeed needs a finite number');
});
