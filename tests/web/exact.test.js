import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test } from 'vitest';
import { auditRig } from '../../js/audit.js';
import { ch, createRig, seq } from '../../js/contract.js';
import { ringSeg } from '../../js/stock.js';
import { applyEdits } from './support/apply-edits.js';
import { FIXTURE_NAMES, loadFixture } from './support/fixtures.js';
import { randomRig } from './support/random-rig/index.js';
import { seeds } from './support/random-rig/seeds.js';
import { shapesRig } from './support/shapes-rig.js';
import { createHandRolled } from './support/twin/hand-rolled.js';

const rigOf = (...given) => shapesRig(THREE, ...given);
const inDeploy = (rig) => auditRig(rig, { exact: true, style: false }).findings.filter(({ clip }) => clip === 'deploy');
const withCode = (code, rig) => inDeploy(rig).filter((finding) => finding.code === code);
const BASE = { name: 'base', size: [2, 1, 2], at: [0, 0.48, 0] };

/** The one finding of that code, once its edits have been seen to clear it. */
function cleared(code, rig) {
  const findings = withCode(code, rig);
  expect(findings).toMatchObject([{ audit: 'exact', severity: 'warning' }]);
  expect(withCode(code, applyEdits(rig, findings[0].edits))).toEqual([]);
  return findings[0];
}

describe('z-fighting', () => {
  const fights = (...given) => withCode('Z_FIGHTING', rigOf(...given));
  const inlay = (more) => ({ name: 'inlay', size: [0.5, 0.2, 0.4], at: [0, 0.88, 0], ...more });

  test.each([
    ['on a tilted part', [{ ...BASE, turn: [0.3, 0.5, 0.2] }, inlay({ parent: 'base', at: [0, 0.4, 0] })]],
    ['within one group', [BASE, inlay({ group: 'base' })]],
    ['within one part', [{ ...BASE, turn: [0.3, 0, 0] }, inlay({ in: 'base', at: [0, 0.4, 0] })]],
    ['on a mirrored part', [BASE, inlay({ group: 'base', scale: [-1, 1, 1] })]],
    ['0.003 apart', [BASE, inlay({ group: 'base', at: [0, 0.883, 0] })]],
  ])('is found and measured %s, where boxes see nothing', (_, shapes) => {
    expect(auditRig(rigOf(shapes)).findings.filter(({ audit }) => audit === 'overlap')).toEqual([]);
    const finding = cleared('Z_FIGHTING', rigOf(shapes));
    expect(finding.measured).toBeCloseTo(0.2, 4);
    expect(finding.meshes.map(({ name }) => name).sort()).toEqual(['base', 'inlay']);
    expect(finding.polygons.length).toBeGreaterThan(0);
  });

  test('leaves alone a gap of 0.004, and faces that look at each other', () => {
    expect(fights([BASE, inlay({ at: [0, 0.8841, 0] })])).toEqual([]);
    expect(fights([BASE, inlay({ at: [0, 1.08, 0] })])).toEqual([]);
  });

  test('counts only the area that is not covered, and sees through glass', () => {
    const lid = { name: 'lid', size: [1, 0.3, 1], at: [0.5, 1.1, 0] };
    expect(fights([BASE, inlay(), lid])[0].measured).toBeCloseTo(0.1, 1);
    const glass = { ...lid, at: [0, 1.1, 0], material: { transparent: true, opacity: 0.3 } };
    expect(fights([BASE, inlay(), glass])[0].measured).toBeCloseTo(0.2, 4);
  });

  test('is found within a merged mesh, against the ground, and around two cylinders', () => {
    const merged = mergeGeometries([
      new THREE.BoxGeometry(1, 1, 1),
      new THREE.BoxGeometry(0.5, 0.2, 0.5).translate(0, 0.4, 0),
    ]);
    expect(fights([{ ...BASE, geometry: merged }])[0].message).toContain('against itself');
    const pad = { name: 'pad', size: [1, 0.2, 1], at: [0, -0.1, 0], turn: [0, 0.4, 0] };
    expect(cleared('Z_FIGHTING', rigOf([pad])).message).toContain('against the ground');
    const tube = (name, height) => ({
      name,
      group: 'tube',
      geometry: new THREE.CylinderGeometry(0.3, 0.3, height),
      at: [0, 0.9, 0],
    });
    const [around] = fights([tube('post', 2), tube('band', 0.2)]);
    expect(around.measured).toBeCloseTo(0.2 * 2 * Math.PI * 0.3, 2);
    expect(around.hint).toContain('0.01 larger');
  });

  test.each([
    [true, /do fight, over a visible area of 0\.2$/, [BASE, inlay()]],
    [false, /only the boxes meet/, [{ name: 'ring', geometry: ringSeg(THREE, 0.8, 1, 0, 2 * Math.PI, 0.96) }, inlay()]],
    [false, /only underground/, [BASE, inlay({ at: [0, 0.08, 0] })]],
    [false, /inside a solid/, [BASE, inlay(), { name: 'lid', size: [1, 0.3, 1], at: [0, 1.1, 0] }]],
  ])('marks a box finding as visible: %s, %s', (visible, note, shapes) => {
    expect(withCode('COPLANAR_FACES', rigOf(shapes))).toMatchObject([
      { severity: 'error', visible, note: expect.stringMatching(note) },
    ]);
  });
});

