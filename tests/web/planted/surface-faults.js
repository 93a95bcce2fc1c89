// Z-fighting, popping and floating. Each form changes a draft and returns the proof that the built rig has the fault.
import * as THREE from 'three';
import { ch, seq } from '../../../js/contract.js';
import { chamferBox } from '../../../js/stock.js';
import {
  addPart,
  channelOf,
  endOf,
  fitting,
  hang,
  lengthOf,
  machineParts,
  movesOf,
  paint,
  partBox,
  pick,
  pickMesh,
  raise,
  sequencesOf,
  topLevelParts,
  trackOf,
} from './draft.js';
import {
  boxesCover,
  fightingArea,
  floats,
  meshesOf,
  objectOf,
  pose,
  shareInSight,
  timesBetween,
  trianglesOf,
  vector,
} from './measure.js';

const tilted = (normal) => Math.max(...normal.toArray().map(Math.abs)) < 0.99;
const anyWay = () => true;

function inlay(geometryOf) {
  return (random, { triangle, normal }) => {
    const [width, depth] = [random.between(0.08, 0.4), random.between(0.02, 0.06)];
    const mesh = new THREE.Mesh(geometryOf(width, depth, random), paint());
    mesh.quaternion.setFromUnitVectors(vector(0, 1, 0), normal);
    triangle.getMidpoint(mesh.position).addScaledVector(normal, random.pick([0, 0, 0, 0.0002, 0.001]) - depth / 2);
    return mesh;
  };
}

const OVERLAYS = {
  'flush plate': inlay((width, depth, random) => chamferBox(THREE, width, depth, width * random.between(0.5, 1.5))),
  'flush cap': inlay((width, depth) => new THREE.CylinderGeometry(width / 2, width / 2, depth, 12)),
  'decal with no offset': inlay((width, depth) =>
    new THREE.PlaneGeometry(width, width).rotateX(-Math.PI / 2).translate(0, depth / 2, 0),
  ),
  'overlapping neighbour'(random, { triangle }, host) {
    const mesh = new THREE.Mesh(host.geometry.clone().applyMatrix4(host.matrixWorld), paint());
    mesh.position.subVectors(triangle.b, triangle.a).multiplyScalar(random.between(0.2, 0.7));
    return mesh;
  },
};

function fights(facing, attach) {
  const form = (overlay) => (draft, random) => {
    const facesOf = (mesh) =>
      trianglesOf(mesh)
        .map((triangle) => ({ triangle, normal: triangle.getNormal(vector()) }))
        .filter(({ triangle, normal }) => triangle.getArea() > 0.008 && normal.y > -0.3 && facing(normal));
    const { mesh: host, part } = pickMesh(draft, random, (mesh) => facesOf(mesh).length);
    const mesh = overlay(random, pick(random, facesOf(host)), host);
    attach(draft, part, mesh);
    return (rig) => {
      pose(rig, 'deploy');
      return fightingArea(rig, mesh, host, facing) > 0.004;
    };
  };
  return Object.fromEntries(Object.entries(OVERLAYS).map(([name, overlay]) => [name, form(overlay)]));
}

const popsAt = (name, clip, time) => (rig) => {
  pose(rig, clip, time);
  const meshes = meshesOf(objectOf(rig, name));
  return meshes.length > 0 && boxesCover(rig, meshes) && shareInSight(rig, meshes) >= 0.25;
};

/** A fitting that comes and goes somewhere in the empty space of another part's box. */
const fittingInGap = (clip) => (draft, random) => {
  const { name } = pick(random, machineParts(draft));
  const { min, max } = partBox(draft, name);
  const place = vector(...['x', 'y', 'z'].map((axis) => random.between(min[axis], max[axis])));
  addPart(draft, 'fitting', 'fitting', draft.root, fitting(random, random.between(0.08, 0.3)), place);
  const [low, high, at] = [place.y - random.between(0.02, 0.1), place.y, lengthOf(draft, 'deploy') - 0.24];
  const rise = seq('fitting-rise', 'fitting', at, 0.24, [ch('position.y', low, high)], { appear: true });
  const sink = seq('fitting-sink', 'fitting', 0, 0.2, [ch('position.y', high, low)], { vanish: true });
  if (clip === 'retract') Object.assign(rise, { channels: [ch('position.y', -0.4, high)] });
  sequencesOf(draft, 'deploy').push(rise);
  sequencesOf(draft, 'retract').push(sink);
  return popsAt('fitting', clip, clip === 'deploy' ? at + 1e-6 : 0.2 - 1e-6);
};

const shortStroke = (clip, flag, end, other) => (draft, random) => {
  const move = pick(
    random,
    movesOf(draft, clip).filter((sequence) => sequence[flag]),
  );
  const share = random.between(0.3, 0.95);
  for (const channel of move.channels) channel[end] += share * (channel[other] - channel[end]);
  return popsAt(move.part, clip, move.appear ? move.at + 1e-6 : endOf(move) - 1e-6);
};

/** The parts hang free for a twentieth of a second at least, between two times. */
const floatsBetween = (names, clip, from, to) => (rig) => {
  const floatsAt = (time) => {
    pose(rig, clip, time);
    return floats(rig, [...new Set(names.flatMap((name) => meshesOf(objectOf(rig, name))))]);
  };
  return timesBetween(from, to, 0.1).some((time) => floatsAt(time) && floatsAt(time + 0.05));
};

