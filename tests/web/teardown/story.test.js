import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { createSpeaker, secondsToSay } from '../../../cli/film/speech.js';
import { storyFrom } from '../../../cli/film/story-flags.js';
import { filmOrder } from '../../../cli/film.js';
import { findProgram } from '../../../cli/lib/find-program.js';
import { choicesFrom } from '../../../cli/teardown/choices.js';
import { folderReader, readInput } from '../../../cli/teardown/folder.js';
import { createTeardown } from '../../../js/internal/teardown/deployable.js';
import { readProject } from '../../../js/internal/teardown/project.js';
import { narrate } from '../../../js/tools/film/narration.js';
import { subtitlesOf } from '../../../js/tools/film/subtitles.js';
import { timelineOf } from '../../../js/tools/film/timeline.js';
import { publicUrl } from '../../../js/tools/teardown/origin.js';
import { nudgeParts } from '../../../web-lab/views/teardown/picture/nudges.js';
import { createShotPlanner } from '../../../web-lab/views/teardown/picture/shot-planner.js';
import { riglab, runProgram, scratchFolder } from '../support/command.js';
import { BOARD, EXAMPLE, edited, FIXTURES, make, textIn } from './support.js';

const PATIENCE = 600_000;
const scratch = scratchFolder();
const [ffmpeg, espeak, git] = ['ffmpeg', 'espeak-ng', 'git'].map((name) => findProgram(name));
const previous = folderReader(EXAMPLE);
const example = await readProject(previous, { THREE });
const small = await make([], { previous: folderReader(join(FIXTURES, 'v1')) });
const plannerOf = (project) => createShotPlanner(project, { width: 1920, height: 1080 });
const retold = (project, flags) => make([], { previous: edited(project), choices: { story: storyFrom(flags) } });

test('a project with no story gets none, and nothing but its two clips moves its parts', () => {
  expect(small.document.story).toBeUndefined();
  expect(Object.keys(small.document.film)).toEqual(['seconds', 'fov', 'open', 'close', 'dimensions']);
  const timeline = timelineOf(small);
  for (let time = 0; time < timeline.seconds; time += 0.1) expect(timeline.at(time).nudges).toEqual([]);
});

test("the example's key goes down and comes back under the title card, and every key travels as it lands", () => {
  const { film, story } = example.document;
  const teardown = createTeardown(example, { THREE, scale: 1, paint: false });
  const key = teardown.root.getObjectByName(story.motion.parts[0]);
  const planner = plannerOf(example);
  const rest = key.position.y;
  const { view, card, captions } = planner.shotAt(film.motion + 0.3);
  const putBack = nudgeParts(teardown.root, view.nudges);
  expect(rest - key.position.y).toBeCloseTo(0.3 * 6.5, 3);
  putBack();
  expect(key.position.y).toBe(rest);
  expect([card.title, captions[0].text]).toEqual(['Tally', '']);
  expect(planner.timeline.at(film.open).nudges).toEqual([]);
  const dipping = planner.timeline.events
    .filter(({ type, part }) => type === 'land' && part.startsWith('keycap'))
    .map(({ time, part }) => planner.timeline.at(time + 0.05).nudges.find((nudge) => nudge.part === part).by[1]);
  expect(dipping).toEqual(Array(6).fill(expect.closeTo(-0.3 * 6.5, 3)));
});

