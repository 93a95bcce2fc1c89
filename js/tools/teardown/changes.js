// The edits that the lab offers. Each changes a copy of teardown.json in place, as a person would, and leaves alone the
// fields that it does not name. Planning again around it is make-project.js's job.
import { core } from '../../internal/teardown/core.js';
import { matrixOf, placementOf, rounded } from '../../internal/teardown/geometry.js';
import { CLOSE_UP } from './plan-film.js';

/** @import { Project, TeardownDocument } from './library.js' */
/** @import { Caption, Layer, Material, Three, Vec3 } from '../../internal/teardown/types.js' */
/** @import { Recorded } from './edits.js' */
/**
 * @typedef {object} Context
 * @property {Three} THREE
 * @property {Project} project as it stands
 * @property {{ labels?: Recorded[] }} generated a copy of generated.json, which may be changed too
 */
/** @typedef {(document: TeardownDocument, context: Context) => void} Change */

/** @type {(taken: { id: string }[], name: (count: number) => string) => string} */
function freeId(taken, name) {
  let count = 1;
  while (taken.some(({ id }) => id === name(count))) count++;
  return name(count);
}

/** @type {(layers: Layer[], part: string) => number} */
export const layerOf = (layers, part) => layers.findIndex(({ parts }) => parts.includes(part));

/** @type {(list: 'labels' | 'captions' | 'layers' | 'sources', id: string, fields: object) => Change} */
export const setFields = (list, id, fields) => (document) =>
  Object.assign(document[list].find((item) => item.id === id) ?? {}, fields);

/** @type {(list: 'labels' | 'captions', id: string) => Change} */
export const removeText = (list, id) => (document) =>
  Object.assign(document, { [list]: document[list].filter((item) => item.id !== id) });

/** @type {(part: string, closeUp?: boolean) => Change} Its words and times are left to the planner. */
export const addLabel =
  (part, closeUp = false) =>
  ({ labels, layers, film }, { project, generated }) => {
    const isCloseUp = (/** @type {{ id: string }} */ { id }) => id.startsWith(CLOSE_UP);
    const id = freeId(labels, (count) => `${closeUp ? CLOSE_UP : ''}${part}${count > 1 ? ` (${count})` : ''}`);
    const { name, spec } = project.descriptions[project.stack.indexOf(part)];
    const { from, to } = labels.find((other) => isCloseUp(other) === closeUp) ?? { from: film.open, to: film.close };
    const label = { id, part, name, spec, from, to };
    // Labels are numbered from the top of the product down, and close-ups come last.
    const next = labels.findIndex((other) => isCloseUp(other) || layerOf(layers, other.part) < layerOf(layers, part));
    labels.splice(closeUp || next < 0 ? labels.length : next, 0, label);
    // Unmarked, the close-ups that the film has would give up their places to this one.
    const others = (generated.labels ?? []).filter((other) => other.id !== id);
    const marked = others.map((other) => (closeUp && isCloseUp(other) ? { ...other, added: true } : other));
    generated.labels = [...marked, { ...label, added: true }];
  };

/** @type {(captions: Caption[], seconds: number) => number} Where the longest stretch with no caption starts. */
function quietestTime(captions, seconds) {
  const starts = [0, ...captions.map(({ to }) => to)];
  const room = (/** @type {number} */ time) =>
    Math.min(seconds, ...captions.filter(({ to }) => to > time).map(({ from }) => from)) - time;
  return starts.reduce((best, time) => (room(time) > room(best) ? time : best)) + 0.2;
}

/** @type {(text: string, from: number) => number} */
const readBy = (text, from) => Math.ceil((from + core().readingSeconds(text)) * 20) / 20;

/** @type {(text: string, time?: number) => Change} */
export const addCaption =
  (text, time) =>
  ({ captions, film }) => {
    const from = rounded(time ?? quietestTime(captions, film.seconds), 2);
    const next = captions.findIndex((other) => other.from > from);
    const id = freeId(captions, (count) => `caption-${count}`);
    captions.splice(next < 0 ? captions.length : next, 0, { id, text, from, to: readBy(text, from) });
  };

