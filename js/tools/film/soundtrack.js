// Plays the core's plan on the synthesiser, and mixes it with the narration.

import { render, SAMPLE_RATE } from '../../internal/sound/synth.js';
import { core } from './core.js';
import { VOICES } from './voices.js';

/** @typedef {{ time: number, voice: string, pitch: number, gain: number, pan: number }} Sound */

const CONCERT_A = 69;
/** A narrator must be clearly on top, so speech is as loud as the music's loud passages, not its average. */
const VOICE_LIFT = 1.2;
/** Short sounds need higher peaks than notes do to be heard among them. */
const FOLEY_LIFT = 1.9;

/**
 * Left and right samples in turn.
 * @type {(sounds: Sound[], length: number, recipeOf: (sound: Sound) => import('../../internal/sound/synth.js').Recipe) => Float32Array}
 */
function play(sounds, length, recipeOf) {
  const bus = new Float32Array(2 * length);
  /** @type {Map<string, Float32Array>} */
  const made = new Map();
  for (const sound of sounds) {
    const key = `${sound.voice} ${sound.pitch}`;
    const samples = made.get(key) ?? render(recipeOf(sound));
    made.set(key, samples);
    const angle = ((sound.pan + 1) * Math.PI) / 4;
    const [left, right] = [sound.gain * Math.cos(angle), sound.gain * Math.sin(angle)];
    const start = Math.round(sound.time * SAMPLE_RATE);
    for (let i = 0; i < Math.min(samples.length, length - start); i++) {
      bus[2 * (start + i)] += left * samples[i];
      bus[2 * (start + i) + 1] += right * samples[i];
    }
  }
  return bus;
}

/** @type {(samples: Float32Array, step: number) => number[]} The RMS of each step. */
const levelsOf = (samples, step) =>
  Array.from({ length: Math.ceil(samples.length / step) }, (_, index) => {
    let sum = 0;
    for (const sample of samples.subarray(index * step, (index + 1) * step)) sum += sample * sample;
    return Math.sqrt(sum / step);
  });

/**
 * Stereo samples at the synthesiser's rate, not yet at their final loudness.
 * @param {import('../../internal/teardown/types.js').Timeline} timeline
 * @param {import('../../internal/teardown/types.js').Film & { opensInSilence?: boolean }} film
 * @param {Float32Array} [narration] mono
 */
export function mixSoundtrack(timeline, film, narration = new Float32Array()) {
  const length = Math.round(film.seconds * SAMPLE_RATE);
  const events = timeline.events.map((event) => {
    const { eye, target } = timeline.at(event.time);
    return { finish: '', size: 1, ...event, eye, target };
  });
  const music = play(core().planScore(events, film), length, ({ voice, pitch }) =>
    VOICES[voice](2 ** ((pitch - CONCERT_A) / 12)),
  );
  const foley = play(core().planFoley(events, film), length, ({ voice, pitch }) =>
    // A glass part lands with a clink; the score's glass sings.
    VOICES[voice === 'glass' ? 'crystal' : voice](2 ** (pitch / 12)),
  );
  const room = render(VOICES.room(1));
  const step = SAMPLE_RATE / core().mixStepsPerSecond();
  const gains = core().planMix(levelsOf(music, 2 * step), levelsOf(narration, step), film);
  /** @type {(list: number[], place: number) => number} */
  const gainAt = (list, place) => {
    const before = list[Math.floor(place)];
    return before + ((list[Math.floor(place) + 1] ?? before) - before) * (place % 1);
  };
  return music.map((sample, index) => {
    const i = index >> 1;
    const speech = VOICE_LIFT * gains.voice * (narration[i] ?? 0);
    const played = sample * gainAt(gains.music, i / step) + FOLEY_LIFT * foley[index] * gainAt(gains.foley, i / step);
    return played + speech + room[i % room.length];
  });
}
