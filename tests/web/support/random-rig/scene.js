// A tangle of parts. Most sizes and places sit on a coarse grid, so faces meet and boxes nest by accident.
import { repeat } from './seeds.js';

export const EULER_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];

export function randomCoordinate(random) {
  return random.chance(0.85) ? random.int(-3, 3) / 4 + random.pick([0, 0, 0, 0.002, 0.007]) : random.between(-1, 1);
}

export function randomAngle(random) {
  return random.chance(0.8) ? (random.int(-4, 4) * Math.PI) / 2 : random.between(-7, 7);
}

export const randomScale = (random) => random.pick([0.5, 1, 1, 1.5, 2, -1]);

function scatter(random, object) {
  object.position.set(...repeat(3, () => randomCoordinate(random)));
  if (random.chance(0.4)) object.rotation.set(...repeat(3, () => randomAngle(random)));
  object.rotation.order = random.pick(EULER_ORDERS);
  if (random.chance(0.25)) object.scale.set(...repeat(3, () => randomScale(random)));
  return object;
}

function randomGeometry(THREE, random) {
  const size = () => random.pick([0.25, 0.5, 0.5, 1, 1, 3]);
  const box = () => new THREE.BoxGeometry(size(), size(), size());
  const makers = [
    box,
    box,
    box,
    () => box().translate(...repeat(3, () => randomCoordinate(random))),
    () => new THREE.CylinderGeometry(size() / 2, size() / 2, size(), random.int(3, 8)),
    () => new THREE.OctahedronGeometry(size()),
    () => new THREE.PlaneGeometry(size(), size()),
  ];
  return random.chance(0.02) ? new THREE.BufferGeometry() : random.pick(makers)();
}

function randomMaterial(THREE, random) {
  const unusual = [
    { visible: false },
    { transparent: true, opacity: 0 },
    { transparent: true, opacity: 0.2 },
    { opacity: 0 },
  ];
  const material = (chance) => new THREE.MeshBasicMaterial(random.chance(chance) ? random.pick(unusual) : {});
  return random.chance(0.1) ? [material(0.8), material(0.8)] : material(0.1);
}

function randomInstances(THREE, random) {
  const mesh = new THREE.InstancedMesh(randomGeometry(THREE, random), randomMaterial(THREE, random), 3);
  for (let instance = 0; instance < 3; instance++) {
    const placement = scatter(random, new THREE.Object3D());
    placement.updateMatrix();
    mesh.setMatrixAt(instance, placement.matrix);
  }
  mesh.count = random.pick([0, 2, 3, 3]);
  return mesh;
}

function randomMesh(THREE, random) {
  if (random.chance(0.12)) return randomInstances(THREE, random);
  return new THREE.Mesh(randomGeometry(THREE, random), randomMaterial(THREE, random));
}

function randomBoxless(THREE, random) {
  const geometry = new THREE.BoxGeometry(2, 2, 2);
  const makers = [
    () => new THREE.Line(geometry),
    () => new THREE.Points(geometry),
    () => new THREE.Sprite(),
    () => new THREE.PointLight(),
  ];
  return random.pick(makers)();
}

function addDrawable(THREE, random, parent) {
  const drawable = scatter(random, random.chance(0.1) ? randomBoxless(THREE, random) : randomMesh(THREE, random));
  if (random.chance(0.03)) drawable.scale.setScalar(random.pick([0, 1e-8]));
  drawable.visible = !random.chance(0.06);
  behindPlainGroups(THREE, random, parent).add(drawable);
}

function behindPlainGroups(THREE, random, parent) {
  if (!random.chance(0.25)) return parent;
  const group = scatter(random, new THREE.Group());
  group.visible = !random.chance(0.05);
  parent.add(group);
  return behindPlainGroups(THREE, random, group);
}

/** Returns `{ root, parts }`. */
export function randomScene(THREE, random) {
  const root = new THREE.Group();
  if (random.chance(0.5)) scatter(random, root);
  root.visible = !random.chance(0.1);
  // The audits must not see the host's transform.
  if (random.chance(0.3)) scatter(random, new THREE.Group()).add(root);
  if (random.chance(0.3)) addDrawable(THREE, random, root);

  const parts = [];
  for (let index = 0, count = random.int(2, 9); index < count; index++) {
    const parent = index > 0 && random.chance(0.45) ? random.pick(parts).object : root;
    const object = scatter(random, random.chance(0.25) ? randomMesh(THREE, random) : new THREE.Group());
    if (parent === root) object.position.y += random.pick([0, 0.5, 1]);
    object.visible = !random.chance(0.05);
    behindPlainGroups(THREE, random, parent).add(object);
    repeat(random.pick([0, 1, 1, 1, 2, 3]), () => addDrawable(THREE, random, object));
    const group = random.chance(0.1) ? undefined : `group-${random.int(0, 4)}`;
    parts.push({ name: `part-${index}`, group, index, object, explode: repeat(3, () => random.between(-1, 1)) });
  }
  return { root, parts };
}
