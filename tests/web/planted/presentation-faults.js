// Faults of sound, material and shape. Each form changes a draft and returns the proof that the rig has the fault.
import * as THREE from 'three';
import { ch, seq } from '../../../js/contract.js';
import { chamferBox, makeMaterials } from '../../../js/stock.js';
import { wreckClip } from '../../../js/wreck.js';
import {
  channelOf,
  endOf,
  fitting,
  hang,
  machineParts,
  movesOf,
  paint,
  partBox,
  pick,
  pickMesh,
  remove,
  sequencesOf,
  trackOf,
} from './draft.js';
import { boxOf, meshesOf, objectOf, pose, shareInSight, timesBetween, triangleCount, vector } from './measure.js';

const cuesOf = (rig, clip) => sequencesOf(rig, clip).filter(({ sound }) => sound);

const noisy = (clip, low, high) => (draft, random) => {
  const count = random.int(low, high);
  while (cuesOf(draft, clip).length < count) {
    const id = clip === 'destroyed' ? 'heavy' : random.pick(['piece', 'small', 'servo']);
    pick(
      random,
      movesOf(draft, clip).filter(({ sound }) => !sound),
    ).sound = { id, at: clip === 'retract' ? 0.1 : 1 };
  }
  return (rig) => cuesOf(rig, clip).length > 5;
};

/** Moves one of the clip's sounds to a sequence, and proves that nothing of its part shows around the cue. */
function unseenCue(draft, random, clip, sequence, at) {
  pick(
    random,
    cuesOf(draft, clip).filter(({ sound }) => sound.id !== 'lock'),
  ).sound = null;
  sequence.sound = { id: random.pick(['heavy', 'piece', 'servo']), at };
  return (rig) =>
    [-0.04, 0, 0.04].every((offset) => {
      pose(rig, clip, sequence.at + at * sequence.dur + offset);
      return shareInSight(rig, meshesOf(objectOf(rig, sequence.part)), 100) === 0;
    });
}

/** A short move that readies a part just before its real one. */
const windUp = (shown, suits) => (draft, random) => {
  const move = pick(
    random,
    movesOf(draft, 'deploy').filter((m) => m.appear && !m.sound && suits(m.channels[0])),
  );
  const { target, from, to } = move.channels[0];
  const channels = [ch(target, from - 0.04 * (to - from), from)];
  const ready = seq(`${move.part}-ready`, move.part, move.at - 0.2, 0.15, channels, { appear: shown });
  move.appear = !shown;
  sequencesOf(draft, 'deploy').push(ready);
  return unseenCue(draft, random, 'deploy', ready, random.pick([0, 0.5, 1]));
};
const fromBelow = ({ target, from }) => target === 'position.y' && from < -0.3;

const lockOf = (draft, random) =>
  pick(
    random,
    cuesOf(draft, 'deploy').filter(({ sound }) => sound.id === 'lock'),
  );
const pressesDown = ({ channels }) => channels.some((c) => c.target === 'position.y' && c.to < c.from);
const lockIsIdle = (rig) => cuesOf(rig, 'deploy').some((cue) => cue.sound.id === 'lock' && !pressesDown(cue));
const lockMoved = (candidates) => (draft, random) => {
  lockOf(draft, random).sound = null;
  pick(random, candidates(draft)).sound = { id: 'lock' };
  return lockIsIdle;
};
const movesOn = (property) => (draft) =>
  movesOf(draft, 'deploy').filter(({ channels }) => channels.every(({ target }) => target.startsWith(property)));

const glow = ({ emissive, emissiveIntensity }) => (emissive ? Math.max(...emissive.toArray()) * emissiveIntensity : 0);
const glowing = (root) => meshesOf(root).filter(({ material }) => [material].flat().some((m) => glow(m) > 0.05));

const stillLit = (change) => (draft, random) => {
  draft.clips.destroyed ??= wreckClip(THREE, draft);
  change(draft, random, draft.fx);
  return (rig) => {
    pose(rig, 'destroyed');
    return timesBetween(0, 2, 0.05).some(() => {
      rig.update(0.05);
      return shareInSight(rig, glowing(rig.root)) > 0;
    });
  };
};
const oneLamp = (intensityAt) =>
  stillLit((draft, random, fx) => {
    const lamp = pick(
      random,
      glowing(draft.root)
        .flatMap(({ material }) => material)
        .filter(glow),
    );
    draft.fx = (frame) => {
      fx(frame);
      lamp.emissiveIntensity = intensityAt(frame);
    };
  });

