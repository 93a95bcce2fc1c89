// The audit report's shape, and its words for people. docs/audits.md describes each field.
import { groupsOf, othersOf } from './report-groups.js';
import { errorLines } from './rig-file/error.js';

/** @typedef {{ min: number[], max: number[] }} Box */
/**
 * @typedef {{ field: string, clip?: string, sequence?: number, part?: string, path?: number[], by?: number,
 *   value?: string | number | boolean | null }} Edit
 */
/**
 * @typedef {object} Finding
 * @property {string} audit
 * @property {string} code
 * @property {'error' | 'warning' | 'hint'} severity
 * @property {string | null} clip
 * @property {number | null} time
 * @property {string | null} sequence
 * @property {string[]} parts the part at fault first
 * @property {number | null} measured
 * @property {number | null} limit
 * @property {string} message
 * @property {number | null} line
 * @property {number | null} item of the contract's text, which the finding rests on
 * @property {string | null} hint the smallest change that clears it
 * @property {Edit[]} edits that change, where a program can make it
 * @property {string | null} [note] what the exact checks say of a box finding
 * @property {boolean | null} [visible] whether they found that it can be seen
 * @property {number[][][]} [polygons] the area that fights, as lists of world points
 * @property {{ part: string, ordinal: number, name: string | null, geometry: string, path: number[],
 *   instance: number | null, box: Box | null, line?: number | null }[]} meshes
 * @property {{ face: string, time: number, positions: number[] }[]} faces
 * @property {{ point: number[], covered: boolean }[]} probes
 * @property {Box[]} boxes
 * @property {string | null} nearest
 */
/**
 * @typedef {object} AuditOptions
 * @property {boolean} [exact] adds the checks on triangles
 * @property {boolean} [style] false leaves out the style rules
 * @property {() => unknown} [second] builds a spare instance, on which the checks that need `fx` run it
 */
/**
 * @typedef {object} FileReport
 * @property {string | null} file
 * @property {string | null} name
 * @property {boolean} ok
 * @property {string | null} error why it could not be run
 * @property {boolean} audited whether the four audits ran
 * @property {Finding[]} findings
 * @property {boolean} [exact] whether the exact checks were asked for
 * @property {string | null} [config] the config file that was applied
 * @property {Record<string, number>} [waived] for each audit, the violations that the config ignores or lowers
 */
/** @typedef {{ audit: string, state: 'clean' | 'failed' | 'warned' | 'skipped', line: string, findings: Finding[] }} Section */

const CLEAN = {
  contract: 'CONTRACT v1 OK',
  provenance: 'provenance: every part appears and vanishes concealed',
  overlap: 'overlap: no coplanar resting faces',
  exposure: 'exposure: no buried parts',
  attachment: 'attachment: no floating parts',
};

/** @type {(error: string | null, findings?: Finding[]) => FileReport} */
export const notAudited = (error, findings = []) => ({
  file: null,
  name: null,
  ok: false,
  error,
  audited: false,
  findings,
});

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Each acceptance audit's line, with its findings.
 * @param {FileReport} report
 * @returns {Section[]}
 */
export function verdicts(report) {
  return Object.entries(CLEAN).map(([audit, clean]) => {
    const findings = report.findings.filter((finding) => finding.audit === audit);
    const violations = findings.filter((finding) => finding.severity === 'error').length;
    const label = audit === 'contract' ? 'CONTRACT v1' : audit;
    if (violations > 0)
      return { audit, state: 'failed', line: `${label}: ${counted(violations, 'violation')}`, findings };
    if (!report.audited) return { audit, state: 'skipped', line: `${label}: not run`, findings };
    const waived = report.waived?.[audit] ?? 0;
    if (waived > 0)
      return {
        audit,
        state: 'warned',
        line: `${label}: ${counted(waived, 'violation')} waived by the config`,
        findings,
      };
    return { audit, state: 'clean', line: clean, findings };
  });
}

/** @type {(findings: Finding[]) => string} Such as "2 warnings, 1 hint". */
export const tally = (findings) =>
  ['error', 'warning', 'hint']
    .flatMap((severity) => {
      const count = findings.filter((finding) => finding.severity === severity).length;
      return count > 0 ? counted(count, severity) : [];
    })
    .join(', ');

/**
 * The checks beyond acceptance. One that found nothing is left out, unless it had to be asked for.
 * @param {FileReport} report
 * @returns {Section[]}
 */
export function advice(report) {
  const audits = new Set([
    ...(report.exact && report.audited ? ['exact'] : []),
    ...report.findings.map((f) => f.audit),
  ]);
  return [...audits]
    .filter((audit) => !(audit in CLEAN))
    .map((audit) => {
      const findings = report.findings.filter((finding) => finding.audit === audit);
      if (findings.length === 0) return { audit, state: 'clean', line: `${audit}: nothing found`, findings };
      const state = findings.some(({ severity }) => severity === 'error') ? 'failed' : 'warned';
      return { audit, state, line: `${audit}: ${tally(findings)}`, findings };
    });
}

/** @type {(report: FileReport) => Section[]} */
export const sections = (report) => [...verdicts(report), ...advice(report)];

/**
 * Where a finding lies in time. A contract finding's message names its own place.
 * @param {Finding} finding
 */
export function placeOf({ clip, time, sequence }) {
  if (time === null) return '';
  return `${clip} at ${Number(time.toFixed(4))} s${sequence === null ? '' : `, sequence "${sequence}"`}`;
}

/** @param {Finding} finding */
export function findingLine(finding) {
  const place = placeOf(finding);
  return `${finding.severity} ${finding.code}${place && ` in ${place}`}: ${finding.message}`;
}

/** @type {(finding: Finding) => string[]} What follows a finding's message, in every format. */
export const remarksOf = ({ note, hint }) =>
  [note && `note: ${note}`, hint && `hint: ${hint}`].flatMap((text) => text || []);

/** @type {(finding: Finding) => string[]} Where the two meshes of a pair were made, if not on the finding's line. */
const meshLinesOf = ({ line, meshes = [] }) =>
  (meshes.length === 2 ? meshes : [])
    .filter((mesh) => (mesh.line ?? line) !== line)
    .map((mesh) => `mesh ${mesh.ordinal} of "${mesh.part}" is made on line ${mesh.line}`);

/** @type {(group: Finding[]) => string[]} What a list for people puts under the first of some like findings. */
export const detailsOf = (group) => [...remarksOf(group[0]), ...meshLinesOf(group[0]), ...othersOf(group)];

/**
 * A file's report as lines of text. They hold users' text as it is.
 * @param {FileReport} report
 */
export function reportLines(report) {
  if (report.error !== null)
    return errorLines(report.error).map((text, index) => (index === 0 ? `${report.file}: ${text}` : `  ${text}`));
  /** @param {Finding[]} group */
  const linesOf = (group) => {
    const [finding] = group;
    const place = finding.line === null ? [] : [`at ${report.file}:${finding.line}`];
    return [`  ${findingLine(finding)}`, ...[...place, ...detailsOf(group)].map((text) => `    ${text}`)];
  };
  return [
    `${report.file}`,
    ...sections(report).flatMap(({ line, findings }) => [line, ...groupsOf(findings).flatMap(linesOf)]),
  ];
}

/**
 * Users' text on one line, with nothing in it that a terminal would obey.
 * @param {string} text
 */
export const printable = (text) =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
