// Where a fleet's units stand: a honeycomb, filled from the middle outwards.
import { Vector3 } from 'three';

const ROW_PITCH = Math.sqrt(3) / 2;

/** @type {(count: number, spacing: number) => Vector3[]} */
export function formation(count, spacing) {
  const reach = Math.ceil(0.7 * Math.sqrt(count)) + 1;
  const places = [];
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      places.push(new Vector3(column + (row & 1) / 2, 0, row * ROW_PITCH).multiplyScalar(spacing));
    }
  }
  return places.sort((a, b) => a.lengthSq() - b.lengthSq()).slice(0, count);
}
