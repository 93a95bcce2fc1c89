// Speaks captions with a program that the command line names. A project's files never name one.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { SAMPLE_RATE } from '../../js/tools/library.js';
import { UsageError } from '../lib/command.js';
import { findProgram, isProgram } from '../lib/find-program.js';
import { monoSamples } from './audio.js';

const OUTPUT = '{wav}';
const PATIENCE_SECONDS = 120;
const AUDIBLE = 0.002;
const LIMITS = { timeout: PATIENCE_SECONDS * 1000, maxBuffer: 2 ** 28 };

/** Words, with quotes round those that hold spaces. Nothing else that a shell knows counts. @param {string} line */
function wordsOf(line) {
  const word = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
  if (line.replace(word, '').trim()) throw new UsageError(`--speak has a quote that is not closed: ${line}`);
  return (line.match(word) ?? []).map((text) => text.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/**
 * @param {string} command such as `espeak-ng --stdout`
 * @param {string} ffmpeg
 * @returns {(text: string) => Float32Array} mono, with no silence at either end
 */
export function createSpeaker(command, ffmpeg) {
  const [name = '', ...args] = wordsOf(command);
  const program = basename(name) === name ? findProgram(name) : [resolve(name)].find(isProgram);
  if (!program) throw new UsageError(`--speak: there is no program "${name}"; try --speak "espeak-ng --stdout"`);

  /** The text goes to standard input, where it cannot pass for a flag. @type {(text: string, file: string) => Float32Array} */
  const record = (text, file) => {
    const fail = (/** @type {string} */ why) => new Error(`--speak: for "${text}", ${name} ${why}`);
    const filled = args.map((arg) => arg.split(OUTPUT).join(file));
    const { error, status, signal, stdout, stderr } = spawnSync(program, filled, { input: `${text}\n`, ...LIMITS });
    if (status === null && error)
      throw fail(/ETIMEDOUT/.test(error.message) ? `took more than ${PATIENCE_SECONDS} s` : `failed: ${error.message}`);
    if (status !== 0) throw fail(`ended with ${status ?? signal}: ${String(stderr).trim().split('\n').at(-1)}`);
    if (!command.includes(OUTPUT)) writeFileSync(file, stdout);
    const decoded = spawnSync(ffmpeg, ['-nostdin', ...monoSamples(file)], LIMITS);
    const samples = new Float32Array(
      decoded.status === 0 ? Uint8Array.from(decoded.stdout).buffer : new ArrayBuffer(0),
    );
    const sounds = (/** @type {number} */ sample) => Math.abs(sample) > AUDIBLE;
    if (!samples.some(sounds))
      throw fail(`gave no sound; it must write a recording to standard output, or to the argument ${OUTPUT}`);
    return samples.subarray(samples.findIndex(sounds), samples.findLastIndex(sounds) + 1);
  };

  /** @type {Map<string, Float32Array>} */
  const said = new Map();
  return (text) => {
    const scratch = mkdtempSync(join(tmpdir(), 'riglab-speech-'));
    try {
      const samples = said.get(text) ?? record(text, join(scratch, 'speech.wav'));
      said.set(text, samples);
      return samples;
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  };
}

/** @type {(speak: ReturnType<typeof createSpeaker>) => (text: string) => number} */
export const secondsToSay = (speak) => (text) => speak(text).length / SAMPLE_RATE;
