/** @param {number} seconds */
const stamp = (seconds) => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23).replace('.', ',');

/** SubRip text. A blank line would end a cue, so none is kept. @param {import('../../js/internal/teardown/types.js').TeardownDocument} document */
export const subtitlesOf = ({ captions, film }) =>
  captions
    .filter(({ from, text }) => from < film.seconds && text.trim())
    .sort((a, b) => a.from - b.from)
    .map(({ from, to, text }, index) => {
      const lines = text.trim().replace(/\s*[\r\n]\s*/g, '\n');
      return `${index + 1}\n${stamp(from)} --> ${stamp(Math.min(to, film.seconds))}\n${lines}\n`;
    })
    .join('\n');
