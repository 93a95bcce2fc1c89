import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { auditRig } from '../../js/audit.js';

const FOLDER = new URL('../../examples/rigs/', import.meta.url);
const FILES = readdirSync(FOLDER).filter((name) => name.endsWith('.js'));
const DEFAULT_SPEED = 1.5;
const INSTANT = 1e-6;
const SIGHT_LINES = [
  new THREE.Vector3(0.01, 1, 0.02).normalize(),
  ...[0.3, 1.9, 3.4, 5].map((angle) => new THREE.Vector3(Math.cos(angle), 0.1, Math.sin(angle)).normalize()),
];

const endOf = ({ at, dur }) => at + dur;
const isTerrain = (name) => name === 'slab' || name === 'shaft';
const objectOf = (rig, name) => rig.parts.find((part) => part.name === name).object;

function visibleMeshes(object) {
  const meshes = [];
  object.traverseVisible((node) => node.isMesh && meshes.push(node));
  return meshes;
}

function pose(rig, clip, time) {
  rig.setTime(clip, time);
  rig.root.updateMatrixWorld(true);
}

function channelsAt(rig, clip, time) {
  pose(rig, clip, time);
  return rig.parts.map(({ name, object }) => ({
    name,
    visible: object.visible,
    values: [...object.position, ...object.rotation.toArray().slice(0, 3), ...object.scale],
  }));
}

function* verticesOf(object) {
  for (const { geometry, matrixWorld } of visibleMeshes(object)) {
    const { position } = geometry.attributes;
    const all = Array.from({ length: position.count }, (_, i) => new THREE.Vector3().fromBufferAttribute(position, i));
    const distinct = new Map(all.map((vertex) => [vertex.toArray().join(), vertex]));
    for (const vertex of distinct.values()) yield vertex.applyMatrix4(matrixWorld);
  }
}

/** Whether a vertex can be seen from above or from a side. It casts rays, as boxes would let a lattice hide things. */
function inPlainView(object, blockers) {
  for (const { material } of blockers) material.side = THREE.DoubleSide;
  const escapes = (from, direction) => {
    const ray = new THREE.Raycaster(from, direction);
    return !blockers.some((mesh) => ray.intersectObject(mesh, false).length);
  };
  for (const vertex of verticesOf(object)) {
    if (vertex.y > 0 && SIGHT_LINES.some((direction) => escapes(vertex, direction))) return true;
  }
  return false;
}

test('there are four examples', () => {
  expect(FILES).toEqual(['drill-rig.js', 'lander.js', 'observatory.js', 'solar-flower.js']);
});