const slabOf = (change) => (draft, random) => {
  change(meshesOf(objectOf(draft, 'slab'))[0], random);
  return (rig) => {
    pose(rig, 'deploy');
    const down = new THREE.Raycaster(vector(0.7, 5, 0.4), vector(0, -1, 0));
    const [{ object, face }] = down.intersectObject(objectOf(rig, 'slab'));
    return (object.material[face.materialIndex] ?? object.material).metalness >= 0.3;
  };
};

const inView = (meshes) => (rig) => {
  pose(rig, 'deploy');
  return shareInSight(rig, meshes) > 0.15;
};
const isChamfered = ({ geometry }) => geometry.type === 'BufferGeometry' && geometry.parameters?.depth > 0;
const sizeOf = ({ geometry: { parameters } }) => [parameters.width, parameters.height, parameters.depth];
const sharpened = (geometryOf) => (draft, random) => {
  const { mesh } = pickMesh(draft, random, isChamfered);
  mesh.geometry = geometryOf(...sizeOf(mesh));
  return inView([mesh]);
};

/** Sets a mesh on the top or the side of a mesh of the machine. */
function mount(draft, random, mesh) {
  const { mesh: host, part } = pickMesh(draft, random);
  const box = boxOf([host]);
  const axis = random.pick(['x', 'y', 'z']);
  box.getCenter(mesh.position)[axis] = box.max[axis];
  return hang(part.object, mesh);
}

const reachOf = (root) => {
  const { min, max } = boxOf(meshesOf(root));
  return Math.max(-min.x, -min.z, max.x, max.y, max.z);
};
const outsized = (clip, time) => (rig) => {
  pose(rig, clip, time);
  return reachOf(rig.root) > 6;
};

/** The spec gives no number, so the fault is 25,000 triangles or more, and five times what the rig needed. */
const dense = (change) => (draft, random) => {
  const needed = triangleCount(draft.root);
  change(draft, random);
  return (rig) => {
    pose(rig, 'deploy');
    return triangleCount(rig.root) >= Math.max(25_000, 5 * needed);
  };
};

