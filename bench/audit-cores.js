// `riglab audit` on a folder's worth of files, pinned to one core and then to two.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findProgram } from '../cli/lib/find-program.js';
import { ROOT } from '../scripts/lib/run.js';
import { countsIn } from './lib/options.js';
import { SHARED_RIGS, sharedRigText } from './lib/shared-rigs.js';
import { rounded } from './lib/statistics.js';
import { printTargets } from './lib/targets.js';

/** @import { FileReport } from '../js/audit.js' */

const FILES = 200;

/** The cores that this process may use, which in a container need not start at 0. */
function allowedCores() {
  const list = readFileSync('/proc/self/status', 'utf8').match(/^Cpus_allowed_list:\s*(.+)$/m)?.[1] ?? '0';
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

/**
 * Copies of the shared rigs, no two with the same text.
 * @type {(folder: string, count: number) => string[]}
 */
const writeFiles = (folder, count) =>
  Array.from({ length: count }, (_, index) => {
    const name = SHARED_RIGS[index % SHARED_RIGS.length];
    const file = `${index}-${name}.js`;
    writeFileSync(join(folder, file), `${sharedRigText(name)}\n// copy ${index}\n`);
    return file;
  });

/** @type {(files: string[]) => string[]} the same shuffle on every run */
function shuffled(files) {
  const hash = (/** @type {string} */ file) => createHash('sha256').update(file).digest('hex');
  return files.toSorted((a, b) => hash(a).localeCompare(hash(b)));
}

/** @type {(folder: string, files: string[], launcher: string[]) => { seconds: number, reports: Map<unknown, FileReport> }} */
function audit(folder, files, launcher) {
  const command = [process.execPath, join(ROOT, 'cli', 'riglab.js'), 'audit', '--format=json', ...files];
  const [program, ...args] = [...launcher, ...command];
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - started) / 1000;
  if ((status !== 0 && status !== 1) || !stdout) throw new Error(`riglab audit could not run every file:\n${stderr}`);
  /** @type {FileReport[]} */
  const reports = JSON.parse(stdout).files;
  if (reports.length !== files.length) throw new Error(`${files.length} files gave ${reports.length} reports`);
  return { seconds, reports: new Map(reports.map((report) => [report.file, report])) };
}

/** @type {(folder: string, count: number) => void} */
function compare(folder, count) {
  const taskset = findProgram('taskset');
  const cores = taskset ? allowedCores() : [];
  const canPin = taskset !== undefined && cores.length >= 2;
  const on = (/** @type {number} */ many) => (canPin ? [taskset, '-c', cores.slice(0, many).join(',')] : []);
  const files = writeFiles(folder, count);
  const one = audit(folder, files, on(1));
  const two = audit(folder, shuffled(files), on(2));
  const changed = files.filter((file) => !isDeepStrictEqual(one.reports.get(file), two.reports.get(file)));

  if (canPin) {
    const row = (/** @type {{ seconds: number }} */ { seconds }) => ({
      seconds: rounded(seconds),
      'files a second': rounded(count / seconds),
      ratio: rounded(one.seconds / seconds),
    });
    console.table({ 'one core, in order': row(one), 'two cores, shuffled': row(two) });
  } else console.log('The cores were not compared: that needs taskset and two of them.');
  printTargets([
    { name: `${count} files, two cores against one`, reached: canPin ? one.seconds / two.seconds : NaN, atLeast: 1.6 },
    { name: 'reports that change with the order of the files', reached: changed.length, atMost: 0 },
  ]);
  if (changed.length > 0) throw new Error(`the order changed the reports on ${changed.join(', ')}`);
}

/** @param {import('./lib/options.js').Options} options */
export function run(options) {
  const counts = countsIn(options) ?? [FILES];
  const folder = mkdtempSync(join(tmpdir(), 'riglab-bench-'));
  try {
    for (const count of counts) compare(folder, count);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
