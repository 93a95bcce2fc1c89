// A slow, plain twin of the four acceptance audits, written from the rules and sharing no code with the product.
import { visibleMeshes } from './boxes.js';
import { auditAttachment, auditExposure } from './end-pose.js';
import { auditOverlap } from './overlap.js';
import { createPoser } from './pose.js';
import { auditProvenance } from './provenance.js';
import { clampToClip } from './timeline.js';

const AUDITS = [auditProvenance, auditOverlap, auditExposure, auditAttachment];

function auditWith(pose, { root, parts, clips }) {
  return Object.entries(clips).flatMap(([clipName, clip]) => {
    function meshesAt(time) {
      pose(clipName, clampToClip(clip, time));
      return visibleMeshes({ root, parts });
    }
    const findings = AUDITS.flatMap((audit) => audit({ root, parts, clip, meshesAt }));
    return findings.map((finding) => ({ ...finding, clip: clipName }));
  });
}

/** Findings for `{ root, parts, clips }` at its build pose. The objects are left at the last pose looked at. */
export const auditDescription = (description) => auditWith(createPoser(description), description);

/** Findings for a deployable, posed through its own `setTime`. */
export const auditDeployable = (deployable) => auditWith((clip, time) => deployable.setTime(clip, time), deployable);
