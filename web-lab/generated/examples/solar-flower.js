// Solar flower: a stem screws out of its column and fans eight panels towards the sun.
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
export default function createSolarFlower({ THREE, playSound = null, speed = 1.5 }) {
  const { root, parts, part, mesh, box, drum, rod, move } = workshop(THREE);
  const mat = makeMaterials(THREE, { metal: '#5f9e58', led: [0x10300c, 0x7dff5a] });
  const alloy = new THREE.MeshStandardMaterial({ color: 0xc4c9cf, metalness: 0.5, roughness: 0.45 });
  const cell = canvasTex(
    THREE,
    (ctx, w, h) => {
      ctx.fillStyle = '#8fa9d6';
      ctx.fillRect(0, 0, w, h);
      ctx.fillStyle = '#12307f';
      ctx.fillRect(2, 2, w - 4, h - 4);
      ctx.fillStyle = '#2f55ad';
      for (const x of [0.25, 0.5, 0.75]) ctx.fillRect(x * w - 1, 2, 2, h - 4);
    },
    64,
    64,
  );
  cell.repeat.set(5, 5);
  const cells = new THREE.MeshStandardMaterial({ map: cell, metalness: 0.4, roughness: 0.4 });

  drum(part('slab', [0, -0.08, 0], [0, -0.6, 0]), mat.soil, [1.62, 0.2, 1.62, 32]);
  mesh(part('shaft', [0, -0.04, 0], [0, -0.3, 0]), mat.dark, ringSeg(THREE, 1.6, 1.74, 0, TAU, 0.06));

  const plinth = part('plinth', [0, 0, 0], [0, 0.1, 0]);
  mesh(plinth, mat.hazard, ringSeg(THREE, 1.1, 1.42, 0, TAU, 0.16));
  drum(plinth, mat.dark, [1.34, 0.2, 1.14], [0, 0.25, 0]);
  drum(plinth, mat.metal, [0.5, 0.2, 0.4], [0, 0.42, 0]);
  box(plinth, mat.grating, [1.36, 0.06, 0.44], [0, 0.36, 0.55]);
  for (const turns of [0.04, 0.18, 0.32, 0.46]) {
    drum(plinth, mat.metal, [0.2, 0.46], polar(0.84, 0.56, turns));
    drum(plinth, mat.led, [0.21, 0.035], polar(0.84, 0.68, turns));
    drum(plinth, mat.dark, [0.22, 0.08, 0.17], polar(0.84, 0.81, turns));
    rod(plinth, alloy, 0.035, polar(0.7, 0.58, turns), polar(0.38, 0.46, turns));
  }

  const column = part('column', [0, 0.5, 0], [0, 0.5, 0]);
  drum(column, mat.metal, [0.3, 1, 0.26], [0, 0.5, 0]);
  drum(column, mat.dark, [0.32, 0.14, 0.32, 6], [0, 1.03, 0]);
  for (let i = 0; i < 6; i++) rod(column, alloy, 0.025, polar(0.33, 0.01, i / 6), polar(0.27, 0.98, i / 6));

  // Screw: the stem turns once for each pitch of its thread that it climbs.
  const [PITCH, LIFT] = [0.25, 1];
  const stem = part('stem', [0, 1.5, 0], [0, 1, 0]);
  drum(stem, mat.dark, [0.15, 1.24], [0, 0.64, 0]);
  const helix = Array.from({ length: 37 }, (_, i) => new THREE.Vector3(...polar(0.16, 0.06 + (i / 8) * PITCH, i / 8)));
  mesh(stem, alloy, new THREE.TubeGeometry(new THREE.CatmullRomCurve3(helix), 54, 0.04, 5));

  // The head and the petals share one origin, the tilt pin, so they lean as one and still break apart in the wreck.
  const [PIN, LEAN] = [[0, 2.95, 0], 0.55];
  const head = part('head', PIN, [0, 1.5, -0.3]);
  head.rotation.x = -LEAN;
  box(head, mat.metal, [0.52, 0.48, 0.66], [0, 0, -0.03]);
  box(head, mat.grating, [0.38, 0.34, 0.05], [0, 0, -0.37]);
  rod(head, mat.dark, 0.16, [-0.32, 0, 0], [0.32, 0, 0]);
  rod(head, mat.dark, 0.2, [0, 0, 0.28], [0, 0, 0.7]);
  drum(head, mat.beacon, [0.06, 0.13, 0.045], [0, 0.29, -0.2]);

  /** A petal hanging from its axle, drawn `inset` inside its frame. @param {number} inset */
  const outline = (inset) => {
    const half = [
      [0.1, -0.1 - 8 * inset],
      [0.56, -1.44],
      [0.48, -1.74 + inset / 2],
      [0.16, -1.98 + inset],
    ];
    const right = half.map(([x, y]) => new THREE.Vector2(x - (y < -1 ? inset : -inset), y));
    return new THREE.Shape([...right, ...right.map(({ x, y }) => new THREE.Vector2(-x, y)).reverse()]);
  };
  const bevel = { depth: 0.01, bevelSize: 0.01, bevelThickness: 0.007, bevelSegments: 1 };
  const [frame, face] = [new THREE.ExtrudeGeometry(outline(0), bevel), new THREE.ShapeGeometry(outline(0.04))];
  // They stow as one stack, and peel off to left and right in turn, the farthest first.
  const fanAngles = [7, -7, 5, -5, 3, -3, 1, -1].map((sixteenths) => (sixteenths * TAU) / 16);
  const petals = fanAngles.map((angle, i) => {
    const petal = part(`petal-${i}`, PIN, [0.7 * Math.sin(angle), 1.5 - 0.7 * Math.cos(angle), 0.4]);
    petal.rotation.set(-LEAN, 0, angle);
    mesh(petal, alloy, frame, [0, 0, 0.65 - i * 0.04]);
    mesh(petal, cells, face, [0, 0, 0.674 - i * 0.04]);
    mesh(petal, mat.metal, face, [0, 0, 0.637 - i * 0.04]).rotation.y = TAU / 2;
    return petal.name;
  });

  const boss = part('boss', [0, 0, 0.74], [0, 0, 1], head);
  boss.rotation.x = TAU / 4;
  drum(boss, mat.dark, [0.07, 0.2], [0, -0.08, 0]);
  drum(boss, mat.hazard, [0.4, 0.08]);
  drum(boss, mat.metal, [0.42, 0.1, 0.3], [0, 0.08, 0]);
  drum(boss, mat.led, [0.22, 0.04, 0.19], [0, 0.14, 0]);
  drum(boss, alloy, [0.13, 0.1, 0.1, 6], [0, 0.18, 0]);

  const bloom = ['head', ...petals].join(' ');
  const assembly = [
    ...move('surface', 'slab shaft', 0, 0.2, 'position.y', -0.05, 0, { appear: true }),
    ...move('open', 'slab', 0.2, 0.6, 'position.y', 0, -0.3),
    ...move('rise', 'plinth', 0.8, 0.4, 'position.y', -0.92, 0, { appear: true }),
    ...move('rise', 'column', 1.2, 0.55, 'position.y', -2.45, 0, { appear: true }),
    ...move('rise', `stem ${bloom}`, 1.2, 0.55, 'position.y', -2.45 - LIFT, -LIFT, { appear: true }),
    ...move('climb', `stem ${bloom}`, 1.8, 0.8, 'position.y', -LIFT, 0),
    ...move('screw', 'stem', 1.8, 0.8, 'rotation.y', (-LIFT / PITCH) * TAU, 0),
    ...move('release', 'boss', 2.4, 0.24, 'position.z', 0, 0.07),
    ...move('seal', 'slab', 2.6, 0.45, 'position.y', -0.3, 0),
    ...petals.flatMap((name, i) => move('fan', name, 2.65 + i * 0.05, 0.55, 'rotation.z', -fanAngles[i], 0)),
    ...move('lean', bloom, 3.55, 0.45, 'rotation.x', LEAN, 0),
    ...move('seat', 'boss', 4.05, 0.24, 'position.z', 0.07, 0),
  ];
  const clips = {
    deploy: withSounds('deploy', assembly, {
      'plinth-rise': { id: 'heavy', rate: 0.85 },
      'column-rise': { id: 'piece' },
      'stem-screw': { id: 'servo', rate: 0.75, at: 0.3 },
      'petal-0-fan': { id: 'servo', at: 0.2 },
      'boss-seat': { id: 'lock' },
    }),
    retract: withSounds('retract', reversed(assembly), {
      'head-lean-back': { id: 'servo', at: 0.2 },
      'petal-0-fan-back': { id: 'piece' },
      'stem-screw-back': { id: 'servo', rate: 0.75, at: 0.1 },
      'plinth-rise-back': { id: 'stow', at: 0.1 },
    }),
    destroyed: wreckClip(THREE, { root, parts, impacts: ['head', 'column', 'petal-0', 'petal-1'] }),
  };

  const rig = createRig({
    name: 'solar-flower',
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
