// A hint is tested by making its edits and auditing again.
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { auditRig } from '../../js/audit.js';
import { createRig } from '../../js/contract.js';
import { applyEdits } from './support/apply-edits.js';
import { loadFixture } from './support/fixtures.js';
import { randomRig } from './support/random-rig/index.js';
import { seeds } from './support/random-rig/seeds.js';

const findingsOf = (rig) => auditRig(rig, { style: false }).findings;
const isSame = (a, b) =>
  a.code === b.code &&
  a.clip === b.clip &&
  a.time === b.time &&
  `${a.parts[0]} ${a.meshes.map(({ path, instance }) => [path, instance])}` ===
    `${b.parts[0]} ${b.meshes.map(({ path, instance }) => [path, instance])}`;

test("one report's hints make the watchtower clean", async () => {
  const rig = (await loadFixture('watchtower'))({ THREE });
  const findings = findingsOf(rig);
  expect(findings[1].hint).toMatch(/^lower the end of "leg-0-dock" by 0\.005 \(position\.y -2\.26 → -2\.265\)/);
  const edits = findings.filter(({ clip }) => clip === 'deploy').flatMap((finding) => finding.edits);
  expect(findingsOf(applyEdits(rig, edits))).toEqual([]);
});

test('on seeded rigs every finding has a hint, and its edits clear it', () => {
  const outcomes = seeds(24).flatMap((seed) => {
    const create = () => createRig(randomRig(seed));
    const findings = findingsOf(create());
    expect(findings.filter(({ hint }) => !hint)).toEqual([]);
    // An instance's matrix, or a part that keeps its own, is nothing that an edit can reach.
    return findings
      .filter(({ edits }) => edits.length > 0)
      .map((finding) => {
        const cleared = !findingsOf(applyEdits(create(), finding.edits)).some((other) => isSame(other, finding));
        return { seed, code: finding.code, cleared };
      });
  });
  expect(new Set(outcomes.map(({ code }) => code)).size).toBe(7);
  const failures = outcomes.filter(({ cleared }) => !cleared);
  // These rigs run several sequences on one channel at once, where an edit can hand the channel to another.
  expect(failures.length / outcomes.length, JSON.stringify(failures)).toBeLessThan(0.01);
});
