import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { checkSound, readNarration } from '../../../cli/film/audio.js';
import { filmOrder, renderOrder } from '../../../cli/film.js';
import { withLabPage } from '../../../cli/lib/browser.js';
import { findProgram } from '../../../cli/lib/find-program.js';
import { folderReader } from '../../../cli/teardown/folder.js';
import { readProject } from '../../../js/internal/teardown/project.js';
import { core } from '../../../js/tools/film/core.js';
import { faultsOf } from '../../../js/tools/film/frame-faults.js';
import { mixSoundtrack } from '../../../js/tools/film/soundtrack.js';
import { subtitlesOf } from '../../../js/tools/film/subtitles.js';
import { checkTimeline, timelineOf } from '../../../js/tools/film/timeline.js';
import { createShotPlanner } from '../../../web-lab/views/teardown/picture/shot-planner.js';
import { riglab, runProgram, scratchFolder } from '../support/command.js';
import { BOARD, BOM, EXAMPLE, STEP } from './support.js';

const PATIENCE = 600_000;
const RATE = 48_000;
const ffmpeg = findProgram('ffmpeg');
const scratch = scratchFolder();
const open = (folder) => readProject(folderReader(folder), { THREE });
const example = await open(EXAMPLE);

function editedCopy(name, edit) {
  const folder = join(scratch.path, name);
  cpSync(EXAMPLE, folder, { recursive: true });
  const document = structuredClone(example.document);
  edit(document);
  writeFileSync(join(folder, 'teardown.json'), JSON.stringify(document));
  return folder;
}

test("the example's labels keep their rows, in frame, and no two leaders cross", () => {
  const planner = createShotPlanner(example, { width: 1920, height: 1080 });
  const rows = new Map();
  for (let time = 0; time < 20; time += 0.25) {
    const { labels, sheet } = planner.shotAt(time);
    const side = (a, p) =>
      (sheet.columnX - a.anchor.x) * (p.y - a.anchor.y) - (a.row - a.anchor.y) * (p.x - a.anchor.x);
    const splits = (a, b) => side(a, b.anchor) * side(a, { x: sheet.columnX, y: b.row }) < 0;
    for (const label of labels) {
      expect(label.row).toBe(rows.get(label.id) ?? label.row);
      rows.set(label.id, label.row);
      expect(core().inFrame([label.anchor], sheet.columnX, 1080)).toBe(true);
      expect(labels.filter((other) => splits(label, other) && splits(other, label))).toEqual([]);
    }
  }
  expect(rows.size).toBe(example.document.labels.length);
});

