import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { createRig } from '../../../js/contract.js';
import { createFleet } from '../../../js/fleet.js';
import { restoreState, saveState } from '../../../js/game.js';
import { runtime } from '../../../js/internal/runtime.js';
import { collapse } from '../../../js/wreck.js';
import { loadFixture } from '../support/fixtures.js';
import { drawn } from '../support/fleet-gpu.js';
import { seededRandom } from '../support/random.js';
import { smallDescription } from '../support/small-rig.js';
import { CONTRACT_RIGS, distance, KINDS } from './support.js';

const turret = await loadFixture('sentry-turret');
const shown = (object) => object.visible && (!object.parent || shown(object.parent));
const shownParts = (rig) => rig.parts.filter(({ object }) => shown(object));
const isGround = ({ name, group }) => group === 'terrain' || /^(slab|shaft)/.test(name);

describe.each(KINDS)('a %s', (_, make) => {
  test('falls from the pose in which it stands, aim included, and reports the end once', () => {
    const { machine, picture, run, heard } = make(turret);
    machine.setTime('deploy', 3.2);
    machine.setAim('housing', 'rotation.y', 1);
    const [before, onDone] = [picture(), vi.fn()];
    collapse(THREE, machine, { seed: 5, onDone });
    expect(distance(picture(), before)).toBeLessThan(1e-4);
    expect([machine.clip(), machine.playing(), machine.time()]).toEqual(['collapse', true, 0]);
    run(6);
    expect(picture().box.max.y).toBeLessThan(0.8 * before.box.max.y);
    expect([machine.playing(), machine.time()]).toEqual([false, machine.duration('collapse')]);
    expect(onDone).toHaveBeenCalledOnce();
    expect(heard.length).toBeGreaterThan(0);
    expect(heard.every(({ position }) => position.isVector3)).toBe(true);
  });

  test('has one wreck for each seed, whatever the frame rate', () => {
    const wreckOf = (seed, dt) => {
      const { machine, picture, run } = make(turret);
      machine.setTime('deploy', 9);
      collapse(THREE, machine, { seed });
      run(6, dt);
      return picture();
    };
    expect(distance(wreckOf(1, 1 / 60), wreckOf(1, 0.5))).toBeLessThan(1e-9);
    expect(distance(wreckOf(1), wreckOf(2))).toBeGreaterThan(0.01);
  });

  test.each(['deploy', 'retract', 'destroyed'])('plays %s afterwards as if it had never fallen', (clip) => {
    const [fallen, sound] = [make(turret), make(turret)];
    fallen.machine.setTime('deploy', 2.5);
    collapse(THREE, fallen.machine);
    for (const { machine, run, heard } of [fallen, sound]) {
      run(1);
      heard.length = 0;
      machine.play(clip, { from: 0.4 });
      run(0.5);
    }
    expect(distance(fallen.picture(), sound.picture())).toBeLessThan(1e-9);
    expect(fallen.heard.map((cue) => cue.sequence)).toEqual(sound.heard.map((cue) => cue.sequence));
    expect(() => fallen.machine.play('collapse')).toThrow('unknown clip "collapse"');
  });

  test.each([
    ['reversed', (machine) => machine.reverse()],
    ['run at a negative speed', (machine) => machine.setSpeed(-2)],
  ])('falls forwards when its build was %s, and goes on when struck again', (_, cancel) => {
    const { machine, run } = make(turret);
    machine.play('deploy', { from: 3 });
    cancel(machine);
    collapse(THREE, machine);
    run(0.2);
    const time = machine.time();
    collapse(THREE, machine, { seed: 9 });
    expect([time > 0, machine.time(), machine.direction()]).toEqual([true, time, 1]);
  });

  test('that shows only its slab ends once that has closed', () => {
    const { machine, run } = make(turret);
    const onDone = vi.fn();
    collapse(THREE, machine, { onDone });
    run(0.4);
    expect(onDone).toHaveBeenCalledOnce();
  });
});

test.each(CONTRACT_RIGS)('%s: no part comes, goes, jumps or rises, and the ground closes', async (name) => {
  const factory = await loadFixture(name);
  const random = seededRandom(7);
  const middleOf = ({ object }) => new THREE.Box3().setFromObject(object, true).getCenter(new THREE.Vector3());
  for (let round = 0; round < 6; round++) {
    const rig = factory({ THREE, speed: 1 });
    rig.setTime('deploy', 99);
    const closed = rig.parts.filter(isGround).map(({ object }) => object.position.toArray());
    const clip = round % 3 ? 'deploy' : 'retract';
    rig.setTime(clip, random.between(0, rig.duration(clip)));
    const label = `${clip} at ${rig.time()}`;
    const parts = shownParts(rig).filter((part) => !isGround(part));
    const top = drawn(rig.root).box.max.y;
    let last = parts.map(middleOf);
    collapse(THREE, rig, { seed: round });
    while (rig.update(1 / 30)) {
      const now = parts.map(middleOf);
      expect(Math.max(0, ...now.map((middle, i) => middle.distanceTo(last[i]))), label).toBeLessThan(0.9);
      expect(Math.max(-9, ...now.map(({ y }) => y)), label).toBeLessThan(top);
      last = now;
    }
    expect(
      shownParts(rig).filter((part) => !isGround(part)),
      label,
    ).toEqual(parts);
    expect(
      rig.parts.filter(isGround).map(({ object }) => object.position.toArray()),
      label,
    ).toEqual(closed);
    rig.dispose();
  }
});

