import { meshId } from './boxes.js';
import { instant } from './timeline.js';

const ACCEPTANCE_AUDITS = ['provenance', 'overlap', 'exposure', 'attachment'];
const MEASURE_TOLERANCE = 1e-9;

/** All that must match exactly. Only an overlap's parts and meshes come in no set order. */
function identityOf({ audit, code, severity, clip, time, sequence, parts, meshes }) {
  const subject = audit === 'overlap' ? `${parts.toSorted()} (${meshes.toSorted()})` : parts.join();
  const cause = audit === 'provenance' ? ` in ${sequence}` : '';
  return `${audit} ${severity} ${code}: ${subject}${cause}, ${clip} at ${instant(time) / 1e9}`;
}

/** One line for each finding that only one side has; empty when the product and the twin agree. */
export function disagreements(productFindings, twinFindings) {
  const unmatched = productFindings
    .filter(({ audit }) => ACCEPTANCE_AUDITS.includes(audit))
    .map((finding) => ({
      identity: identityOf({ ...finding, meshes: finding.meshes.map(meshId) }),
      measured: finding.measured,
    }));
  const lines = [];
  for (const finding of twinFindings) {
    const identity = identityOf(finding);
    const measuresAlike = (measured) =>
      finding.measured === undefined || Math.abs(measured - finding.measured) <= MEASURE_TOLERANCE;
    const match = unmatched.findIndex((other) => other.identity === identity && measuresAlike(other.measured));
    if (match >= 0) unmatched.splice(match, 1);
    else lines.push(`twin only: ${identity}, measured ${finding.measured}`);
  }
  return [...lines, ...unmatched.map(({ identity, measured }) => `product only: ${identity}, measured ${measured}`)];
}