test(
  'a film may open on one part alone, and end on a sheet that names each kind or says why not',
  async () => {
    const story = storyFrom({ opening: 'assemble', ending: 'sheet', moves: 'graze,rise', motion: 'turn=brass-dial' });
    const project = await make([], { previous, choices: { story } });
    const planner = plannerOf(project);
    expect(planner.timeline.check()).toEqual([]);
    expect(planner.timeline.at(1).nudges.filter(({ by }) => by[1] !== 0)).toHaveLength(project.stack.parts.length - 1);
    const { labels, dimensions, view } = planner.shotAt(planner.timeline.seconds);
    expect([view.clip, view.clipTime, dimensions]).toEqual(['open', project.stack.motion.openSeconds, []]);
    expect(planner.shotAt(planner.timeline.seconds - 1).view).toEqual(view);
    expect(labels.map(({ index }) => index).sort((a, b) => a - b)).toEqual(labels.map((_, index) => index + 1));
    expect(new Set(labels.map(({ column, row }) => `${column.side} ${row}`)).size).toBe(labels.length);
    const unnamed =
      project.notes
        .find((note) => note.includes('closing sheet'))
        ?.split(': ')[1]
        .split(', ') ?? [];
    const kinds = new Set(project.descriptions.map(({ name, spec }) => name + spec));
    expect(labels.length + unnamed.length).toBe(kinds.size);
    const [shown, assumed] = textIn(project, 'FACTS.md').split('## Assumed');
    expect(assumed).toContain('The turn of brass-dial is assumed: 90 degrees about (0, 1, 0)');
    expect(shown).not.toMatch(/degrees|Dimension line/);
  },
  PATIENCE,
);

test('a drawing is square to the frame and true to scale, has no height, and stays chosen', async () => {
  const project = await make([], { previous: edited(await retold(small, { ending: 'drawing' })) });
  const { drawing, dimensions } = plannerOf(project).shotAt(project.document.film.seconds);
  const [across, up] = dimensions.map(({ text, ends: [a, b] }) => ({
    scale: Math.hypot(a.x - b.x, a.y - b.y) / Number.parseFloat(text),
    lean: Math.min(Math.abs(a.x - b.x), Math.abs(a.y - b.y)),
  }));
  expect(dimensions).toHaveLength(2);
  expect(across.scale / up.scale).toBeCloseTo(1, 2);
  expect(across.lean + up.lean).toBeLessThan(1);
  expect([drawing.paper, drawing.trace().lines.length >= 4]).toEqual([1, true]);
});

test.each([
  [{ opening: 'motion' }, 'story.motion must name one'],
  [{ motion: 'hinge=no-such' }, 'story.motion.parts[0] is "no-such", which is not a part'],
  [{ motion: 'wobble=lid' }, '--motion must be none, or one of press, hinge, turn'],
  [{ moves: 'graze,dive' }, '--moves must be one of graze, rise, not "dive"'],
])('refuses %o', (flags, message) => expect((async () => retold(small, flags))()).rejects.toThrow(message));

test('a translation is under its caption, has time to be read, and owns up to a number of its own', async () => {
  const translation = 'Eine lange Übersetzung, die viel mehr Zeit zum Lesen braucht: 77';
  const project = await make([], { previous: edited(small, (own) => Object.assign(own.captions[0], { translation })) });
  const [{ text, from, to }] = project.document.captions;
  expect(to - from).toBeGreaterThan(1.5 + translation.length / 15);
  expect(subtitlesOf(project.document)).toContain(`\n${text}\n${translation}\n`);
  expect(plannerOf(project).shotAt(from + 1).captions).toMatchObject([{ text, translation }]);
  expect(project.facts).toContainEqual(expect.objectContaining({ text: translation, file: 'teardown.json' }));
});

test.each([
  ['https://ada:secret@example.org/a/b.git?token=secret#secret', 'https://example.org/a/b.git'],
  ['git@example.org:a/b.git', 'ssh://example.org/a/b.git'],
  ['/home/ada/b', undefined],
  ['file:///home/ada/b', undefined],
])('the address %s is published as %s', (given, shown) => expect(publicUrl(given)).toBe(shown));

