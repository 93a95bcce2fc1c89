// Lander: the hull surfaces first, then four legs dock beneath it and jack it off the ground.
import { ch, createRig, seq } from './contract.js';
import { canvasTex, chamferBox, makeMaterials, ringSeg } from './stock.js';
import { wreckClip } from './wreck.js';

/** @import { BufferGeometry, Material, Object3D } from 'three' */
/** @import { Channel, Cue, Part, Sequence } from './contract.js' */

const TAU = 2 * Math.PI;

/**
 * The point at `radius` and height `y`, `turns` of the way round the y axis.
 * @type {(radius: number, y: number, turns: number) => number[]}
 */
const polar = (radius, y, turns) => [radius * Math.cos(turns * TAU), y, -radius * Math.sin(turns * TAU)];

/** @param {{ THREE: typeof import('three'), playSound?: ((cue: Cue) => void) | null, speed?: number }} host */
export default function createLander({ THREE, playSound = null, speed = 1.5 }) {
  const { root, parts, part, mesh, box, drum, rod, move } = workshop(THREE);
  const mat = makeMaterials(THREE, { metal: '#d5d9de', dark: '#2c2f36' });
  const crinkles = canvasTex(THREE, (ctx, w, h) => {
    const noise = (/** @type {number} */ n) => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
    ctx.fillStyle = '#d99a26';
    ctx.fillRect(0, 0, w, h);
    for (let i = 0; i < 900; i++) {
      ctx.fillStyle = `hsl(40, 80%, ${36 + 26 * noise(i)}%)`;
      ctx.beginPath();
      const [x, y] = [w * noise(i + 0.1) - 15, h * noise(i + 0.2) - 20];
      for (const k of [1, 2, 3]) ctx.lineTo(x + 30 * noise(i * k + 0.3), y + 40 * noise(i * k + 0.4));
      ctx.fill();
    }
  });
  crinkles.repeat.x = 4;
  const foil = new THREE.MeshStandardMaterial({ map: crinkles, metalness: 0.6, roughness: 0.4, flatShading: true });
  const plating = Object.assign(makeMaterials(THREE, { metal: '#d5d9de' }).metal, { flatShading: true });
  plating.map?.repeat.set(8, 2.5);
  /** @type {(parent: Object3D, material: Material, radii: number[], heights: number[], sides?: number) => Object3D} */
  const turned = (parent, material, radii, heights, sides = 8) => {
    const points = radii.map((radius, i) => new THREE.Vector2(radius, heights[i]));
    return mesh(parent, material, new THREE.LatheGeometry(points, sides, TAU / 16));
  };

  drum(part('slab', [0, -0.08, 0], [0, -0.6, 0]), mat.soil, [2.47, 0.2, 2.47, 32]);
  mesh(part('shaft', [0, -0.04, 0], [0, -0.3, 0]), mat.dark, ringSeg(THREE, 2.45, 2.59, 0, TAU, 0.06));

  const hull = part('hull', [0, 1.45, 0], [0, 1, 0]);
  turned(hull, foil, [0, 1.2, 1.3, 1.3, 0], [0, 0, 0.1, 0.92, 0.92]);
  turned(hull, mat.dark, [0, 1.34, 1.34, 1.3, 0], [0.9, 0.9, 0.98, 1.02, 1.02]);
  for (let i = 0; i < 4; i++) {
    box(hull, mat.dark, [0.06, 0.56, 0.66], polar(1.21, 0.48, i / 4)).rotation.y = (i * TAU) / 4;
    box(hull, mat.grating, [0.04, 0.3, 0.52], polar(1.24, 0.42, i / 4)).rotation.y = (i * TAU) / 4;
    box(hull, mat.led, [0.04, 0.04, 0.44], polar(1.24, 0.67, i / 4)).rotation.y = (i * TAU) / 4;
  }

  const bell = part('bell', [0, 1.45, 0], [0, 0.3, 0]);
  turned(bell, mat.dark, [0, 0.52, 0.56, 0.42, 0.22], [-0.1, -0.58, -0.58, -0.24, 0.02], 16);

  // The feet are a part of their own, so that in the wreck they stay planted while the legs come down.
  const feet = part('feet', [0, 0.02, 0], [0, 0.1, 0]);
  const legs = [0, 1, 2, 3].map((i) => {
    const turns = (i + 0.5) / 4;
    drum(feet, foil, [0.34, 0.1, 0.26, 12], polar(2.02, 0.05, turns));
    drum(feet, mat.dark, [0.13, 0.1, 0.09], polar(2.02, 0.14, turns));
    rod(feet, mat.metal, 0.055, polar(2.02, 0.14, turns), polar(1.75, 0.67, turns));
    const leg = part(`leg-${i}`, polar(0.9, 1.45, turns), polar(0.7, 0.5, turns));
    leg.rotation.y = turns * TAU;
    box(leg, mat.hazard, [0.86, 0.16, 0.34], [0.13, -0.08, 0]);
    rod(leg, mat.dark, 0.13, [0.52, -0.12, -0.2], [0.52, -0.12, 0.2]);
    rod(leg, foil, 0.1, [0.52, -0.12, 0], [0.88, -0.82, 0]);
    for (const z of [-0.13, 0.13]) rod(leg, mat.metal, 0.03, [-0.22, -0.14, z], [0.84, -0.76, 0]);
    return leg.name;
  });

  const cabin = part('cabin', [0, 2.45, 0], [0, 1.7, 0]);
  turned(cabin, plating, [0, 0.74, 0.95, 0.95, 0.62, 0], [0, 0, 0.2, 0.5, 0.96, 0.96]);
  box(cabin, mat.dark, [0.46, 0.42, 0.24], [0, 0.26, 0.82]);
  mesh(cabin, foil, new THREE.TorusGeometry(0.1, 0.022, 5, 12), [0, 0.27, 0.95]);
  for (const turns of [5 / 8, 6 / 8, 7 / 8]) {
    const pane = box(cabin, mat.dark, [0.05, 0.36, 0.44], polar(0.73, 0.73, turns));
    pane.rotation.set(0, turns * TAU, 0.585);
    box(pane, mat.led, [0.03, 0.26, 0.34], [0.02, 0, 0]);
  }

  const pods = [0, 1].map((i) => {
    const pod = part(`pod-${i}`, polar(1.2, 2.87, i / 2), polar(0.7, 1.7, i / 2));
    pod.rotation.y = (i * TAU) / 2;
    box(pod, mat.dark, [0.5, 0.1, 0.14], [-0.2, 0, 0]);
    box(pod, foil, [0.22, 0.22, 0.22], [0.08, 0, 0]);
    for (let k = 0; k < 4; k++) {
      const nozzle = new THREE.CylinderGeometry(0.075, 0.03, 0.16, 8).translate(0, 0.18, 0).rotateX((k * TAU) / 4);
      mesh(pod, mat.metal, nozzle, [0.08, 0, 0]);
    }
    return pod.name;
  });

  const hatch = part('hatch', [0, 3.41, 0.12], [0, 2.3, 0]);
  drum(hatch, mat.dark, [0.27, 0.34], [0, 0.05, 0]);
  drum(hatch, mat.hazard, [0.33, 0.1], [0, 0.22, 0]);
  box(hatch, mat.metal, [0.52, 0.06, 0.09], [0, 0.29, 0]);
  drum(hatch, mat.beacon, [0.065, 0.13, 0.05], [0, 0.37, 0]);

  const antenna = part('antenna', [0, 3.38, -0.42], [0, 2.3, -0.6]);
  drum(antenna, mat.dark, [0.07, 0.3], [0, 0.1, 0]);
  drum(antenna, mat.metal, [0.04, 0.5], [0, 0.45, 0]);
  const TILT = 0.7;
  const dish = part('dish', [0, 0.72, 0], [0, 0.5, 0], antenna);
  dish.rotation.z = TILT;
  rod(dish, mat.dark, 0.06, [0, 0, -0.08], [0, 0, 0.08]);
  turned(dish, mat.metal, [0, 0.3, 0.56, 0.55, 0.29, 0], [0.03, 0.08, 0.22, 0.24, 0.12, 0.07], 16);
  drum(dish, foil, [0.035, 0.36, 0.015], [0, 0.23, 0]);
  drum(dish, mat.beacon, [0.04, 0.06], [0, 0.42, 0]);

  // Jack: the hull waits low on its bell, the legs dock under it, and then one shared move lifts them all.
  const JACK = 0.89;
  const assembly = [
    ...move('surface', 'slab shaft', 0, 0.2, 'position.y', -0.05, 0, { appear: true }),
    ...move('open', 'slab', 0.2, 0.6, 'position.y', 0, -0.3),
    ...move('rise', 'hull bell', 0.8, 0.5, 'position.y', -2.55, -JACK, { appear: true }),
    ...legs.flatMap((name, i) =>
      move('dock', name, 1.3 + i * 0.05, 0.36, 'position.y', -1.55, -JACK, { appear: true }),
    ),
    ...move('jack', ['hull', 'bell', ...legs].join(' '), 1.9, 0.7, 'position.y', -JACK, 0),
    ...move('jack', 'feet', 1.9, 0.7, 'position.y', -JACK, 0, { appear: true }),
    ...move('seal', 'slab', 2.6, 0.45, 'position.y', -0.3, 0),
    ...move('rise', 'cabin', 2.65, 0.42, 'position.y', -0.97, 0, { appear: true }),
    ...move('slide', pods[0], 3.07, 0.36, 'position.x', -0.8, 0, { appear: true }),
    ...move('slide', pods[1], 3.12, 0.36, 'position.x', 0.8, 0, { appear: true }),
    ...move('rise', 'antenna', 3.25, 0.36, 'position.y', -1.45, 0, { appear: true }),
    ...move('spread-x', 'dish', 3.6, 0.36, 'scale.x', -0.8, 0),
    ...move('spread-z', 'dish', 3.6, 0.36, 'scale.z', -0.8, 0),
    ...move('rise', 'hatch', 3.8, 0.42, 'position.y', -0.5, 0.05, { appear: true }),
    ...move('screw', 'hatch', 3.8, 0.42, 'rotation.y', -TAU, 0),
    ...move('tilt', 'dish', 3.97, 0.36, 'rotation.z', -TILT, 0),
    ...move('seat', 'hatch', 4.35, 0.24, 'position.y', 0.05, 0),
  ];
  const clips = {
    deploy: withSounds('deploy', assembly, {
      'hull-rise': { id: 'heavy' },
      'leg-3-dock': { id: 'piece' },
      'hull-jack': { id: 'heavy', rate: 0.75 },
      'cabin-rise': { id: 'piece', rate: 0.9 },
      'hatch-seat': { id: 'lock' },
    }),
    retract: withSounds('retract', reversed(assembly), {
      'dish-tilt-back': { id: 'servo', at: 0.2 },
      'cabin-rise-back': { id: 'piece', at: 0.2 },
      'hull-jack-back': { id: 'heavy' },
      'hull-rise-back': { id: 'stow', at: 0.2 },
    }),
    destroyed: wreckClip(THREE, { root, parts, impacts: ['hull', 'cabin', 'antenna'] }),
  };

  const rig = createRig({
    name: 'lander',
    root,
    parts,
    clips,
    playSound,
    fx({ clock, clip }) {
      const power = clip === 'destroyed' ? 0 : 1;
      mat.led.emissiveIntensity = power * (1.5 + 0.4 * Math.sin(clock * 2));
      mat.beacon.emissiveIntensity = power * (clock % 1.2 < 0.3 ? 3 : 0.3);
    },
  });
  rig.setSpeed(speed);
  return rig;
}

