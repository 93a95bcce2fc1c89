import { seededRandom } from '../support/random.js';
import { MOTION_FAULTS } from './motion-faults.js';
import { PRESENTATION_FAULTS } from './presentation-faults.js';
import { buildRig } from './rigs.js';
import { SURFACE_FAULTS } from './surface-faults.js';

/** Kind, then form, then the function that plants it. */
export const KINDS = { ...SURFACE_FAULTS, ...MOTION_FAULTS, ...PRESENTATION_FAULTS };

/** The rig with one fault in it, and `isReal`, which poses the rig to measure that fault. */
export function plant({ kind, form, rig: name, seed }) {
  let proof;
  const rig = buildRig(name, (draft) => {
    proof = KINDS[kind][form](draft, seededRandom(seed));
  });
  return { rig, isReal: () => proof(rig) };
}
