import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import * as api from '../../js/machine.js';
import { scratchFolder } from './support/command.js';
import { ROOT } from './support/fixtures.js';

const folder = scratchFolder();

test("a compound train's ratio is the product of its pairs'", () => {
  const pairs = [
    { driver: 20, driven: 40 },
    { driver: 15, driven: 45, sameSense: true },
  ];
  const [start, later] = [0, 3].map((angle) => api.gearTrain(pairs, angle));
  expect(start.ratio).toBeCloseTo(-1 / 6, 15);
  expect(later.angles[1] - start.angles[1]).toBeCloseTo(-0.5, 14);
});

test('a mechanism that cannot be assembled says why', () => {
  for (const [call, message] of [
    [() => api.sliderCrank({ crank: 3, rod: 4, offset: -1 }, 0), 'rod must be longer than 4'],
    [() => api.sliderCrank({ crank: 3, rod: 9 }), 'angle must be a number, not undefined'],
    [() => api.fourBar({ ground: 9, crank: 3, coupler: 4, rocker: 4 }, Math.PI), 'cannot span the gap of 12'],
    [() => api.camLift({ lift: 1, rise: 4 }, 0), 'rise + dwell + fall must be from 0'],
    [() => api.camLift({ lift: 1, rise: 1, law: 'sine' }, 0), 'unknown law "sine"'],
    [() => api.camOutline({ lift: 9, rise: 1 }, 10), 'baseRadius must be above'],
    [() => api.gearTrain([{ driver: 20.5, driven: 40 }]), 'pair 0: driver must be a whole number'],
    [() => api.epicyclic({ sun: 18, ring: 71, planets: 1 }, { sun: 0, ring: 0 }), "a planet's teeth"],
    [() => api.epicyclic({ sun: 18, ring: 72, planets: 4 }, { sun: 0, ring: 0 }), 'cannot be evenly spaced'],
    [() => api.epicyclic({ sun: 18, ring: 72, planets: 5 }, { sun: 0, ring: 0 }), 'would run into each other'],
    [() => api.differential({ left: 1 }), 'exactly two of left, right and carrier'],
    [() => api.gearOutline({ teeth: 1e9, module: 1 }), 'teeth must be a whole number from 4 to 2000'],
    [() => api.gearOutline({ teeth: 5, module: 1, pressureAngle: 0.55 }), 'come to a point'],
    [() => api.bevelGear({ teeth: 20, mate: 20, module: 1, pressureAngle: 20 }), 'pressureAngle, in radians,'],
    [() => api.affinity({ rpm: 0, flow: 1, head: 1, power: 1 }, 1), 'rpm must be a number above 0'],
  ])
    expect(call).toThrow(message);
});

test('the one-file machine in the docs runs, tours and is a deployable', async () => {
  const [source] = /\/\/ pumpjack\.js.*?(?=```)/s.exec(readFileSync(join(ROOT, 'docs', 'machines.md'), 'utf8'));
  const file = join(folder.path, 'pumpjack.mjs');
  writeFileSync(file, source.replace("'riglab/machine.js'", JSON.stringify(join(ROOT, 'js', 'machine.js'))));
  const { default: pumpjack } = await import(/* @vite-ignore */ file);

  const player = api.createMachinePlayer(pumpjack, { THREE, driver: api.manualDriver() });
  api.createTour(player).start();
  const tip = (id, length) => player.part(id).localToWorld(new THREE.Vector3(length, 0, 0));
  for (let second = 0; second < 7; second++) {
    player.advance(1);
    expect(tip('pitman', 3).distanceTo(tip('beam', 2))).toBeLessThan(1e-12);
  }
  expect(player.part('crank').rotation.z).toBeCloseTo(0.7 * 2 * Math.PI, 12);
  expect(api.createMachine(pumpjack, { THREE }).duration('run')).toBe(5);
});
