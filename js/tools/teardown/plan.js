// Writes a whole teardown.json from loaded files. Each step builds on the user's edits to the steps before it.

import { same } from '../../internal/same.js';
import { stackOf } from '../../internal/teardown/assembly.js';
import { core } from '../../internal/teardown/core.js';
import { describeCaptions, describeParts } from '../../internal/teardown/describe.js';
import { checkDocument, checkParts, VERSION } from '../../internal/teardown/document.js';
import { guessMaterial } from '../../internal/teardown/finishes.js';
import { rounded, vector } from '../../internal/teardown/geometry.js';
import { kindOf } from '../../internal/teardown/sources.js';
import { findTitle } from '../../internal/teardown/titles.js';
import { merge, mergeLayers } from './edits.js';
import { assemble, placeSources, planOrder } from './remembered.js';

/** @typedef {import('../../internal/teardown/types.js').TeardownDocument} TeardownDocument */
/** @typedef {import('../../internal/teardown/types.js').Source} Source */
/** @typedef {import('../../internal/teardown/types.js').Choices} Choices */
/** @typedef {import('../../internal/teardown/types.js').Exit} Exit */
/** @typedef {Partial<TeardownDocument>} Draft */
/** @typedef {{ base: Draft, mine: Draft }} History what the last run generated, and what it has become */

const ACCENT = '#ff6b3d';
const SECONDS = 20;
const MACRO = 'macro-';
// Stands in the record of generated values for one that the user chose, so that it always reads as an edit.
const CHOSEN = 0;

/** @type {<T>(base: T, mine: T) => T | undefined} */
const edited = (base, mine) => (same(base, mine) ? undefined : mine);

/**
 * @param {import('../../internal/teardown/types.js').Three} THREE
 * @param {(import('../../internal/teardown/sources.js').Loaded & Pick<Source, 'licence' | 'credit'>)[]} loaded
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
  const generated = loaded.map(({ id, format, licence, credit }) => ({
    id,
    kind: kindOf(format),
    licence,
    credit,
    ...found.get(id),
  }));
  return {
    up,
    generated: generated.map((source) => (chosen(source.id) ? { ...source, board: CHOSEN } : source)),
    sources: generated.map((source) => {
      const own = { ...merge(entry(base, source.id), entry(mine, source.id), source), ...choices.sources?.[source.id] };
      const byHand = !same(own.placement, source.placement);
      return source.placedBy ? { ...own, placedBy: byHand ? /** @type {const} */ ('hand') : source.placedBy } : own;
    }),
  };
}

/**
 * @param {import('../../internal/teardown/assembly.js').Stack} stack
 * @param {Pick<TeardownDocument, 'title' | 'sources'>} document
 * @param {History} history
 * @param {number} seconds
 */
function planFilm(stack, document, { base, mine }, seconds) {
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
  /** @type {(prefix: string) => (index: number) => number} Of like parts, the one that was labelled stays so. */
  const asBefore = (prefix) => (index) => {
    const wordsOf = (/** @type {number} */ part) => [descriptions[part].name, descriptions[part].spec];
    const earlier = (base.labels ?? [])
      .filter(({ id, part }) => id === prefix + part)
      .flatMap(({ part }) => stack.indexOf(part) ?? []);
    return earlier.includes(index) ? index : (earlier.find((part) => same(wordsOf(part), wordsOf(index))) ?? index);
  };
  const stops = [...new Set([...editedParts(MACRO), ...subjects.macros.map(asBefore(MACRO))])].slice(
    0,
    Math.max(subjects.macros.length, editedParts(MACRO).length),
  );
  const overview = [...new Set([...subjects.overview.map(asBefore('')), ...editedParts('')])].map(label(''));
  const macros = stops.map(label(MACRO));
  const captions = describeCaptions(stack, document).map(({ id, text }) => ({ id, text }));

  // The holds are timed for the words as the user has them.
  const labelTime = (/** @type {(typeof overview)[0]} */ draft) => {
    const { name, spec } = merge(base.labels, mine.labels, [draft]).find(({ id }) => id === draft.id) ?? draft;
    return core().readingSeconds(name + spec);
  };
  const captionTime = (/** @type {(typeof captions)[0]} */ draft) => {
    const { text } = merge(base.captions, mine.captions, [draft]).find(({ id }) => id === draft.id) ?? draft;
    return text ? core().readingSeconds(text) : 0;
  };
  const script = {
    seconds,
    overview: overview.map(labelTime),
    macros: macros.map(labelTime),
    captions: captions.map(captionTime),
  };
  const plan = core().planFilm(
    stack.product,
    script,
    stops.map((index) => subjectOf(MACRO, index)),
  );

  /** @type {<T>(drafts: T[], spans: { from: number, to: number }[]) => (T & { from: number, to: number })[]} */
  const timed = (drafts, spans) =>
    drafts.map((draft, index) => ({ ...draft, ...spans[index] })).filter(({ from, to }) => to > from);
  return {
    film: { seconds: plan.seconds, fov: plan.fov, open: plan.open, close: plan.close, dimensions: plan.dimensions },
    labels: [...timed(overview, plan.overview), ...timed(macros, plan.macros)],
    captions: timed(captions, plan.captions),
    crowdedOut: captions.filter(({ text }, index) => text && !(plan.captions[index].to > plan.captions[index].from)),
    camera: /** @type {import('../../internal/teardown/types.js').CameraKey[]} */ (plan.camera).map((key) => ({
      ...key,
      time: rounded(key.time, 2),
      target: vector((axis) => rounded(key.target[axis], 3)),
      elevation: rounded(key.elevation, 2),
      distance: rounded(key.distance, 3),
    })),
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
  const plan = planFilm(stack, { title, sources }, history, wanted ?? SECONDS);
  const film = { ...keep('film', plan.film), seconds: plan.film.seconds };
  if (wanted) generated.film = { ...plan.film, seconds: CHOSEN };

  const hidden = (/** @type {string} */ id) => ids.includes(id) && stack.indexOf(id) === undefined;
  const allLabels = keep('labels', plan.labels);
  const labels = allLabels.filter(({ part }) => !gone(part) && !hidden(part));
  const lost = [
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
    story: mine.story,
    film,
    labels,
    captions: keep('captions', plan.captions),
    camera: keep('camera', plan.camera),
  });
  const crowdedOut = plan.crowdedOut
    .map(({ id }) => id)
    .filter((id) => !document.captions.some((own) => own.id === id));
  return { document, generated, assembly, lost, crowdedOut, lengthened: !!wanted && film.seconds > wanted };
}
