import { Vector3 } from 'three';
import { GROUND_SKIN, SLACK, wholeBox, withSlack } from './boxes.js';
import { instant, visibilityEvents } from './timeline.js';

const SIDE = 1e-9;

function probesOf(box) {
  const centre = box.getCenter(new Vector3());
  const probes = [centre];
  for (const x of [box.min.x, box.max.x]) {
    for (const y of [box.min.y, box.max.y]) {
      for (const z of [box.min.z, box.max.z]) probes.push(new Vector3(x, y, z).lerp(centre, 0.25));
    }
  }
  return probes;
}

function appearsAtStart(clip, part) {
  const [first] = visibilityEvents(clip, part.name);
  return first?.kind === 'appear' && instant(first.time) === 0;
}

function countOpenProbes({ parts, clip, meshesAt }, subject, event) {
  const before = meshesAt(event.time - SIDE);
  const after = meshesAt(event.time + SIDE);
  const visibleSide = event.kind === 'appear' ? after : before;
  const subjectBox = wholeBox(visibleSide, subject);
  if (!subjectBox) return 0;

  // No pose comes before time 0, so the sequences have to say who was not there yet.
  const wasAbsent = (mesh) => instant(event.time) === 0 && mesh.owners.some((part) => appearsAtStart(clip, part));
  const isOn = (side, mesh) => side.some(({ id }) => id === mesh.id);
  const covering = visibleSide.filter(
    (mesh) => !mesh.owners.includes(subject) && isOn(before, mesh) && isOn(after, mesh) && !wasAbsent(mesh),
  );
  const covers = parts.map((part) => wholeBox(covering, part)).filter(Boolean);
  const isCovered = (probe) =>
    probe.y < GROUND_SKIN + SLACK || covers.some((box) => withSlack(box).containsPoint(probe));
  return probesOf(subjectBox).filter((probe) => !isCovered(probe)).length;
}

export function auditProvenance(view) {
  const findings = [];
  for (const part of view.parts) {
    for (const event of visibilityEvents(view.clip, part.name)) {
      const open = countOpenProbes(view, part, event);
      if (open === 0) continue;
      const violation = event.kind === 'appear' ? 'APPEARS_IN_OPEN' : 'VANISHES_IN_OPEN';
      findings.push({
        audit: 'provenance',
        code: open >= 5 ? violation : 'PARTLY_CONCEALED',
        severity: open >= 5 ? 'error' : 'warning',
        time: event.time,
        sequence: event.sequence.name,
        parts: [part.name],
        measured: open,
      });
    }
  }
  return findings;
}
