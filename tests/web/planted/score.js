// Audits planted faults and counts what is caught.
import { readFileSync } from 'node:fs';
import { auditRig } from '../../../js/audit.js';
import { plant } from './plant.js';
import { buildRig } from './rigs.js';

export const FAULTS = JSON.parse(readFileSync(new URL('faults.json', import.meta.url), 'utf8'));

const FIGHTING = ['Z_FIGHTING', 'COPLANAR_FACES'];
const FLOATING = ['FLOATS_IN_MOTION', 'FLOATING_PART'];

/** The codes that tell an author of each kind of fault. Any other finding that a fault sets off does not count. */
const CODES = {
  'z-fighting, tilted': FIGHTING,
  'z-fighting within a group': FIGHTING,
  'popping that boxes hide': ['POPS_IN_VIEW', 'APPEARS_IN_OPEN', 'VANISHES_IN_OPEN', 'PARTLY_CONCEALED'],
  'floating mid-clip': FLOATING,
  'floating cluster': FLOATING,
  'visible when parked': ['VISIBLE_WHEN_PARKED'],
  'rising through a shut slab': ['RISES_BEFORE_OPEN', 'SLAB_NEVER_OPENS', 'PASSES_CLOSED_SLAB'],
  'slab left open': ['SLAB_LEFT_OPEN'],
  'scaling from zero': ['SCALES_FROM_ZERO'],
  'gravity outside destroyed': ['GRAVITY_OUTSIDE_WRECK'],
  'channel jumps': ['CHANNEL_JUMPS'],
  'deploy ends off the build pose': ['DEPLOY_ENDS_OFF_BUILD'],
  'retract starts off the end of deploy': ['RETRACT_STARTS_ELSEWHERE'],
  pace: ['DEPLOY_PACE', 'RETRACT_PACE'],
  stagger: ['STAGGER'],
  'wreck rises': ['WRECK_RISES'],
  'more than five sounds': ['TOO_MANY_SOUNDS'],
  'sound on an unseen move': ['SOUND_UNSEEN'],
  'lock that seats nothing': ['LOCK_SEATS_NOTHING'],
  'emissive alive in destroyed': ['GLOWS_IN_WRECK'],
  'metal slab': ['METAL_SLAB'],
  'sharp box edges': ['SHARP_EDGES'],
  size: ['TOO_BIG'],
  'triangle count': ['TOO_MANY_TRIANGLES', 'DENSE_MESH'],
};

function findingsOf(build) {
  const rig = build();
  const { error, findings } = auditRig(rig, { exact: true, second: build });
  rig.dispose();
  if (error) throw new Error(`the audit did not run: ${JSON.stringify(error)}`);
  return findings;
}

const unplanted = new Map();

export function unplantedFindings(name) {
  if (!unplanted.has(name))
    unplanted.set(
      name,
      findingsOf(() => buildRig(name)),
    );
  return unplanted.get(name);
}

// Without times and measures, so that an old finding which a fault only shifts is not taken for a new one.
const identity = ({ code, clip, parts }) => JSON.stringify([code, clip, parts]);

/** The fault, with whether the box audits catch it, whether anything does, and every code that is new. */
export function score(fault) {
  const known = new Set(unplantedFindings(fault.rig).map(identity));
  const fresh = findingsOf(() => plant(fault).rig).filter((finding) => !known.has(identity(finding)));
  const telling = fresh.filter(({ code }) => CODES[fault.kind].includes(code));
  return {
    ...fault,
    byBoxes: telling.some(({ audit }) => audit !== 'exact' && audit !== 'style'),
    caught: telling.length > 0,
    codes: [...new Set(fresh.map(({ code }) => code))],
  };
}

/** A row for each kind, and then one for all. */
export function tally(scores) {
  const row = (kind, some) => ({
    kind,
    planted: some.length,
    byBoxes: some.filter(({ byBoxes }) => byBoxes).length,
    caught: some.filter(({ caught }) => caught).length,
  });
  const kinds = [...new Set(scores.map(({ kind }) => kind))];
  return [
    ...kinds.map((kind) =>
      row(
        kind,
        scores.filter((one) => one.kind === kind),
      ),
    ),
    row('all', scores),
  ];
}
