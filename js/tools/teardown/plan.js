// Writes a whole teardown.json from loaded files. Each step builds on the user's edits to the steps before it.

import { same } from '../../internal/same.js';
import { stackOf } from '../../internal/teardown/assembly.js';
import { core } from '../../internal/teardown/core.js';
import { checkDocument, checkParts, VERSION } from '../../internal/teardown/document.js';
import { guessMaterial } from '../../internal/teardown/finishes.js';
import { rounded, vector } from '../../internal/teardown/geometry.js';
import { kindOf } from '../../internal/teardown/sources.js';
import { findTitle } from '../../internal/teardown/titles.js';
import { captionNotes, merge, mergeLayers } from './edits.js';
import { planFilm, SHEET } from './plan-film.js';
import { assemble, placeSources, planOrder } from './remembered.js';
import { planStory } from './story.js';

/** @typedef {import('../../internal/teardown/types.js').TeardownDocument} TeardownDocument */
/** @typedef {import('../../internal/teardown/types.js').Source} Source */
/** @typedef {import('../../internal/teardown/types.js').Choices} Choices */
/** @typedef {import('../../internal/teardown/types.js').Exit} Exit */
/** @typedef {Partial<TeardownDocument>} Draft */
/** @typedef {{ base: Draft, mine: Draft }} History what the last run generated, and what it has become */

const ACCENT = '#ff6b3d';
const SECONDS = 20;
// Stands in the record of generated values for one that the user chose, so that it always reads as an edit.
const CHOSEN = 0;

/** @type {<T>(base: T, mine: T) => T | undefined} */
const edited = (base, mine) => (same(base, mine) ? undefined : mine);

/**
 * @param {import('../../internal/teardown/types.js').Three} THREE
 * @param {(import('../../internal/teardown/sources.js').Loaded & Pick<Source, 'licence' | 'credit'> &
 *   Pick<import('../../internal/teardown/types.js').InputFile, 'origin'>)[]} loaded
 * @param {History} history
 * @param {Choices} choices
 */
function planSources(THREE, loaded, { base, mine }, choices) {
  /** @type {(draft: Draft, id: string) => Source | undefined} */
  const entry = (draft, id) => draft.sources?.find((source) => source.id === id);
  const chosen = (/** @type {string} */ id) =>
    choices.sources?.[id]?.board ?? edited(entry(base, id)?.board, entry(mine, id)?.board);
  const { up, found } = placeSources(THREE, loaded, chosen);
  /** @type {Source[]} */
  const generated = loaded.map(({ id, format, licence, credit, origin }) => ({
    id,
    kind: kindOf(format),
    licence,
    credit,
    ...origin,
    ...found.get(id),
  }));
  return {
    up,
    generated: generated.map((source) => (chosen(source.id) ? { ...source, board: CHOSEN } : source)),
    sources: generated.map((source) => {
      const own = { ...merge(entry(base, source.id), entry(mine, source.id), source), ...choices.sources?.[source.id] };
      const byHand = !same(own.placement, source.placement) && source.placedBy !== 'apart';
      return source.placedBy ? { ...own, placedBy: byHand ? /** @type {const} */ ('hand') : source.placedBy } : own;
    }),
  };
}

/**
 * @param {import('../../internal/teardown/types.js').Three} THREE
 * @param {Parameters<typeof planSources>[1]} loaded
 * @param {History} history
 * @param {Choices} choices
 */
