// Keeps the user's edits across runs. Whatever in teardown.json differs from generated.json is an edit; everything else
// is generated again.
import { isRecord } from '../../internal/describe.js';
import { same } from '../../internal/same.js';

/** @type {(value: any) => boolean} */
const hasIds = (value) => Array.isArray(value) && value.every((item) => isRecord(item) && 'id' in item);

/**
 * Objects merge field by field and lists of things with an id thing by thing. Any other edited value is kept whole.
 * @template T
 * @param {any} base what was generated last time
 * @param {any} mine what the user has made of it
 * @param {T} next what is generated now
 * @returns {T}
 */
export function merge(base, mine, next) {
  if (mine === undefined || same(base, mine)) return next;
  const fresh = /** @type {any} */ (next);
  if (isRecord(mine) && isRecord(fresh)) {
    const keys = [...new Set([...Object.keys(fresh), ...Object.keys(mine)])];
    const fields = keys.map((key) => [key, merge(base?.[key], mine[key], fresh[key])]);
    return /** @type {T} */ (Object.fromEntries(fields.filter(([, value]) => value !== undefined)));
  }
  if (!hasIds(mine) || !hasIds(fresh)) return mine;
  /** @type {(list: any[] | undefined, id: string) => any} */
  const find = (list, id) => list?.find((item) => item.id === id);
  const kept = /** @type {any[]} */ (mine).flatMap(
    (item) => merge(find(base, item.id), item, find(fresh, item.id)) ?? [],
  );
  const added = /** @type {any[]} */ (fresh).filter(({ id }) => !find(base, id) && !find(mine, id));
  return /** @type {T} */ ([...kept, ...added]);
}

/**
 * Edited layers are kept whole. Parts that the files have lost leave them, and a new part joins its neighbours.
 * @typedef {import('../../internal/teardown/types.js').Layer} Layer
 * @type {(base: Layer[] | undefined, mine: Layer[] | undefined, next: Layer[]) => Layer[]}
 */
export function mergeLayers(base, mine, next) {
  if (!mine || same(base, mine)) return next;
  const [before, edited, now] = [base ?? next, mine, next].map(
    (layers) => new Set(layers.flatMap(({ parts }) => parts)),
  );
  const layers = mine.map((layer) => ({ ...layer, parts: layer.parts.filter((id) => now.has(id) || !before.has(id)) }));
  for (const [index, { parts }] of next.entries()) {
    const home =
      layers.find((layer) => layer.parts.some((id) => parts.includes(id))) ??
      layers[Math.min(index, layers.length - 1)];
    home.parts.push(...parts.filter((id) => !before.has(id) && !edited.has(id)));
  }
  return layers;
}

/**
 * A label that the user added is planned only for as long as it reads as an edit. This mark in generated.json makes it
 * always read so, while its words and times are still generated.
 * @typedef {import('../../internal/teardown/types.js').Label & { added?: boolean }} Recorded
 * @type {(base: Recorded[] | undefined, mine: Recorded[] | undefined, next: Recorded[]) => Recorded[]}
 */
export function markAdded(base, mine, next) {
  const isAdded = (/** @type {string} */ id) => {
    const before = base?.find((label) => label.id === id);
    return base && mine?.some((label) => label.id === id) && (!before || before.added);
  };
  return next.map((label) => (isAdded(label.id) ? { ...label, added: true } : label));
}

/**
 * What a new plan has done to the user's captions, which only they can mend.
 * @typedef {import('../../internal/teardown/types.js').Caption} Caption
 * @type {(before: Caption[], now: Caption[]) => string[]}
 */
export function captionNotes(before, now) {
  return now.flatMap(({ id, text, translation, spoken, from, to }, index) => {
    const was = before.find((caption) => caption.id === id)?.text ?? text;
    const kept = translation ? 'translation' : spoken ? 'spoken text' : '';
    const other = now.slice(0, index).find((caption) => caption.from < to && from < caption.to);
    return [
      ...(kept && was !== text ? [`the caption "${id}" now reads "${text}"; check its ${kept}`] : []),
      ...(other ? [`the captions "${other.id}" and "${id}" are up at the same time`] : []),
    ];
  });
}
