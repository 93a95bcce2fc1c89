import { overlapAlong, SLACK } from './boxes.js';
import { AXES } from './pose.js';
import { clampToClip, durationOf, endOf, isMoving } from './timeline.js';

const FACE_GAP = 0.004;
const FOOTPRINT = 0.01;
const REST_MARGIN = 0.0001;

function restingTimes(clip) {
  const aroundSequences = clip.sequences.flatMap((sequence) => [
    sequence.at - REST_MARGIN,
    endOf(sequence) + REST_MARGIN,
  ]);
  const times = [0, durationOf(clip), ...aroundSequences].map((time) => clampToClip(clip, time));
  return [...new Set(times)].sort((a, b) => a - b);
}

/** The least distance between same-facing faces whose footprints overlap; Infinity when there are none. */
function smallestFaceGap(a, b) {
  let smallest = Infinity;
  for (const axis of AXES) {
    if (AXES.every((other) => other === axis || overlapAlong(a, b, other) > FOOTPRINT + SLACK)) {
      smallest = Math.min(smallest, Math.abs(a.min[axis] - b.min[axis]), Math.abs(a.max[axis] - b.max[axis]));
    }
  }
  return smallest;
}

const areExempt = (a, b) => a.part !== b.part && Boolean(a.part.group) && a.part.group === b.part.group;

export function auditOverlap({ parts, clip, meshesAt }) {
  const firstFindings = new Map();

  function check(code, time, meshes, gap) {
    if (gap >= FACE_GAP - SLACK) return;
    const ids = meshes.map(({ id }) => id);
    if (firstFindings.has(ids.join())) return;
    const names = [...new Set(meshes.map(({ part }) => part.name))];
    firstFindings.set(ids.join(), {
      audit: 'overlap',
      code,
      severity: 'error',
      time,
      parts: names,
      meshes: ids,
      measured: gap,
    });
  }

  for (const time of restingTimes(clip)) {
    const moving = parts.filter((part) => isMoving(clip, part.name, time));
    const resting = meshesAt(time).filter((mesh) => mesh.aligned && !mesh.owners.some((part) => moving.includes(part)));
    for (const [index, a] of resting.entries()) {
      check('FACE_ON_GROUND', time, [a], Math.min(Math.abs(a.box.min.y), Math.abs(a.box.max.y)));
      for (const b of resting.slice(index + 1)) {
        if (!areExempt(a, b)) check('COPLANAR_FACES', time, [a, b], smallestFaceGap(a.box, b.box));
      }
    }
  }
  return [...firstFindings.values()];
}