describe.each(FILES)('%s', async (file) => {
  const { default: factory } = await import(fileURLToPath(new URL(file, FOLDER)));
  const create = () => factory({ THREE });

  test('opens with its gallery line and imports only the runtime', () => {
    const source = readFileSync(new URL(file, FOLDER), 'utf8');
    expect(source).toMatch(/^\/\/ [A-Z][a-z ]+: [^.\n]+\.\n/);
    const imports = [...source.matchAll(/^import .* from '(.*)';$/gm)].map((match) => match[1]);
    expect(imports).toEqual(['./contract.js', './stock.js', './wreck.js']);
  });

  test('has no findings, warnings included', () => {
    const report = auditRig(create());
    expect(report.error).toBeFalsy();
    expect(report.findings).toEqual([]);
  });

  test('is 5 to 15 parts, light, chamfered, shadowed and within 5 units', () => {
    const rig = create();
    expect(rig.parts.length).toBeGreaterThanOrEqual(5);
    expect(rig.parts.length).toBeLessThanOrEqual(15);
    pose(rig, 'retract', 0);
    const meshes = visibleMeshes(rig.root);
    const corners = meshes.reduce((sum, { geometry: g }) => sum + (g.index ?? g.attributes.position).count, 0);
    expect(corners / 3).toBeLessThan(8000);
    expect(meshes.filter(({ geometry }) => geometry.type === 'BoxGeometry')).toEqual([]);
    expect(meshes.every((mesh) => mesh.castShadow && mesh.receiveShadow)).toBe(true);
    expect(Math.max(...[...verticesOf(rig.root)].map((vertex) => vertex.length()))).toBeLessThanOrEqual(5);
  });

  test('deploys in 2.5 to 3.5 s at its default speed, and retracts slightly faster', () => {
    const rig = create();
    rig.play('deploy');
    expect(rig.update(2.5)).toBe(true);
    expect(rig.time()).toBe(2.5 * DEFAULT_SPEED);
    expect(rig.update(1)).toBe(false);
    expect(rig.duration('retract')).toBeLessThan(rig.duration('deploy'));
    expect(rig.duration('retract')).toBeGreaterThan(0.8 * rig.duration('deploy'));
  });

  test('shows nothing when parked', () => {
    const rig = create();
    // The seam is switched on at the first instant, still under the ground.
    pose(rig, 'deploy', 0);
    expect(
      rig.parts.filter(({ name, object }) => object.parent === rig.root && object.visible && !isTerrain(name)),
    ).toEqual([]);
    expect(inPlainView(rig.root, [])).toBe(false);
    pose(rig, 'retract', rig.duration('retract'));
    expect(visibleMeshes(rig.root)).toEqual([]);
  });

  test('opens a soil slab before anything rises, and seals it once everything is up', () => {
    const rig = create();
    const { sequences } = rig.clips.deploy;
    const [, open, seal] = sequences.filter(({ part }) => part === 'slab');
    const machine = sequences.filter(({ part }) => !isTerrain(part));
    expect(open.dur).toBe(0.6);
    expect(Math.min(...machine.map(({ at }) => at))).toBeGreaterThanOrEqual(endOf(open) - INSTANT);
    expect(visibleMeshes(objectOf(rig, 'slab'))[0].material).toMatchObject({ metalness: 0, roughness: 1 });

    const bounds = (name) => new THREE.Box3().setFromObject(objectOf(rig, name), true);
    pose(rig, 'deploy', seal.at);
    expect(bounds('slab').max.y).toBeLessThan(0);
    expect(machine.filter(({ part }) => bounds(part).min.y < -0.05)).toEqual([]);
    pose(rig, 'deploy', endOf(seal));
    expect(bounds('slab').max.y).toBeCloseTo(0.02);
  });

  test('hides every vertex of a part as it appears or vanishes', () => {
    const rig = create();
    for (const clip of ['deploy', 'retract']) {
      for (const sequence of rig.clips[clip].sequences.filter(({ appear, vanish }) => appear || vanish)) {
        const [instant, shownSide] = sequence.appear ? [sequence.at, INSTANT] : [endOf(sequence), -INSTANT];
        pose(rig, clip, instant - shownSide);
        const object = objectOf(rig, sequence.part);
        const blockers = visibleMeshes(rig.root).filter((mesh) => !object.getObjectById(mesh.id));
        pose(rig, clip, instant + shownSide);
        expect(inPlainView(object, blockers), sequence.name).toBe(false);
      }
    }
  });

  test('starts and ends every clip at the pose that its neighbours share', () => {
    const rig = create();
    // The wreck is planned from the build pose, so its start stands for that too.
    const standing = channelsAt(rig, 'deploy', rig.duration('deploy'));
    for (const clip of Object.keys(rig.clips).filter((name) => name !== 'deploy')) {
      expect(channelsAt(rig, clip, 0), clip).toEqual(standing);
      if (clip === 'retract' || clip === 'destroyed') continue;
      expect(channelsAt(rig, clip, rig.duration(clip)), clip).toEqual(standing);
    }
  });

  test('moves like a machine: named, eased in and out, with no channel that jumps', () => {
    for (const [clip, { sequences }] of Object.entries(create().clips)) {
      expect(new Set(sequences.map(({ name }) => name)).size).toBe(sequences.length);
      const latest = new Map();
      for (const sequence of sequences.toSorted((a, b) => a.at - b.at)) {
        if (clip !== 'destroyed') expect(sequence.ease, sequence.name).toBe('easeInOut');
        for (const { target, from, to } of sequence.channels) {
          expect(target, sequence.name).not.toBe('scale.y');
          const before = latest.get(`${sequence.part} ${target}`);
          if (before) {
            expect(from, sequence.name).toBeCloseTo(before.to, 9);
            expect(sequence.at, sequence.name).toBeGreaterThanOrEqual(before.end - INSTANT);
          }
          latest.set(`${sequence.part} ${target}`, { to, end: endOf(sequence) });
        }
      }
    }
  });

  test('staggers the parts of a group by 50 ms, unless they ride together', () => {
    const { parts, clips } = create();
    const starts = new Map();
    for (const { name, part, at } of clips.deploy.sequences) {
      const key = parts.find((other) => other.name === part).group + name.slice(part.length);
      starts.set(key, [...(starts.get(key) ?? []), at]);
    }
    const gaps = [...starts.values()].flatMap((times) => times.slice(1).map((at, i) => at - times[i]));
    expect(new Set(gaps.map((gap) => Math.round(1000 * gap)).filter(Boolean))).toEqual(new Set([50]));
  });

  test('has 3 to 5 sounds a clip, each on a part in plain view', () => {
    const rig = create();
    for (const [clip, { sequences }] of Object.entries(rig.clips)) {
      const sounded = sequences.filter(({ sound }) => sound);
      expect(sounded.length, clip).toBeGreaterThanOrEqual(3);
      expect(sounded.length, clip).toBeLessThanOrEqual(5);
      for (const { name, part, at, dur, sound } of sounded) {
        pose(rig, clip, at + dur * (sound.at ?? 1));
        const object = objectOf(rig, part);
        const blockers = visibleMeshes(rig.root).filter((mesh) => !object.getObjectById(mesh.id));
        expect(inPlainView(object, blockers), name).toBe(true);
      }
    }
  });

  test('ends its deploy on a lock that presses a lifted part home', () => {
    const rig = create();
    const { sequences } = rig.clips.deploy;
    const lock = sequences.find(({ sound }) => sound?.id === 'lock');
    const [{ target, from, to }] = lock.channels;
    expect(endOf(lock)).toBe(rig.duration('deploy'));
    expect(from - to).toBeGreaterThan(0.02);
    expect(from - to).toBeLessThan(0.1);
    const lifts = sequences.filter(({ part }) => part === lock.part).flatMap(({ channels }) => channels);
    expect(lifts.some((lift) => lift.target === target && lift.from < from && lift.to === from)).toBe(true);
  });

  test('glows while it stands and is dark once destroyed', () => {
    const rig = create();
    const glowIn = (clip) => {
      pose(rig, clip, rig.duration(clip));
      rig.update(0.1);
      return Math.max(...visibleMeshes(rig.root).map(({ material: m }) => m.emissive.getHex() * m.emissiveIntensity));
    };
    expect(glowIn('destroyed')).toBe(0);
    expect(glowIn('deploy')).toBeGreaterThan(0);
  });
});
