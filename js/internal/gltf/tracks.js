// Hands three's parsed tracks to the core, and copies the core's poses onto the objects.
import { own, unwrap } from '../wasm.js';
import { keyframes } from './core.js';
import { noteOn } from './parts.js';

/** @import { Three } from '../types.js' */
/** @import { AnimationClip, KeyframeTrack, Object3D } from 'three' */
/** @typedef {'position' | 'quaternion' | 'scale' | 'visible'} Property */
/** @typedef {{ object: Object3D, property: Property }} Slot */
/** @typedef {Slot & { ease: string, start: number, end: number, from: Float64Array, to: Float64Array }} Move */
/** @typedef {{ name: string, animation: AnimationClip, switches: import('./pointers.js').Switch[] }} Clip */

/** More bars than this for one track would crowd the timeline. */
const MOST_MOVES = 16;
const PLAYED = ['position', 'quaternion', 'scale', 'visible'];

/** @type {(values: ArrayLike<unknown>) => number[]} The core's narrowest value is a vector. */
const asSwitch = (values) => Array.from(values).flatMap((value) => [value ? 1 : 0, 0, 0]);

/** @type {(THREE: Three, track: KeyframeTrack) => string} */
function interpolationOf(THREE, track) {
  if (Reflect.get(track, 'createInterpolant').isInterpolantFactoryMethodGLTFCubicSpline) return 'cubic';
  return track.getInterpolation() === THREE.InterpolateDiscrete ? 'step' : 'linear';
}

/** @type {(slot: Slot) => { toArray(): number[], fromArray(numbers: Float64Array, at: number): unknown }} */
function targetOf({ object, property }) {
  if (property !== 'visible') return object[property];
  return {
    toArray: () => [Number(object.visible), 0, 0],
    fromArray(numbers, at) {
      object.visible = numbers[at] !== 0;
    },
  };
}

/**
 * A clip's tracks in one form, each with the key of its node.
 * @type {(THREE: Three, clip: Clip) => { key: string, property: string, interpolation: string,
 *   times: ArrayLike<number>, values: ArrayLike<number> }[]}
 */
const tracksOf = (THREE, { animation, switches }) => [
  ...animation.tracks.map((track) => {
    const dot = track.name.lastIndexOf('.');
    const { times, values } = track;
    const [key, property] = [track.name.slice(0, dot), track.name.slice(dot + 1)];
    const stored = property === 'visible' ? asSwitch(values) : values;
    return { key, property, interpolation: interpolationOf(THREE, track), times, values: stored };
  }),
  ...switches.map(({ node, times, values }) => ({
    key: node,
    property: 'visible',
    interpolation: 'step',
    times,
    values: asSwitch(values),
  })),
];

/**
 * @param {Three} THREE
 * @param {import('./parts.js').Node[]} nodes
 * @param {Clip[]} clips
 * @param {(warning: string) => void} warn
 */
export function createAnimator(THREE, nodes, clips, warn) {
  const byKey = new Map(nodes.map((node) => [node.object.name || node.object.uuid, node]));
  /** @type {Slot[]} */
  const slots = [];
  /** @type {Map<string, number>} */
  const slotNumbers = new Map();
  const bound = clips.map((clip) =>
    tracksOf(THREE, clip).flatMap(({ key, property, ...keys }) => {
      const node = byKey.get(key);
      if (!PLAYED.includes(property)) {
        const what = property === 'morphTargetInfluences' ? 'morph targets' : property;
        warn(`clip "${clip.name}" leaves out its animation of the ${what} of "${node?.name ?? key}"`);
        return [];
      }
      // Its node is in another scene of the file.
      if (!node) return [];
      const id = `${key}.${property}`;
      const slot =
        slotNumbers.get(id) ?? slots.push({ object: node.object, property: /** @type {Property} */ (property) }) - 1;
      slotNumbers.set(id, slot);
      const place = `clip "${clip.name}", ${property === 'visible' ? 'visibility' : property} of node "${node.name}"`;
      return { keys: { ...keys, rotation: property === 'quaternion' }, slot, place };
    }),
  );

  const core = keyframes();
  const targets = slots.map(targetOf);
  const rest = targets.map((target) => [...target.toArray(), 0].slice(0, 4));
  const animator = core.newAnimator(rest, clips.length);
  const dispose = own(targets, core.deleteAnimator, animator);
  /** @type {Move[][][]} For each clip and track. */
  const moves = bound.map((tracks, clip) =>
    tracks.map(({ keys, slot, place }) => {
      const added = core.addTrack(animator, clip, slot, keys, MOST_MOVES);
      if (added.problems) dispose();
      return unwrap(added, place).map((/** @type {any} */ move) => ({
        ...move,
        ...slots[slot],
        ease: keys.interpolation,
      }));
    }),
  );
  // A mesh scaled to nothing would still cost a draw call, and count in bounding boxes.
  const wrappers = nodes.map(({ object }) => object).filter((object) => noteOn(object)?.visibility);
  const animated = new Set(slots.map(({ object }) => object));
  let live = true;

  /** Each animated object with its own tracks, for posing it alone. There are none once the item is disposed of. */
  function movers() {
    const owns = new Map(
      [...animated].map((object) => [
        object,
        { slots: /** @type {number[]} */ ([]), tracks: clips.map(() => /** @type {number[]} */ ([])) },
      ]),
    );
    for (const [slot, { object }] of slots.entries()) owns.get(object)?.slots.push(slot);
    for (const [clip, tracks] of bound.entries()) {
      for (const [track, { slot }] of tracks.entries()) owns.get(slots[slot].object)?.tracks[clip].push(track);
    }
    const resting = Float64Array.from(rest.flat());
    return Array.from(live ? owns : [], ([object, its]) => ({
      object,
      moves: its.tracks.map((tracks, clip) => tracks.flatMap((track) => moves[clip][track])),
      /** @param {number} clip */
      keyTimes: (clip) => its.tracks[clip].flatMap((track) => Array.from(bound[clip][track].keys.times)),
      /** @type {(clip: number, time: number) => void} */
      pose(clip, time) {
        for (const slot of its.slots) targets[slot].fromArray(resting, 4 * slot);
        for (const track of its.tracks[clip]) {
          const at = core._sampleTrack(animator, clip, track, time) / 8;
          targets[bound[clip][track].slot].fromArray(core.HEAPF64, at);
        }
        if (noteOn(object)?.visibility) object.visible = object.scale.x !== 0;
      },
    }));
  }

  return {
    animated,
    moves: moves.map((tracks) => tracks.flat()),
    movers,
    /** For a fleet, which plays the tracks itself. */
    keyframes: { slots, rest, clips: bound },
    /** @type {(clip: number, time: number) => void} */
    pose(clip, time) {
      const first = core._sample(animator, clip, time) / 8;
      for (let i = 0; i < targets.length; i++) targets[i].fromArray(core.HEAPF64, first + 4 * i);
      for (const wrapper of wrappers) wrapper.visible = wrapper.scale.x !== 0;
    },
    dispose() {
      live = false;
      dispose();
    },
  };
}
