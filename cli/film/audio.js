// What ffmpeg does for the sound: decoding the narration, measuring loudness and limiting.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { SAMPLE_RATE } from '../../js/tools/library.js';
import { runFfmpeg } from '../lib/ffmpeg.js';

const TARGET_LUFS = -14;
const LOUDNESS_TOLERANCE = 1;
const AUDIBLE_DECIBELS = -40;
const CLOSE_ENOUGH = 0.15;
const MOST_TRIES = 6;
/** About -2 dB, which leaves room for the peaks that the encoder adds. */
const CEILING = 0.79;

/** @type {(ffmpeg: string, args: string[]) => Promise<{ stdout: Buffer, stderr: Buffer }>} */
const ask = (ffmpeg, args) =>
  promisify(execFile)(ffmpeg, ['-hide_banner', '-nostdin', '-nostats', ...args], {
    encoding: 'buffer',
    maxBuffer: 2 ** 28,
  });

/** @type {(path: string, ...limits: string[]) => string[]} Arguments that make ffmpeg print a recording as mono floats. */
export const monoSamples = (path, ...limits) => [
  ...['-protocol_whitelist', 'file', '-i', resolve(path), ...limits],
  ...['-map', '0:a:0', '-ac', '1', '-ar', `${SAMPLE_RATE}`, '-f', 'f32le', 'pipe:1'],
];

/** @type {(ffmpeg: string, path: string, seconds: number) => Promise<Float32Array>} Its first seconds, in mono. */
export async function readNarration(ffmpeg, path, seconds) {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Error(`--narration ${path}: there is no such file`);
  const { stdout } = await ask(ffmpeg, monoSamples(path, '-t', `${seconds}`)).catch(() => {
    throw new Error(`--narration ${path}: ffmpeg finds no sound in it; give a WAV, FLAC, MP3 or the like`);
  });
  const samples = new Float32Array(Uint8Array.from(stdout).buffer);
  if (!samples.some((sample) => Math.abs(sample) > 0.001)) throw new Error(`--narration ${path}: it is silent`);
  return samples;
}

/** @type {(ffmpeg: string, path: string) => Promise<number>} Integrated loudness by EBU R 128, in LUFS. */
async function loudnessOf(ffmpeg, path) {
  const { stderr } = await ask(ffmpeg, ['-i', resolve(path), '-vn', '-af', 'ebur128', '-f', 'null', '-']);
  const measured = [...String(stderr).matchAll(/\bI: +(-?[\d.]+) LUFS/g)].at(-1)?.[1];
  if (!measured) throw new Error('this ffmpeg did not measure the loudness; it needs the ebur128 filter');
  return Number(measured);
}

/** @type {(ffmpeg: string, path: string, seconds: number) => Promise<boolean>} To its end, since speech has pauses. */
async function soundsAfter(ffmpeg, path, seconds) {
  const output = [
    '-map',
    '0:a:0',
    '-af',
    `asetpts=PTS-STARTPTS,atrim=start=${seconds},volumedetect`,
    '-f',
    'null',
    '-',
  ];
  const { stderr } = await ask(ffmpeg, ['-protocol_whitelist', 'file', '-i', resolve(path), ...output]);
  return Number(/^\[Parsed_volumedetect.* max_volume: (\S+) dB/m.exec(String(stderr))?.[1]) > AUDIBLE_DECIBELS;
}

/**
 * Measures the finished film.
 * @param {string} ffmpeg
 * @param {{ video: string, seconds: number, narration?: string }} film
 */
export async function checkSound(ffmpeg, { video, seconds, narration }) {
  const faults = [];
  const loudness = await loudnessOf(ffmpeg, video);
  if (Math.abs(loudness - TARGET_LUFS) > LOUDNESS_TOLERANCE)
    faults.push({ code: 'LOUDNESS', message: `the sound of ${video} is at ${loudness} LUFS, not ${TARGET_LUFS}` });
  if (narration !== undefined && (await soundsAfter(ffmpeg, narration, seconds)))
    faults.push({ code: 'NARRATION_CUT', message: `${narration} runs past the film's ${seconds} s; raise --seconds` });
  return { loudness, faults };
}

/**
 * Writes stereo samples as a WAV at the target loudness. The limiter takes back some of any gain, hence the tries.
 * @type {(ffmpeg: string, samples: Float32Array, path: string) => Promise<void>}
 */
export async function master(ffmpeg, samples, path) {
  const input = ['-f', 'f32le', '-ar', `${SAMPLE_RATE}`, '-ac', '2', '-i', 'pipe:0'];
  for (let [tries, gain] = [0, 0]; tries < MOST_TRIES; tries++) {
    const filters = `highpass=f=45,volume=${gain}dB,alimiter=limit=${CEILING}:attack=2:release=40:level=false`;
    await runFfmpeg(ffmpeg, [...input, '-af', filters, path], [new Uint8Array(samples.buffer)]);
    const short = TARGET_LUFS - (await loudnessOf(ffmpeg, path));
    if (Math.abs(short) <= CLOSE_ENOUGH) return;
    gain += short;
  }
}
