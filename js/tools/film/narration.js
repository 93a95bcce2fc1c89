// Lays spoken captions out as one recording.
import { SAMPLE_RATE } from '../../internal/sound/synth.js';
import { core } from '../../internal/teardown/core.js';
import { rounded } from '../../internal/teardown/geometry.js';

/** @import { Caption, Notice, TeardownDocument } from '../../internal/teardown/types.js' */

/** What is said for a caption; empty if it has no words. @param {Pick<Caption, 'text' | 'spoken'>} caption */
export function wordsToSay({ text, spoken = text.replace(/\s*[·\n]\s*/g, ', ') }) {
  return /[\p{L}\p{N}]/u.test(spoken) ? spoken : '';
}

/**
 * Each caption is said from its `from`. Times that the user has set are kept, so they may be too short.
 * @param {Pick<TeardownDocument, 'captions' | 'film'>} document
 * @param {(text: string) => Float32Array} speak
 */
export function narrate({ captions, film }, speak) {
  const samples = new Float32Array(Math.round(film.seconds * SAMPLE_RATE));
  const cues = captions.filter(wordsToSay).sort((a, b) => a.from - b.from);
  /** @type {Notice[]} */
  const faults = [];
  for (const [index, cue] of cues.entries()) {
    const speech = speak(wordsToSay(cue));
    const start = Math.round(cue.from * SAMPLE_RATE);
    for (let i = 0; i < Math.min(speech.length, samples.length - start); i++) samples[start + i] += speech[i];
    const needed = core().spokenSeconds(speech.length / SAMPLE_RATE);
    const room = Math.max(Math.min(cue.to, film.seconds, cues[index + 1]?.from ?? Infinity) - cue.from, 0);
    const message = `the caption "${cue.id}" has ${rounded(room, 2)} s to itself, and needs ${rounded(needed, 2)} s to be said`;
    if (room < needed - 0.005) faults.push({ code: 'SPEAKING_TIME', message });
  }
  return { samples, faults };
}
