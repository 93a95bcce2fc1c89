// Each id's audio: its recording if one was loaded, else its recipe, rendered on first use.
import { render, SAMPLE_RATE } from './synth.js';

/** @param {import('./synth.js').Recipe} recipe */
function synthesise(recipe) {
  const samples = render(recipe);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** @param {ArrayBuffer | ArrayBufferView} bytes */
async function decode(bytes) {
  if (typeof OfflineAudioContext !== 'function') throw new Error('there is no Web Audio here');
  // Decoding empties the buffer that it is given, so it gets a copy. An offline context needs no user gesture.
  const view = ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
  return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(view.slice().buffer).catch((cause) => {
    throw new Error('it is not audio that this browser can decode', { cause });
  });
}

/** @param {Record<string, import('./synth.js').Recipe>} recipes */
export function createBank(recipes) {
  /** @type {Map<string, { buffer: AudioBuffer, turn: number }>} */
  const sounds = new Map();
  let turns = 0;
  /** @param {string} id */
  const has = (id) => Object.hasOwn(recipes, id);

  return {
    has,
    /** @param {string} id */
    bufferOf(id) {
      const sound = sounds.get(id) ?? { buffer: synthesise(recipes[id]), turn: 0 };
      sounds.set(id, sound);
      return sound.buffer;
    },
    /** @type {(id: string, bytes: ArrayBuffer | ArrayBufferView) => Promise<void>} */
    async load(id, bytes) {
      if (!has(id)) throw new RangeError(`unknown sound "${id}"; the ids are ${Object.keys(recipes).join(', ')}`);
      if (typeof bytes?.byteLength !== 'number')
        throw new TypeError(`the recording for "${id}" must be an ArrayBuffer`);
      const turn = ++turns;
      const buffer = await decode(bytes).catch((cause) => {
        throw new Error(`the recording for "${id}" was not loaded: ${cause.message}`, { cause });
      });
      // A long file may finish decoding after a short one that was given later.
      if (turn > (sounds.get(id)?.turn ?? 0)) sounds.set(id, { buffer, turn });
    },
    clear: () => sounds.clear(),
  };
}
