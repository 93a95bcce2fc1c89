// FACTS.md, which lists the source of every number on screen.
import { counted } from '../../internal/counted.js';
import { core } from '../../internal/teardown/core.js';
import { lengthText } from '../../internal/teardown/describe.js';
import { hasNumber } from '../../internal/teardown/facts.js';
import { motionOf } from '../film/staging.js';
import { originCells } from './origin.js';

/** @import { Project } from '../../internal/teardown/project.js' */
/** @import { Fact, Origin } from '../../internal/teardown/types.js' */

const PLACED_BY = {
  origin: 'as drawn',
  holes: "on another file's holes, resting on its faces",
  outline: "on another file's outline, resting on its faces",
  assumed: "on another file's holes or outline; its height in the stack is assumed",
  nothing: 'laid out beside the rest, since nothing says where it goes',
  copy: 'left out, since another file holds the same parts, assembled',
  apart: 'as drawn, though its own solids are not assembled',
  hand: 'by your edit to teardown.json',
};

/** Users' text stays text. @param {string} text */
const plain = (text) =>
  text.replace(/\p{Cc}+/gu, ' ').replace(/[\\`*[\]<>|&#~]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');

/** @type {(heading: string[], rows: string[][]) => string[]} */
const table = (heading, rows) =>
  [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.map(plain).join(' | ')} |`);

/** @param {Fact[]} facts */
const factTable = (facts) =>
  table(
    ['Shown', 'What', 'File', 'How it was found'],
    facts.map(({ text, what, file, method }) => [text, what, file, method]),
  );

/** @param {Project} project */
function placementNotes({ assembly, agreements, document }) {
  const boards = assembly.layouts.map(({ id, twin, board }) => {
    const holes = (agreements.get(id) ?? [])
      .filter(({ matched }) => matched >= 2)
      .map((other) => `${counted(other.matched, 'hole')} match ${other.id}, within ${lengthText(other.error)} mm`);
    const panel = board.file.boards.length > 1 ? [`board ${board.index + 1} of ${board.file.boards.length}`] : [];
    const stacked = assembly.parts.some((part) => part.file !== id);
    const height = twin
      ? [`it replaces the board drawn in ${twin.file}`]
      : stacked
        ? ['its height in the stack is assumed']
        : [];
    return [id, [...panel, ...holes, ...height].join('; ') || 'as drawn'];
  });
  const cads = document.sources
    .filter(({ kind }) => kind === 'cad')
    .map(({ id, placedBy = 'origin', turn }) => [id, PLACED_BY[turn?.some(Boolean) ? 'hand' : placedBy]]);
  return table(['File', 'Placement'], [...cads, ...boards]);
}

/** No source file says how a part moves. @param {Project} project */
function motionNotes({ document: { story }, stack }) {
  const landing = story?.landing ? ['How the top layer lands is assumed.'] : [];
  if (!story?.motion) return landing;
  const { kind, parts, ...given } = story.motion;
  const { by, degrees, axis, pivot } = core().actOf(stack.product.parts, motionOf(story, stack), 0);
  const point = (/** @type {number[]} */ values) => `(${values.map(lengthText).join(', ')})`;
  const how =
    kind === 'press'
      ? `${lengthText(Math.hypot(...by))} mm along ${point(axis)}`
      : `${degrees} degrees about ${point(axis)} through ${point(pivot)}`;
  const typed =
    Object.keys(given).length > 0 ? ` You gave its ${Object.keys(given).join(' and ')} in teardown.json.` : '';
  return [`The ${kind} of ${parts.join(', ')} is assumed: ${how}.${typed}`, ...landing];
}

/** @param {Project} project */
function assumptions(project) {
  const { stack, assembly } = project;
  const plainBodies = stack.parts.filter((part) => (part.drawnAs ?? -1) >= 0).map((part) => part.id);
  return [
    ...(plainBodies.length > 0 ? [`The package height of ${plainBodies.join(', ')} is assumed.`] : []),
    ...assembly.layouts
      .filter(({ board }) => board.file.thicknessAssumed)
      .map(({ id }) => `The thickness of ${id} is assumed.`),
    ...motionNotes(project),
    'Finishes, and colours that no file gives, are guessed from names.',
    'A part that no file names is called after its shape, and a well-known part number after what it stands for.',
  ].map((line) => `- ${plain(line)}`);
}

/**
 * @param {Project} project
 * @param {{ id: string, licence: string | null, statedIn: string, fingerprint?: string, origin?: Origin }[]} found
 *   what is known of the files
 * @param {string[]} crossings
 */
export function factsPage(project, found, crossings) {
  const { document, stack, descriptions, mismatches } = project;
  const inPanels = stack.parts.flatMap(({ id }, index) =>
    descriptions[index].facts
      .filter(({ text }) => hasNumber(text))
      .map((fact) => ({ ...fact, what: `${id}: ${fact.what.toLowerCase()}` })),
  );
  const sources = document.sources.map((own) => {
    const { id, licence, credit } = own;
    const origin = originCells(
      own,
      found.find((source) => source.id === id),
    );
    const statedIn =
      found.find((source) => source.id === id && source.licence === licence)?.statedIn ?? 'your flag or edit';
    return [id, licence ? `${licence} (from ${statedIn})` : 'not stated', credit || 'not stated', ...origin];
  });
  const comparable = document.sources.length > 1;
  const sections = {
    'Numbers in the film': factTable(project.facts),
    Sources: table(['File', 'Licence', 'Credit', 'URL', 'Commit'], sources),
    Mismatches:
      mismatches.length > 0
        ? mismatches.map(({ code, message }) => `- ${code}: ${plain(message)}`)
        : [comparable ? 'None found.' : 'Nothing was compared: that takes two files.'],
    Placement: placementNotes(project),
    'Order of opening':
      crossings.length > 0
        ? crossings.map((line) => `- ${plain(line)}`)
        : ['No part was found to pass through another.'],
    'Assumed, and never shown as a number': assumptions(project),
    "Numbers in the parts' panels": factTable(inPanels),
  };
  return [
    `# Facts: ${plain(document.title)}\n`,
    'Written afresh by each run of `riglab teardown`. Lengths are rounded to 0.01 mm. A size that ends on a curve is',
    "measured on triangles, and may fall short by about a thousandth of the part's size.",
    ...Object.entries(sections).flatMap(([heading, lines]) => [`\n## ${heading}\n`, ...lines]),
    '',
  ].join('\n');
}
