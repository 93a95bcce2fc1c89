/** @param {number} seconds */
const stamp = (seconds) => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23).replace('.', ',');

/** Where players would see a tag, a style code, a line break or a cue's times. */
const MARKUP = /<(?=[^<>]*>)|\{(?=\\|\w:)|\\(?=[Nnh])|--(?=>)/g;

/** SubRip has no escapes, so an invisible word joiner breaks up what looks like markup. @param {string} text */
const asText = (text) => text.replace(MARKUP, '$&\u2060');

/** @param {string} text */
const linesOf = (text) =>
  text
    .replace(/(?![\r\n])\p{Cc}/gu, ' ')
    .trim()
    .replace(/\s*[\r\n]\s*/g, '\n');

/**
 * SubRip text, with a translation under its caption. A blank line would end a cue, so none is kept.
 * @param {import('../../internal/teardown/types.js').TeardownDocument} document
 */
export const subtitlesOf = ({ captions, film }) =>
  captions
    .map(({ from, to, text, translation = '' }) => ({ from, to, text: `${text}\n${translation}` }))
    .filter(({ from, text }) => from < film.seconds && linesOf(text))
    .sort((a, b) => a.from - b.from)
    .map(({ from, to, text }, index) => {
      const lines = asText(linesOf(text));
      return `${index + 1}\n${stamp(from)} --> ${stamp(Math.min(to, film.seconds))}\n${lines}\n`;
    })
    .join('\n');
