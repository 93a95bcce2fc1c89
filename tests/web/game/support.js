import * as THREE from 'three';
import { createFleet } from '../../../js/fleet.js';
import { drawn } from '../support/fleet-gpu.js';

export const CONTRACT_RIGS = [
  'tesla-coil',
  'radar-station',
  'sentry-turret',
  'tower-crane',
  'walker-mech',
  'watchtower',
];

function stage(machine, host, heard) {
  const picture = () => drawn(host.root);
  const run = (seconds, dt = 1 / 30) => {
    for (let step = 0; step < Math.round(seconds / dt); step++) host.update(dt);
  };
  return { machine, host, heard, picture, run };
}

/** Makes the same machine as a single rig and as a fleet's unit, so that one test covers both. */
export const KINDS = Object.entries({
  rig(factory) {
    const heard = [];
    const rig = factory({ THREE, playSound: (cue) => heard.push(cue) });
    return stage(rig, rig, heard);
  },
  unit(factory) {
    const heard = [];
    const fleet = createFleet({ THREE, factory, capacity: 2, playSound: (cue) => heard.push(cue) });
    return stage(fleet.spawn(), fleet, heard);
  },
});

/** The largest difference between what two pictures show. */
export const distance = (a, b) => Math.max(...a.figures.map((value, i) => Math.abs(value - b.figures[i])));
