// Writes faults.json: twelve faults of each kind, eight in the shared rigs. Forms and rigs take turns, and each fault
// is the first seed that measures as real. The audit has no say. Run: node tests/web/planted/choose.js
import { writeFileSync } from 'node:fs';
import { NoPlace } from './draft.js';
import { KINDS, plant } from './plant.js';
import { EXAMPLES, SHARED } from './rigs.js';

const [PER_KIND, IN_SHARED, TRIES] = [12, 8, 10];

function isReal(fault) {
  try {
    const planted = plant(fault);
    const real = planted.isReal();
    planted.rig.dispose();
    return real;
  } catch (error) {
    if (error instanceof NoPlace) return false;
    throw error;
  }
}

function choose(kind, kindIndex, slot) {
  const forms = Object.keys(KINDS[kind]);
  const rigs = slot < IN_SHARED ? SHARED : EXAMPLES;
  for (let turn = 0; turn < forms.length * rigs.length; turn++) {
    const form = forms[(slot + Math.floor(turn / rigs.length)) % forms.length];
    const rig = rigs[(kindIndex + slot + turn) % rigs.length];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const fault = { kind, form, rig, seed: (kindIndex * PER_KIND + slot) * TRIES + attempt };
      if (isReal(fault)) return fault;
    }
  }
  throw new Error(`no rig has a place for "${kind}"`);
}

const lines = Object.keys(KINDS).flatMap((kind, kindIndex) => {
  console.error(kind);
  return Array.from({ length: PER_KIND }, (_, slot) => JSON.stringify(choose(kind, kindIndex, slot)));
});
writeFileSync(new URL('faults.json', import.meta.url), `[\n${lines.join(',\n')}\n]\n`);
