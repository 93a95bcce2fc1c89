// Types alone: JSDoc cannot add overloads to three.js's Raycaster.
import type { Group, Intersection } from 'three';
import type { FleetUnit, Part } from '../types.js';

export type FleetRoot = Group & { readonly isFleet: true };
export type FleetHit = Intersection & { unit: FleetUnit; part: Part | null };

declare module 'three' {
  interface Raycaster {
    intersectObject(object: FleetRoot, recursive?: boolean, optionalTarget?: Intersection[]): FleetHit[];
    intersectObjects(objects: FleetRoot[], recursive?: boolean, optionalTarget?: Intersection[]): FleetHit[];
  }
}
