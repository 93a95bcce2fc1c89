import { channelValue, clampToClip, isShown } from './timeline.js';

export const AXES = ['x', 'y', 'z'];
export const TARGETS = ['position', 'rotation', 'scale'].flatMap((field) => AXES.map((axis) => `${field}.${axis}`));

export function readChannel(object, target) {
  const [field, axis] = target.split('.');
  return object[field][axis];
}

export function writeChannel(object, target, value) {
  const [field, axis] = target.split('.');
  object[field][axis] = value;
}

/** Takes a description at its build pose and returns `pose(clipName, time)`, which writes to its objects. */
export function createPoser({ parts, clips }) {
  const allSequences = Object.values(clips).flatMap((clip) => clip.sequences);
  const animated = parts.flatMap((part) =>
    TARGETS.filter((target) =>
      allSequences.some(
        (sequence) => sequence.part === part.name && sequence.channels.some((c) => c.target === target),
      ),
    ).map((target) => ({ part, target, built: readChannel(part.object, target) })),
  );

  return (clipName, requestedTime) => {
    const clip = clips[clipName];
    const time = clampToClip(clip, requestedTime);
    for (const { part, target, built } of animated) {
      writeChannel(part.object, target, channelValue(clip, part.name, target, time) ?? built);
    }
    for (const part of parts) part.object.visible = isShown(clip, part.name, time);
  };
}
