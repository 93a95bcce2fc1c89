import { counted, notAudited, reportLines } from '../js/internal/report.js';
import { EXIT, printable, readArguments, UsageError } from './lib/command.js';
import { inParallel } from './lib/pool.js';
import { expandPaths } from './lib/rig-paths.js';
import { LIMIT_OPTIONS, LIMIT_USAGE, limitsFrom, runRigFile } from './sandbox/run.js';

/** @import { FileReport, Finding } from '../js/internal/report.js' */

const REPORT_SCHEMA = 1;

const USAGE = `Usage: riglab audit FILE|DIR... [OPTIONS]

Runs each rig file and checks it against the contract and the four acceptance audits.
Rig files are code: audit only files that you would run.

  --format text|json   how to print the report (default text)
${LIMIT_USAGE}`;

/** @type {(forbidden: { line: number, reason: string }) => Finding} */
const importFinding = ({ line, reason }) => ({
  audit: 'contract',
  code: 'FORBIDDEN_IMPORT',
  severity: 'error',
  clip: null,
  time: null,
  sequence: null,
  parts: [],
  measured: null,
  limit: null,
  message: `line ${line}: ${reason}`,
  line,
  meshes: [],
  faces: [],
  probes: [],
  boxes: [],
  nearest: null,
});

/** @type {(file: string, limits: import('./sandbox/protocol.js').Limits) => Promise<FileReport>} */
async function auditFile(file, limits) {
  try {
    const { forbidden, result } = await runRigFile(file, 'audit', limits);
    /** @type {FileReport} */
    const report = result === null ? notAudited(null) : JSON.parse(result);
    const findings = [...forbidden.map(importFinding), ...report.findings];
    return { ...report, file, ok: report.ok && forbidden.length === 0, findings };
  } catch (error) {
    return { ...notAudited(/** @type {Error} */ (error).message), file };
  }
}

/** @type {(report: FileReport) => string} */
const reportText = (report) => reportLines(report).map(printable).join('\n');

/** @type {(report: FileReport) => number} */
const exitCodeOf = ({ error, ok }) => (error !== null ? EXIT.couldNotRun : ok ? EXIT.clean : EXIT.violations);

/** @param {number[]} codes */
function summary(codes) {
  const tally = ['clean', 'with violations', 'could not be run'].flatMap((label, code) => {
    const count = codes.filter((each) => each === code).length;
    return count > 0 ? [`${count} ${label}`] : [];
  });
  return `${counted(codes.length, 'file')}: ${tally.join(', ')}`;
}

/** @param {string[]} args */
export async function run(args) {
  const given = readArguments(args, { format: { type: 'string', default: 'text' }, ...LIMIT_OPTIONS }, USAGE);
  if (!given) return EXIT.clean;
  const { format } = given.values;
  if (format !== 'text' && format !== 'json') throw new UsageError(`--format must be text or json, not "${format}"`);
  if (given.positionals.length === 0) throw new UsageError('name at least one rig file or folder', USAGE);
  const limits = limitsFrom(given.values);

  const files = [];
  for await (const report of inParallel(expandPaths(given.positionals), (file) => auditFile(file, limits))) {
    if (format === 'text') console.log(`${files.length > 0 ? '\n' : ''}${reportText(report)}`);
    files.push(report);
  }
  const codes = files.map(exitCodeOf);
  if (format === 'json') console.log(JSON.stringify({ schema: REPORT_SCHEMA, files }, null, 2));
  else if (files.length > 1) console.log(`\n${summary(codes)}`);
  return Math.max(...codes);
}
