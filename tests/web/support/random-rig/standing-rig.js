// Machines to wreck: stacks of parts that stand on the ground and pass every audit.
import { Vector3 } from 'three';
import { seededRandom } from '../random.js';
import { THREE_VERSIONS } from '../three-versions.js';
import { auditDescription } from '../twin/audit.js';
import { ownBox, partsAbove, visibleMeshes, worldMatrix } from '../twin/boxes.js';
import { touchesAnother } from '../twin/end-pose.js';
import { AXES, readChannel, TARGETS, writeChannel } from '../twin/pose.js';
import { EULER_ORDERS } from './scene.js';
import { repeat, shuffled } from './seeds.js';
import { sequence } from './sequences.js';

const spread = (random, reach) => new Vector3(...repeat(3, () => random.between(-reach, reach)));

function addPart({ THREE, random, parts }, parent, name, group = name) {
  const object = new THREE.Group();
  object.rotation.order = random.pick(EULER_ORDERS);
  parent.add(object);
  parts.push({ name, group, index: 0, object, explode: [0, 1, 0] });
  return parts.at(-1);
}

function addBlock({ THREE, random }, part, largest, centre) {
  const [width, height, depth] = repeat(3, () => largest * random.between(0.12, 1));
  const geometry = random.chance(0.7)
    ? new THREE.BoxGeometry(width, height, depth)
    : new THREE.CylinderGeometry(width / 2, depth / 2, height, 6);
  const block = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial());
  block.position.copy(centre);
  part.object.add(block);
  return block;
}

function cornerOf(random, { geometry, position }) {
  const vertices = geometry.attributes.position;
  return new Vector3().fromBufferAttribute(vertices, random.int(0, vertices.count - 1)).add(position);
}

function fillAssembly(site, part, size, centre) {
  const { random } = site;
  const block = addBlock(site, part, size, centre);
  if (random.chance(0.3)) addBlock(site, part, size / 2, cornerOf(random, block));
  if (random.chance(0.3)) part.object.rotation[random.pick(AXES)] = random.pick([Math.PI / 2, random.between(-3, 3)]);
  if (size < 0.3) return;
  repeat(random.pick([0, 0, 0, 1, 2]), (index) => {
    const nested = addPart(site, part.object, `${part.name}-${index}`);
    nested.object.position.copy(cornerOf(random, block));
    fillAssembly(site, nested, size / 2, spread(random, size / 8));
  });
}

function addMount({ THREE, random }, parent) {
  if (random.chance(0.55)) return parent;
  const group = new THREE.Group();
  group.position.copy(spread(random, 0.5));
  group.rotation.y = random.between(-3, 3);
  if (random.chance(0.4))
    group.rotation[random.pick(['x', 'z'])] = random.pick([Math.PI / 2, Math.PI, random.between(-1, 1)]);
  if (random.chance(0.15)) group.scale.setScalar(random.between(0.7, 1.3));
  parent.add(group);
  return addMount({ THREE, random }, group);
}

/** Moves a part so that the middle of its own box's underside is at a world point, and returns its top. */
function standOn(site, part, point) {
  const box = ownBox(visibleMeshes(site), part);
  const underside = box.getCenter(new Vector3()).setY(box.min.y);
  const toParent = worldMatrix(site.root, part.object.parent).invert();
  part.object.position.add(point.clone().applyMatrix4(toParent)).sub(underside.applyMatrix4(toParent));
  return point.y + box.max.y - box.min.y;
}

function addStack(site, name, x) {
  const { random, root } = site;
  let height = random.pick([-0.1, 0.02, 0.045]);
  for (let level = 0, levels = random.int(1, 5); level < levels; level++) {
    const part = addPart(site, addMount(site, root), `${name}${level}`);
    fillAssembly(site, part, random.pick([0.25, 0.7, 1.4]), spread(random, random.pick([0, 0.3, 1.2])));
    const foot = new Vector3(x + random.between(-0.03, 0.03), height, random.between(-0.03, 0.03));
    height = standOn(site, part, foot) - random.between(0, 0.015);
  }
}

