// Works out, for a time in the film, the camera, the pose, and where each label, dimension and subtitle goes.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { core } from '../../../../js/tools/film/core.js';
import { timelineOf } from '../../../../js/tools/film/timeline.js';

/** @typedef {{ x: number, y: number }} Pixel */
/** @typedef {{ dot: number, line: number, text: number, opacity: number }} Reveal */
/** @typedef {ReturnType<ReturnType<typeof createShotPlanner>['shotAt']>} Shot */

/** Sizes are in units: pixels of a 1920 × 1080 frame. */
export const COLUMN = { width: 520, top: 110, bottom: 0.8, pitch: 112 };
/** A sheet has a column on each side, in smaller type and below its heading. */
const SHEET = { scale: 0.78, top: 200, bottom: 0.84 };
const TRACK_STEPS = 9;
/** A narrower frame widens the lens, so as to show as much across. */
const LEAST_ASPECT = 1.6;

/** @type {(pose: { clip: string, clipTime: number }) => number} A product's LEDs are on while it is apart. */
export const lightsOn = ({ clip, clipTime }) =>
  clip === 'open' ? MathUtils.smoothstep(clipTime, 0.4, 1.6) : 1 - MathUtils.smoothstep(clipTime, 0, 0.6);

/**
 * @param {import('../../../../js/tools/film/timeline.js').Project} project
 * @param {{ width: number, height: number, leastUnit?: number }} frame
 */
