// The player's pointer: a ghost of what would be built, and what a click does.
import type { FleetUnit } from 'riglab/fleet.js';
import { pick } from 'riglab/game.js';
import * as THREE from 'three';
import { KIND_IDS, KINDS, type KindId } from './kinds.ts';
import type { Sparks } from './sparks.ts';
import { naturalHeight } from './terrain.ts';
import { facingOf, type World } from './world.ts';

export type ToolId = KindId | 'cancel' | 'strike';

export const TOOLS: Record<ToolId, { title: string; purpose: string; cost: number }> = {
  ...KINDS,
  cancel: { title: 'Cancel', purpose: 'takes back one of your buildings', cost: 0 },
  strike: { title: 'Strike', purpose: 'destroys any building', cost: 50 },
};

const isKind = (tool: ToolId): tool is KindId => KIND_IDS.includes(tool as KindId);

export class Pointer {
  #world: World;
  #sparks: Sparks;
  #tool: ToolId = 'cannon';
  #ghost: FleetUnit | null = null;

  constructor(world: World, sparks: Sparks) {
    this.#world = world;
    this.#sparks = sparks;
  }

  choose(tool: ToolId): void {
    this.leave();
    this.#tool = tool;
  }

  leave(): void {
    this.#ghost?.remove();
    this.#ghost = null;
  }

  hover(ray: THREE.Raycaster): void {
    const kind = this.#tool;
    const site = isKind(kind) && this.#siteUnder(ray);
    if (!site || !isKind(kind)) {
      this.leave();
      return;
    }
    const { fleet, buildTime } = this.#world.yards[kind];
    this.#ghost ??= fleet.spawn();
    this.#ghost.setTime('deploy', buildTime);
    this.#ghost.setMatrix(new THREE.Matrix4().makeRotationY(facingOf({ kind, team: 'blue', id: 0 })).setPosition(site));
    this.#ghost.setColor(this.#world.obstacleAt(kind, site.x, site.z) ? 0x303030 : 0xa0ffc0);
    this.#ghost.setOpacity(0.6);
  }

  /** Returns what to tell the player. */
  click(ray: THREE.Raycaster): string {
    const [world, tool] = [this.#world, this.#tool];
    const { cost, title } = TOOLS[tool];
    if (world.ore.blue < cost) return `${title} needs ${cost} ore.`;
    if (isKind(tool)) {
      const site = this.#siteUnder(ray);
      const obstacle = site ? world.obstacleAt(tool, site.x, site.z) : 'That is off the map.';
      if (obstacle || !site) return obstacle ?? '';
      world.ore.blue -= cost;
      world.place(tool, 'blue', site.x, site.z);
      this.leave();
      return `${title} ordered.`;
    }
    // With the terrain among the targets, what is still under the ground cannot be clicked.
    const hit = pick(ray, [...world.fleets, world.terrain.mesh]);
    const building = hit?.unit && world.buildings.get(hit.unit);
    if (!hit || !building || building.phase === 'fallen') return 'Click a building.';
    const name = TOOLS[building.kind].title;
    if (tool === 'cancel') {
      if (building.team !== 'blue') return 'That one is not yours.';
      world.cancel(building);
      return `${name} cancelled.`;
    }
    world.ore.blue -= cost;
    world.destroy(building);
    this.#sparks.burst(hit.point, 60);
    return `${name} destroyed.`;
  }

  /** Closes in on the natural ground, which is much cheaper than a raycast through the terrain's triangles. */
  #siteUnder({ ray }: THREE.Raycaster): THREE.Vector3 | null {
    const plane = new THREE.Plane(new THREE.Vector3(0, 1, 0));
    const site = new THREE.Vector3();
    for (let i = 0; i < 5; i++) {
      if (!ray.intersectPlane(plane, site)) return null;
      site.y = naturalHeight(site.x, site.z);
      plane.constant = -site.y;
    }
    return site;
  }
}
