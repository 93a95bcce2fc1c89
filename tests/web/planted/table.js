// Prints the table of docs/evidence.md, and then each miss. Run: node tests/web/planted/table.js [KIND]
import { FAULTS, score, tally } from './score.js';

const scores = FAULTS.filter(({ kind }) => kind.includes(process.argv[2] ?? '')).map(score);
console.log('| Kind | Planted | Caught by the box audits | Caught by everything |\n|---|--:|--:|--:|');
for (const { kind, planted, byBoxes, caught } of tally(scores)) {
  console.log(`| ${kind} | ${planted} | ${byBoxes} | ${caught} |`);
}
for (const { kind, form, rig, seed, codes } of scores.filter(({ caught }) => !caught)) {
  console.log(`missed: ${kind} (${form}) in ${rig}, seed ${seed}; new codes: ${codes.join(' ') || 'none'}`);
}
