// `riglab teardown --film` and `--still`: a project as an MP4 with its subtitles, or as single pictures.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FRAMES_PER_SECOND } from '../js/tools/film/core.js';
import { faultsOf } from '../js/tools/film/frame-faults.js';
import { narrate } from '../js/tools/film/narration.js';
import { mixSoundtrack } from '../js/tools/film/soundtrack.js';
import { subtitlesOf } from '../js/tools/film/subtitles.js';
import { timelineOf } from '../js/tools/film/timeline.js';
import { checkSound, master, readNarration } from './film/audio.js';
import { drawFrames, forgetOtherFrames } from './film/frames.js';
import { createSpeaker } from './film/speech.js';
import { numberOption, UsageError } from './lib/command.js';
import { findFfmpeg, runFfmpeg } from './lib/ffmpeg.js';
import { isSameFile } from './lib/same-file.js';
import { checkWritable } from './lib/write-file.js';
import { writeRecorded } from './teardown/written.js';

/** @typedef {import('../js/tools/film/timeline.js').Project} Project */
/** @typedef {{ lines: string[], faults: import('../js/tools/film/timeline.js').Notice[] }} Outcome */
/** @typedef {NonNullable<ReturnType<typeof filmOrder>>} Order */

/** `sampling` is how many pixels are drawn for each of the film's, along a side. */
const QUALITIES = {
  draft: { name: 'draft', size: '960x540', sampling: 2 / 3, encoding: ['-preset', 'veryfast', '-crf', '21'] },
  full: { name: 'film', size: '1920x1080', sampling: 2, encoding: ['-preset', 'medium', '-crf', '16'] },
};
const SIDES = { least: 64, most: 3840 };
const VIDEO = [
  ...['-vf', 'scale=out_color_matrix=bt709:out_range=tv,format=yuv420p', '-c:v', 'libx264'],
  ...['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709', '-movflags', '+faststart'],
];

/**
 * What the flags ask for, or null for nothing. It fails now, before any long work.
 * @param {{ film?: boolean, still?: string[], draft?: boolean, size?: string, narration?: string, speak?: string }} flags
 */
export function filmOrder({ film, still = [], draft, size, narration, speak }) {
  if (speak !== undefined && !film) throw new UsageError('--speak goes with --film');
  if (speak !== undefined && narration !== undefined) throw new UsageError('give --speak or --narration, not both');
  if (narration !== undefined && !film) throw new UsageError('--narration goes with --film');
  if (!film && still.length === 0) {
    if (draft || size !== undefined) throw new UsageError(`--${draft ? 'draft' : 'size'} goes with --film or --still`);
    return null;
  }
  const quality = /** @type {keyof typeof QUALITIES} */ (draft ? 'draft' : 'full');
  const sides = /^(\d+)[x×](\d+)$/i
    .exec(size ?? QUALITIES[quality].size)
    ?.slice(1)
    .map(Number);
  if (!sides?.every((side) => side % 2 === 0 && side >= SIDES.least && side <= SIDES.most))
    throw new UsageError(
      `--size must be like 1280x720, with even sides from ${SIDES.least} to ${SIDES.most}, not "${size}"`,
    );
  const look = { width: sides[0], height: sides[1], quality, sampling: QUALITIES[quality].sampling };
  const ffmpeg = film ? findFfmpeg('a film') : null;
  return {
    look,
    still,
    narration,
    ffmpeg,
    speaker: ffmpeg && speak !== undefined ? createSpeaker(speak, ffmpeg) : null,
  };
}

/** @param {number} time */
const stillName = (time) => `still-${time}.jpg`;

/** @type {(project: Project, folder: string, order: Order) => Promise<Outcome>} */
async function makeStills({ document }, folder, { look, still }) {
  const times = still.map((text) => numberOption('still', text, 0, document.film.seconds));
  for (const time of times) checkWritable(join(folder, stillName(time)));
  const { frames } = await drawFrames(folder, document, look, times);
  const lines = [];
  for (const { time, path } of frames) {
    writeRecorded(folder, stillName(time), readFileSync(path));
    lines.push(`wrote ${join(folder, stillName(time))}`);
  }
  return { lines, faults: faultsOf(frames) };
}

/** @type {(project: Project, folder: string, order: Order, ffmpeg: string) => Promise<Outcome>} */
async function makeFilm(project, folder, { look, narration, speaker }, ffmpeg) {
  const { document } = project;
  const { seconds } = document.film;
  const { name, encoding } = QUALITIES[look.quality];
  const video = join(folder, `${name}.mp4`);
  const spoken = speaker && narrate(document, speaker);
  const speech = narration === undefined ? spoken?.samples : await readNarration(ffmpeg, narration, seconds);
  if (narration !== undefined && isSameFile(video, narration))
    throw new Error(`--narration ${narration}: the film would replace it; rename the recording`);
  checkWritable(video);
  const times = Array.from({ length: Math.round(seconds * FRAMES_PER_SECOND) }, (_, i) => i / FRAMES_PER_SECOND);
  const { frames, drawn } = await drawFrames(folder, document, look, times);

  console.error('mixing the sound and encoding');
  const scratch = mkdtempSync(join(tmpdir(), 'riglab-film-'));
  try {
    const [sound, encoded] = [join(scratch, 'sound.wav'), join(scratch, 'film.mp4')];
    const timing = { ...document.film, opensInSilence: document.story?.opening === 'turn' };
    await master(ffmpeg, mixSoundtrack(timelineOf(project), timing, speech), sound);
    const inputs = [
      '-f',
      'image2pipe',
      '-c:v',
      'mjpeg',
      '-framerate',
      `${FRAMES_PER_SECOND}`,
      '-i',
      'pipe:0',
      '-i',
      sound,
    ];
    const pictures = (function* () {
      for (const { path } of frames) yield readFileSync(path);
    })();
    await runFfmpeg(ffmpeg, [...inputs, ...VIDEO, ...encoding, '-c:a', 'aac', '-b:a', '192k', encoded], pictures);
    writeRecorded(folder, `${name}.mp4`, readFileSync(encoded));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  writeRecorded(folder, `${name}.srt`, Buffer.from(subtitlesOf(document)));
  forgetOtherFrames(folder, look, frames);

  const { loudness, faults: heard } = await checkSound(ffmpeg, { video, seconds, narration });
  const faults = [...faultsOf(frames), ...(spoken?.faults ?? []), ...heard];
  const made = `${frames.length} frames (${frames.length - drawn} kept from before), ${look.width} × ${look.height}`;
  return { lines: [`wrote ${video} and ${name}.srt: ${made}, ${loudness.toFixed(1)} LUFS`], faults };
}

/** @type {(project: Project, folder: string, order: Order) => Promise<Outcome>} */
export async function renderOrder(project, folder, order) {
  const stills = order.still.length > 0 ? await makeStills(project, folder, order) : { lines: [], faults: [] };
  if (!order.ffmpeg) return stills;
  const { lines, faults } = await makeFilm(project, folder, order, order.ffmpeg);
  // A still may fall between two frames, and have a fault that neither has.
  const others = stills.faults.filter(({ code }) => !faults.some((fault) => fault.code === code));
  return { lines: [...stills.lines, ...lines], faults: [...others, ...faults] };
}
