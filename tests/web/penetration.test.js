import * as THREE from 'three';
import { expect, test } from 'vitest';
import { penetration } from '../../js/audit.js';
import { ch, createRig, seq } from '../../js/contract.js';
import { ringSeg } from '../../js/stock.js';
import { seededRandom } from './support/random.js';
import { seeds } from './support/random-rig/seeds.js';
import { shapesRig } from './support/shapes-rig.js';
import { createHandRolled } from './support/twin/hand-rolled.js';

const parts = ['a', 'b'];
const CUBE = { size: [1, 1, 1] };
const between = (a, b) =>
  penetration(
    shapesRig(THREE, [
      { name: 'a', ...a },
      { name: 'b', ...b },
    ]),
    { parts },
  );

function expectDepth({ depth }, exact, what) {
  expect(depth, what).toBeLessThanOrEqual(exact + 1e-6);
  expect(depth, what).toBeGreaterThanOrEqual(exact * 0.99 - 2e-5);
}

test.each([
  ['apart', { ...CUBE, at: [1.2, 0, 0] }, 0],
  ['touching', { ...CUBE, at: [1, 0.3, 0] }, 0],
  ['face into face, though no corner is inside', { ...CUBE, at: [0.8, 0, 0] }, 0.2],
  ['alike and in one place', CUBE, 0.5],
  ['a corner first', { ...CUBE, at: [1.1, 0, 0], turn: [0, 0, Math.PI / 4] }, Math.SQRT1_2 - 0.6],
  ['a thin rod right through', { size: [3, 0.02, 0.02], at: [0, 0.2, 0] }, 0.31],
  ['in the hole of a ring', { geometry: ringSeg(THREE, 0.8, 1, 0, 2 * Math.PI, 0.2) }, 0],
])('a cube and a part that is %s', (_, other, exact) => {
  const result = between(CUBE, other);
  expectDepth(result, exact);
  expect(result.point === null).toBe(exact === 0);
});

test('a turned block sinks into a slab as far as its lowest corner', () => {
  for (const seed of seeds(30)) {
    const { between: any } = seededRandom(seed);
    const block = {
      size: [any(0.2, 1), any(0.2, 1), any(0.2, 1)],
      turn: [any(0, 6), any(0, 6), any(0, 6)],
      at: [0, any(0.1, 0.8), 0],
    };
    const lowest = new THREE.Box3().setFromObject(shapesRig(THREE, [{ name: 'b', ...block }]).root, true).min.y;
    const { depth } = between({ size: [9, 4, 9], at: [0, -2, 0] }, block);
    expectDepth({ depth }, Math.max(-lowest, 0), `seed ${seed}`);
  }
});

test.each([
  ['described', createRig],
  ['hand-rolled', createHandRolled],
])('a %s rig gives its deepest time, and is left as it was', (_, create) => {
  const pass = seq('pass', 'b', 0, 1, [ch('position.z', -3, 3)], { ease: 'linear' });
  const rig = shapesRig(
    THREE,
    [
      { name: 'a', ...CUBE },
      { name: 'b', ...CUBE, at: [0.9, 0, 0] },
    ],
    [pass],
    create,
  );
  rig.setTime('deploy', 0.1);
  const result = penetration(rig, { parts, clip: 'deploy', times: [0.9, 0.5, 0] });
  expectDepth(result, 0.1);
  expect([result.time, rig.time()]).toEqual([0.5, 0.1]);
  expect(penetration(rig, { parts })).toEqual({ depth: 0, point: null, time: 0.1 });
});

test('a wrong query is refused by name', () => {
  const rig = shapesRig(THREE, [
    { name: 'a', ...CUBE },
    { name: 'b', ...CUBE },
  ]);
  expect(() => penetration(rig, { parts: ['a', 'c'] })).toThrow('unknown part "c" (known: a, b)');
  expect(() => penetration(rig, { parts, clip: 'run' })).toThrow('unknown clip "run"');
  expect(() => penetration(rig, { parts, time: '1' })).toThrow('a time must be a number');
  expect(() => penetration(rig, { parts: ['a', 'a'] })).toThrow('two different parts');
});
