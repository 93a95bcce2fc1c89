// What happens as time passes: building, mining, aiming, firing, and the red team's moves.
import * as THREE from 'three';
import { KIND_IDS, type KindId, type Team } from './kinds.ts';
import { type Building, facingOf, type World } from './world.ts';

const RANGE = 17;
const RELOAD_SECONDS = 3.2;
/** Radians a second. */
const TRAVERSE = 1.4;
const ORE_A_DRILL = 0.4;
const FADE_SECONDS = 2;

export type Shot = (from: THREE.Vector3, target: Building) => void;
export type Census = Record<KindId, number>;

export function censusOf(world: World, team: Team): Census {
  const census = Object.fromEntries(KIND_IDS.map((id) => [id, 0])) as Census;
  for (const other of world.buildings.values())
    if (other.team === team && other.phase === 'standing') census[other.kind]++;
  return census;
}

/** How fast a team builds: 1 while it has a solar flower for every two other buildings. */
export const powerOf = ({ solar, cannon, drill, lookout }: Census) =>
  THREE.MathUtils.clamp((2 * solar) / (cannon + drill + lookout || 1), 0.3, 1);

const isTarget = ({ phase }: Building) => phase === 'building' || phase === 'standing';
const wrapped = (angle: number) => Math.atan2(Math.sin(angle), Math.cos(angle));

function nearestEnemy(world: World, { team, site }: Building, range: number): Building | null {
  let nearest = null;
  for (const other of world.buildings.values()) {
    const distance = other.team !== team && isTarget(other) ? site.distanceTo(other.site) : Infinity;
    if (distance < range) [nearest, range] = [other, distance];
  }
  return nearest;
}

function serveCannon(world: World, cannon: Building, range: number, dt: number, onShot: Shot): void {
  const { unit, site } = cannon;
  cannon.timer = Math.max(0, cannon.timer - dt);
  const target = nearestEnemy(world, cannon, range);
  if (!target) return;
  const aim = unit.aim('turret', 'rotation.y');
  const error = wrapped(Math.atan2(target.x - site.x, target.z - site.z) - facingOf(cannon) - aim);
  const turn = THREE.MathUtils.clamp(error, -TRAVERSE * dt, TRAVERSE * dt);
  if (Math.abs(turn) > 1e-6) unit.setAim('turret', 'rotation.y', aim + turn);
  if (cannon.timer > 0 || turn !== error) return;
  cannon.timer = RELOAD_SECONDS;
  unit.play('fire');
  onShot(new THREE.Vector3().setFromMatrixPosition(unit.partMatrix('barrel-0', new THREE.Matrix4())), target);
  if (--target.health <= 0) world.destroy(target);
}

export function step(world: World, dt: number, onShot: Shot): void {
  const censuses = { blue: censusOf(world, 'blue'), red: censusOf(world, 'red') };
  for (const building of world.buildings.values()) {
    const { unit, kind, team, phase } = building;
    const { buildTime, seconds, work } = world.yards[kind];
    if (phase === 'building') {
      unit.advanceTo('deploy', unit.time() + (buildTime * dt * powerOf(censuses[team])) / seconds);
      if (unit.time() >= buildTime) building.phase = 'standing';
    } else if (phase === 'standing') {
      if (work && !unit.playing()) unit.play(work);
      if (kind === 'drill') world.ore[team] += ORE_A_DRILL * dt;
      if (kind === 'cannon') serveCannon(world, building, RANGE + Math.sqrt(censuses[team].lookout), dt, onShot);
    } else if (phase === 'fallen') {
      building.timer -= dt;
      if (building.timer <= 0) world.remove(building);
      else if (building.timer < FADE_SECONDS) unit.setOpacity(building.timer / FADE_SECONDS);
    }
  }
  for (const fleet of world.fleets) fleet.update(dt);
}

/** Tries one random site on a team's side: cannons near the front, and the rest behind. */
function trySite(world: World, team: Team, depth: number, random: () => number): Building | null {
  const x = (team === 'blue' ? -1 : 1) * (6 + depth);
  const z = 122 * (random() - 0.5);
  const rear = (['solar', 'solar', 'drill', 'drill', 'lookout', 'cannon'] as const)[Math.floor(6 * random())];
  const kind = depth < 5 || (depth < 14 && random() < 0.4) ? 'cannon' : rear;
  return world.obstacleAt(kind, x, z) ? null : world.place(kind, team, x, z);
}

/** Two bases in mid-growth, with some room left in each. */
export function settle(world: World, random: () => number): void {
  for (let attempt = 0; attempt < 2600; attempt++) {
    const building = trySite(world, attempt % 2 ? 'red' : 'blue', 55 * random(), random);
    if (!building) continue;
    const finished = random() < 0.75;
    building.unit.setTime('deploy', world.yards[building.kind].buildTime * (finished ? 1 : 0.7 * random()));
    Object.assign(building, { phase: finished ? 'standing' : 'building', timer: RELOAD_SECONDS * random() });
  }
}

export function moveRed(world: World, dt: number, random: () => number): void {
  if (world.ore.red < 80 || random() > 8 * dt) return;
  const building = trySite(world, 'red', 40 * random() ** 3, random);
  if (building) world.ore.red -= world.yards[building.kind].cost;
}
