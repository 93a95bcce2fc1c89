// From what three's loader parsed to a deployable.
import { ch, seq } from '../../contract.js';
import { isRecord } from '../describe.js';
import { createDriven } from '../driven.js';
import { ITEMS } from './items.js';
import { uniqueNames } from './names.js';
import { nearest, nodesOf, noteOn, partsOf } from './parts.js';
import { applyVisibility, endOf, unreadPointers, unreadWarning } from './pointers.js';
import { checkExtensions, checkRigid } from './refusals.js';
import { createAnimator } from './tracks.js';

/** @import { Part, Rig, Sequence, Target, Three } from '../types.js' */
/** @import { Move } from './tracks.js' */
/** @typedef {Rig & { kind: 'item', extras: Record<string, any>, copyright: string, warnings: string[] }} Item */

/** @type {Record<string, string>} */
const VERBS = { position: 'moves', quaternion: 'turns', scale: 'scales' };
const NOTICEABLE = 1e-6;

/** @type {(THREE: Three, move: Move) => import('../types.js').Channel[]} */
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
 * @type {(THREE: Three, parts: Part[]) => (moves: Move[]) => Sequence[]}
 */
function sequencer(THREE, parts) {
  const names = new Map(parts.map(({ object, name }) => [object, name]));
  const objects = new Set(names.keys());
  return (moves) => {
    const sequences = moves.flatMap((move) => {
      const wraps = noteOn(move.object)?.visibility;
      const hides = wraps || move.property === 'visible';
      const owner = nearest(wraps ? move.object.children[0] : move.object, objects);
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

/** @type {(gltf: any, THREE: Three, name?: string) => Item} */
export function createItem(gltf, THREE, name) {
  const root = gltf.scene;
  const json = gltf.parser?.json;
  const leftOut = new Set(checkExtensions(gltf.parser));
  const bending = checkRigid(root);
  root.traverse(applyVisibility);
  // A skin is measured through matrices that nothing else brings up to date.
  if (bending.length > 0) root.updateMatrixWorld(true);
  const nodes = nodesOf(gltf);
  /** @type {import('three').AnimationClip[]} */
  const animations = gltf.animations ?? [];
  const clips = uniqueNames(animations.map((clip, i) => String(clip.name ?? '').trim() || `animation_${i}`)).map(
    (unique, i) => {
      /** @type {{ switches: import('./pointers.js').Switch[], unread: any[] }} */
      const { switches, unread } = gltf.pointers?.[i] ?? { switches: [], unread: unreadPointers(json, i) };
      if (unread.length > 0) leftOut.add(unreadWarning(unique, unread));
      const ends = [
        ...switches.map(({ times }) => times[times.length - 1]),
        ...unread.map((each) => endOf(json, i, each)),
      ];
      const duration = ends.reduce((a, b) => Math.max(a, b), Math.max(animations[i].duration, 0));
      return { name: unique, animation: animations[i], switches, duration };
    },
  );
  const clipNumbers = new Map(clips.map((clip, i) => [clip.name, i]));
  const animator = createAnimator(THREE, nodes, clips, (warning) => leftOut.add(warning));
  const parts = partsOf(THREE, root, nodes, animator.animated);
  const sequencesOf = sequencer(THREE, parts);
  const item = createDriven({
    kind: 'item',
    name: name || root.name || 'item',
    root,
    parts,
    clips: Object.fromEntries(
      clips.map((clip, i) => [clip.name, { duration: clip.duration, sequences: sequencesOf(animator.moves[i]) }]),
    ),
    pose: (clip, time) => animator.pose(clipNumbers.get(clip) ?? 0, time),
    onDispose: animator.dispose,
  });
  const layers = [gltf.asset?.extras, gltf.userData, root.userData].filter(isRecord);
  const clipExtras = new Map(clips.map((clip, i) => [clip.name, json?.animations?.[i]?.extras]));
  ITEMS.set(item.setTime, { animator, clipNumbers, clipExtras, leftOut: [...leftOut] });
  return Object.assign(item, {
    extras: Object.fromEntries(layers.flatMap(Object.entries)),
    copyright: String(gltf.asset?.copyright ?? ''),
    warnings: [...(gltf.warnings ?? []), ...bending, ...leftOut],
  });
}
