// Chooses what a film shows: the user's story if they have one, with their flags laid over it.
import { same } from '../../internal/same.js';
import { core } from '../../internal/teardown/core.js';
import { checkParts } from '../../internal/teardown/document.js';

/** @import { Stack } from '../../internal/teardown/assembly.js' */
/** @import { Choices, Story, TeardownDocument } from '../../internal/teardown/types.js' */

/** @type {(stack: Stack) => Story} */
function usualStory({ parts, product }) {
  const key = parts[core().keyToPress(product)];
  return {
    card: 'Teardown',
    opening: key ? 'motion' : 'turn',
    ending: 'dimensions',
    moves: [],
    landing: true,
    ...(key && { motion: { kind: 'press', parts: [key.id] } }),
  };
}

/** @type {(story: Story) => Story} */
const withoutMotion = ({ motion, ...story }) => (story.opening === 'motion' ? { ...story, opening: 'turn' } : story);

/**
 * An edited story is kept whole, and a project that has none gets none, so its film stays as it was.
 * @param {Stack} stack
 * @param {import('./plan.js').History} history
 * @param {Choices['story']} flags
 * @param {{ layers: TeardownDocument['layers'], ids: string[], isOffScreen: (id: string) => boolean }} product
 */
export function planStory(stack, { base, mine }, flags, { layers, ids, isOffScreen }) {
  const generated = usualStory(stack);
  let story = !mine.version || (mine.story && same(base.story, mine.story)) ? generated : mine.story;
  const { motion, ...others } = flags ?? {};
  const lost = story?.motion?.parts.some(isOffScreen) ? [`your ${story.motion.kind}`] : [];
  if (story && (lost.length > 0 || motion === null)) story = withoutMotion(story);
  if (motion || Object.keys(others).length > 0) story = { ...story, ...others, ...(motion && { motion }) };
  checkParts({ layers, story }, ids);
  return { story, generated, lost };
}