function hop(draft, random, parts, clip, at) {
  const [height, dur] = [random.between(0.15, 0.8), random.between(0.15, 0.4)];
  draft.clips[clip] ??= { name: clip, sequences: [] };
  for (const { name, object } of parts) {
    const { y } = object.position;
    sequencesOf(draft, clip).push(
      seq(`${name}-hoist`, name, at, dur, [ch('position.y', y, y + height)]),
      seq(`${name}-lower`, name, at + dur, dur, [ch('position.y', y + height, y)]),
    );
  }
  return floatsBetween(
    parts.map(({ name }) => name),
    clip,
    at,
    at + 2 * dur,
  );
}

const loneParts = (draft) =>
  machineParts(draft).filter(
    ({ object }) => !draft.parts.some((o) => o.object !== object && object.getObjectById(o.object.id)),
  );

/** A part leaves before what carries it, or stays behind after it. */
const outOfStep = (clip, direction) => (draft, random) => {
  const moves = movesOf(draft, clip).filter((sequence) => channelOf(sequence, 'position.y'));
  const move = pick(
    random,
    moves.filter((a) => moves.some((b) => a !== b && Math.abs(a.at - b.at) < 1e-6)),
  );
  const from = move.at;
  if (direction < 0) move.dur *= random.between(0.3, 0.6);
  else Object.assign(move, { at: move.at + 0.5 * move.dur, dur: 0.5 * move.dur });
  return floatsBetween([move.part], clip, from, from + 0.9);
};

/** The top-level parts above some height, which hold two parts or more between them. */
function upperWorks(draft, random) {
  const level = partBox(draft, pick(random, topLevelParts(draft)).name).min.y;
  const upper = topLevelParts(draft).filter(({ name }) => partBox(draft, name).min.y >= level - 1e-6);
  const members = draft.parts.filter((part) => upper.some(({ object }) => object.getObjectById(part.object.id)));
  return pick(random, members.length > 1 ? [upper] : []);
}

const floatsDeployed = (draft, names) => floatsBetween(names, 'deploy', ...Array(2).fill(lengthOf(draft, 'deploy')));

export const SURFACE_FAULTS = {
  'z-fighting, tilted': fights(tilted, (_, part, mesh) => hang(part.object, mesh)),
  'z-fighting within a group': fights(anyWay, (draft, part, mesh) =>
    addPart(draft, `${part.group}-extra`, part.group, part.object, mesh),
  ),
  'popping that boxes hide': {
    'starts too shallow': shortStroke('deploy', 'appear', 'from', 'to'),
    'appears in a gap': fittingInGap('deploy'),
    'stows too shallow': shortStroke('retract', 'vanish', 'to', 'from'),
    'vanishes in a gap': fittingInGap('retract'),
  },
  'floating mid-clip': {
    'outruns its support': outOfStep('deploy', -1),
    'lifted clear before it seats': (draft, random) =>
      hop(draft, random, [pick(random, loneParts(draft))], 'deploy', lengthOf(draft, 'deploy')),
    'left behind by its support': outOfStep('retract', 1),
    'overshoots its socket'(draft, random) {
      const seat = pick(
        random,
        movesOf(draft, 'deploy').filter(({ sound }) => sound?.id === 'lock'),
      );
      const lift = pick(random, trackOf(draft, 'deploy', seat.part).slice(-2, -1));
      channelOf(seat, 'position.y').from = channelOf(lift, 'position.y').to += random.between(0.15, 0.6);
      return floatsBetween([seat.part], 'deploy', lift.at, endOf(seat));
    },
    'hovers in an extra clip': (draft, random) => hop(draft, random, [pick(random, loneParts(draft))], 'service', 0.1),
  },
  'floating cluster': {
    'upper works built too high'(draft, random) {
      const [upper, height] = [upperWorks(draft, random), random.between(0.12, 0.7)];
      for (const part of upper) raise(draft, part, height);
      return floatsDeployed(
        draft,
        upper.map(({ name }) => name),
      );
    },
    'pair with no bracket'(draft, random) {
      const { name, object } = pick(random, machineParts(draft));
      const size = random.between(0.12, 0.35);
      const place = partBox(draft, name).getCenter(vector());
      place.add(vector().setFromCylindricalCoords(random.between(0.4, 1.2), random.between(0, 6.28), 0.2));
      addPart(draft, 'horn', 'horn', object, fitting(random, size), place);
      addPart(draft, 'horn-cap', 'cap', object, fitting(random, size * 0.8), place.clone().setY(place.y + size * 0.45));
      return floatsDeployed(draft, ['horn', 'horn-cap']);
    },
    'upper works hoisted by nothing': (draft, random) =>
      hop(draft, random, upperWorks(draft, random), 'deploy', lengthOf(draft, 'deploy')),
    'assembly off its mount'(draft, random) {
      const lone = loneParts(draft);
      const part = pick(
        random,
        machineParts(draft).filter((other) => !lone.includes(other)),
      );
      raise(draft, part, random.between(0.15, 0.7));
      return floatsDeployed(draft, [part.name]);
    },
  },
};
