// A project's story as the core takes it, with parts by their indices.

/** @import { Stack } from '../../internal/teardown/assembly.js' */
/** @import { Story, TeardownDocument } from '../../internal/teardown/types.js' */

/** @type {(story: Story | undefined, stack: Stack) => object | undefined} */
export const motionOf = (story, { indexOf }) =>
  story?.motion && { ...story.motion, parts: story.motion.parts.map(indexOf) };

/**
 * @param {Pick<TeardownDocument, 'film' | 'story' | 'materials'>} document
 * @param {Stack} stack
 */
export const stagingOf = ({ film, story, materials }, stack) => ({
  seconds: film.seconds,
  open: film.open,
  close: film.close,
  assemble: film.assemble?.at,
  sheet: film.sheet,
  alone: film.assemble && stack.indexOf(film.assemble.around),
  motion: motionOf(story, stack),
  motionAt: film.motion,
  landing: story?.landing,
  rubber: stack.parts.flatMap(({ id }, index) => (materials[id]?.finish === 'rubber' ? [index] : [])),
});
