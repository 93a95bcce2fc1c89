// What can be built, and the fleet that draws each kind.
import type { RigFactory } from 'riglab';
import { createFleet, type Fleet, type UnitCue } from 'riglab/fleet.js';
import { extentOf } from 'riglab/placing.js';
import * as THREE from 'three';
import cannon from './rigs/cannon.js';
import drill from './rigs/drill-rig.js';
import observatory from './rigs/observatory.js';
import solar from './rigs/solar-flower.js';

export interface Kind {
  title: string;
  purpose: string;
  factory: RigFactory;
  cost: number;
  /** To build, at full power. */
  seconds: number;
  health: number;
  /** The clip that it loops once it stands. */
  work?: string;
}

export const KINDS = {
  cannon: { title: 'Cannon', purpose: 'fires at enemies', factory: cannon, cost: 60, seconds: 6, health: 10 },
  drill: { title: 'Drill', purpose: 'mines ore', factory: drill, cost: 40, seconds: 8, health: 6, work: 'drill' },
  solar: { title: 'Solar', purpose: 'speeds up building', factory: solar, cost: 30, seconds: 7, health: 4 },
  lookout: {
    title: 'Lookout',
    purpose: 'lengthens the range of cannons',
    factory: observatory,
    cost: 80,
    seconds: 9,
    health: 8,
    work: 'survey',
  },
} satisfies Record<string, Kind>;

export type KindId = keyof typeof KINDS;
export const KIND_IDS = Object.keys(KINDS) as KindId[];

export const TEAMS = { blue: 0x4f9cf0, red: 0xf0563c };
export type Team = keyof typeof TEAMS;

export type Yard = Kind & { fleet: Fleet; radius: number; buildTime: number };

function openYard(kind: Kind, playSound?: (cue: UnitCue) => void): Yard {
  const fleet = createFleet({
    THREE,
    factory: kind.factory,
    capacity: 128,
    grow: true,
    regions: { team: { materials: ['metal'] } },
    castShadow: true,
    receiveShadow: true,
    playSound,
  });
  // A unit's colour multiplies the material's, so the team's paint goes on white.
  for (const { material } of fleet.root.children as THREE.Mesh<THREE.BufferGeometry, THREE.MeshStandardMaterial>[]) {
    if ('stock' in material && material.stock === 'metal') material.color.set('white');
  }
  const sample = fleet.spawn();
  const buildTime = sample.duration('deploy');
  sample.remove();
  return { ...kind, fleet, radius: extentOf(fleet).radius, buildTime };
}

export const openYards = (playSound?: (cue: UnitCue) => void) =>
  Object.fromEntries(KIND_IDS.map((id) => [id, openYard(KINDS[id], playSound)])) as Record<KindId, Yard>;
