// The buildings on the map, and what can be done to one: place, cancel, destroy, save and load.
import type { FleetUnit, UnitCue } from 'riglab/fleet.js';
import { restoreState, type SavedState, saveState } from 'riglab/game.js';
import { collapse } from 'riglab/wreck.js';
import * as THREE from 'three';
import { type KindId, openYards, TEAMS, type Team } from './kinds.ts';
import { naturalHeight, Terrain } from './terrain.ts';

/** The game's own facts about a building. Its pose, aim and wreck are the unit's. */
interface Facts {
  id: number;
  kind: KindId;
  team: Team;
  x: number;
  z: number;
  phase: 'building' | 'standing' | 'cancelled' | 'fallen';
  health: number;
  /** Seconds until a cannon can fire, or until a wreck is gone. */
  timer: number;
}
export type Building = Facts & { unit: FleetUnit; site: THREE.Vector3 };

export interface Save {
  version: 1;
  lastId: number;
  ore: Record<Team, number>;
  buildings: (Facts & { state: SavedState })[];
}

const BUILDABLE = 61;
const WRECK_SECONDS = 40;

export class World {
  readonly terrain = new Terrain();
  readonly yards: ReturnType<typeof openYards>;
  readonly root = new THREE.Group();
  readonly buildings = new Map<FleetUnit, Building>();
  ore: Record<Team, number> = { blue: 400, red: 400 };
  #lastId = 0;

  constructor(playSound?: (cue: UnitCue) => void) {
    this.yards = openYards(playSound);
    this.root.add(this.terrain.mesh, ...this.fleets.map(({ root }) => root));
  }

  get fleets() {
    return Object.values(this.yards).map(({ fleet }) => fleet);
  }

  /** Why nothing of this kind can stand there, or null if it can. */
  obstacleAt(kind: KindId, x: number, z: number): string | null {
    if (Math.max(Math.abs(x), Math.abs(z)) > BUILDABLE) return 'The hills are too steep.';
    const padOf = (id: KindId) => Terrain.padOf(this.yards[id].radius);
    for (const other of this.buildings.values()) {
      if (Math.hypot(other.x - x, other.z - z) <= padOf(kind) + padOf(other.kind)) return 'There is no room.';
    }
    return null;
  }

  place(kind: KindId, team: Team, x: number, z: number): Building {
    const { health } = this.yards[kind];
    return this.#add({ id: ++this.#lastId, kind, team, x, z, phase: 'building', health, timer: 0 });
  }

  /** It folds back into the ground from wherever it has got to, and is then paid back. */
  cancel(building: Building): void {
    if (building.phase === 'cancelled' || building.phase === 'fallen') return;
    const { unit, phase } = building;
    building.phase = 'cancelled';
    const onDone = () => this.#refund(building);
    if (phase === 'building') unit.reverse({ onDone, soundBackwards: true });
    else unit.play('retract', { onDone });
  }

  destroy(building: Building): void {
    if (building.phase === 'fallen') return;
    Object.assign(building, { phase: 'fallen', timer: WRECK_SECONDS });
    collapse(THREE, building.unit, { seed: building.id, onDone: null });
    this.#paint(building);
  }

  remove(building: Building): void {
    building.unit.remove();
    this.buildings.delete(building.unit);
    this.terrain.release(building.site, this.yards[building.kind].radius);
  }

  save(): Save {
    const buildings = [...this.buildings.values()].map(({ unit, site, ...facts }) => ({
      ...facts,
      state: saveState(unit),
    }));
    return { version: 1, lastId: this.#lastId, ore: { ...this.ore }, buildings };
  }

  /** If the save cannot be loaded, it throws and the game stays as it was. */
  load(save: Save): void {
    if (save?.version !== 1) throw new Error('this is not a version 1 save');
    const before = this.save();
    try {
      this.#replace(save);
    } catch (error) {
      this.#replace(before);
      throw error;
    }
  }

  #replace({ lastId, ore, buildings }: Save): void {
    for (const building of this.buildings.values()) this.remove(building);
    this.terrain.reset();
    this.#lastId = lastId;
    this.ore = { ...ore };
    for (const { state, ...facts } of buildings) {
      const building = this.#add(facts);
      const onDone = facts.phase === 'cancelled' ? () => this.#refund(building) : null;
      restoreState(building.unit, state, { onDone });
    }
  }

  #add(facts: Facts): Building {
    const { fleet, radius } = this.yards[facts.kind];
    const site = new THREE.Vector3(facts.x, naturalHeight(facts.x, facts.z), facts.z);
    const unit = fleet.spawn(new THREE.Matrix4().makeRotationY(facingOf(facts)).setPosition(site));
    const building = { ...facts, unit, site };
    this.terrain.level(site, radius);
    this.buildings.set(unit, building);
    this.#paint(building);
    return building;
  }

  #paint({ unit, team, phase }: Building): void {
    unit.setColor(TEAMS[team], 'team');
    unit.setColor(phase === 'fallen' ? 0x9a928a : null);
  }

  #refund(building: Building): void {
    this.ore[building.team] += this.yards[building.kind].cost;
    this.remove(building);
  }
}

/** Cannons are built facing the enemy, and solar panels the sun. */
export function facingOf({ kind, team, id }: Pick<Facts, 'kind' | 'team' | 'id'>): number {
  if (kind === 'cannon') return team === 'blue' ? Math.PI / 2 : -Math.PI / 2;
  return kind === 'solar' ? -0.4 : id;
}