describe('popping', () => {
  const rise = (extra = { appear: true }) => [seq('rise', 'core', 1, 1, [ch('position.y', 0.5, 0.9)], extra)];
  const core = { name: 'core', size: [0.5, 0.6, 0.5], at: [0, 0.9, 0] };
  const ring = { name: 'ring', geometry: ringSeg(THREE, 0.6, 1, 0, 2 * Math.PI, 1) };
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].map((z) => new THREE.BoxGeometry(0.1, 1, 0.1).translate(x * 0.6, 0.48, z * 0.6)),
  );

  test.each([
    ["a ring's hole", ring],
    ['a lattice', { name: 'lattice', geometry: mergeGeometries(corners) }],
  ])('in %s passes the box audit and is found', (_, around) => {
    expect(inDeploy(rigOf([around, core], rise())).filter(({ audit }) => audit === 'provenance')).toEqual([]);
    expect(cleared('POPS_IN_VIEW', rigOf([around, core], rise()))).toMatchObject({
      parts: ['core'],
      time: 1,
      sequence: 'rise',
    });
  });

  test('is found on vanishing too, but not inside a solid or under a lid', () => {
    const sink = [seq('sink', 'core', 0, 1, [ch('position.y', 0.9, 0.5)], { vanish: true })];
    expect(cleared('POPS_IN_VIEW', rigOf([ring, core], sink)).message).toContain('vanishes');
    expect(withCode('POPS_IN_VIEW', rigOf([BASE, core], rise()))).toEqual([]);
    const lid = { name: 'lid', size: [1.8, 0.1, 1.8], at: [0, 1.05, 0] };
    expect(withCode('POPS_IN_VIEW', rigOf([ring, lid, core], rise()))).toEqual([]);
  });
});

describe('floating', () => {
  const cap = { name: 'cap', size: [0.5, 0.2, 0.5], at: [0, 1.07, 0] };
  const hop = (height) => [
    seq('up', 'cap', 0, 1, [ch('position.y', 1.07, 1.08 + height)]),
    seq('down', 'cap', 1, 1, [ch('position.y', 1.08 + height, 1.07)]),
  ];

  test.each([
    ['described', createRig],
    ['hand-rolled', createHandRolled],
  ])('is found in the middle of a %s clip, at its widest gap', (_, create) => {
    const findings = inDeploy(rigOf([BASE, cap], hop(0.5), create));
    expect(findings).toMatchObject([{ code: 'FLOATS_IN_MOTION', parts: ['cap'], nearest: 'base' }]);
    expect(findings[0].measured).toBeCloseTo(0.5, 4);
  });

  test("allows a lock's small lift, and a part that travels inside another", () => {
    expect(inDeploy(rigOf([BASE, cap], hop(0.04)))).toEqual([]);
    expect(inDeploy(rigOf([BASE, cap], [seq('out', 'cap', 0, 1, [ch('position.y', 0.5, 1.07)])]))).toEqual([]);
  });

  test('finds two parts that hold only each other', () => {
    const lamp = { name: 'lamp', parent: 'cap', size: [0.2, 0.2, 0.2], at: [0, 0.15, 0] };
    const rig = rigOf([BASE, { ...cap, at: [0, 1.5, 0] }, lamp]);
    expect(auditRig(rig).ok).toBe(true);
    expect(cleared('FLOATS_IN_MOTION', rig).parts).toEqual(['cap', 'lamp']);
  });

  test("finds a part that only a ring's box holds", () => {
    const ring = { name: 'ring', geometry: ringSeg(THREE, 0.8, 1, 0, 2 * Math.PI, 1.2) };
    expect(cleared('FLOATS_IN_MOTION', rigOf([ring, cap])).nearest).toBe('ring');
  });
});

describe('the verdicts stay as they are', () => {
  const verdictOf = (rig, options) => {
    const { ok, findings } = auditRig(rig, options);
    const accepted = findings.filter(({ audit }) => audit !== 'exact' && audit !== 'style');
    return { ok, findings: accepted.map(({ visible, note, ...finding }) => finding) };
  };

  test('on seeded rigs with planted faults', () => {
    for (const seed of seeds(20)) {
      const rig = (seed % 4 === 0 ? createHandRolled : createRig)(randomRig(seed));
      expect(verdictOf(rig, { exact: true }), `seed ${seed}`).toEqual(verdictOf(rig, { style: false }));
    }
  });

  test.each(FIXTURE_NAMES)('and %s gets no exact warning', async (name) => {
    const { error, findings } = auditRig((await loadFixture(name))({ THREE }), { exact: true, style: false });
    expect([error, findings.filter(({ audit }) => audit === 'exact')]).toEqual([null, []]);
  });
});
