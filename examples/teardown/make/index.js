// Writes the files of Tally, a six-key pad with a dial, into ../sources.
import { writeFileSync } from 'node:fs';
import { BOARD, BOM } from './board.js';
import { PARTS } from './case.js';
import { stepAssembly } from './step.js';

const write = (name, text) => writeFileSync(new URL(`../sources/${name}`, import.meta.url), text);

write('tally.step', stepAssembly('Tally', 'SPDX-License-Identifier: MIT', PARTS));
write('tally.kicad_pcb', BOARD);
write('tally-bom.csv', BOM);
