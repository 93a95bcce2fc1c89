import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkTimeline } from '../js/tools/film/timeline.js';
import { counted } from '../js/tools/library.js';
import { printable } from '../js/tools/printable.js';
import { findThree } from '../js/tools/sandbox/find-three.js';
import { LICENCE_FILE } from '../js/tools/teardown/credits.js';
import { DOCUMENT, readDocument } from '../js/tools/teardown/library.js';
import { isZipped, projectFolderAt } from '../js/tools/teardown/locate.js';
import { makeProject } from '../js/tools/teardown/make-project.js';
import { FACTS, PROJECT_ZIP } from '../js/tools/teardown/project-files.js';
import { secondsToSay } from './film/speech.js';
import { storyFrom } from './film/story-flags.js';
import { filmOrder, renderOrder } from './film.js';
import { EXIT, readArguments, UsageError } from './lib/command.js';
import { openArchive } from './teardown/archive.js';
import { choicesFrom } from './teardown/choices.js';
import { withEncodings } from './teardown/encodings.js';
import { readInput } from './teardown/folder.js';
import { threadKernel } from './teardown/kernel.js';
import { openProject } from './teardown/project-writer.js';

const USAGE = `Usage: riglab teardown FILE... -o DIR [OPTIONS]
       riglab teardown DIR [OPTIONS]
       riglab teardown PROJECT.zip [-o DIR] [OPTIONS]

Makes a teardown project from STEP or IGES, .kicad_pcb and BOM files: an editable ${DOCUMENT}, and ${FACTS} with
the source of every number. Running it again, with files or on the project alone, keeps your edits.
A zip from the lab is unpacked first, by default into a folder of its own name.

  -o, --output DIR       the project's folder
  --board [FILE=]N       which board of a panel, from 1 at the left (default: the one whose holes fit best)
  --title TEXT           the product's name (default: the board's title, or the file's name)
  --accent '#RRGGBB'     the colour of measured things (default #ff6b3d)
  --seconds N            the film's length (default 20; longer films have more close-ups)
  --licence [FILE=]TEXT  the licence of every file, or of one
  --credit [FILE=]TEXT   who made every file, or one
  --url [FILE=]URL       where every file, or one, is published (default: its git repository's remote)
  --commit [FILE=]HASH   the revision of every file, or of one (default: its git repository's)
  --encoding [FILE=]NAME the encoding of every file, or of one, such as shift_jis (default: detected)
  --strict               also exit 1 when BOM, board and case do not match

  --card TEXT            the line under the title on the title card
  --opening NAME         turn, motion or assemble
  --ending NAME          dimensions, drawing or sheet
  --moves LIST           graze, rise, both with a comma between, or none
  --motion KIND=PART     one real motion: press, hinge or turn, of parts with commas between; or none

  --film                 render film.mp4 and film.srt into the project; a stopped run resumes
  --still SECONDS        render that moment as still-SECONDS.jpg; may be repeated
  --draft                render quickly, at a small size; the film is then draft.mp4
  --size WxH             in pixels (default 1920x1080, or 960x540 for a draft)
  --narration FILE       a recording to lay over the film from its start, with the music ducked
  --speak 'PROGRAM ARGS' say the captions with a speech program, such as 'espeak-ng --stdout'. It reads the text on
                         standard input, and writes sound to standard output or to the argument {wav}

STEP and IGES need the package occt-import-js. Rendering needs playwright-core and Chromium, and a film ffmpeg.
Exits 1 if the camera enters a solid, a text is not up long enough to be read, or what was rendered has a fault.`;

const OPTIONS = /** @type {const} */ ({
  output: { type: 'string', short: 'o' },
  board: { type: 'string', multiple: true },
  title: { type: 'string' },
  accent: { type: 'string' },
  seconds: { type: 'string' },
  licence: { type: 'string', multiple: true },
  license: { type: 'string', multiple: true },
  credit: { type: 'string', multiple: true },
  url: { type: 'string', multiple: true },
  commit: { type: 'string', multiple: true },
  encoding: { type: 'string', multiple: true },
  strict: { type: 'boolean' },
  card: { type: 'string' },
  opening: { type: 'string' },
  ending: { type: 'string' },
  moves: { type: 'string' },
  motion: { type: 'string' },
  film: { type: 'boolean' },
  still: { type: 'string', multiple: true },
  draft: { type: 'boolean' },
  size: { type: 'string' },
  narration: { type: 'string' },
  speak: { type: 'string' },
});