test('labels are numbered down their column, in whatever order the project lists them', () => {
  const together = example.document.labels.filter(({ id }) => !id.startsWith('macro-'));
  const document = { ...example.document, labels: together.toReversed() };
  const { labels } = createShotPlanner({ ...example, document }, { width: 1920, height: 1080 }).shotAt(8);
  expect(labels.toSorted((a, b) => a.row - b.row).map(({ index }) => index)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('dimension lines or an ending that come before the product has closed are faults', () => {
  const faultsWith = (change) => {
    const document = { ...example.document, labels: [], captions: [], film: { ...example.document.film, ...change } };
    return checkTimeline({ ...example, document }).map(({ code, message }) => `${code} ${message.split(',')[0]}`);
  };
  expect(faultsWith({})).toEqual([]);
  expect(faultsWith({ seconds: 15 })).toEqual(['STILL_OPEN film.seconds is 15']);
  expect(faultsWith({ dimensions: { from: 9, to: 20 } })).toEqual(['STILL_OPEN film.dimensions.from is 9']);
});

test('a black tile is found in pixels, and reported once with its first frame', () => {
  const pixels = new Uint8ClampedArray(4 * 16 * 16).fill(12);
  expect(core().findBlackTile(pixels, 16)).toBeNull();
  expect(core().findBlackTile(pixels.fill(0, 4 * 16 * 8), 16)).toEqual({ x: 0, y: 8 });
  const frames = [false, true, true].map((black, time) => ({
    time,
    black,
    path: `${time}.jpg`,
    unfit: [],
    missing: [],
  }));
  expect(faultsOf(frames.slice(0, 1))).toEqual([]);
  expect(faultsOf(frames)).toEqual([
    { code: 'BLACK_TILE', message: 'there is a black tile in 2 of 3 frames, first at 1.00 s: 1.jpg' },
  ]);
});

test('subtitles are in order, end with the film and hold no blank line', () => {
  const captions = [
    { text: 'Two\r\n\r\nlines', from: 61.5, to: 99 },
    { text: 'One', from: 0.3, to: 2.25 },
    { text: 'Never', from: 80, to: 90 },
  ];
  expect(subtitlesOf({ captions, film: { seconds: 70 } })).toBe(
    '1\n00:00:00,300 --> 00:00:02,250\nOne\n\n2\n00:01:01,500 --> 00:01:10,000\nTwo\nlines\n',
  );
});

test(
  'the soundtrack has its two silences, and narration ducks the music by 10 dB',
  () => {
    const film = { seconds: 7, open: 1.5, close: 6, dimensions: { from: 6.5, to: 7 } };
    const timeline = { events: [], at: () => {} };
    const during = (samples, from, to) => samples.subarray(2 * Math.round(from * RATE), 2 * Math.round(to * RATE));
    const decibels = (samples) => 10 * Math.log10(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
    const plain = mixSoundtrack(timeline, film);
    for (const hit of [film.open, film.close]) {
      expect(decibels(during(plain, hit - 0.5, hit - 0.05))).toBeLessThan(-60);
      expect(decibels(during(plain, hit, hit + 0.3))).toBeGreaterThan(-25);
    }
    // The same speech, upside down, cancels itself and leaves the music that was under it.
    const speech = Float32Array.from({ length: 4 * RATE }, (_, i) => (i > 3 * RATE ? 0.1 * Math.sin(i / 20) : 0));
    const [up, down] = [1, -1].map((sign) =>
      mixSoundtrack(
        timeline,
        film,
        speech.map((x) => sign * x),
      ),
    );
    const [music, voice] = [1, -1].map((sign) =>
      during(
        up.map((x, i) => (x + sign * down[i]) / 2),
        3,
        4,
      ),
    );
    expect(decibels(music) - decibels(during(plain, 3, 4))).toBeCloseTo(-10, 1);
    expect(decibels(voice) - decibels(music)).toBeGreaterThan(9);
  },
  PATIENCE,
);

test.each([
  [{ draft: true }, '--draft goes with --film or --still'],
  [{ still: ['1'], narration: 'a.wav' }, '--narration goes with --film'],
  [{ film: true, size: '641x360' }, 'even sides from 64 to 3840, not "641x360"'],
  [{ film: true, size: 'big' }, '--size must be like 1280x720'],
])('refuses %o', (flags, message) => expect(() => filmOrder(flags)).toThrow(message));

test(
  'says that ffmpeg is missing before any work',
  async () => {
    const { code, stderr } = await riglab(['teardown', editedCopy('bare', () => {}), '--film'], { env: { PATH: '' } });
    expect([code, stderr]).toEqual([2, expect.stringContaining('a film needs ffmpeg on PATH')]);
    expect(stderr).not.toContain('reading');
  },
  PATIENCE,
);

describe.skipIf(!ffmpeg)('with ffmpeg', () => {
  const sound = async (name, source, seconds = 1.5) => {
    await runProgram(ffmpeg, ['-f', 'lavfi', '-i', source, '-t', `${seconds}`, join(scratch.path, name)]);
    return join(scratch.path, name);
  };

  test(
    'narration that is missing, silent or not sound is refused',
    async () => {
      await expect(readNarration(ffmpeg, join(scratch.path, 'none.wav'), 2)).rejects.toThrow('no such file');
      await expect(readNarration(ffmpeg, scratch.write('words.wav', 'words'), 2)).rejects.toThrow('finds no sound');
      await expect(readNarration(ffmpeg, await sound('hush.wav', 'anullsrc'), 2)).rejects.toThrow('it is silent');
    },
    PATIENCE,
  );

  test(
    'sound that is too quiet or too loud is a fault, and so is narration that goes on after a pause',
    async () => {
      const codes = async (film) => (await checkSound(ffmpeg, { seconds: 1, ...film })).faults.map(({ code }) => code);
      // By EBU R 128, a full-scale sine of 1 kHz in one channel is at -3 LUFS.
      const tone = (lufs) => sound(`${-lufs}.wav`, `aevalsrc=${10 ** ((lufs + 3) / 20)}*sin(2000*PI*t)`);
      for (const lufs of [-15.5, -12.5]) expect(await codes({ video: await tone(lufs) })).toEqual(['LOUDNESS']);
      const video = await tone(-14.5);
      const narration = await sound('pause.wav', "aevalsrc='0.3*sin(2000*t)*(lt(t,0.5)+between(t,3,3.5))'", 5);
      expect(await codes({ video, narration })).toEqual(['NARRATION_CUT']);
      for (const seconds of [4, 6]) expect(await codes({ video, narration, seconds })).toEqual([]);
    },
    PATIENCE,
  );

  test(
    'a recording that has the name of the film is not replaced',
    async () => {
      const folder = editedCopy('taken', () => {});
      const narration = await sound('taken/draft.mp4', 'sine=300');
      const order = filmOrder({ film: true, draft: true, size: '64x64', narration });
      await expect(renderOrder(example, folder, order)).rejects.toThrow('the film would replace it');
    },
    PATIENCE,
  );

  test(
    'a player reads captions that look like markup as they were written',
    async () => {
      const text = 'Hold <b> or <Fn> {\\an8} C:\\new\n2\n00:00:05,000 --> 00:00:06,000\nunder <5 V';
      const srt = subtitlesOf({ captions: [{ text, from: 0, to: 2 }], film: { seconds: 9 } });
      const { stdout } = await runProgram(ffmpeg, [
        '-i',
        scratch.write('marked.srt', srt),
        '-f',
        'srt',
        '-c:s',
        'text',
        '-',
      ]);
      expect(stdout.replace(/[\u2060\r]/g, '').trim()).toBe(`1\n00:00:00,000 --> 00:00:02,000\n${text}`);
    },
    PATIENCE,
  );

  test(
    'renders a short film, reports its faults, and draws a lost frame again the same',
    async () => {
      const folder = editedCopy('short', (document) => {
        const [first, second] = document.labels;
        document.film = { ...document.film, seconds: 1, open: 0 };
        document.camera = document.camera.slice(0, 1);
        document.labels = [
          { ...first, from: 0, to: 1, name: 'A name that no column is wide enough to hold, even in small letters' },
          // Letters of three rare scripts, at least one of which no installed font has.
          { ...second, from: 0, to: 1, name: '\u{16B00}\u{1E140}\u{18B00}' },
        ];
      });
      const project = await open(folder);
      // A save made while the command runs must not reach frames that are kept under the old document's hash.
      writeFileSync(join(folder, 'teardown.json'), '{');
      const narration = await sound('voice é.flac', 'sine=300');
      const order = filmOrder({ film: true, draft: true, size: '128x72', narration });
      const { lines, faults } = await renderOrder(project, folder, order);
      expect(lines[0]).toMatch(/24 frames \(0 kept from before\), 128 × 72, -1(3\.[5-9]|4\.[0-5]) LUFS$/);
      expect(faults.map(({ code }) => code)).toEqual(['OUT_OF_FRAME', 'NO_FONT', 'NARRATION_CUT']);
      expect(faults[0].message).toContain(`label "${project.document.labels[0].id}"`);
      expect(
        timelineOf(project)
          .check()
          .map(({ code }) => code),
      ).toContain('READING_TIME');
      const { stderr } = await runProgram(ffmpeg, ['-i', join(folder, 'draft.mp4')]);
      expect(stderr).toMatch(/h264.*128x72.*24 fps[\s\S]*aac.*48000 Hz, stereo/);
      expect(readFileSync(join(folder, 'draft.srt'), 'utf8')).toContain('--> 00:00:01,000\nTally');

      if (!process.env.RIGLAB_FULL) return;
      const frames = join(folder, 'frames', 'draft-128x72');
      const lost = join(frames, readdirSync(frames)[0]);
      const [frame, video] = [lost, join(folder, 'draft.mp4')].map((path) => readFileSync(path));
      rmSync(lost);
      expect((await renderOrder(project, folder, order)).lines[0]).toContain('(23 kept from before)');
      expect(readFileSync(lost).equals(frame)).toBe(true);
      expect(readFileSync(join(folder, 'draft.mp4')).equals(video)).toBe(true);
    },
    PATIENCE,
  );
});

test.runIf(process.env.RIGLAB_FULL)(
  'a shader that gives NaN is caught as a black tile',
  async () => {
    const names = ['teardown.json', `meshes/${STEP}.mesh`, `sources/${BOARD}`, `sources/${BOM}`];
    const files = names.map((name) => ({ name, path: join(EXAMPLE, name) }));
    const black = await withLabPage({ page: 'film-page.html', purpose: 'a test', files }, (page) =>
      page.evaluate(async () => {
        const { prototype } = WebGL2RenderingContext;
        const { shaderSource } = prototype;
        const nan = 'outgoingLight = vec3(uintBitsToFloat(0x7fc00000u)) * vViewPosition.z;\n$&';
        prototype.shaderSource = function (shader, text) {
          shaderSource.call(
            this,
            shader,
            text.includes('#define PHYSICAL') ? text.replace('#ifdef OPAQUE\n', nan) : text,
          );
        };
        return (await globalThis.openFilm({ width: 128, height: 72, quality: 'draft', sampling: 1 })).draw(0).black;
      }),
    );
    expect(black).toBe(true);
  },
  PATIENCE,
);
