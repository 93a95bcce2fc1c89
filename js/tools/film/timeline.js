// A project's film as a pure function of time.
import { core } from '../../internal/teardown/core.js';
import { measuredWhole, sizeText } from '../../internal/teardown/describe.js';
import { linesShown } from '../../internal/teardown/facts.js';
import { centreOf, diagonalOf, rounded, shifted, union, vector } from '../../internal/teardown/geometry.js';
import { stagingOf } from './staging.js';

/** @typedef {import('../../internal/teardown/types.js').Vec3} Vec3 */
/** @typedef {import('../../internal/teardown/types.js').Notice} Notice */
/** @typedef {import('../../internal/teardown/project.js').Project} Project */
/** @import { FilmEvent, Nudge } from '../../internal/teardown/types.js' */

const readingTime = (/** @type {string} */ text) => core().readingSeconds(text);

/** Nobody reads both languages. @param {{ text: string, translation?: string }} caption */
export const readingTimeOf = ({ text, translation = '' }) => Math.max(readingTime(text), readingTime(translation));

/** @type {(project: Project) => Notice[]} */
export function checkTimeline({ document, stack }) {
  const { film, camera, labels, captions, title, story } = document;
  const texts = [
    ...(film.card ? [{ ...film.card, id: title, what: 'title card', text: title + (story?.card ?? '') }] : []),
    ...labels.map((label) => ({ ...label, what: 'label', text: label.name + label.spec })),
    ...captions.map((caption) => ({ ...caption, what: 'caption' })),
  ];
  const notices = texts.flatMap(({ id, what, from, to, ...words }) => {
    const shown = Math.max(Math.min(to, film.seconds) - from, 0);
    const needed = readingTimeOf(words);
    const message = `the ${what} "${id}" is up for ${rounded(shown, 2)} s, and takes ${rounded(needed, 2)} s to read`;
    return shown < needed - 0.005 ? [{ code: 'READING_TIME', message }] : [];
  });
  const opened = film.open + stack.motion.openSeconds;
  if (film.close < opened - 0.005) {
    const message = `film.close is ${film.close}, but the product is not open until ${rounded(opened, 2)} s`;
    notices.push({ code: 'CLOSES_EARLY', message });
  }
  const closed = film.close + stack.motion.closeSeconds;
  const shownClosed = Math.min(film.seconds, film.dimensions.from, film.sheet ?? Infinity);
  if (shownClosed < closed - 0.05) {
    const field = shownClosed === film.seconds ? 'seconds' : shownClosed === film.sheet ? 'sheet' : 'dimensions.from';
    const message = `film.${field} is ${shownClosed}, but the product is not closed until ${rounded(closed, 2)} s`;
    notices.push({ code: 'STILL_OPEN', message });
  }
  const hit = core().firstCollision(stack.product, stagingOf(document, stack), camera);
  if (!hit) return notices;
  const key = Math.max(
    camera.findLastIndex(({ time }) => time <= hit.time),
    0,
  );
  const message = `the camera enters "${stack.parts[hit.part].id}" at ${rounded(hit.time, 2)} s, after camera[${key}]`;
  return [{ code: 'CAMERA_IN_SOLID', message }, ...notices];
}

/** @type {(project: Project) => FilmEvent[]} */
function partEvents({ document: { film, materials }, stack: { parts, motion, box, indexOf } }) {
  return parts.flatMap((part, index) => {
    const { offset, openAt, closeAt } = motion.moves[index];
    const rides = part.host !== undefined && String(motion.moves[indexOf(part.host)]?.offset) === String(offset);
    if (rides || offset.every((value) => value === 0)) return [];
    const common = {
      position: centreOf(part.box),
      part: part.id,
      finish: materials[part.id]?.finish ?? 'plastic',
      size: diagonalOf(part.box) / diagonalOf(box),
    };
    /** @type {(type: 'lift' | 'land', starts: (number | undefined)[], delay: number) => FilmEvent[]} */
    const after = (type, starts, delay) =>
      starts.flatMap((start) => (start === undefined ? [] : [{ time: start + delay, type, ...common }]));
    return [
      ...after('lift', [film.open, film.sheet], openAt),
      ...after('land', [film.close, film.assemble?.at], closeAt + motion.closeEach),
    ];
  });
}

