import * as THREE from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { auditRig } from '../../js/audit.js';
import { createRig } from '../../js/contract.js';
import { FIXTURE_NAMES, loadFixture } from './support/fixtures.js';
import { FAULT_KINDS } from './support/random-rig/faults.js';
import { randomRig } from './support/random-rig/index.js';
import { seeds } from './support/random-rig/seeds.js';
import { auditDeployable, auditDescription } from './support/twin/audit.js';
import { disagreements } from './support/twin/compare.js';
import { createHandRolled } from './support/twin/hand-rolled.js';

const CODES = [
  'APPEARS_IN_OPEN',
  'VANISHES_IN_OPEN',
  'PARTLY_CONCEALED',
  'COPLANAR_FACES',
  'FACE_ON_GROUND',
  'BURIED_PART',
  'FLOATING_PART',
];

function wrongVerdicts(planted, findings) {
  const isFound = ({ code, part }) =>
    findings.some(
      (finding) =>
        finding.clip === 'deploy' &&
        finding.code === code &&
        (finding.audit === 'overlap' ? finding.parts.includes(part) : finding.parts[0] === part),
    );
  return planted.filter((fault) => isFound(fault) !== fault.occurs);
}

describe('random rigs', () => {
  let cases;
  beforeAll(() => {
    cases = seeds(200).map((seed) => {
      const description = randomRig(seed);
      return { seed, planted: description.planted, expected: auditDescription(description) };
    });
  });

  test('raise every code by accident, and hold every planted fault with both verdicts', () => {
    const accidents = cases.flatMap(({ expected }) => expected).filter(({ parts }) => parts[0].startsWith('part-'));
    expect(new Set(accidents.map(({ code }) => code))).toEqual(new Set(CODES));
    const verdicts = cases.flatMap(({ planted }) => planted).map(({ kind, occurs }) => `${kind}: ${occurs}`);
    expect(new Set(verdicts)).toEqual(new Set(FAULT_KINDS.flatMap((kind) => [`${kind}: true`, `${kind}: false`])));
  });

  test('the twin gives each planted fault its verdict', () => {
    for (const { seed, planted, expected } of cases)
      expect(wrongVerdicts(planted, expected), `seed ${seed}`).toEqual([]);
  });

  test.each([
    ['built by createRig', createRig],
    ['hand-rolled', createHandRolled],
  ])('auditRig agrees with the twin when they are %s', (_, create) => {
    for (const { seed, expected } of cases) {
      const { planted, ...description } = randomRig(seed);
      const rig = create(description);
      // None of this state may show in the findings.
      if (seed % 2 === 1) {
        rig.setTime('retract', 0.35);
        rig.setExplode(0.7);
        rig.setPartEnabled('part-0', false);
      }
      const { error, findings } = auditRig(rig, { style: false });
      expect(error, `seed ${seed}`).toBeNull();
      expect(disagreements(findings, expected), `seed ${seed}`).toEqual([]);
      expect(wrongVerdicts(planted, findings), `seed ${seed}`).toEqual([]);
      rig.dispose();
    }
  });
});

describe.each(FIXTURE_NAMES)('the fixture %s', (name) => {
  const WATCHTOWER_PAIRS = ['cabin,deck', 'leg-0,pad', 'leg-1,pad', 'leg-2,pad', 'leg-3,pad'];
  let create;
  let expected;
  beforeAll(async () => {
    create = await loadFixture(name);
    expected = auditDeployable(create({ THREE }));
  });

  test('gets its known verdict from the twin', () => {
    const pairs = name === 'watchtower' ? WATCHTOWER_PAIRS : [];
    const known = ['deploy', 'retract'].flatMap((clip) => pairs.map((pair) => `${clip} COPLANAR_FACES ${pair}`));
    const violations = expected
      .filter(({ severity }) => severity === 'error')
      .map(({ clip, code, parts }) => `${clip} ${code} ${parts.toSorted()}`);
    // A wreck starts from the build pose, so it may show the faults that are there already.
    const inherited = pairs.map((pair) => `destroyed COPLANAR_FACES ${pair}`);
    expect(violations.filter((violation) => !inherited.includes(violation)).sort()).toEqual(known);
  });

  test('gets the same findings from auditRig', () => {
    const { error, findings } = auditRig(create({ THREE }), { style: false });
    expect(error).toBeNull();
    expect(disagreements(findings, expected)).toEqual([]);
  });
});
