// The two audits that look only at a clip's last pose.
import {
  GROUND_SKIN,
  isAxisAligned,
  overlapAlong,
  ownBox,
  partsAbove,
  SLACK,
  wholeBox,
  withSlack,
  worldMatrix,
} from './boxes.js';
import { AXES } from './pose.js';
import { durationOf } from './timeline.js';

const REACH = 0.01;

export function auditExposure({ root, parts, clip, meshesAt }) {
  const time = durationOf(clip);
  const meshes = meshesAt(time);
  const parentOf = (part) => partsAbove(parts, part.object)[1];

  function isBuriedIn(part, other) {
    if (other === part || parentOf(other) !== parentOf(part)) return false;
    const inner = wholeBox(meshes, part);
    const outer = ownBox(meshes, other);
    return inner && outer && withSlack(outer).containsBox(inner) && isAxisAligned(worldMatrix(root, other.object));
  }

  return parts.flatMap((part) => {
    const container = parts.find((other) => isBuriedIn(part, other));
    if (!container) return [];
    return { audit: 'exposure', code: 'BURIED_PART', severity: 'error', time, parts: [part.name, container.name] };
  });
}

export function touchesAnother(meshes, part, candidates) {
  const box = ownBox(meshes, part);
  return candidates.some((other) => {
    const otherBox = other !== part && ownBox(meshes, other);
    return otherBox && AXES.every((axis) => -overlapAlong(box, otherBox, axis) <= REACH + SLACK);
  });
}

export function auditAttachment({ parts, clip, meshesAt }) {
  const time = durationOf(clip);
  const meshes = meshesAt(time);
  return parts.flatMap((part) => {
    const box = ownBox(meshes, part);
    if (!box || box.min.y <= GROUND_SKIN + SLACK || touchesAnother(meshes, part, parts)) return [];
    return { audit: 'attachment', code: 'FLOATING_PART', severity: 'error', time, parts: [part.name] };
  });
}
