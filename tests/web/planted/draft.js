// Reading and changing a rig's description.
import * as THREE from 'three';
import { chamferBox } from '../../../js/stock.js';
import { boxOf, meshesOf, objectOf, vector } from './measure.js';

/** Thrown when a rig, or the seed's choice within it, has no place for a fault. */
export class NoPlace extends Error {}

export function pick(random, items) {
  if (!items.length) throw new NoPlace();
  return random.pick(items);
}

export const endOf = ({ at, dur }) => at + dur;
export const sequencesOf = (draft, clip) => draft.clips[clip]?.sequences ?? [];
export const lengthOf = (draft, clip) => Math.max(...sequencesOf(draft, clip).map(endOf));
export const machineParts = (draft) => draft.parts.filter(({ group }) => group !== 'terrain');
export const topLevelParts = (draft) => machineParts(draft).filter(({ object }) => object.parent === draft.root);
export const assemblyClips = (draft) => Object.keys(draft.clips).filter((clip) => clip !== 'destroyed');
export const channelOf = (sequence, target) => sequence.channels.find((channel) => channel.target === target);
export const signed = (random, low, high) => random.between(low, high) * random.pick([-1, 1]);

/** A clip's sequences that move a part of the machine, by start. */
export const movesOf = (draft, clip) =>
  sequencesOf(draft, clip)
    .filter(({ part, channels }) => part !== 'slab' && part !== 'shaft' && channels.some((c) => c.from !== c.to))
    .sort((a, b) => a.at - b.at);

/** The sequences of a clip that drive one channel of a part, by start. */
export const trackOf = (draft, clip, part, target = 'position.y') =>
  sequencesOf(draft, clip)
    .filter((sequence) => sequence.part === part && channelOf(sequence, target))
    .sort((a, b) => a.at - b.at);

export function remove(draft, clip, unwanted) {
  draft.clips[clip].sequences = sequencesOf(draft, clip).filter((sequence) => !unwanted.includes(sequence));
}

/** Moves a part up for good: in its build pose and in every clip. */
export function raise(draft, { name, object }, height) {
  object.position.y += height;
  for (const clip of Object.keys(draft.clips)) {
    for (const channel of trackOf(draft, clip, name).map((sequence) => channelOf(sequence, 'position.y'))) {
      channel.from += height;
      channel.to += height;
    }
  }
}

export const paint = (more) =>
  new THREE.MeshStandardMaterial({ color: 0xc8321e, metalness: 0.5, roughness: 0.5, ...more });

export function fitting(random, size) {
  const geometry = random.pick([
    () => chamferBox(THREE, size, size * random.between(0.6, 1.4), size),
    () => new THREE.CylinderGeometry(size / 2, size / 2, size, 12),
    () => new THREE.SphereGeometry(size / 2, 10, 8),
  ])();
  return new THREE.Mesh(geometry, paint());
}

/** Hangs an object under `parent` at the place in the world that it has now. */
export function hang(parent, object) {
  const mount = new THREE.Group();
  mount.matrixAutoUpdate = false;
  mount.matrix.copy(parent.matrixWorld).invert();
  parent.add(mount.add(object));
  mount.updateMatrixWorld(true);
  return object;
}

export function addPart(draft, name, group, parent, mesh, place = vector()) {
  const object = new THREE.Group().add(mesh);
  object.position.copy(place);
  if (parent === draft.root) parent.add(object);
  else hang(parent, object);
  const index = draft.parts.filter((part) => part.group === group).length;
  draft.parts.push({ name, group, index, object, explode: [0, 0.5, 0] });
  return object;
}

/** A mesh of the machine, with the part that it belongs to. */
export function pickMesh(draft, random, suits = () => true) {
  const ownerOf = (node) => draft.parts.find(({ object }) => object === node) ?? (node && ownerOf(node.parent));
  const meshes = meshesOf(draft.root).map((mesh) => ({ mesh, part: ownerOf(mesh) }));
  return pick(
    random,
    meshes.filter(({ mesh, part }) => part.group !== 'terrain' && !mesh.isInstancedMesh && suits(mesh)),
  );
}

export const partBox = (rig, name) => boxOf(meshesOf(objectOf(rig, name)));