export function createShotPlanner(project, { width, height, leastUnit = 0 }) {
  const { labels, film, accent, title, story } = project.document;
  const timeline = timelineOf(project);
  const unit = Math.max(Math.min(width / 1920, height / 1080), leastUnit);
  const column = {
    x: width - COLUMN.width * unit,
    top: COLUMN.top * unit,
    bottom: COLUMN.bottom * height,
    pitch: COLUMN.pitch * unit,
  };
  const small = SHEET.scale * unit;
  const onSheet = { top: SHEET.top * unit, bottom: SHEET.bottom * height, pitch: COLUMN.pitch * small, unit: small };
  const columns = {
    main: { ...column, unit, side: 1 },
    left: { ...onSheet, x: (COLUMN.width + 50) * small, side: -1 },
    right: { ...onSheet, x: width - (COLUMN.width + 50) * small, side: 1 },
  };
  const columnOf = labels.map(
    ({ from }, label) => timeline.at(from).labels.find(({ index }) => index === label + 1)?.column ?? 'main',
  );
  const beside = [...labels.filter((_, label) => columnOf[label] === 'main'), ...(film.card ? [film.card] : [])];
  const spans = beside.map(({ from, to }) => ({ from, to, anchors: [] }));
  const heading = { title, line: story?.card ?? '' };
  const radius = Math.hypot(...timeline.closed.max.map((max, axis) => max - timeline.closed.min[axis])) / 2;

  /**
   * @param {PerspectiveCamera} camera
   * @param {number} time
   */
  function aim(camera, time) {
    const frame = timeline.at(time);
    const aside = core().roomForColumn(spans, time);
    const slope = Math.tan(MathUtils.degToRad(frame.fov / 2)) * Math.max(1, (LEAST_ASPECT * height) / width);
    camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope));
    camera.position.fromArray(frame.eye);
    camera.lookAt(...frame.target);
    // The picture moves aside for the column, and up for the subtitles.
    camera.setViewOffset(width, height, (aside * (width - column.x)) / 2, 0.035 * height, width, height);
    camera.updateMatrixWorld();
    return { ...frame, aside };
  }

  const probe = new PerspectiveCamera();
  /** @type {(point: number[]) => Pixel} What is behind the camera is put out of frame. */
  function pixelOf(point) {
    const seen = new Vector3().fromArray(point).applyMatrix4(probe.matrixWorldInverse);
    if (seen.z >= 0) return { x: -width, y: height / 2 };
    const { x, y } = seen.applyMatrix4(probe.projectionMatrix);
    return { x: ((1 + x) * width) / 2, y: ((1 - y) * height) / 2 };
  }

  const tracks = labels.map(({ from, to }, label) => ({
    from,
    to,
    anchors: Array.from({ length: TRACK_STEPS }, (_, step) => {
      const frame = aim(probe, from + ((to - from) * (step + 0.5)) / TRACK_STEPS);
      return pixelOf(frame.labels.find(({ index }) => index === label + 1)?.anchor ?? frame.target);
    }),
  }));
  /**
   * Gives each column its own items, and puts the rows that come back in the items' order.
   * @type {(names: string[], rowsOf: (members: number[], column: (typeof columns)['main']) => number[]) => number[]}
   */
  function byColumn(names, rowsOf) {
    const rows = names.map(() => 0);
    for (const [name, each] of Object.entries(columns)) {
      const members = [...names.keys()].filter((i) => names[i] === name);
      for (const [i, row] of rowsOf(members, each).entries()) rows[members[i]] = row;
    }
    return rows;
  }
  const plannedRows = byColumn(columnOf, (members, each) =>
    core().planRows(
      members.map((i) => tracks[i]),
      each,
    ),
  );
  // Numbers belong to rows, so that they run down a column however its leaders are untangled. Labels that are up
  // together share out their numbers; a sheet is numbered afresh, down its left column and then its right.
  const numbers = labels.map(({ from, to }, label) => {
    const inSheet = (/** @type {number} */ one) => columnOf[one] !== 'main';
    const together = [...labels.keys()].filter((other) =>
      inSheet(label) ? inSheet(other) : !inSheet(other) && labels[other].from < to && from < labels[other].to,
    );
    const place = together
      .toSorted((a, b) => columns[columnOf[a]].side - columns[columnOf[b]].side || plannedRows[a] - plannedRows[b])
      .indexOf(label);
    return 1 + (inSheet(label) ? place : (together[place] ?? label));
  });

  /** @type {number[][][] | undefined} */
  let edges;
  /** As the picture fades, the lines sink into one plane, where they have no perspective. @param {number} time */
  function drawingAt(time) {
    if (film.drawing === undefined || time <= film.drawing) return undefined;
    const since = time - film.drawing;
    const flat = MathUtils.smoothstep(since, 0.55, 1.2);
    const { min, max } = timeline.closed;
    const middle = min.map((low, axis) => (low + max[axis]) / 2);
    const sunk = (/** @type {number[]} */ [x, y, z]) => pixelOf([x, MathUtils.lerp(y, middle[1], flat), z]);
    const centreLine = (/** @type {number} */ axis) =>
      [min[axis] - 0.08 * radius, max[axis] + 0.08 * radius].map((end) => sunk(middle.with(axis, end)));
    // A function, so that the lines are no part of the shot's data: the product and the view settle them.
    const trace = () => {
      edges ??= timeline.linesFromAbove();
      aim(probe, time);
      return { lines: edges.map((edge) => edge.map(sunk)), centreLines: [0, 2].map(centreLine) };
    };
    return { ink: MathUtils.smoothstep(since, 0, 0.35), paper: MathUtils.smoothstep(since, 0.2, 0.8), sunk, trace };
  }
  const sheetFrom = film.drawing ?? (film.sheet === undefined ? Infinity : film.sheet + 1);

  return {
    timeline,
    aim,
    /** Plain data: with the product and the quality, all that a frame depends on. @param {number} time */
    shotAt(time) {
      const frame = aim(probe, time);
      /** @type {(span: { from: number, to: number }) => Reveal} What lasts to the end stays up. */
      const reveal = ({ from, to }) => core().revealAt(time, from, to < film.seconds ? to : to + 1);
      const anchors = frame.labels.map(({ anchor }) => pixelOf(anchor));
      const planned = frame.labels.map(({ index }) => plannedRows[index - 1]);
      const rows = byColumn(
        frame.labels.map((label) => label.column),
        (members, { x }) =>
          core().untangle(
            members.map((i) => anchors[i]),
            members.map((i) => planned[i]),
            x,
          ),
      );
      /** @param {number} i */
      const numberAt = (i) => {
        const owner = frame.labels.find(
          ({ column: name }, j) => name === frame.labels[i].column && planned[j] === rows[i],
        );
        return numbers[(owner ?? frame.labels[i]).index - 1];
      };
      const { clip, clipTime, nudges, eye, target, fov, aside } = frame;
      const card = film.card && time >= film.card.from && time <= film.card.to ? film.card : undefined;
      const drawing = drawingAt(time);
      const place = drawing?.sunk ?? pixelOf;
      const near = 1 - MathUtils.smoothstep(frame.focus / radius, 2, 3);
      return {
        view: { clip, clipTime, nudges, eye, target, fov, aside, near },
        card: card && { ...heading, reveal: reveal(card) },
        border: time > sheetFrom ? { ...heading, opacity: MathUtils.smoothstep(time - sheetFrom, 0.3, 1) } : undefined,
        drawing,
        lit: lightsOn(frame),
        sheet: { width, height, unit, accent, columnX: column.x },
        labels: frame.labels.map(({ id, index, name, spec, from, to }, i) => ({
          ...{ id, name, spec },
          index: numberAt(i),
          column: columns[columnOf[index - 1]],
          anchor: anchors[i],
          row: rows[i],
          reveal: reveal({ from, to }),
        })),
        dimensions: frame.dimensions.map(({ start, end, offset, text }, i) => {
          /** @type {(point: number[], share: number) => Pixel} */
          const off = (point, share) => place(point.map((value, axis) => value + share * offset[axis]));
          return {
            text,
            ends: [start, end].map(place),
            extensions: [start, end].map((point) => [off(point, -0.85), off(point, 0.3)]),
            reveal: reveal({ from: film.dimensions.from + 0.15 * i, to: film.dimensions.to }),
          };
        }),
        captions: frame.captions.map(({ id, text, translation = '', from, to }) => ({
          id,
          // The card says it already.
          text: text === title && film.card && from >= film.card.from && from < film.card.to ? '' : text,
          translation,
          reveal: reveal({ from: from - 0.2, to }),
        })),
      };
    },
  };
}