export const PRESENTATION_FAULTS = {
  'more than five sounds': {
    'six in deploy': noisy('deploy', 6, 6),
    'many in deploy': noisy('deploy', 7, 12),
    'in retract': noisy('retract', 6, 8),
    'in destroyed': noisy('destroyed', 6, 8),
  },
  'sound on an unseen move': {
    'before the part appears': windUp(false, () => true),
    'on a move underground': windUp(true, fromBelow),
    'on a move inside another part': windUp(true, (channel) => !fromBelow(channel)),
    'at the buried start of a rise'(draft, random) {
      const rises = movesOf(draft, 'deploy').filter((move) => move.appear && fromBelow(move.channels[0]));
      return unseenCue(draft, random, 'deploy', pick(random, rises), 0);
    },
    'after the part vanishes'(draft, random) {
      const move = pick(
        random,
        movesOf(draft, 'retract').filter(({ vanish }) => vanish),
      );
      const { target, to } = move.channels[0];
      const park = seq(`${move.part}-park`, move.part, endOf(move) + 0.05, 0.2, [ch(target, to, to - 0.1)]);
      sequencesOf(draft, 'retract').push(park);
      return unseenCue(draft, random, 'retract', park, 1);
    },
  },
  'lock that seats nothing': {
    'no lift and press'(draft, random) {
      const seat = lockOf(draft, random);
      const lift = pick(random, trackOf(draft, 'deploy', seat.part).slice(-2, -1));
      channelOf(lift, 'position.y').to = channelOf(seat, 'position.y').to;
      lift.sound = seat.sound;
      remove(draft, 'deploy', [seat]);
      return (rig) => lockIsIdle(rig) && channelOf(lift, 'position.y').from !== channelOf(lift, 'position.y').to;
    },
    'on a plain slide': lockMoved(movesOn('position')),
    'on a hinge': lockMoved(movesOn('rotation')),
    'on the slab': lockMoved((draft) => trackOf(draft, 'deploy', 'slab').slice(-1)),
    'on a spread': lockMoved(movesOn('scale')),
  },
  'emissive alive in destroyed': {
    'fx ignores the clip': stillLit((draft, _, fx) => {
      draft.fx = (frame) => fx({ ...frame, clip: 'deploy' });
    }),
    'one lamp still pulses': oneLamp(({ clock }) => 1 + 0.5 * Math.sin(2 * clock)),
    'one lamp still blinks': oneLamp(({ clock }) => (clock % 1.3 > 1.1 ? 2.5 : 0)),
    'dimmed, not killed': oneLamp(({ clip }) => (clip === 'destroyed' ? 0.25 : 1.5)),
    'lamp that fx forgot': stillLit((draft, random) => {
      mount(draft, random, fitting(random, 0.15)).material = paint({ emissive: 0x30ff60 });
    }),
    'no fx': stillLit((draft) => {
      draft.fx = () => {};
    }),
  },
  'metal slab': {
    'stock metal': slabOf((slab, random) => {
      slab.material = makeMaterials(THREE)[random.pick(['metal', 'dark', 'grating'])];
    }),
    'soil made metallic': slabOf((slab, random) => {
      Object.assign(slab.material, { metalness: random.between(0.3, 0.9), roughness: random.between(0.3, 1) });
    }),
    'metal top only': slabOf((slab) => {
      slab.material = [slab.material, paint(), slab.material];
    }),
    'metal cover': slabOf((slab) => {
      const { radiusTop, height } = slab.geometry.parameters;
      const cover = new THREE.CylinderGeometry(0.95 * radiusTop, 0.95 * radiusTop, 0.03, 32);
      slab.add(new THREE.Mesh(cover.translate(0, height / 2 - 0.005, 0), paint()));
    }),
  },
  'sharp box edges': {
    'one BoxGeometry': sharpened((...size) => new THREE.BoxGeometry(...size)),
    'BoxGeometry throughout'(draft, random) {
      const meshes = meshesOf(draft.root).filter(isChamfered);
      pick(random, meshes);
      for (const mesh of meshes) mesh.geometry = new THREE.BoxGeometry(...sizeOf(mesh));
      return inView(meshes);
    },
    'chamfer of zero': sharpened((...size) => chamferBox(THREE, ...size, 0)),
    'extrusion with no bevel': sharpened((w, h, depth) => {
      const outline = new THREE.Shape().moveTo(0, 0).lineTo(w, 0).lineTo(w, h).lineTo(0, h);
      return new THREE.ExtrudeGeometry(outline, { depth, bevelEnabled: false }).center();
    }),
    'unit cube, scaled and turned'(draft, random) {
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(1, 1, 1, 2, 2, 2), paint());
      mesh.scale.set(random.between(0.15, 0.5), random.between(0.1, 0.4), random.between(0.15, 0.5));
      mesh.rotation.y = random.between(0, 1.5);
      return inView([mount(draft, random, mesh)]);
    },
  },
  size: {
    'scaled up'(draft, random) {
      draft.root.scale.setScalar(random.between(6.2, 12) / reachOf(draft.root));
      return outsized('deploy');
    },
    'long aerial or boom'(draft, random) {
      const length = random.between(4, 8);
      const rod = new THREE.CylinderGeometry(0.04, 0.04, length, 8).translate(0, length / 2, 0);
      mount(draft, random, new THREE.Mesh(rod.rotateZ(random.pick([0, Math.PI / 2])), paint()));
      return outsized('deploy');
    },
    'built off the origin'(draft, random) {
      draft.root.position[random.pick(['x', 'z'])] = random.between(4.5, 8);
      return outsized('deploy');
    },
    'reaches out in an extra clip'(draft, random) {
      const { name, object } = pick(random, machineParts(draft));
      const { y } = object.position;
      const top = y + random.between(6.5, 9) - partBox(draft, name).max.y;
      const sequences = [
        seq('out', name, 0, 1, [ch('position.y', y, top)]),
        seq('in', name, 1, 1, [ch('position.y', top, y)]),
      ];
      draft.clips.reach = { name: 'reach', sequences };
      return outsized('reach', 1);
    },
  },
  'triangle count': {
    'one very smooth ball': dense((draft, random) => {
      const segments = random.pick([128, 160, 200]);
      mount(draft, random, new THREE.Mesh(new THREE.SphereGeometry(0.15, segments, segments), paint()));
    }),
    'every cylinder very smooth': dense((draft, random) => {
      const sides = random.pick([128, 256]);
      for (const mesh of meshesOf(draft.root).filter(({ geometry }) => geometry.type === 'CylinderGeometry')) {
        const { radiusTop, radiusBottom, height } = mesh.geometry.parameters;
        mesh.geometry = new THREE.CylinderGeometry(radiusTop, radiusBottom, height, sides, 4);
      }
    }),
    'instanced rivets': dense((draft, random) => {
      const rivets = new THREE.InstancedMesh(new THREE.SphereGeometry(0.012), paint(), random.int(36, 72));
      for (let i = 0; i < rivets.count; i++) {
        rivets.setMatrixAt(i, new THREE.Matrix4().makeTranslation(0.03 * (i % 8), 0, 0.03 * Math.floor(i / 8)));
      }
      mount(draft, random, rivets);
    }),
    'very smooth hoops': dense((draft, random) => {
      const hoop = new THREE.TorusGeometry(0.2, 0.03, 48, 128);
      for (let i = random.int(3, 5); i > 0; i--) mount(draft, random, new THREE.Mesh(hoop, paint()));
    }),
  },
};
