import { TARGETS } from '../twin/pose.js';
import { hasMotion } from '../twin/timeline.js';
import { randomAngle, randomCoordinate, randomScale } from './scene.js';
import { repeat, shuffled } from './seeds.js';

const EASES = ['linear', 'easeIn', 'easeOut', 'easeInOut', 'gravity'];
const SOUND_IDS = ['heavy', 'piece', 'small', 'servo', 'stow', 'lock'];

/** A sequence as plain data, in the shape that `seq` returns. */
export function sequence(name, part, at, dur, channels, extra = {}) {
  return { name, part, at, dur, channels, ease: 'easeInOut', appear: false, vanish: false, sound: null, ...extra };
}

// Sums of tenths tie often, and often only after rounding. The 0.0001 s lands resting poses on other sequences' ends.
function randomTime(random, tenths) {
  if (random.chance(0.15)) return random.between(0, tenths / 5);
  return random.int(0, tenths) / 10 + random.int(0, tenths) / 10 + (random.chance(0.06) ? 0.0001 : 0);
}

function randomChannel(random, target) {
  const value = () => {
    if (target.startsWith('position')) return randomCoordinate(random);
    if (target.startsWith('rotation')) return randomAngle(random);
    return random.chance(0.1) ? 0 : randomScale(random);
  };
  const from = value();
  return { target, from, to: random.chance(0.2) ? from : value() };
}

function randomSound(random) {
  const sound = { id: random.pick(SOUND_IDS) };
  if (random.chance(0.6)) sound.at = random.pick([0, 0, 0.5, 1, random.next()]);
  if (random.chance(0.3)) sound.rate = random.between(0.5, 2);
  if (random.chance(0.3)) sound.gain = random.pick([0, 0.4]);
  return sound;
}

function randomSequence(random, name, part) {
  // Favouring one target makes sequences compete for a channel.
  const targets = new Set(repeat(random.int(0, 3), () => (random.chance(0.4) ? 'position.y' : random.pick(TARGETS))));
  const channels = [...targets].map((target) => randomChannel(random, target));
  const at = random.chance(0.2) ? 0 : randomTime(random, 4);
  const dur = random.chance(0.15) ? 0 : randomTime(random, 3);
  return sequence(name, part.name, at, dur, channels, {
    ease: random.pick(EASES),
    appear: random.chance(0.3),
    vanish: random.chance(0.2),
    sound: hasMotion({ channels }) && random.chance(0.6) ? randomSound(random) : null,
  });
}

export function randomClips(random, parts) {
  const names = shuffled(random, ['deploy', 'retract', ...(random.chance(0.4) ? ['signal'] : [])]);
  const randomClip = (name) => ({
    name,
    sequences: repeat(random.int(0, 14), (index) => randomSequence(random, `${name}-${index}`, random.pick(parts))),
  });
  return Object.fromEntries(names.map((name) => [name, randomClip(name)]));
}
