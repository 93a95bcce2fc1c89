// What a clip says at a given time, read straight from its sequences. Nothing is compiled or cached.

const EASES = {
  linear: (u) => u,
  easeIn: (u) => u ** 3,
  easeOut: (u) => 1 - (1 - u) ** 3,
  easeInOut: (u) => (u < 0.5 ? 4 * u ** 3 : 1 - 4 * (1 - u) ** 3),
  gravity: (u) => u ** 2,
};

/** Times are only ever compared as whole nanoseconds, so that 0.1 + 0.2 is 0.3. */
export const instant = (seconds) => Math.round(seconds * 1e9);
export const endOf = (sequence) => sequence.at + sequence.dur;
export const durationOf = (clip) => Math.max(0, ...clip.sequences.map(endOf));
export const clampToClip = (clip, time) => Math.min(Math.max(time, 0), durationOf(clip));
export const hasMotion = (sequence) => sequence.channels.some(({ from, to }) => from !== to);

// Sorting is stable, so each of these leaves ties in the order they came in.
const byStart = (sequences) => sequences.toSorted((a, b) => instant(a.at) - instant(b.at));
const byTime = (items) => items.toSorted((a, b) => instant(a.time) - instant(b.time));
const sequencesOf = (clip, partName) => byStart(clip.sequences.filter(({ part }) => part === partName));

/** The value of one channel, or undefined when the clip does not animate it. */
export function channelValue(clip, partName, target, time) {
  const moves = sequencesOf(clip, partName).flatMap((sequence) =>
    sequence.channels.filter((channel) => channel.target === target).map(({ from, to }) => ({ sequence, from, to })),
  );
  const ruling = moves.findLast(({ sequence }) => instant(sequence.at) <= instant(time));
  if (!ruling) return moves[0]?.from;
  const { sequence, from, to } = ruling;
  if (instant(time) >= instant(endOf(sequence))) return to;
  if (instant(time) === instant(sequence.at)) return from;
  const progress = (time - sequence.at) / sequence.dur;
  return from + (to - from) * EASES[sequence.ease ?? 'easeInOut'](progress);
}

/** A part's `{ kind, time, sequence }` events, in the order they apply. */
export function visibilityEvents(clip, partName) {
  const events = [];
  for (const sequence of sequencesOf(clip, partName)) {
    if (sequence.appear) events.push({ kind: 'appear', time: sequence.at, sequence });
    if (sequence.vanish) events.push({ kind: 'vanish', time: endOf(sequence), sequence });
  }
  return byTime(events);
}

export function isShown(clip, partName, time) {
  const events = visibilityEvents(clip, partName);
  const latest = events.findLast((event) => instant(event.time) <= instant(time));
  return latest ? latest.kind === 'appear' : events[0]?.kind !== 'appear';
}

export function isMoving(clip, partName, time) {
  const isStrictlyInside = (sequence) =>
    instant(sequence.at) < instant(time) && instant(time) < instant(endOf(sequence));
  return clip.sequences.some(
    (sequence) => sequence.part === partName && hasMotion(sequence) && isStrictlyInside(sequence),
  );
}

/** Every `{ time, sound }` cue in firing order; `sound` is what `playSound` receives. */
export function cuesOf(clip) {
  const cues = byStart(clip.sequences)
    .filter(({ sound }) => sound)
    .map(({ name, part, at, dur, sound }) => ({
      time: at + dur * (sound.at ?? 1),
      sound: { id: sound.id, rate: sound.rate ?? 1, gain: sound.gain ?? 1, part, sequence: name },
    }));
  return byTime(cues);
}
