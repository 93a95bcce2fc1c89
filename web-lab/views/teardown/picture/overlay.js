// Draws a shot's labels, dimension lines and subtitles, and says which of them do not fit in the frame.
import { core } from '../../../../js/tools/film/core.js';
import { MONO, SANS } from './assets.js';
import { fitText, INK, PLATE, SMALLEST, stroke, wrap } from './pen.js';
import { COLUMN } from './shot-planner.js';
import { drawBorder, drawCard, drawDrawing } from './titles.js';

/** @import { Pixel, Shot } from './shot-planner.js' */
/** @import { Pen } from './pen.js' */

const LABEL = { rule: 44, indent: 58, margin: 44, name: 32, spec: 22 };
const SUBTITLE = { size: 36, line: 46, baseline: 0.94, width: 0.84, lines: 2, translation: 0.8 };

/** @type {(a: Pixel, b: Pixel, share: number) => Pixel} */
const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** @type {(pen: Pen, centre: Pixel, radius: number) => void} */
function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(pen: Pen, label: Shot['labels'][number], sheet: Shot['sheet']) => Pixel[]} Gives its extreme points. */
function drawLabel(pen, { index, name, spec, anchor, row, reveal, column }, { accent }) {
  const { x: columnX, unit, side } = column;
  const elbow = { x: columnX, y: row };
  pen.globalAlpha = reveal.opacity;
  const path = [anchor, between(anchor, elbow, reveal.line)];
  if (reveal.line > 0.99) path.push({ x: columnX + side * (LABEL.rule - 14) * unit * reveal.text, y: row });
  // A dark edge keeps the leader in sight across a bright part.
  for (const [style, width] of /** @type {const} */ ([
    [`${PLATE}55`, 4.5],
    [`${INK}d8`, 1.7],
  ])) {
    Object.assign(pen, { strokeStyle: style, lineWidth: width * unit });
    stroke(pen, ...path);
  }
  for (const [style, radius] of /** @type {const} */ ([
    [`${PLATE}99`, 9],
    [INK, 5],
  ])) {
    pen.fillStyle = style;
    circle(pen, anchor, radius * unit * reveal.dot);
    pen.fill();
  }

  pen.globalAlpha = reveal.opacity * reveal.text;
  const left = columnX + side * (LABEL.rule + 10 * (1 - reveal.text)) * unit;
  const x = left + side * (LABEL.indent - 12) * unit;
  const maxWidth = (COLUMN.width - LABEL.rule - LABEL.indent - LABEL.margin) * unit;
  Object.assign(pen, {
    font: `${LABEL.spec * unit}px ${MONO}`,
    fillStyle: accent,
    textAlign: side < 0 ? 'right' : 'left',
  });
  pen.fillText(String(index).padStart(2, '0'), left, row + 9 * unit);
  const nameWidth = fitText(pen, name, (size) => `500 ${size}px ${SANS}`, LABEL.name * unit, maxWidth);
  pen.fillStyle = INK;
  pen.fillText(name, x, row + 11 * unit);
  const specWidth = fitText(pen, spec, (size) => `${size}px ${MONO}`, LABEL.spec * unit, maxWidth);
  pen.fillStyle = `${INK}b4`;
  pen.fillText(spec, x, row + 44 * unit);
  return [
    anchor,
    { x: left, y: row - 16 * unit },
    { x: x + side * Math.max(nameWidth, specWidth), y: row + 50 * unit },
  ];
}

/** @type {(pen: Pen, dimension: Shot['dimensions'][number], sheet: Shot['sheet']) => Pixel[]} */
function drawDimension(pen, { text, ends: [start, end], extensions, reveal }, { unit, accent, width }) {
  Object.assign(pen, { strokeStyle: accent, fillStyle: accent, lineWidth: 1.4 * unit });
  pen.globalAlpha = 0.65 * reveal.opacity * reveal.dot;
  for (const extension of extensions) stroke(pen, ...extension);
  pen.globalAlpha = reveal.opacity * reveal.dot;
  pen.lineWidth = 2.2 * unit;
  stroke(pen, start, between(start, end, reveal.line));
  /** @type {Pixel} */
  const along = core().uprightAlong(start, end);
  const tick = { x: 6 * unit * (along.x + along.y), y: 6 * unit * (along.y - along.x) };
  for (const { x, y } of reveal.line > 0.99 ? [start, end] : [start])
    stroke(pen, { x: x - tick.x, y: y - tick.y }, { x: x + tick.x, y: y + tick.y });

  pen.font = `${24 * unit}px ${MONO}`;
  const half = { x: pen.measureText(text).width / 2 + 12 * unit, y: 19 * unit };
  const middle = between(start, end, 0.5);
  // A plate would hide a short line, so it stands beside it, level and away from the product.
  const short = Math.hypot(end.x - start.x, end.y - start.y) < 2 * half.x + 30 * unit;
  if (short) middle.x += (middle.x < width / 2 ? -1 : 1) * (half.x + 18 * unit);
  const { x: cos, y: sin } = short ? { x: 1, y: 0 } : along;
  pen.save();
  pen.transform(cos, sin, -sin, cos, middle.x, middle.y);
  Object.assign(pen, { globalAlpha: reveal.opacity * reveal.text, fillStyle: PLATE, textAlign: 'center' });
  pen.beginPath();
  pen.roundRect(-half.x, -half.y, 2 * half.x, 2 * half.y, 5 * unit);
  pen.fill();
  pen.fillStyle = accent;
  pen.fillText(text, 0, 8.5 * unit);
  pen.restore();
  return [-1, 1].flatMap((a) =>
    [-1, 1].map((b) => ({
      x: middle.x + a * half.x * cos - b * half.y * sin,
      y: middle.y + a * half.x * sin + b * half.y * cos,
    })),
  );
}

