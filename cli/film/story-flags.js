// The flags that edit a project's story.
import { ENDINGS, MOTIONS, MOVES, OPENINGS } from '../../js/tools/teardown/library.js';
import { UsageError } from '../lib/command.js';

/** @type {(flag: string, words: string[], text: string) => any} */
function oneOf(flag, words, text) {
  if (words.includes(text)) return text;
  throw new UsageError(`--${flag} must be one of ${words.join(', ')}, not "${text}"`);
}

/** @param {string} text */
function motionFrom(text) {
  const [, kind, parts] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  if (MOTIONS.includes(kind)) return { kind: /** @type {any} */ (kind), parts: parts.split(',') };
  throw new UsageError(`--motion must be none, or one of ${MOTIONS.join(', ')} as in press=PART, not "${text}"`);
}

/**
 * @param {{ card?: string, opening?: string, ending?: string, moves?: string, motion?: string }} flags
 * @returns {import('../../js/tools/teardown/library.js').Choices['story']}
 */
export const storyFrom = ({ card, opening, ending, moves, motion }) => ({
  ...(card !== undefined && { card }),
  ...(opening !== undefined && { opening: oneOf('opening', OPENINGS, opening) }),
  ...(ending !== undefined && { ending: oneOf('ending', ENDINGS, ending) }),
  ...(moves !== undefined && {
    moves: moves === 'none' ? [] : [...new Set(moves.split(','))].map((move) => oneOf('moves', MOVES, move)),
  }),
  ...(motion !== undefined && { motion: motion === 'none' ? null : motionFrom(motion) }),
});
