// Reads and checks teardown.json. Every error names the member at fault.
import { decodeText } from '../input/decode.js';
import { parseJson } from '../input/json.js';
import {
  among,
  between,
  check,
  dictionary,
  list,
  optional,
  record,
  refuse,
  rule,
  trueOrFalse,
  unchecked,
  unless,
} from '../input/shape.js';
import { formatOf, kindOf } from './sources.js';

/** @typedef {import('./types.js').TeardownDocument} TeardownDocument */

export const DOCUMENT = 'teardown.json';
export const VERSION = 1;
export const MAX_SECONDS = 600;
export const FINISHES = ['plastic', 'metal', 'rubber', 'glass', 'board', 'emitter'];
export const OPENINGS = ['turn', 'motion', 'assemble'];
export const ENDINGS = ['dimensions', 'drawing', 'sheet'];
export const MOVES = ['graze', 'rise'];
export const MOTIONS = ['press', 'hinge', 'turn'];
export const COMMIT = /^[\da-f]{7,64}$/i;
export const COLOR = /^#[\da-f]{6}$/i;
export const MAX_MEGABYTES = 16;
const FAR = 1e7;

const isNull = (/** @type {unknown} */ value) => value === null;
const text = rule('a text of at most 1000 characters', (value) => typeof value === 'string' && value.length <= 1000);
const color = rule('a colour such as "#ff6b3d"', (value) => typeof value === 'string' && COLOR.test(value));
const vector = list(between(-FAR, FAR), { least: 3, most: 3 });
const time = between(0, MAX_SECONDS * 2);
const step = rule('a whole number from -20 to 20', (value) => Number.isInteger(value) && Math.abs(value) <= 20);
const commit = rule('a git hash of 7 to 64 digits', (value) => typeof value === 'string' && COMMIT.test(value));
const fileName = rule(
  'the name of a STEP, IGES, KiCad or BOM file, with no folder',
  (value) => typeof value === 'string' && !/[/\\]/.test(value) && !!formatOf(value),
);

const SHAPE = record({
  ...unchecked('version'),
  title: text,
  accent: color,
  sources: list(
    record({
      id: fileName,
      kind: among(['cad', 'board', 'bom']),
      licence: unless(isNull, text),
      credit: unless(isNull, text),
      url: optional(text),
      commit: optional(commit),
      atCommit: optional(text),
      board: optional(rule('a whole number from 1', (value) => Number.isInteger(value) && value >= 1)),
      placement: optional(record({ position: vector, rotation: vector })),
      turn: optional(vector),
      placedBy: optional(among(['origin', 'holes', 'outline', 'assumed', 'nothing', 'copy', 'apart', 'hand'])),
    }),
    { least: 1, most: 100, unique: 'id' },
  ),
  up: vector,
  layers: list(
    record({ id: text, parts: list(text, { most: 5000 }), spread: between(0, 10), nest: optional(trueOrFalse) }),
    {
      least: 1,
      most: 5000,
      unique: 'id',
    },
  ),
  exits: optional(list(record({ part: text, by: vector, step }), { most: 20_000 })),
  gap: between(0, FAR),
  materials: dictionary(record({ finish: among(FINISHES), color: unless(isNull, color) })),
  story: optional(
    record({
      card: optional(text),
      opening: optional(among(OPENINGS)),
      ending: optional(among(ENDINGS)),
      moves: optional(list(among(MOVES), { most: MOVES.length })),
      landing: optional(trueOrFalse),
      motion: optional(
        record({
          kind: among(MOTIONS),
          parts: list(text, { least: 1, most: 5000 }),
          by: optional(between(-3600, 3600)),
          axis: optional(vector),
          pivot: optional(vector),
        }),
      ),
    }),
  ),
  film: record({
    seconds: between(1, MAX_SECONDS),
    fov: between(5, 120),
    open: time,
    close: time,
    dimensions: record({ from: time, to: time }),
    card: optional(record({ from: time, to: time })),
    motion: optional(time),
    assemble: optional(record({ around: text, at: time })),
    drawing: optional(time),
    sheet: optional(time),
  }),
  labels: list(record({ id: text, part: text, name: text, spec: text, from: time, to: time }), {
    most: 200,
    unique: 'id',
  }),
  captions: list(
    record({ id: text, text, translation: optional(text), spoken: optional(text), from: time, to: time }),
    { most: 500, unique: 'id' },
  ),
  camera: list(
    record({
      time,
      stop: among(['orbit', 'dive', 'macro', ...MOVES]),
      target: vector,
      azimuth: between(-3600, 3600),
      elevation: between(-89.9, 89.9),
      distance: between(0.001, FAR),
    }),
    { least: 1, most: 500 },
  ),
});