/** @type {(pen: Pen, shot: Shot) => string[]} Gives the ids of those that do not fit. */
function drawSubtitles(pen, { captions, sheet: { width, height, unit } }) {
  pen.save();
  Object.assign(pen, { textAlign: 'center' });
  Object.assign(pen, { shadowColor: PLATE, shadowBlur: 12 * unit, shadowOffsetY: 2 * unit });
  let y = SUBTITLE.baseline * height;
  /** @type {(text: string, size: number, fillStyle: string) => boolean} Goes up the picture, and says if it fits. */
  const write = (text, size, fillStyle) => {
    if (!text) return true;
    const linesAt = (/** @type {number} */ scale) => {
      Object.assign(pen, { font: `400 ${size * scale * SUBTITLE.size * unit}px ${SANS}`, fillStyle });
      return wrap(pen, text, SUBTITLE.width * width);
    };
    const lines = linesAt(linesAt(1).length > SUBTITLE.lines ? SMALLEST : 1);
    for (const line of lines.toReversed()) {
      pen.fillText(line, width / 2, y);
      y -= size * SUBTITLE.line * unit + (1 - size) * 20 * unit;
    }
    return lines.length <= SUBTITLE.lines && lines.every((line) => pen.measureText(line).width <= width);
  };
  const unfit = captions.toReversed().filter(({ text, translation, reveal }) => {
    pen.globalAlpha = reveal.opacity * reveal.text;
    return [write(translation, SUBTITLE.translation, `${INK}c0`), write(text, 1, INK)].includes(false);
  });
  pen.restore();
  return unfit.map(({ id }) => id);
}

/** @type {(pen: Pen, sheet: Shot['sheet'], from: Pixel, to: Pixel, strength: number) => void} */
function shade(pen, { width, height }, from, to, strength) {
  if (strength === 0) return;
  const gradient = pen.createLinearGradient(from.x, from.y, to.x, to.y);
  for (const k of [0, 0.25, 0.5, 0.75, 1]) gradient.addColorStop(k, `rgb(13 14 16 / ${k * k * (3 - 2 * k)})`);
  Object.assign(pen, { globalAlpha: strength, fillStyle: gradient });
  pen.fillRect(from.x, from.y, width - from.x, height - from.y);
}

/** @type {(pen: Pen, shot: Shot) => string[]} Gives the name of each text that is not wholly in the frame. */
export function drawOverlay(pen, shot) {
  const { sheet, labels, dimensions, captions, view, card, border, drawing } = shot;
  const { width, height, unit, columnX } = sheet;
  pen.save();
  Object.assign(pen, { lineCap: 'round', lineJoin: 'round' });
  if (drawing) drawDrawing(pen, drawing, sheet);
  // Close up, the product fills the frame, and text needs a dark backing.
  shade(pen, sheet, { x: columnX - 330 * unit, y: 0 }, { x: columnX + 130 * unit, y: 0 }, 0.84 * view.aside);
  const written = captions.filter(({ text, translation }) => text || translation);
  const captioned = Math.max(0, ...written.map(({ reveal }) => reveal.opacity * reveal.text));
  shade(
    pen,
    sheet,
    { x: 0, y: 0.76 * height },
    { x: 0, y: 0.93 * height },
    0.8 * captioned * Math.max(view.aside, view.near),
  );

  const outside = (/** @type {Pixel[]} */ points) => !core().inFrame(points, width, height);
  const unfit = [
    ...(card && outside(drawCard(pen, card, sheet)) ? ['title card'] : []),
    ...(border && outside(drawBorder(pen, border, sheet)) ? ["sheet's heading"] : []),
    ...dimensions.filter((line) => outside(drawDimension(pen, line, sheet))).map(({ text }) => `dimension "${text}"`),
    ...labels.filter((label) => outside(drawLabel(pen, label, sheet))).map(({ id }) => `label "${id}"`),
    ...drawSubtitles(pen, shot).map((id) => `caption "${id}"`),
  ];
  pen.restore();
  return unfit;
}

/** @type {(pen: Pen, shot: Shot) => string[]} The letters that no font here has. They come out as blanks. */
export function missingLetters(pen, { labels, captions, card, border }) {
  const texts = [
    ...labels.map(({ name, spec }) => name + spec),
    ...captions.map(({ text, translation }) => text + translation),
    ...[card, border].map((heading) => (heading ? heading.title + heading.line : '')),
  ];
  pen.font = `40px ${SANS}`;
  return [...new Set(texts.join('').match(/[\p{L}\p{N}\p{S}]/gu))].filter((letter) => {
    const { actualBoundingBoxAscent, actualBoundingBoxDescent } = pen.measureText(letter);
    return actualBoundingBoxAscent + actualBoundingBoxDescent <= 0;
  });
}
