// Observatory: a gallery spreads from the tower, the dome opens like a flower and a brass telescope draws out.
import { ch, createRig, seq } from './contract.js';
import { chamferBox, makeMaterials, ringSeg } from './stock.js';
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
export default function createObservatory({ THREE, playSound = null, speed = 1.5 }) {
  const { root, parts, part, mesh, box, drum, rod, move } = workshop(THREE);
  const mat = makeMaterials(THREE, { metal: '#eef0ee', dark: '#23505a', led: [0x33250c, 0xffb44a] });
  const walls = makeMaterials(THREE, { metal: '#eef0ee' }).metal;
  walls.map?.repeat.set(5, 1);
  const brass = new THREE.MeshStandardMaterial({ color: 0xc98f35, metalness: 0.6, roughness: 0.4 });
  const lining = new THREE.MeshStandardMaterial({
    color: 0x12666e,
    metalness: 0.4,
    roughness: 0.6,
    side: THREE.BackSide,
  });
  const lens = new THREE.MeshStandardMaterial({ color: 0x0b1d4a, metalness: 0.4, roughness: 0.15 });

  drum(part('slab', [0, -0.08, 0], [0, -0.6, 0]), mat.soil, [2.02, 0.2, 2.02, 32]);
  mesh(part('shaft', [0, -0.04, 0], [0, -0.3, 0]), mat.dark, ringSeg(THREE, 2, 2.14, 0, TAU, 0.06));

  const tower = part('tower', [0, 0, 0], [0, 0.1, 0]);
  drum(tower, mat.dark, [1.42, 0.26, 1.32], [0, 0.1, 0]);
  drum(tower, walls, [1.25, 1.5], [0, 0.95, 0]);
  drum(tower, mat.dark, [1.26, 0.12, 1.32], [0, 1.71, 0]);
  box(tower, mat.dark, [0.6, 0.76, 0.3], [0, 0.54, 1.2]);
  box(tower, brass, [0.42, 0.6, 0.04], [0, 0.5, 1.35]);
  box(tower, mat.led, [0.26, 0.04, 0.04], [0, 0.86, 1.352]);
  box(tower, mat.grating, [0.74, 0.14, 0.44], [0, 0.06, 1.56]);
  for (let i = 0; i < 8; i++) {
    const turns = (i + 0.5) / 8;
    rod(tower, brass, 0.15, polar(1.2, 0.62, turns), polar(1.28, 0.62, turns));
    rod(tower, mat.led, 0.11, polar(1.22, 0.62, turns), polar(1.29, 0.62, turns));
  }

  // Radial expand: shrunk on the horizontal plane alone, the whole balcony fits inside the tower.
  const gallery = part('gallery', [0, 1.02, 0], [0, 1, 0]);
  mesh(gallery, mat.grating, ringSeg(THREE, 1.2, 1.8, 0, TAU, 0.03));
  mesh(gallery, mat.hazard, ringSeg(THREE, 1.77, 1.85, 0, TAU, 0.08), [0, -0.025, 0]);
  mesh(gallery, brass, new THREE.TorusGeometry(1.81, 0.025, 5, 32).rotateX(TAU / 4), [0, 0.46, 0]);
  for (let i = 0; i < 16; i++) rod(gallery, brass, 0.018, polar(1.81, 0.05, i / 16), polar(1.81, 0.46, i / 16));

  const turret = part('turret', [0, 1.75, 0], [0, 1.3, 0]);
  drum(turret, mat.metal, [1.16, 0.26], [0, 0.13, 0]);
  drum(turret, mat.led, [1.17, 0.04], [0, 0.13, 0]);
  drum(turret, mat.dark, [1.22, 0.06], [0, 0.27, 0]);

  // Hinge: each petal's origin is its pin on the turret's rim, and its x axis points outwards.
  const OPEN = 1.7;
  const petals = [0, 1, 2, 3, 4, 5].map((i) => {
    const petal = part(`petal-${i}`, polar(1.14, 2.08, i / 6), polar(0.7, 1.7, i / 6));
    petal.rotation.set(0, (i * TAU) / 6, -OPEN);
    rod(petal, brass, 0.06, [0, 0, -0.24], [0, 0, 0.24]);
    mesh(petal, mat.metal, new THREE.SphereGeometry(1.1, 5, 8, TAU / 2 - 0.5, 1, 0.06, 1.5), [-1.14, 0, 0]);
    mesh(petal, lining, new THREE.SphereGeometry(1.08, 5, 8, TAU / 2 - 0.5, 1, 0.07, 1.48), [-1.14, 0, 0]);
    for (const edge of [-0.5, 0.5]) {
      mesh(petal, brass, new THREE.TorusGeometry(1.09, 0.025, 4, 8, 1.46).rotateY(edge), [-1.14, 0, 0]);
    }
    return petal.name;
  });

  const mount = part('mount', [0, 2.03, 0], [0, 2, 0]);
  drum(mount, mat.dark, [0.5, 0.2, 0.44], [0, 0.02, 0]);
  drum(mount, mat.metal, [0.34, 0.36, 0.24], [0, 0.28, 0]);
  box(mount, mat.dark, [0.94, 0.12, 0.36], [0, 0.5, 0]);
  for (const side of [-1, 1]) {
    box(mount, mat.metal, [0.12, 0.84, 0.28], [side * 0.38, 0.94, 0]);
    rod(mount, brass, 0.19, [side * 0.43, 1.22, 0], [side * 0.49, 1.22, 0]);
    rod(mount, mat.beacon, 0.05, [side * 0.48, 1.22, 0], [side * 0.53, 1.22, 0]);
  }

  const AIM = 0.95;
  const tube = part('tube', [0, 1.22, 0], [0, 0.8, 0], mount);
  tube.rotation.x = AIM;
  drum(tube, mat.dark, [0.29, 1.2], [0, 0.2, 0]);
  drum(tube, brass, [0.1, 0.14, 0.27], [0, -0.46, 0]);
  drum(tube, brass, [0.045, 0.12], [0, -0.57, 0]);
  for (const y of [0, 0.78]) drum(tube, brass, [0.325, 0.12], [0, y, 0]);
  box(tube, brass, [0.05, 0.24, 0.14], [0, 0.35, -0.33]);
  drum(tube, mat.metal, [0.045, 0.6, 0.065], [0, 0.35, -0.42]);

  // Telescope: each draw is narrower than the tube that holds it.
  const inner = part('draw-0', [0, 1.1, 0], [0, 0.6, 0], tube);
  drum(inner, brass, [0.245, 0.8]);
  drum(inner, mat.dark, [0.275, 0.08], [0, 0.38, 0]);
  const outer = part('draw-1', [0, 0.62, 0], [0, 0.6, 0], inner);
  drum(outer, mat.metal, [0.2, 0.6]);
  drum(outer, brass, [0.23, 0.1, 0.26], [0, 0.31, 0]);
  drum(outer, lens, [0.22, 0.04, 0.12], [0, 0.37, 0]);

  const assembly = [
    ...move('surface', 'slab shaft', 0, 0.2, 'position.y', -0.05, 0, { appear: true }),
    ...move('open', 'slab', 0.2, 0.6, 'position.y', 0, -0.3),
    ...move('rise', 'tower', 0.8, 0.55, 'position.y', -1.85, 0, { appear: true }),
    ...move('spread-x', 'gallery', 1.35, 0.36, 'scale.x', -0.36, 0, { appear: true }),
    ...move('spread-z', 'gallery', 1.35, 0.36, 'scale.z', -0.36, 0),
    ...move('rise', ['turret', ...petals].join(' '), 1.55, 0.5, 'position.y', -1.52, 0, { appear: true }),
    ...petals.flatMap((name, i) => move('unfold', name, 2.1 + i * 0.05, 0.48, 'rotation.z', OPEN, 0)),
    ...move('rise', 'mount', 2.55, 0.5, 'position.y', -2.7, 0.05, { appear: true }),
    ...move('seal', 'slab', 3.05, 0.45, 'position.y', -0.3, 0),
    ...move('aim', 'tube', 3.05, 0.36, 'rotation.x', -AIM, 0),
    ...move('extend', 'draw-0', 3.4, 0.36, 'position.y', -0.62, 0),
    ...move('extend', 'draw-1', 3.45, 0.36, 'position.y', -0.46, 0),
    ...move('seat', 'mount', 3.95, 0.24, 'position.y', 0.05, 0),
  ];
  const sweep = [
    ...move('slew-east', 'mount', 0, 1.6, 'rotation.y', 0, 1.4),
    ...move('raise', 'tube', 1.6, 0.8, 'rotation.x', 0, -0.5),
    ...move('slew-west', 'mount', 2.6, 2, 'rotation.y', 1.4, -1),
    ...move('lower', 'tube', 4.6, 0.8, 'rotation.x', -0.5, 0),
    ...move('slew-home', 'mount', 5.4, 1.2, 'rotation.y', -1, 0),
  ];
  const clips = {
    deploy: withSounds('deploy', assembly, {
      'tower-rise': { id: 'heavy', rate: 0.8 },
      'gallery-spread-x': { id: 'piece' },
      'petal-0-unfold': { id: 'servo', at: 0.2 },
      'draw-0-extend': { id: 'small' },
      'mount-seat': { id: 'lock' },
    }),
    retract: withSounds('retract', reversed(assembly), {
      'tube-aim-back': { id: 'servo', at: 0.2 },
      'petal-0-unfold-back': { id: 'piece' },
      'gallery-spread-x-back': { id: 'servo', at: 0.1 },
      'tower-rise-back': { id: 'stow', at: 0.2 },
    }),
    survey: withSounds('survey', sweep, {
      'mount-slew-east': { id: 'servo', rate: 0.7, at: 0.1 },
      'tube-raise': { id: 'small' },
      'mount-slew-west': { id: 'servo', rate: 0.7, at: 0.1 },
      'mount-slew-home': { id: 'piece' },
    }),
    destroyed: wreckClip(THREE, { root, parts, impacts: ['mount', 'gallery', 'petal-0', 'petal-3'] }),
  };

  const rig = createRig({
    name: 'observatory',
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