test.each(CONTRACT_RIGS)('%s: a unit and a single rig leave the same wreck', async (name) => {
  const [rig, unit] = KINDS.map(([, make]) => make);
  const factory = await loadFixture(name);
  const [a, b] = [rig(factory), unit(factory)].map(({ machine, run, picture }) => {
    machine.setTime('deploy', 0.8 * machine.duration('deploy'));
    collapse(THREE, machine, { seed: 3 });
    run(8);
    return picture();
  });
  expect(distance(a, b)).toBeLessThan(1e-3);
});

test.each(KINDS)('a %s whose fx has turned a rotor does not jump, and leaves the same wreck', async (_, make) => {
  const factory = await loadFixture('radar-station');
  const wreckAfter = (idle) => {
    const { machine, run, picture } = make(factory);
    machine.setTime('deploy', 99);
    run(idle, 0.1);
    const before = picture();
    collapse(THREE, machine, { seed: 5 });
    run(0.001, 0.001);
    expect(distance(picture(), before)).toBeLessThan(0.02);
    run(4);
    return { machine, wreck: picture() };
  };
  const [still, turned] = [wreckAfter(0), wreckAfter(4)];
  expect(distance(turned.wreck, still.wreck)).toBeLessThan(1e-4);
  const copy = make(factory);
  copy.machine.setTime('deploy', 99);
  copy.run(3, 0.1);
  restoreState(copy.machine, saveState(turned.machine));
  expect(distance(copy.picture(), still.wreck)).toBeLessThan(1e-4);
});

test('lamps go out on the fallen rig alone, whatever fx does, and come back with the next clip', () => {
  const description = smallDescription();
  const lamp = description.parts[2].object;
  const lit = Object.assign(lamp.material, { emissive: new THREE.Color('orange') });
  const light = new THREE.PointLight('white', 3);
  lamp.add(light);
  const clips = [];
  const fx = ({ clip, clock }) => {
    clips.push(clip);
    lit.emissiveIntensity = light.intensity = 3;
    lamp.rotation.y = clock;
  };
  const rig = createRig({ ...description, fx });
  collapse(THREE, rig);
  while (rig.update(0.1));
  const turn = lamp.rotation.y;
  rig.update(1);
  expect([lamp.material.emissiveIntensity, light.intensity, lit.emissiveIntensity]).toEqual([0, 0, 3]);
  expect([lamp.rotation.y, new Set(clips)]).toEqual([turn, new Set(['destroyed'])]);
  rig.play('deploy');
  expect([lamp.material, light.intensity]).toEqual([lit, 3]);
});

test("one unit's collapse leaves the others standing, and its place is reused whole", () => {
  const fleet = createFleet({ THREE, factory: turret, capacity: 2, fxMotion: false });
  const stands = fleet.spawn();
  stands.setTime('deploy', 9);
  const alone = drawn(fleet.root);
  const falls = fleet.spawn();
  falls.setTime('deploy', 9);
  collapse(THREE, falls);
  fleet.update(9);
  falls.remove();
  collapse(THREE, falls);
  expect(distance(drawn(fleet.root), alone)).toBeLessThan(1e-9);
  fleet.spawn().setTime('deploy', 9);
  stands.remove();
  expect(distance(drawn(fleet.root), alone)).toBeLessThan(1e-9);
});

test("a rig's own clip named collapse keeps its name", () => {
  const description = smallDescription();
  const rig = createRig({
    ...description,
    clips: { ...description.clips, collapse: { name: 'collapse', sequences: [] } },
  });
  collapse(THREE, rig);
  expect([rig.clip(), rig.duration('collapse')]).toEqual(['collapse*', 0]);
});

test('collapses give their memory back', () => {
  const cycle = (seed) => {
    const rig = createRig(smallDescription());
    collapse(THREE, rig, { seed });
    if (seed % 2) rig.play('deploy');
    rig.dispose();
  };
  cycle(0);
  const before = runtime().heapInUse();
  for (let seed = 0; seed < 200; seed++) cycle(seed);
  // The allocator's own padding varies by a few bytes.
  expect(runtime().heapInUse()).toBeLessThan(before + 200);
});

test('what cannot collapse is refused by its cause', async () => {
  const pylon = (await loadFixture('beacon-pylon'))({ THREE });
  expect(() => collapse(THREE, pylon)).toThrow('"beacon-pylon" is hand-rolled');
  expect(() => collapse(THREE)).toThrow("collapse needs a rig made by createRig, or a fleet's unit");
  const rig = createRig(smallDescription());
  expect(() => collapse(THREE, rig, { seed: 0.5 })).toThrow('collapse: seed must be a whole number');
  rig.parts[0].object.removeFromParent();
  expect(() => collapse(THREE, rig)).toThrow('part "base" is no longer under the root of "small"');
});