export function planDocument(THREE, loaded, history, choices) {
  const { base, mine } = history;
  /** @type {Draft} */
  const generated = { version: VERSION };
  /** @type {<Key extends keyof TeardownDocument>(key: Key, value: TeardownDocument[Key]) => TeardownDocument[Key]} */
  const keep = (key, value) => {
    generated[key] = value;
    return merge(base[key], mine[key], value);
  };

  const ownTitle = keep('title', findTitle(loaded).text);
  const ownAccent = keep('accent', ACCENT);
  const { title = ownTitle, accent = ownAccent } = choices;
  const placed = planSources(THREE, loaded, history, choices);
  const { sources } = placed;
  generated.sources = placed.generated;
  const up = keep('up', placed.up);
  const assembly = assemble(THREE, { sources, up }, loaded);
  const ids = assembly.parts.map((part) => part.id);

  /**
   * @type {{ layers: { parts: number[], spread: number, nest: boolean }[],
   *   exits: (Omit<Exit, 'part'> & { part: number })[] }}
   */
  const order = planOrder(assembly);
  generated.layers = order.layers.map(({ parts, spread, nest }, index) => ({
    id: `layer-${index + 1}`,
    parts: parts.map((part) => ids[part]),
    spread,
    ...(nest && { nest }),
  }));
  const layers = mergeLayers(base.layers, mine.layers, generated.layers);
  // An edit to a part that is gone cannot be kept. An id that never was a part is a slip, which checkParts names.
  const gone = (/** @type {string} */ id) => !ids.includes(id) && Object.hasOwn(base.materials ?? {}, id);
  const found = order.exits.map(({ part, by, step }) => ({
    part: ids[part],
    by: vector((i) => rounded(by[i], 3)),
    step,
  }));
  const exits = keep('exits', found)?.filter(({ part }) => !gone(part));
  checkParts({ layers, exits }, ids);
  const { product } = stackOf(assembly, { layers, exits, gap: 0 });
  const gap = keep('gap', rounded(core().chooseGap(product.parts, product.layers, product.exits), 2));
  const materials = keep('materials', Object.fromEntries(assembly.parts.map((part) => [part.id, guessMaterial(part)])));

  const stack = stackOf(assembly, { layers, exits, gap });
  const wanted = choices.seconds ?? edited(base.film?.seconds, mine.film?.seconds);
  const hidden = (/** @type {string} */ id) => ids.includes(id) && stack.indexOf(id) === undefined;
  const told = planStory(stack, history, choices.story, { layers, ids, isOffScreen: (id) => gone(id) || hidden(id) });
  generated.story = told.generated;
  const plan = planFilm(stack, { title, sources, story: told.story }, history, {
    seconds: wanted ?? SECONDS,
    secondsToSay: choices.secondsToSay,
  });
  const film = { ...keep('film', plan.film), seconds: plan.film.seconds };
  if (wanted) generated.film = { ...plan.film, seconds: CHOSEN };

  const allLabels = keep('labels', plan.labels);
  const sheetIsOver = base.film?.sheet !== undefined && told.story?.ending !== 'sheet';
  const labels = allLabels.filter(
    ({ id, part }) => !gone(part) && !hidden(part) && !(sheetIsOver && id === SHEET + part),
  );
  const lost = [
    ...told.lost,
    ...(mine.sources ?? [])
      .filter(({ id }) => !sources.some((source) => source.id === id))
      .map(({ id }) => `the source ${id}`),
    ...allLabels.filter((label) => !labels.includes(label)).map(({ id }) => `your label ${id}`),
    ...Object.keys(materials)
      .filter(gone)
      .map((id) => `your material for ${id}`),
  ];
  const document = checkDocument({
    version: VERSION,
    title,
    accent,
    sources,
    up,
    layers,
    exits,
    gap,
    materials: Object.fromEntries(Object.entries(materials).filter(([id]) => !gone(id))),
    story: told.story,
    film,
    labels,
    captions: keep('captions', plan.captions),
    camera: keep('camera', plan.camera),
  });
  const crowdedOut = plan.crowdedOut
    .map(({ id }) => id)
    .filter((id) => !document.captions.some((own) => own.id === id));
  const filmNotes = [...plan.notes, ...captionNotes(mine.captions ?? [], document.captions)];
  if (!same(told.story, mine.story) && !same(document.camera, plan.camera))
    filmNotes.push('your camera is kept, and does not follow the new story; copy that of generated.json to let it');
  return { document, generated, assembly, lost, crowdedOut, filmNotes, lengthened: !!wanted && film.seconds > wanted };
}