// Terrain by name and terrain by group, in layers, so that the top one is high enough to fall if it were not terrain.
function addTerrain(site) {
  const { THREE, random, root } = site;
  const kinds = shuffled(random, [
    ['slab', 'plug'],
    ['shaft', 'rim'],
    ['apron', 'terrain'],
  ]);
  let height = -0.01;
  for (const [index, [name, group]] of kinds.slice(0, random.int(0, 3)).entries()) {
    const part = addPart(site, root, name, group);
    const radius = 1.5 - index / 10;
    part.object.add(new THREE.Mesh(new THREE.CylinderGeometry(radius, radius, 0.04, 8), new THREE.MeshBasicMaterial()));
    height = standOn(site, part, new Vector3(0, height, 0)) - 0.006;
  }
}

/** Returns `{ part, target, value }`s at the present pose, and moves the build pose away from it. */
function takeHolds({ random, parts }) {
  const holders = shuffled(random, parts).slice(0, random.int(0, 3));
  return holders.map(({ name, object }) => {
    const target = random.pick(TARGETS);
    const value = readChannel(object, target);
    writeChannel(object, target, value + random.between(0.2, 0.6));
    return { part: name, target, value };
  });
}

function holdOption(random, held) {
  if (held.length === 0) return random.pick([undefined, {}, []]);
  const channels = ({ target, value }) => [{ target, from: value, to: value }];
  if (random.chance(0.5)) return Object.fromEntries(held.map((hold) => [hold.part, channels(hold)]));
  return held.map((hold) => sequence(`${hold.part}-pinned`, hold.part, 0, random.pick([0, 0.1]), channels(hold)));
}

function impactsOption({ random, parts }) {
  const names = parts.map(({ name }) => name);
  const some = (count) => shuffled(random, names).slice(0, count);
  return random.pick([undefined, [], some(1), some(3), some(4), [...some(2), ...some(2)], names]);
}

function standsClean({ root, parts }) {
  const meshes = visibleMeshes({ root, parts });
  const assemblyOf = (part) => partsAbove(parts, part.object).at(-1);
  const isAttachedWithin = (part) =>
    assemblyOf(part) === part ||
    touchesAnother(
      meshes,
      part,
      parts.filter((other) => assemblyOf(other) === assemblyOf(part)),
    );
  return (
    parts.every(isAttachedWithin) && auditDescription({ root, parts, clips: { still: { sequences: [] } } }).length === 0
  );
}

function randomSite(THREE, random) {
  const site = { THREE, random, root: new THREE.Group(), parts: [] };
  if (random.chance(0.4)) site.root.scale.setScalar(random.between(0.5, 2));
  if (random.chance(0.1)) site.root.scale.y *= random.between(0.6, 1.5);
  if (random.chance(0.3)) site.root.rotation.y = random.between(-3, 3);
  if (random.chance(0.3)) site.root.position.copy(spread(random, 0.5));
  addTerrain(site);
  repeat(random.int(1, 3), (index) => addStack(site, 'abc'[index], [0, 1.1, -0.9][index]));
  return site;
}

/**
 * `{ THREE, options, held }`: the arguments for `wreckClip`, and its `hold` as `{ part, target, value }`s.
 * With the hold applied the twin finds nothing, and every nested part touches a part of its own assembly.
 */
export function standingRig(seed) {
  const random = seededRandom(seed);
  const [, THREE] = random.pick(THREE_VERSIONS);
  let site = randomSite(THREE, random);
  while (!standsClean(site)) site = randomSite(THREE, random);
  const held = takeHolds(site);
  const options = {
    root: site.root,
    parts: shuffled(random, site.parts),
    hold: holdOption(random, held),
    impacts: impactsOption(site),
  };
  return { THREE, options, held };
}