/** @type {(project: Awaited<ReturnType<typeof makeProject>>, folder: string) => string[]} */
function summary({ document, stack, panels, facts, notes }, folder) {
  const sizes = facts
    .filter(({ what }) => what.startsWith('Dimension line'))
    .map(({ text }) => Number.parseFloat(text));
  const boards = document.sources.flatMap(({ id, board }) =>
    (panels[id] ?? []).map((line, index) => `${id} board ${index + 1}: ${line}${index + 1 === board ? ' (used)' : ''}`),
  );
  const unlicensed = document.sources.filter(({ licence }) => !licence).map(({ id }) => id);
  const typed = facts.filter(({ file }) => file === DOCUMENT);
  return [
    `${document.title}: ${counted(stack.parts.length, 'part')} in ${counted(document.layers.length, 'layer')}, ` +
      `${sizes.length > 0 ? `${sizes.join(' × ')} mm, ` : ''}a film of ${document.film.seconds} s`,
    ...boards,
    ...notes.map((note) => `note: ${note}`),
    ...typed.map(({ what, text }) => `note: no source file gives the number in "${text}" (${what})`),
    ...(unlicensed.length > 0
      ? [`note: nothing states the licence of ${unlicensed.join(', ')}; give it with --licence`]
      : []),
    `wrote ${join(folder, DOCUMENT)} and ${FACTS}`,
  ];
}

/** @param {import('../js/tools/film/timeline.js').Notice} fault */
const errorLine = ({ code, message }) => `error ${code}: ${message}`;

/** @param {string[]} args */
export async function run(args) {
  const given = readArguments(args, OPTIONS, USAGE);
  if (!given) return EXIT.clean;
  const { values, positionals } = given;
  const alone = positionals.length === 1 && !values.output ? projectFolderAt(positionals[0]) : undefined;
  const zip = positionals.length === 1 ? positionals.find(isZipped) : undefined;
  const folder = alone ?? values.output ?? zip?.replace(PROJECT_ZIP, '');
  if (!folder)
    throw new UsageError(positionals.length > 0 ? "name the project's folder with -o" : 'name the files', USAGE);
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new Error(`${folder} is a file; -o names a folder`);

  const order = filmOrder(values);
  const files = await withEncodings(alone || zip ? [] : positionals.map(readInput), values.encoding);
  const { read: previous, write } = zip ? openArchive(zip, folder) : openProject(folder);
  const existing = await previous(DOCUMENT);
  const named = files.map(({ name }) => name).filter((name) => !LICENCE_FILE.test(name));
  const ids = named.length === 0 && existing ? readDocument(existing).sources.map(({ id }) => id) : named;
  const choices = {
    ...choicesFrom(values, ids),
    story: storyFrom(values),
    secondsToSay: order?.speaker ? secondsToSay(order.speaker) : undefined,
  };
  const THREE = await import(findThree(join(folder, DOCUMENT)));
  const onProgress = (/** @type {string} */ message) => console.error(printable(message));
  const project = await makeProject(files, { THREE, kernel: threadKernel, previous, choices, onProgress });
  await write(project.files);

  const faults = checkTimeline(project);
  const lines = [
    ...summary(project, folder),
    ...project.mismatches.map(({ code, message }) => `mismatch ${code}: ${message}`),
    ...faults.map(errorLine),
  ];
  console.log(lines.map(printable).join('\n'));
  if (order) {
    const rendered = await renderOrder(project, folder, order);
    console.log([...rendered.lines, ...rendered.faults.map(errorLine)].map(printable).join('\n'));
    faults.push(...rendered.faults);
  }
  return faults.length > 0 || (values.strict && project.mismatches.length > 0) ? EXIT.violations : EXIT.clean;
}
