// The catalogue of machines. Importing it builds nothing.
import { oneOf } from './internal/machine/core.js';
import pump from './internal/machines/centrifugal-pump.js';
import differential from './internal/machines/differential.js';
import engine from './internal/machines/four-stroke-engine.js';
import gearbox from './internal/machines/planetary-gearbox.js';

/** @type {readonly import('./machine.js').Machine[]} */
export const MACHINES = Object.freeze([engine, gearbox, differential, pump]);

/** @type {(id: string) => import('./machine.js').Machine} Throws, and lists the known ids, if there is none. */
export function getMachine(id) {
  const ids = MACHINES.map((machine) => machine.id);
  return MACHINES[oneOf('getMachine', 'machine', id, ids)];
}