/** Problems that involve more than one member. @param {TeardownDocument} document */
function* contradictions(document) {
  for (const key of /** @type {const} */ (['labels', 'captions']))
    for (const [index, { from, to }] of document[key].entries())
      if (to <= from) yield `${key}[${index}].to must be after its "from", ${from}`;
  for (const [index, { id, kind }] of document.sources.entries()) {
    const expected = kindOf(formatOf(id) ?? 'bom');
    if (kind !== expected) yield `sources[${index}].kind must be ${expected} for ${id}`;
  }
  for (const [index, { time }] of document.camera.entries())
    if (index > 0 && time < document.camera[index - 1].time + 0.001)
      yield `camera[${index}].time must be later than the key before it`;
  if (Math.hypot(...document.up) < 1e-6) yield 'up must have a direction, such as [0, 0, 1]';
  if (document.film.dimensions.to < document.film.dimensions.from)
    yield 'film.dimensions.to must not be before its "from"';
  if (document.film.close <= document.film.open) yield 'film.close must be after film.open';
  const { film, story } = document;
  if (film.card && film.card.to <= film.card.from) yield 'film.card.to must be after its "from"';
  if (film.assemble && film.assemble.at >= film.open) yield 'film.assemble.at must be before film.open';
  if (film.sheet !== undefined && film.sheet <= film.close) yield 'film.sheet must be after film.close';
  if (story?.opening === 'motion' && !story.motion)
    yield 'story.opening is "motion", so story.motion must name one, as --motion press=PART does';
  if (story?.motion?.axis && Math.hypot(...story.motion.axis) < 1e-6)
    yield 'story.motion.axis must have a direction, such as [0, 1, 0]';
}

/** @type {(document: any) => TeardownDocument} */
export function checkDocument(document) {
  check(DOCUMENT, document, SHAPE, { version: VERSION });
  refuse(DOCUMENT, [...contradictions(document)]);
  return document;
}

/** @type {(document: Pick<TeardownDocument, 'layers'> & Partial<TeardownDocument>, ids: string[]) => void} */
export function checkParts({ layers, exits = [], labels = [], materials = {}, story, film }, ids) {
  const known = new Set(ids);
  const listed = new Set();
  const problems = [];
  const unknown = (/** @type {string} */ id) =>
    `is "${id}", which is not a part; the parts include ${ids.slice(0, 6).join(', ')}`;
  for (const [layer, { parts }] of layers.entries())
    for (const [index, id] of parts.entries()) {
      if (!known.has(id)) problems.push(`layers[${layer}].parts[${index}] ${unknown(id)}`);
      else if (listed.has(id)) problems.push(`layers[${layer}].parts[${index}] lists "${id}" a second time`);
      listed.add(id);
    }
  if (listed.size === 0) problems.push('layers must hold at least one part');
  const onScreen = [
    ...labels.map(({ part }, index) => [`labels[${index}].part`, part]),
    ...(story?.motion?.parts ?? []).map((part, index) => [`story.motion.parts[${index}]`, part]),
    ...(film?.assemble ? [['film.assemble.around', film.assemble.around]] : []),
  ];
  for (const [place, part] of onScreen) {
    if (!known.has(part)) problems.push(`${place} ${unknown(part)}`);
    else if (!listed.has(part)) problems.push(`${place} is "${part}", which is in no layer`);
  }
  for (const [index, { part }] of exits.entries())
    if (!known.has(part)) problems.push(`exits[${index}].part ${unknown(part)}`);
  for (const id of Object.keys(materials)) if (!known.has(id)) problems.push(`a key of materials ${unknown(id)}`);
  refuse(DOCUMENT, problems);
}

/** @param {Uint8Array} bytes */
export const readDocument = (bytes) => checkDocument(parseJson(DOCUMENT, bytes, MAX_MEGABYTES, decodeText));
