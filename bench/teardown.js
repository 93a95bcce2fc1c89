// From files to a project, against the CAD kernel alone on the same STEP file. Both are whole processes.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/run.js';
import { median, rounded } from './lib/statistics.js';
import { printTargets } from './lib/targets.js';

const KERNEL_ALONE =
  "require('occt-import-js')().then((occt) => occt.ReadStepFile(fs.readFileSync(process.argv[1]), null))";
const EXAMPLE = join(ROOT, 'examples', 'teardown', 'sources');
const SHARED = join(ROOT, '..', 'shared', 'data');
const ROUNDS = 3;

const shared = (/** @type {string[]} */ ...paths) => paths.map((path) => join(SHARED, path));

const PRODUCTS = {
  tally: readdirSync(EXAMPLE).map((name) => join(EXAMPLE, name)),
  daughterboard: shared('step/udb-c3-board.step', 'kicad/udb-c3-v5.kicad_pcb', 'bom/udb-c3-kibom.csv'),
  corne: shared(
    'step/corne-v4-case-left.step',
    'kicad/corne-v4-cherry-v7.kicad_pcb',
    'kicad/corne-v4-plate-v7.kicad_pcb',
    'bom/corne-v4-jlcpcb.csv',
  ),
  puchi: shared('step/puchi-handheld.stp'),
  box: shared('step/box-sides-inch.step'),
};

/** @param {string[]} args */
function secondsFor(args) {
  const started = performance.now();
  execFileSync(process.execPath, args, { cwd: ROOT, stdio: 'ignore' });
  return (performance.now() - started) / 1000;
}

/** @param {string[]} files */
function race(files) {
  const folder = mkdtempSync(join(tmpdir(), 'riglab-bench-'));
  try {
    const kernel = secondsFor(['-e', KERNEL_ALONE, ...files.filter((file) => /\.ste?p$/.test(file))]);
    return { kernel, project: secondsFor([join('cli', 'riglab.js'), 'teardown', ...files, '-o', folder]) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function run() {
  const rows = Object.entries(PRODUCTS).flatMap(([name, files]) => {
    if (!files.every(existsSync)) {
      console.log(`skipped ${name}: its files are not in ${SHARED}`);
      return [];
    }
    const rounds = Array.from({ length: ROUNDS }, () => race(files));
    const middle = (/** @type {'kernel' | 'project'} */ key) => rounded(median(rounds.map((round) => round[key])));
    return [{ name, 'kernel alone, s': middle('kernel'), 'project, s': middle('project') }];
  });
  console.table(rows);
  printTargets(
    rows.map((row) => ({
      name: `${row.name}, as a share of twice the kernel's time plus 2 s`,
      reached: row['project, s'] / (2 * row['kernel alone, s'] + 2),
      atMost: 1,
    })),
  );
}
