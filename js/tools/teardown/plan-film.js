// Plans a project's film: its texts, their times and the camera.
import { same } from '../../internal/same.js';
import { core } from '../../internal/teardown/core.js';
import { describeCaptions, describeParts } from '../../internal/teardown/describe.js';
import { rounded, vector } from '../../internal/teardown/geometry.js';
import { wordsToSay } from '../film/narration.js';
import { motionOf } from '../film/staging.js';
import { readingTimeOf } from '../film/timeline.js';
import { merge } from './edits.js';

/** @import { Choices, Film, TeardownDocument } from '../../internal/teardown/types.js' */
/** @import { History } from './plan.js' */

export const CLOSE_UP = 'macro-';
export const SHEET = 'sheet-';

/**
 * @param {import('../../internal/teardown/assembly.js').Stack} stack
 * @param {Pick<TeardownDocument, 'title' | 'sources' | 'story'>} document
 * @param {History} history
 * @param {{ seconds: number } & Pick<Choices, 'secondsToSay'>} timing
 */
export function planFilm(stack, document, { base, mine }, { seconds, secondsToSay }) {
  const { story = {} } = document;
  const descriptions = describeParts(stack);
  /** @type {{ overview: number[], macros: number[] }} */
  const subjects = core().chooseSubjects(stack.product, seconds);
  /** @type {(prefix: string, index: number) => number} The part that the user has pointed this one's label at. */
  const subjectOf = (prefix, index) => {
    const own = mine.labels?.find(({ id }) => id === prefix + stack.parts[index].id);
    return (own && stack.indexOf(own.part)) ?? index;
  };
  /** @type {(prefix: string) => (index: number) => { id: string, part: string, name: string, spec: string }} */
  const label = (prefix) => (index) => {
    // `part` stays as generated, so that pointing the label elsewhere goes on reading as an edit.
    const { id } = stack.parts[index];
    const { name, spec } = descriptions[subjectOf(prefix, index)];
    return { id: prefix + id, part: id, name, spec };
  };
  // A label that the user has worked on keeps its place in the film.
  const editedParts = (/** @type {string} */ prefix) =>
    (mine.labels ?? [])
      .filter((own) => own.id.startsWith(prefix) && !base.labels?.some((was) => same(was, own)))
      .flatMap(({ id }) => stack.indexOf(id.slice(prefix.length)) ?? []);
  /** @type {(a: number, b: number) => boolean} Whether their labels would read the same. */
  const areAlike = (a, b) =>
    descriptions[a].name === descriptions[b].name && descriptions[a].spec === descriptions[b].spec;
  /** @type {(prefix: string) => (index: number) => number} Of like parts, the one that was labelled stays so. */
  const asBefore = (prefix) => (index) => {
    const earlier = (base.labels ?? [])
      .filter(({ id, part }) => id === prefix + part)
      .flatMap(({ part }) => stack.indexOf(part) ?? []);
    return earlier.includes(index) ? index : (earlier.find((part) => areAlike(part, index)) ?? index);
  };
  const stops = [...new Set([...editedParts(CLOSE_UP), ...subjects.macros.map(asBefore(CLOSE_UP))])].slice(
    0,
    Math.max(subjects.macros.length, editedParts(CLOSE_UP).length),
  );
  const overview = [...new Set([...subjects.overview.map(asBefore('')), ...editedParts('')])].map(label(''));
  const macros = stops.map(label(CLOSE_UP));
  /** @type {{ named: number[], leftOut: number[] }} */
  const onSheet = story.ending === 'sheet' ? core().chooseSheet(stack.product) : { named: [], leftOut: [] };
  const renamed = (mine.labels ?? []).filter(
    (own) => !own.id.startsWith(SHEET) && own.name !== base.labels?.find(({ id }) => id === own.id)?.name,
  );
  // The sheet calls a part what the user has called it, or one like it.
  const sheet = onSheet.named.map((index) => {
    const draft = label(SHEET)(index);
    const own = renamed.find(({ part }) => {
      const other = stack.indexOf(part);
      return other !== undefined && areAlike(other, index);
    });
    return { ...draft, name: own?.name ?? draft.name };
  });
  const captions = describeCaptions(stack, document).map(({ id, text }) => ({ id, text }));

  // The holds are timed for the words as the user has them.
  const labelTime = (/** @type {(typeof overview)[0]} */ draft) => {
    const { name, spec } = merge(base.labels, mine.labels, [draft]).find(({ id }) => id === draft.id) ?? draft;
    return core().readingSeconds(name + spec);
  };
  const captionTime = (/** @type {(typeof captions)[0]} */ draft) => {
    const own = merge(base.captions, mine.captions, [draft]).find(({ id }) => id === draft.id) ?? draft;
    const speech = secondsToSay && wordsToSay(own) ? core().spokenSeconds(secondsToSay(wordsToSay(own))) : 0;
    return own.text ? Math.max(readingTimeOf(own), speech) : 0;
  };
  const script = {
    seconds,
    overview: overview.map(labelTime),
    macros: macros.map(labelTime),
    captions: captions.map(captionTime),
    sheet: sheet.map(labelTime),
    spoken: !!secondsToSay,
    opening: story.opening ?? 'turn',
    ending: story.ending ?? 'dimensions',
    graze: story.moves?.includes('graze'),
    rise: story.moves?.includes('rise'),
    card: story.card === undefined ? 0 : core().readingSeconds(document.title + story.card),
  };
  const closeUps = stops.map((index) => subjectOf(CLOSE_UP, index));
  const around = merge(base.film?.assemble?.around, mine.film?.assemble?.around, '');
  const alone = closeUps[0] ?? 0;
  const plan = core().planFilm(stack.product, script, closeUps, {
    motion: motionOf(story, stack),
    alone: stack.indexOf(around) ?? alone,
  });

  /** @type {<T>(drafts: T[], spans: { from: number, to: number }[]) => (T & { from: number, to: number })[]} */
  const timed = (drafts, spans) =>
    drafts.map((draft, index) => ({ ...draft, ...spans[index] })).filter(({ from, to }) => to > from);
  const { cues, assemble } = plan;
  const unnamed = onSheet.leftOut.map((index) => stack.parts[index].id);
  const some = unnamed.length > 8 ? [...unnamed.slice(0, 8), `${unnamed.length - 8} more kinds`] : unnamed;
  return {
    film: /** @type {Film} */ ({
      ...cues,
      ...(assemble && { assemble: { around: stack.parts[alone].id, at: assemble } }),
    }),
    notes:
      some.length > 0 ? [`the closing sheet does not name what is hidden or finds no room: ${some.join(', ')}`] : [],
    labels: [...timed(overview, plan.overview), ...timed(macros, plan.macros), ...timed(sheet, plan.sheetLabels)],
    captions: timed(captions, plan.captions),
    crowdedOut: captions.filter(({ text }, index) => text && !(plan.captions[index].to > plan.captions[index].from)),
    camera: /** @type {import('../../internal/teardown/types.js').CameraKey[]} */ (plan.camera).map((key) => ({
      ...key,
      time: rounded(key.time, 2),
      target: vector((axis) => rounded(key.target[axis], 3)),
      azimuth: rounded(key.azimuth, 2),
      elevation: rounded(key.elevation, 2),
      distance: rounded(key.distance, 3),
    })),
  };
}
