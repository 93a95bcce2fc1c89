// From what three's loader parsed to a deployable.
import { ch, seq } from '../../contract.js';
import { isRecord } from '../describe.js';
import { createDriven } from '../driven.js';
import { uniqueNames } from './names.js';
import { nearest, nodesOf, noteOn, partsOf } from './parts.js';
import { checkExtensions, morphed, skinned } from './refusals.js';
import { createAnimator } from './tracks.js';

/** @import { Part, Rig, Sequence, Target } from '../types.js' */
/** @import { Move } from './tracks.js' */

const VERBS = { position: 'moves', quaternion: 'turns', scale: 'scales' };
const NOTICEABLE = 1e-6;

/** @type {(THREE: typeof import('three'), move: Move) => import('../types.js').Channel[]} */
function channelsOf(THREE, { property, from, to }) {
  const turns = property === 'quaternion';
  const [start, end] = [from, to].map((value) =>
    turns ? new THREE.Euler().setFromQuaternion(new THREE.Quaternion().fromArray(value)).toArray() : value,
  );
  return [...'xyz'].flatMap((axis, i) => {
    const [a, b] = [Number(start[i]), Number(end[i])];
    const target = /** @type {Target} */ (`${turns ? 'rotation' : property}.${axis}`);
    return Math.abs(a - b) > NOTICEABLE ? ch(target, a, b) : [];
  });
}

/**
 * Describes each move for the timeline, under the part that it belongs to.
 * @type {(THREE: typeof import('three'), parts: Part[]) => (moves: Move[]) => Sequence[]}
 */
function sequencer(THREE, parts) {
  const names = new Map(parts.map(({ object, name }) => [object, name]));
  const objects = new Set(names.keys());
  return (moves) => {
    const sequences = moves.flatMap((move) => {
      const hides = noteOn(move.object)?.visibility;
      const owner = nearest(hides ? move.object.children[0] : move.object, objects);
      const part = owner && names.get(owner);
      if (!part) return [];
      const verb = hides ? (move.to[0] === 0 ? 'vanishes' : 'appears') : VERBS[move.property];
      const at = Math.max(move.start, 0);
      const channels = hides ? [] : channelsOf(THREE, move);
      const ease = move.ease === 'cubic' ? 'easeInOut' : 'linear';
      return seq(`${part} ${verb}`, part, at, Math.max(move.end - at, 0), channels, { ease });
    });
    sequences.sort((a, b) => a.at - b.at);
    return uniqueNames(sequences.map(({ name }) => name)).map((name, i) => ({ ...sequences[i], name }));
  };
}

/** @type {(gltf: any, THREE: typeof import('three'), name?: string) => Rig & { kind: 'item', extras: Record<string, any> }} */
export function createItem(gltf, THREE, name) {
  const root = gltf.scene;
  checkExtensions(gltf.parser);
  root.traverse((/** @type {any} */ object) => {
    if (object.isSkinnedMesh) throw skinned(object.userData.name ?? object.name);
    if (object.morphTargetInfluences?.length > 0) throw morphed(object.userData.name ?? object.name);
  });
  const nodes = nodesOf(gltf);
  /** @type {import('three').AnimationClip[]} */
  const animations = gltf.animations ?? [];
  const clips = uniqueNames(animations.map((clip, i) => String(clip.name ?? '').trim() || `animation_${i}`)).map(
    (unique, i) => ({ name: unique, animation: animations[i] }),
  );
  const clipNumbers = new Map(clips.map((clip, i) => [clip.name, i]));
  const animator = createAnimator(THREE, nodes, clips);
  const parts = partsOf(THREE, root, nodes, animator.animated);
  const sequencesOf = sequencer(THREE, parts);
  const item = createDriven({
    kind: 'item',
    name: name || root.name || 'item',
    root,
    parts,
    clips: Object.fromEntries(
      clips.map((clip, i) => [
        clip.name,
        { duration: Math.max(clip.animation.duration, 0), sequences: sequencesOf(animator.moves[i]) },
      ]),
    ),
    pose: (clip, time) => animator.pose(clipNumbers.get(clip) ?? 0, time),
    onDispose: animator.dispose,
  });
  const layers = [gltf.asset?.extras, gltf.userData, root.userData].filter(isRecord);
  return Object.assign(item, { extras: Object.fromEntries(layers.flatMap(Object.entries)) });
}
