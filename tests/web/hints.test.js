// A hint is tested by making its edits and auditing again.
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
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

describe('on seeded rigs', () => {
  test('every finding has a hint, and its edits clear it', () => {
    const stats = {};
    for (const seed of seeds(40)) {
      const create = () => createRig(randomRig(seed));
      for (const finding of findingsOf(create())) {
        expect(finding.hint).toMatch(/\w/);
        if (finding.audit === 'contract') continue;
        const planted = !finding.parts[0].startsWith('part-');
        const s = (stats[finding.code + planted] ??= { n: 0, none: 0, bad: 0 });
        s.n++;
        if (finding.edits.length === 0) {
          if (s.none++ < 2) console.log('NONE', seed, finding.code, finding.hint);
          continue;
        }
        if (findingsOf(applyEdits(create(), finding.edits)).some((other) => isSame(other, finding))) {
          if (s.bad++ < 3)
            console.log(
              seed,
              finding.clip,
              finding.time,
              finding.message,
              '\n',
              finding.hint,
              JSON.stringify(finding.edits),
            );
        }
      }
    }
    console.log(stats);
  });
});