/** A press is heard going down and coming up; a hinge or a turn as it sets off and as it is home. @type {(project: Project) => FilmEvent[]} */
function motionEvents({ document, stack }) {
  const { motion, motionAt } = stagingOf(document, stack);
  const id = document.story?.motion?.parts[0];
  if (!id || motionAt === undefined) return [];
  const { seconds, degrees } = core().actOf(stack.product.parts, motion, motionAt);
  const position = centreOf(stack.parts[stack.indexOf(id)].box);
  return [
    { time: motionAt + (degrees ? 0 : 0.2 * seconds), type: degrees ? 'swing' : 'press', position },
    { time: motionAt + (degrees ? 0.95 : 0.8) * seconds, type: 'release', position },
  ];
}

/** @type {(project: Project) => import('../../internal/teardown/types.js').Timeline} */
export function timelineOf(project) {
  const { document, stack } = project;
  const { film, camera } = document;
  const { moves } = stack.motion;
  const staging = stagingOf(document, stack);
  /** @type {(Omit<Nudge, 'part'> & { part: number })[]} */
  const acts = core().planActs(stack.product, staging);
  /** @type {(time: number) => Nudge[]} */
  const nudgesAt = (time) =>
    /** @type {number[]} */ (core().sharesAt(acts, time)).flatMap((share, index) => {
      if (share === 0) return [];
      const { part, by, degrees, axis, pivot } = acts[index];
      return { part: stack.parts[part].id, by: vector((i) => share * by[i]), degrees: share * degrees, axis, pivot };
    });

  const indexed = document.labels.map((label) => ({ ...label, part: stack.indexOf(label.part) }));
  /** @type {{ point: Vec3, column: 'main' | 'left' | 'right' }[]} */
  const anchors = core().anchors(stack.product, staging, camera, indexed);
  /** @type {(label: number, time: number) => Vec3} */
  const anchorAt = (label, time) => {
    const offset = core().offsetAt(moves[indexed[label].part], staging, time);
    return vector((axis) => anchors[label].point[axis] + offset[axis]);
  };

  const whole = measuredWhole(stack, document.sources);
  const view = core().cameraAt(camera, (film.dimensions.from + film.dimensions.to) / 2);
  // From straight above no side faces the eye, so the lines go below the product and to its left.
  const aslant = [{ ...view, elevation: 45, azimuth: view.azimuth - 45 }];
  const { eye } = film.drawing === undefined ? view : core().cameraAt(aslant, 0);
  /** @type {(Omit<import('../../internal/teardown/types.js').Dimension, 'text'> & { length: number })[]} */
  const edges = whole ? core().dimensionsOf(whole.box, eye).slice(0, linesShown(whole, film)) : [];
  const dimensions = edges.map(({ start, end, offset, length }) => ({
    start: vector((axis) => start[axis] + offset[axis]),
    end: vector((axis) => end[axis] + offset[axis]),
    offset,
    text: sizeText([length]),
  }));

  /** @type {(type: 'dive' | 'label' | 'dimension', time: number, position: Vec3) => FilmEvent} */
  const event = (type, time, position) => ({ time, type, position });
  const events = [
    ...partEvents(project),
    ...motionEvents(project),
    ...camera.filter(({ stop }) => stop === 'dive').map(({ time, target }) => event('dive', time, target)),
    ...document.labels.map(({ from }, label) => event('label', from, anchorAt(label, from))),
    ...dimensions.map(({ start }) => event('dimension', film.dimensions.from, start)),
  ];

  return {
    seconds: film.seconds,
    events: events.sort((a, b) => a.time - b.time),
    closed: stack.box,
    open: union(stack.parts.map((part, index) => shifted(part.box, moves[index].offset))),
    linesFromAbove: () => core().linesFromAbove(stack.product.parts),
    readingTime,
    check: () => checkTimeline(project),
    at(time) {
      if (!Number.isFinite(time)) throw new RangeError(`a film's time must be a finite number, not ${time}`);
      const view = core().cameraAt(camera, time);
      const isUp = (/** @type {{ from: number, to: number }} */ { from, to }) => time >= from && time <= to;
      const { opening, since } = core().playingAt(staging, time);
      const clip = opening ? 'open' : 'close';
      return {
        clip,
        clipTime: Math.min(Math.max(time - since, 0), stack.motion[`${clip}Seconds`]),
        nudges: nudgesAt(time),
        eye: view.eye,
        target: view.target,
        fov: film.fov,
        focus: view.distance,
        stop: view.stop,
        labels: document.labels.flatMap((label, i) =>
          isUp(label) ? [{ ...label, index: i + 1, anchor: anchorAt(i, time), column: anchors[i].column }] : [],
        ),
        captions: document.captions.filter(isUp),
        dimensions: isUp(film.dimensions) ? dimensions : [],
      };
    },
  };
}
