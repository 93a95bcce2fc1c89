// FACTS.md: where every number on screen comes from.
import { core } from './core.js';
import { counted, describeCaptions, findTitle, lengthText, measuredWhole, sizeText } from './describe.js';

/** @typedef {import('./types.js').Fact} Fact */
/** @typedef {import('./project.js').Project} Project */

const hasNumber = (/** @type {string} */ text) => /\p{Nd}/u.test(text);

/**
 * Where a text quotes a fact, or -1. "5.1kg" does not quote "5.1k", and a bare "100" counts only on its own, since
 * "Lasts 100 hours" owes nothing to a resistor.
 * @type {(text: string, fact: string) => number}
 */
function placeOf(text, fact) {
  const [before, after] = /^[\d.,]+$/.test(fact)
    ? [/(^|·)\s*$/, /^\s*($|·)/]
    : [/(?<![\dA-Za-z.]|\d,)$/, /^(?![A-Za-z]|[.,]?\d)/];
  let at = text.indexOf(fact);
  while (at >= 0 && !(before.test(text.slice(0, at)) && after.test(text.slice(at + fact.length))))
    at = text.indexOf(fact, at + 1);
  return at;
}

/**
 * The facts that a text is made of. A number that none of them explains was typed by the user, and is listed so.
 * @type {(text: string, where: string, known: Fact[]) => Fact[]}
 */
function factsIn(text, where, known) {
  let rest = text;
  const used = [...known]
    .filter((fact) => hasNumber(fact.text))
    .sort((a, b) => b.text.length - a.text.length)
    .filter((fact) => {
      const found = placeOf(rest, fact.text) >= 0;
      for (let at = placeOf(rest, fact.text); at >= 0; at = placeOf(rest, fact.text))
        rest = `${rest.slice(0, at)} ${rest.slice(at + fact.text.length)}`;
      return found;
    })
    .map((fact) => ({ ...fact, what: `${where}: ${fact.what.toLowerCase()}` }));
  const typed = { text, what: where, file: 'teardown.json', method: 'typed by hand; no source file gives it' };
  return hasNumber(rest) ? [...used, typed] : used;
}

/** Every number in the film. @param {Omit<Project, 'facts'>} project */
export function filmFacts({ document, stack, descriptions, assembly }) {
  const general = [findTitle(assembly.sources), ...describeCaptions(stack, document).flatMap(({ facts }) => facts)];
  const whole = measuredWhole(stack, document.sources);
  /** @type {{ length: number }[]} */
  const lines = whole ? core().dimensionsOf(whole.box, [0, 0, 0]).slice(0, whole.lines) : [];
  const sizes = lines.map(({ length }, index) => ({
    text: sizeText([length]),
    what: `Dimension line: ${['width', 'depth', 'height'][index]}`,
    file: whole?.file ?? '',
    method: whole?.method ?? '',
  }));
  const anywhere = [...general, ...sizes, ...descriptions.flatMap(({ facts }) => facts)];
  return [
    ...sizes,
    ...factsIn(document.title, 'Title', general),
    ...document.labels.flatMap(({ id, part, name, spec }) =>
      [name, spec].flatMap((text) => factsIn(text, `Label ${id}`, descriptions[stack.indexOf(part)].facts)),
    ),
    ...document.captions.flatMap(({ id, text }) => factsIn(text, `Caption ${id}`, anywhere)),
  ];
}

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
    .map(({ id, placement }) => {
      const moved = [...(placement?.position ?? []), ...(placement?.rotation ?? [])].some((value) => value !== 0);
      return [id, moved ? 'moved by its placement in teardown.json; its height in the stack is assumed' : 'as drawn'];
    });
  return table(['File', 'Placement'], [...cads, ...boards]);
}

/** @param {Project} project */
function assumptions({ stack, assembly }) {
  const plainBodies = stack.parts.filter((part) => (part.drawnAs ?? -1) >= 0).map((part) => part.id);
  return [
    ...(plainBodies.length > 0 ? [`The package height of ${plainBodies.join(', ')} is assumed.`] : []),
    ...assembly.layouts
      .filter(({ board }) => board.file.thicknessAssumed)
      .map(({ id }) => `The thickness of ${id} is assumed.`),
    'Finishes, and colours that no file gives, are guessed from names.',
  ].map((line) => `- ${plain(line)}`);
}

/**
 * @param {Project} project
 * @param {{ id: string, licence: string | null, statedIn: string }[]} found what the files say of their licences
 */
export function factsPage(project, found) {
  const { document, stack, descriptions, mismatches } = project;
  const inPanels = stack.parts.flatMap(({ id }, index) =>
    descriptions[index].facts
      .filter(({ text }) => hasNumber(text))
      .map((fact) => ({ ...fact, what: `${id}: ${fact.what.toLowerCase()}` })),
  );
  const sources = document.sources.map(({ id, licence, credit }) => {
    const statedIn =
      found.find((source) => source.id === id && source.licence === licence)?.statedIn ?? 'your flag or edit';
    return [id, licence ? `${licence} (from ${statedIn})` : 'not stated', credit || 'not stated'];
  });
  const comparable = project.assembly.layouts.length > 0 && document.sources.length > 1;
  const sections = {
    'Numbers in the film': factTable(project.facts),
    Sources: table(['File', 'Licence', 'Credit'], sources),
    Mismatches:
      mismatches.length > 0
        ? mismatches.map(({ code, message }) => `- ${code}: ${plain(message)}`)
        : [comparable ? 'None found.' : 'Nothing was compared: that takes a board and another file.'],
    Placement: placementNotes(project),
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
