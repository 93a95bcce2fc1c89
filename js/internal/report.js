// The audit report's shape, and its words for people. docs/audits.md describes each field.

/** @typedef {{ min: number[], max: number[] }} Box */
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
 * @property {{ part: string, ordinal: number, name: string | null, geometry: string, path: number[],
 *   instance: number | null, box: Box | null }[]} meshes
 * @property {{ face: string, time: number, positions: number[] }[]} faces
 * @property {{ point: number[], covered: boolean }[]} probes
 * @property {Box[]} boxes
 * @property {string | null} nearest
 */
/**
 * @typedef {object} FileReport
 * @property {string | null} file
 * @property {string | null} name
 * @property {boolean} ok
 * @property {string | null} error why it could not be run
 * @property {boolean} audited whether the four audits ran
 * @property {Finding[]} findings
 */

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
 * @returns {{ audit: string, state: 'clean' | 'failed' | 'skipped', line: string, findings: Finding[] }[]}
 */
export function verdicts(report) {
  return Object.entries(CLEAN).map(([audit, clean]) => {
    const findings = report.findings.filter((finding) => finding.audit === audit);
    const violations = findings.filter((finding) => finding.severity === 'error').length;
    const label = audit === 'contract' ? 'CONTRACT v1' : audit;
    if (violations > 0)
      return { audit, state: 'failed', line: `${label}: ${counted(violations, 'violation')}`, findings };
    if (!report.audited) return { audit, state: 'skipped', line: `${label}: not run`, findings };
    return { audit, state: 'clean', line: clean, findings };
  });
}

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

/**
 * A file's report as lines of text. They hold users' text as it is.
 * @param {FileReport} report
 */
export function reportLines(report) {
  if (report.error !== null) return [`${report.file}: ${report.error}`];
  const audits = verdicts(report).flatMap(({ line, findings }) => [
    line,
    ...findings.map((f) => `  ${findingLine(f)}`),
  ]);
  return [`${report.file}`, ...audits];
}