/** Shorthands for building a machine at its deployed pose. @param {typeof import('three')} THREE */
function workshop(THREE) {
  const root = new THREE.Group();
  /** @type {Part[]} */
  const parts = [];
  /** @type {(name: string, at: number[], explode: number[], parent?: Object3D) => Object3D} */
  const part = (name, at, explode, parent = root) => {
    const object = Object.assign(new THREE.Group(), { name });
    const group = name === 'slab' || name === 'shaft' ? 'terrain' : name.replace(/-\d+$/, '');
    parts.push({ name, group, index: parts.filter((other) => other.group === group).length, object, explode });
    object.position.fromArray(at);
    parent.add(object);
    return object;
  };
  /** @type {(parent: Object3D, material: Material, geometry: BufferGeometry, at?: number[]) => Object3D} */
  const mesh = (parent, material, geometry, at = [0, 0, 0]) => {
    const object = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true });
    object.position.fromArray(at);
    parent.add(object);
    return object;
  };
  /** @type {(parent: Object3D, material: Material, size: number[], at?: number[]) => Object3D} */
  const box = (parent, material, [w, h, d], at) => mesh(parent, material, chamferBox(THREE, w, h, d), at);
  /** @type {(parent: Object3D, material: Material, size: number[], at?: number[]) => Object3D} */
  const drum = (parent, material, [radius, height, top = radius, sides = radius < 0.15 ? 8 : 24], at) =>
    mesh(parent, material, new THREE.CylinderGeometry(top, radius, height, sides), at);
  /** @type {(parent: Object3D, material: Material, radius: number, from: number[], to: number[]) => void} */
  const rod = (parent, material, radius, from, to) => {
    const span = new THREE.Vector3(...to).sub(new THREE.Vector3(...from));
    const object = drum(parent, material, [radius, span.length(), radius, radius < 0.04 ? 5 : 12], from);
    object.position.addScaledVector(span, 0.5);
    object.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), span.normalize());
  };
  /**
   * Moves the named parts in step. `from` and `to` are offsets from the built pose, so 0 is home.
   * @type {(verb: string, names: string, at: number, dur: number, target: Channel['target'], from: number,
   *   to: number, extra?: Parameters<typeof seq>[5]) => Sequence[]}
   */
  const move = (verb, names, at, dur, target, from, to, extra) =>
    names.split(' ').map((name) => {
      const [property, axis] = target.split('.');
      const home = /** @type {any} */ (root.getObjectByName(name))[property][axis];
      return seq(`${name}-${verb}`, name, at, dur, [ch(target, home + from, home + to)], extra);
    });
  return { root, parts, part, mesh, box, drum, rod, move };
}

/** The same moves backwards and a tenth faster. @param {Sequence[]} sequences */
function reversed(sequences) {
  const end = Math.max(...sequences.map(({ at, dur }) => at + dur));
  return sequences.map(({ name, part, at, dur, channels, appear }) => {
    const back = channels.map(({ target, from, to }) => ch(target, to, from));
    return seq(`${name}-back`, part, 0.9 * (end - (at + dur)), 0.9 * dur, back, { vanish: appear });
  });
}

/** @param {string} name @param {Sequence[]} sequences @param {Record<string, Sequence['sound']>} sounds by sequence */
function withSounds(name, sequences, sounds) {
  return { name, sequences: sequences.map((sequence) => ({ ...sequence, sound: sounds[sequence.name] })) };
}
