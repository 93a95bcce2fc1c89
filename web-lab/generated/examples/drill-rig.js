// Drill rig: a lattice mast telescopes up, then the drive climbs it and screws an auger out of the ground.
import { ch, createRig, seq } from './contract.js';
import { chamferBox, makeMaterials, ringSeg } from './stock.js';
import { wreckClip } from './wreck.js';

/** @import { BufferGeometry, Material, Object3D } from 'three' */
/** @import { Channel, Cue, Part, Sequence } from './contract.js' */

const TAU = 2 * Math.PI;

/** @param {{ THREE: typeof import('three'), playSound?: ((cue: Cue) => void) | null, speed?: number }} host */
export default function createDrillRig({ THREE, playSound = null, speed = 1.5 }) {
  const { root, parts, part, mesh, box, drum, rod, move } = workshop(THREE);
  const mat = makeMaterials(THREE, { metal: '#f2731d', led: [0x33290f, 0xffe2a0] });
  const steel = new THREE.MeshStandardMaterial({ color: 0x8f979f, metalness: 0.6, roughness: 0.4 });
  /** A square truss standing on its parent's origin. @type {(parent: Object3D, half: number, bays: number) => void} */
  const truss = (parent, half, bays) => {
    const corners = [1, 3, 5, 7].map((k) => [Math.sin, Math.cos].map((f) => half * Math.sign(f((k * TAU) / 8))));
    corners.forEach(([x, z], i) => {
      const [nextX, nextZ] = corners[(i + 1) % 4];
      box(parent, mat.metal, [0.08, bays * 0.45, 0.08], [x, bays * 0.225, z]);
      for (let bay = 0; bay < bays; bay++) {
        const [here, there] = bay % 2 ? [0.42, 0.03] : [0.03, 0.42];
        rod(parent, mat.metal, 0.022, [x, bay * 0.45 + here, z], [nextX, bay * 0.45 + there, nextZ]);
      }
    });
  };

  drum(part('slab', [0, -0.08, 0], [0, -0.6, 0]), mat.soil, [2.22, 0.2, 2.22, 32]);
  mesh(part('shaft', [0, -0.04, 0], [0, -0.3, 0]), mat.dark, ringSeg(THREE, 2.2, 2.34, 0, TAU, 0.06));

  const deck = part('deck', [0, 0, 0], [0, 0.2, 0]);
  mesh(deck, mat.dark, ringSeg(THREE, 0.53, 1.36, 0, TAU, 0.27));
  mesh(deck, mat.hazard, ringSeg(THREE, 1.3, 1.42, 0, TAU, 0.16), [0, 0.15, 0]);
  mesh(deck, mat.metal, ringSeg(THREE, 0.46, 0.55, 0, TAU, 0.2), [0, 0.2, 0]);
  box(deck, mat.dark, [0.88, 0.2, 0.68], [0, 0.36, -0.86]);
  box(deck, mat.grating, [0.7, 0.05, 0.62], [0, 0.3, 0.9]);

  const outriggers = [0, 1, 2, 3].map((i) => {
    const angle = ((i + 0.5) * TAU) / 4;
    const leg = part(`outrigger-${i}`, [1.46 * Math.cos(angle), 0.3, -1.46 * Math.sin(angle)], [0, 0.5, 0], deck);
    leg.rotation.y = angle;
    rod(leg, steel, 0.09, [0, 0, -0.15], [0, 0, 0.15]);
    box(leg, mat.metal, [0.54, 0.14, 0.2], [0.25, 0, 0]);
    drum(leg, mat.dark, [0.085, 0.3], [0.52, 0.04, 0]);
    drum(leg, steel, [0.045, 0.16], [0.52, -0.17, 0]);
    drum(leg, mat.dark, [0.18, 0.06, 0.13, 12], [0.52, -0.25, 0]);
    return leg.name;
  });

  const engine = part('engine', [0.88, 0.29, 0], [1, 0.5, 0]);
  box(engine, mat.metal, [0.62, 0.6, 0.96], [0, 0.3, 0]);
  box(engine, mat.dark, [0.7, 0.07, 1.04], [0, 0.62, 0]);
  box(engine, mat.grating, [0.46, 0.42, 0.04], [0, 0.31, 0.485]);
  box(engine, mat.led, [0.03, 0.04, 0.6], [0.315, 0.5, 0]);
  for (const y of [0.16, 0.25, 0.34]) box(engine, mat.dark, [0.04, 0.04, 0.7], [0.315, y, 0]);
  for (const z of [-0.32, -0.1]) {
    drum(engine, steel, [0.075, 0.3], [0.12, 0.79, z]);
    drum(engine, mat.dark, [0.04, 0.26], [0.12, 1.05, z]);
  }

  const rack = part('pipe-rack', [-0.88, 0.29, 0], [-1, 0.5, 0]);
  box(rack, mat.dark, [0.44, 0.12, 0.92], [0, 0.06, 0]);
  box(rack, mat.hazard, [0.26, 0.08, 0.9], [0, 0.95, 0]);
  [1.5, 1.3, 1.42, 1.16].forEach((length, i) => {
    drum(rack, steel, [0.06, length], [0, 0.1 + length / 2, i * 0.2 - 0.3]);
    drum(rack, mat.metal, [0.08, 0.12], [0, 0.1 + length, i * 0.2 - 0.3]);
  });

  const mast = part('mast', [0, 0.46, -0.84], [0, 0.7, -0.8]);
  truss(mast, 0.25, 6);
  box(mast, mat.dark, [0.1, 2.62, 0.05], [0, 1.35, 0.28]);
  box(mast, mat.hazard, [0.64, 0.14, 0.64], [0, 2.7, 0]);

  const topmast = part('topmast', [0, 2.66, -0.84], [0, 1.5, -0.8]);
  truss(topmast, 0.15, 4);

  const crown = part('crown', [0, 4.42, -0.84], [0, 2, -0.8]);
  box(crown, mat.dark, [0.46, 0.2, 0.46], [0, 0.02, 0]);
  box(crown, mat.metal, [0.2, 0.18, 1.1], [0, 0.19, 0.22]);
  for (const z of [-0.27, 0.7]) rod(crown, steel, 0.17, [-0.05, 0.22, z], [0.05, 0.22, z]);
  for (const x of [-0.32, 0.32]) {
    box(crown, mat.dark, [0.22, 0.16, 0.14], [x, 0.02, 0.14]);
    box(crown, mat.led, [0.17, 0.11, 0.03], [x, 0.02, 0.21]);
  }
  drum(crown, mat.dark, [0.014, 0.5], [0, -0.03, 0.85]);
  drum(crown, mat.hazard, [0.07, 0.16, 0.04], [0, -0.33, 0.85]);
  mesh(crown, steel, new THREE.TorusGeometry(0.06, 0.018, 5, 10, 4.7).rotateZ(TAU / 2.4), [0, -0.46, 0.85]);
  drum(crown, mat.beacon, [0.065, 0.16, 0.05], [0, 0.35, 0.1]);

  // A sleeve: the carriage wraps the mast and climbs the rack on its front.
  const drive = part('drive', [0, 2.8, 0], [0, 1.3, 0.6]);
  for (const side of [-1, 1]) {
    box(drive, mat.dark, [0.08, 0.44, 1.14], [side * 0.325, 0, -0.64]);
    for (const z of [-1.05, -0.62]) rod(drive, steel, 0.08, [side * 0.35, 0, z], [side * 0.41, 0, z]);
    drum(drive, steel, [0.09, 0.26], [side * 0.2, 0.3, 0]);
  }
  box(drive, mat.dark, [0.66, 0.3, 0.06], [0, 0, -1.17]);
  rod(drive, steel, 0.09, [-0.3, 0, -0.46], [0.3, 0, -0.46]);
  drum(drive, mat.metal, [0.42, 0.38]);
  drum(drive, mat.hazard, [0.44, 0.12], [0, -0.08, 0]);
  drum(drive, mat.led, [0.43, 0.03], [0, 0.1, 0]);

  const auger = part('auger', [0, 2.62, 0], [0, 0.7, 0.6]);
  drum(auger, mat.dark, [0.12, 0.2, 0.2, 12], [0, -0.09, 0]);
  drum(auger, mat.dark, [0.085, 1.7], [0, -1, 0]);
  drum(auger, mat.metal, [0, 0.26, 0.13], [0, -1.97, 0]);
  // A strip three quads wide, folded into a blade and wound five times round the stem.
  const flight = new THREE.PlaneGeometry(1, 1, 80, 3);
  for (let i = 0; i < flight.attributes.position.count; i++) {
    const [row, turns] = [Math.floor(i / 81), (i % 81) / 16];
    const radius = row % 3 ? 0.33 : 0.07;
    const y = -1.82 + turns * 0.31 + (row < 2 ? 0.018 : -0.018);
    flight.attributes.position.setXYZ(i, radius * Math.cos(turns * TAU), y, -radius * Math.sin(turns * TAU));
  }
  flight.computeVertexNormals();
  mesh(auger, steel, flight);

  // A lattice hides nothing, so the topmast and crown appear underground and ride up with the mast.
  const assembly = [
    ...move('surface', 'slab shaft', 0, 0.2, 'position.y', -0.05, 0, { appear: true }),
    ...move('open', 'slab', 0.2, 0.6, 'position.y', 0, -0.3),
    ...move('rise', 'deck', 0.8, 0.45, 'position.y', -1.1, 0, { appear: true }),
    ...outriggers.flatMap((name, i) => move('fold', name, 1.25 + i * 0.05, 0.36, 'rotation.z', TAU / 4, 0)),
    ...move('rise', 'engine', 1.45, 0.36, 'position.y', -1.55, 0, { appear: true }),
    ...move('rise', 'pipe-rack', 1.6, 0.36, 'position.y', -2, 0, { appear: true }),
    ...move('rise', 'mast', 1.85, 0.6, 'position.y', -3.75, 0, { appear: true }),
    ...move('rise', 'topmast', 1.85, 0.6, 'position.y', -4.85, -1.1, { appear: true }),
    ...move('rise', 'crown', 1.85, 0.6, 'position.y', -4.89, -1.14, { appear: true }),
    ...move('extend', 'topmast', 2.5, 0.4, 'position.y', -1.1, 0),
    ...move('extend', 'crown', 2.5, 0.4, 'position.y', -1.14, 0.07),
    ...move('climb', 'drive auger', 2.75, 0.8, 'position.y', -3.3, 0, { appear: true }),
    ...move('spin', 'auger', 2.75, 0.8, 'rotation.y', -3 * TAU, 0),
    ...move('seal', 'slab', 3.55, 0.45, 'position.y', -0.3, 0),
    ...move('seat', 'crown', 3.95, 0.24, 'position.y', 0.07, 0),
  ];
  const boring = [
    ...move('feed', 'drive auger', 0, 2.4, 'position.y', 0, -1.7),
    ...move('cut', 'auger', 0, 2.4, 'rotation.y', 0, -5 * TAU),
    ...move('withdraw', 'drive auger', 2.7, 1.6, 'position.y', -1.7, 0),
    ...move('unwind', 'auger', 2.7, 1.6, 'rotation.y', -5 * TAU, 0),
  ];
  const clips = {
    deploy: withSounds('deploy', assembly, {
      'deck-rise': { id: 'heavy', rate: 0.8 },
      'outrigger-0-fold': { id: 'servo', at: 0.2 },
      'mast-rise': { id: 'heavy' },
      'drive-climb': { id: 'piece' },
      'crown-seat': { id: 'lock' },
    }),
    retract: withSounds('retract', reversed(assembly), {
      'drive-climb-back': { id: 'servo', at: 0.1 },
      'topmast-extend-back': { id: 'piece' },
      'mast-rise-back': { id: 'heavy', at: 0.2 },
      'deck-rise-back': { id: 'stow', at: 0.1 },
    }),
    drill: withSounds('drill', boring, {
      'auger-cut': { id: 'servo', rate: 0.7, at: 0.1 },
      'drive-feed': { id: 'heavy' },
      'drive-withdraw': { id: 'piece' },
    }),
    destroyed: wreckClip(THREE, { root, parts, impacts: ['mast', 'drive', 'crown', 'auger'] }),
  };

  const rig = createRig({
    name: 'drill-rig',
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
