// Where every number in a film comes from.
import { core } from './core.js';
import { describeCaptions, measuredWhole, sizeText } from './describe.js';
import { findTitle } from './titles.js';

/** @typedef {import('./types.js').Fact} Fact */
/** @typedef {import('./project.js').Project} Project */

export const hasNumber = (/** @type {string} */ text) => /\p{Nd}/u.test(text);

/** @type {(text: string) => string[]} */
const numbersIn = (text) => text.match(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu)?.map((number) => number.replaceAll(',', '.')) ?? [];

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

/** A view from above has no height, and a sheet has no lines. @type {(whole: { lines: number }, film: import('./types.js').Film) => number} */
export const linesShown = ({ lines }, { dimensions, drawing }) =>
  dimensions.to > dimensions.from ? Math.min(lines, drawing === undefined ? 3 : 2) : 0;

/** Every number in the film. @param {Omit<Project, 'facts'>} project */
export function filmFacts({ document, stack, descriptions, assembly }) {
  const general = [findTitle(assembly.sources), ...describeCaptions(stack, document).flatMap(({ facts }) => facts)];
  const whole = measuredWhole(stack, document.sources);
  /** @type {{ length: number }[]} */
  const lines = whole ? core().dimensionsOf(whole.box, [0, 0, 0]).slice(0, linesShown(whole, document.film)) : [];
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
    ...factsIn(document.story?.card ?? '', 'Title card', anywhere),
    ...document.captions.flatMap(({ id, text, translation = '', spoken = '' }) => {
      // Other words for a caption claim nothing new while their numbers are its own.
      const others = [translation, spoken].filter((other) =>
        numbersIn(other).some((n) => !numbersIn(text).includes(n)),
      );
      return [text, ...others].flatMap((words) => factsIn(words, `Caption ${id}`, anywhere));
    }),
  ];
}