test.skipIf(!git)(
  "FACTS.md has a file's repository and commit, and says if the file differs",
  async () => {
    const folder = join(scratch.path, 'repository');
    mkdirSync(folder);
    const path = join(folder, BOARD);
    cpSync(join(EXAMPLE, 'sources', BOARD), path);
    const run = (...args) => runProgram(git, ['-C', folder, '-c', 'user.name=a', '-c', 'user.email=a@b', ...args]);
    await run('init');
    await run('remote', 'add', 'origin', 'https://ada:secret@example.org/tally.git');
    await run('commit', '--allow-empty', '-m', 'a');
    expect(readInput(path).origin).toBeUndefined();
    await run('add', BOARD);
    await run('commit', '-m', 'b');
    const commit = (await run('rev-parse', 'HEAD')).stdout.trim();
    const clean = await make([readInput(path)]);
    const facts = async (...args) => textIn(await make(...args), 'FACTS.md');
    expect(await facts([], { previous: edited(clean) })).toContain(
      `| https://example.org/tally.git | ${commit} (the file is as committed) |`,
    );
    expect(textIn(clean, 'teardown.json')).not.toContain('secret');
    writeFileSync(path, `${readFileSync(path)}\n`);
    expect(await facts([readInput(path)])).toContain(`${commit} (the file differs from this commit)`);
    const choices = choicesFrom({ url: ['https://example.org/other'], commit: ['abc1234'] }, [BOARD]);
    expect(await facts([readInput(path)], { choices })).toContain(
      '/other | abc1234 (stated; not compared with the file)',
    );
  },
  PATIENCE,
);

describe.skipIf(!ffmpeg)('speech', () => {
  test('a program that is missing, fails or says nothing is named', () => {
    const node = (script) => createSpeaker(`"${process.execPath}" -e "${script}"`, ffmpeg);
    expect(() => filmOrder({ film: true, speak: 'no-such-voice -x' })).toThrow('there is no program "no-such-voice"');
    expect(() => createSpeaker('say "a', ffmpeg)).toThrow('quote that is not closed');
    expect(() => node("console.error('no voice');process.exit(3)")('Hi')).toThrow('ended with 3: no voice');
    expect(() => node('console.log(1)')('Hi')).toThrow('gave no sound');
  });

  test.skipIf(!espeak)(
    'each cue lasts as long as its speech and a little more, and one that is held to less is a fault',
    async () => {
      const speak = createSpeaker('espeak-ng -w {wav}', ffmpeg);
      const spoken = '--version, which is said, and then goes on for much longer than the caption takes to read';
      const project = await make([], {
        previous: edited(small, (own) => Object.assign(own.captions[0], { spoken })),
        choices: { secondsToSay: secondsToSay(speak) },
      });
      const [first] = project.document.captions;
      const length = secondsToSay(speak)(spoken);
      expect(length).toBeGreaterThan(4);
      expect(first.to - first.from - length).toBeGreaterThanOrEqual(0.6);
      expect(project.document.film.open - first.from - length).toBeGreaterThan(0.55);
      const { samples, faults } = narrate(project.document, speak);
      expect([faults, samples.findIndex(Boolean) / 48_000]).toEqual([[], expect.closeTo(first.from, 3)]);
      const hurried = { ...project.document, captions: [{ ...first, to: first.from + length }] };
      expect(narrate(hurried, speak).faults).toMatchObject([{ code: 'SPEAKING_TIME' }]);
    },
    PATIENCE,
  );

  test.runIf(espeak && process.env.RIGLAB_FULL)(
    'a whole film is spoken, and ends on its drawing with no fault',
    async () => {
      const folder = join(scratch.path, 'spoken');
      cpSync(join(FIXTURES, 'v1'), folder, { recursive: true });
      const film = ['--film', '--draft', '--size', '128x72', '--seconds', '1', '--speak', 'espeak-ng --stdout'];
      const { code, stdout } = await riglab(['teardown', folder, '--card', 'Spoken', '--ending', 'drawing', ...film]);
      expect([code, stdout]).toEqual([0, expect.stringContaining('draft.mp4')]);
    },
    PATIENCE,
  );
});
