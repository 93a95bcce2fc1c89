import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KINDS, plant } from './planted/plant.js';
import { EXAMPLES, SHARED } from './planted/rigs.js';
import { FAULTS, score, tally, unplantedFindings } from './planted/score.js';
import { ROOT } from './support/fixtures.js';

const kinds = Object.keys(KINDS);
const ofKind = (name) => FAULTS.filter(({ kind }) => kind === name);
const sampleOf = (kind) => ofKind(kind).slice(0, process.env.RIGLAB_FULL ? undefined : 1);

const scored = new Map();
function scoresOf(kind) {
  if (!scored.has(kind)) scored.set(kind, sampleOf(kind).map(score));
  return scored.get(kind);
}

test('there are 200 faults or more, ten of each kind, and half of them in the shared rigs', () => {
  expect(FAULTS.length).toBeGreaterThanOrEqual(200);
  expect(kinds.filter((kind) => ofKind(kind).length < 10)).toEqual([]);
  expect(FAULTS.filter(({ rig }) => SHARED.includes(rig)).length).toBeGreaterThanOrEqual(FAULTS.length / 2);
});

test.each(EXAMPLES)('%s has no warning when nothing is planted', (name) => {
  expect(unplantedFindings(name).filter(({ severity }) => severity !== 'hint')).toEqual([]);
});

test.each(kinds)('%s: every fault is real, and 90%% are caught', (kind) => {
  expect(sampleOf(kind).filter((fault) => !plant(fault).isReal())).toEqual([]);
  const missed = scoresOf(kind).filter(({ caught }) => !caught);
  expect(missed.length, JSON.stringify(missed)).toBeLessThanOrEqual(0.1 * sampleOf(kind).length);
});

test('95% of all are caught', () => {
  const { planted, caught } = tally(kinds.flatMap(scoresOf)).at(-1);
  expect(caught / planted).toBeGreaterThanOrEqual(0.95);
});

test.runIf(process.env.RIGLAB_FULL)('the table in the docs is the current one', () => {
  const page = readFileSync(`${ROOT}docs/evidence.md`, 'utf8');
  for (const { kind, planted, byBoxes, caught } of tally(kinds.flatMap(scoresOf))) {
    expect(page).toContain(`| ${kind} | ${planted} | ${byBoxes} | ${caught} |`);
  }
});
