// Cannon: a bunker rises, a turret screws up out of it, and two barrels slide out.
import { ch, createRig, mirrorClip, seq } from './contract.js';
import { chamferBox, makeMaterials, ringSeg } from './stock.js';
import { wreckClip } from './wreck.js';

const TAU = 2 * Math.PI;

export default function createCannon({ THREE, playSound = null, speed = 1.5 }) {
  const mat = makeMaterials(THREE, { led: [0x33290f, 0xffc45a] });
  const root = new THREE.Group();
  const parts = [];

  function part(name, group, parent, position, explode) {
    const object = new THREE.Group();
    object.position.fromArray(position);
    parent.add(object);
    parts.push({ name, group, index: parts.filter((other) => other.group === group).length, object, explode });
    return object;
  }
  function mesh(parent, material, geometry, position) {
    const object = new THREE.Mesh(geometry, material);
    object.position.fromArray(position);
    parent.add(object);
    return object;
  }
  const box = (width, height, depth) => chamferBox(THREE, width, height, depth, 0.05);
  const drum = (radius, height, top = radius, sides = 16) => new THREE.CylinderGeometry(top, radius, height, sides);
  const tube = (radius, length) => drum(radius, length, radius, 10).rotateX(TAU / 4);

  mesh(part('slab', 'terrain', root, [0, 0, 0], [0, -0.6, 0]), mat.soil, drum(1.42, 0.2, 1.42, 24), [0, -0.08, 0]);
  const rim = ringSeg(THREE, 1.4, 1.52, 0, TAU, 0.06);
  mesh(part('shaft', 'terrain', root, [0, 0, 0], [0, -0.3, 0]), mat.dark, rim, [0, -0.04, 0]);

  const bunker = part('bunker', 'base', root, [0, 0, 0], [0, 0.2, 0]);
  mesh(bunker, mat.dark, drum(1.22, 0.56, 1, 8), [0, 0.29, 0]).rotation.y = TAU / 16;
  mesh(bunker, mat.hazard, drum(0.9, 0.1), [0, 0.6, 0]);

  const sides = [0, 1, 2, 3];
  for (const i of sides) {
    const [x, z] = [Math.sin((i * TAU) / 4), Math.cos((i * TAU) / 4)];
    const plate = part(`plate-${i}`, 'plate', root, [1.1 * x, 0.33, 1.1 * z], [0.7 * x, 0.1, 0.7 * z]);
    plate.rotation.y = (i * TAU) / 4;
    mesh(plate, mat.metal, box(0.74, 0.6, 0.16), [0, 0, 0]).rotation.x = -0.3;
  }

  const turret = part('turret', 'turret', root, [0, 0.62, 0], [0, 1, 0]);
  mesh(turret, mat.dark, drum(0.42, 0.36), [0, 0.14, 0]);
  mesh(turret, mat.metal, box(1, 0.56, 1.2), [0, 0.58, -0.05]);
  mesh(turret, mat.dark, box(1.14, 0.3, 0.6), [0, 0.56, -0.2]);
  mesh(turret, mat.dark, drum(0.2, 0.12, 0.16), [0.2, 0.9, -0.3]);
  mesh(turret, mat.led, box(0.3, 0.1, 0.12), [-0.2, 0.89, 0.35]);

  const barrels = [0, 1];
  for (const i of barrels) {
    const barrel = part(`barrel-${i}`, 'barrel', turret, [0.46 * i - 0.23, 0.6, 1.48], [0, 0, 0.8]);
    mesh(barrel, mat.dark, tube(0.075, 0.96), [0, 0, -0.52]);
    mesh(barrel, mat.hazard, tube(0.11, 0.2), [0, 0, -0.1]);
  }

  const y = (from, to) => [ch('position.y', from, to)];
  const z = (from, to) => [ch('position.z', from, to)];
  const deploy = {
    name: 'deploy',
    sequences: [
      seq('shaft-surface', 'shaft', 0, 0.24, y(-0.05, 0), { appear: true }),
      seq('slab-surface', 'slab', 0, 0.24, y(-0.05, 0), { appear: true }),
      seq('slab-open', 'slab', 0.24, 0.6, y(0, -0.3)),
      seq('bunker-rise', 'bunker', 0.85, 0.6, y(-0.7, 0), { appear: true, sound: { id: 'heavy' } }),
      ...sides.map((i) => seq(`plate-${i}-rise`, `plate-${i}`, 1.5 + i * 0.05, 0.4, y(-0.4, 0.33), { appear: true })),
      seq('turret-screw', 'turret', 2.1, 0.6, [...y(-1, 0.68), ch('rotation.y', -TAU / 2, 0)], {
        appear: true,
        sound: { id: 'piece' },
      }),
      seq('slab-seal', 'slab', 2.7, 0.6, y(-0.3, 0)),
      ...barrels.map((i) =>
        seq(`barrel-${i}-slide`, `barrel-${i}`, 3.1 + i * 0.05, 0.45, z(0.45, 1.48), {
          appear: true,
          sound: i ? null : { id: 'servo', at: 0.3 },
        }),
      ),
      seq('turret-seat', 'turret', 3.7, 0.24, y(0.68, 0.62), { sound: { id: 'lock' } }),
    ],
  };
  const recoil = barrels.flatMap((i) => [
    seq(`barrel-${i}-kick`, `barrel-${i}`, i * 0.05, 0.1, z(1.48, 1.1), {
      sound: i ? null : { id: 'heavy', rate: 1.6, at: 0 },
    }),
    seq(`barrel-${i}-return`, `barrel-${i}`, 0.15 + i * 0.05, 0.5, z(1.1, 1.48)),
  ]);

  const rig = createRig({
    name: 'cannon',
    root,
    parts,
    clips: {
      deploy,
      retract: mirrorClip(deploy, { pace: 1.1 }),
      fire: { name: 'fire', sequences: recoil },
      destroyed: wreckClip(THREE, { root, parts, impacts: ['turret'] }),
    },
    playSound,
    fx({ clip }) {
      mat.led.emissiveIntensity = clip === 'destroyed' ? 0 : 1.5;
    },
  });
  rig.setSpeed(speed);
  return rig;
}