/** @type {(id: string, text: string) => Change} The planner times only its own captions, so an added one grows here. */
export const rewordCaption = (id, text) => (document) => {
  const caption = document.captions.find((other) => other.id === id);
  if (!caption) return;
  caption.text = text;
  if (/^caption-\d+$/.test(id)) caption.to = Math.max(caption.to, readBy(text, caption.from));
};

/** @type {(list: 'labels' | 'captions', id: string, from: number) => Change} It stays up for as long as it did. */
export const startAt = (list, id, from) => (document) => {
  const text = document[list].find((other) => other.id === id);
  if (text) Object.assign(text, { from, to: rounded(from + text.to - text.from, 2) });
};

/**
 * What is soldered to a part, and in its layer, goes with it. A layer that is left empty is removed.
 * @param {string[]} ids
 * @param {{ into: string } | { above: string | null } | null} place a layer; a new one above that, or at the bottom; or
 *   null, to leave them out
 * @returns {Change}
 */
export const moveParts =
  (ids, place) =>
  (document, { project }) => {
    const { layers } = document;
    const riders = project.assembly.parts.filter(
      ({ id, host }) => host !== undefined && ids.includes(host) && layerOf(layers, id) === layerOf(layers, host),
    );
    const moved = new Set([...ids, ...riders.map(({ id }) => id)]);
    const indexOf = (/** @type {string | null} */ name) => layers.findIndex(({ id }) => id === name);
    const home = place && 'into' in place ? layers[indexOf(place.into)] : undefined;
    if (place && 'into' in place && !home) throw new Error(`there is no layer "${place.into}" any more`);
    for (const layer of layers) if (layer !== home) layer.parts = layer.parts.filter((id) => !moved.has(id));
    if (home) home.parts = [...new Set([...home.parts, ...moved])];
    if (place && 'above' in place) {
      const id = freeId(layers, (count) => `layer-${count}`);
      layers.splice(indexOf(place.above) + 1, 0, { id, parts: [...moved], spread: 0 });
    }
    document.layers = layers.filter(({ parts }) => parts.length > 0);
    if (document.layers.length === 0) throw new Error('at least one part must stay in the teardown');
  };

/** @type {(ids: string[], by: 1 | -1) => Change} Into the next layer up or down; past the last, into a new one. */
export const stepParts = (ids, by) => (document, context) => {
  const { layers } = document;
  const from = layerOf(layers, ids[0]);
  const next = layers[from + by];
  if (next) moveParts(ids, { into: next.id })(document, context);
  else if (layers[from].parts.some((id) => !ids.includes(id)))
    moveParts(ids, { above: by > 0 ? layers[from].id : null })(document, context);
};

/** @type {(id: string, by: number) => Change} Up for a positive number. */
export const moveLayer =
  (id, by) =>
  ({ layers }) => {
    const from = layers.findIndex((layer) => layer.id === id);
    if (from >= 0 && layers[from + by]) layers.splice(from + by, 0, ...layers.splice(from, 1));
  };

/** @type {(ids: string[], fields: Partial<Material>) => Change} */
export const setMaterial =
  (ids, fields) =>
  ({ materials }) => {
    for (const id of ids) materials[id] = { ...(materials[id] ?? { finish: 'plastic', color: null }), ...fields };
  };

/** @type {(id: string, degrees: Vec3) => Change} About the product's axes, on top of any turn that the file has. */
export const turnSource =
  (id, degrees) =>
  ({ sources }, { THREE }) => {
    const source = sources.find((other) => other.id === id);
    if (!source) return;
    const turnOf = (/** @type {Vec3} */ rotation) => matrixOf(THREE, { position: [0, 0, 0], rotation });
    const { rotation } = placementOf(THREE, turnOf(degrees).multiply(turnOf(source.turn ?? [0, 0, 0])));
    source.turn = rotation.some(Boolean) ? rotation : undefined;
  };
