import start from '../generated/runtime.js';

/** @type {import('../generated/runtime.js').MainModule | undefined} */
let core;

/** The player's wasm, started on first use so that importing riglab does nothing. */
export function runtime() {
  core ??= start();
  return core;
}

/** @param {string} text the core's messages, one a line */
export const messagesIn = (text) => text.split('\n').filter(Boolean);

/**
 * @param {string} caller
 * @param {string} text the core's messages, if any
 */
export function throwProblems(caller, text) {
  const problems = messagesIn(text);
  if (problems.length === 0) return;
  const list = problems.length === 1 ? ` ${problems[0]}` : ` ${problems.length} problems\n- ${problems.join('\n- ')}`;
  throw Object.assign(new Error(`${caller}:${list}`), { problems });
}

/** @param {(sink: object) => void} ask has the core send sequences to the sink */
export function receiveSequences(ask) {
  /** @type {import('./types.js').Sequence[]} */
  const sequences = [];
  const last = () => sequences[sequences.length - 1];
  /** @type {Record<string, (...values: any[]) => unknown>} */
  const sink = {
    sequence: (name, part, at, dur, ease, appear, vanish) =>
      sequences.push({ name, part, at, dur, channels: [], ease, appear, vanish, sound: null }),
    channel: (target, from, to) => last().channels.push({ target, from, to }),
    sound: (id, rate, gain, at) => Object.assign(last(), { sound: { id, rate, gain, at } }),
  };
  ask(sink);
  return sequences;
}
