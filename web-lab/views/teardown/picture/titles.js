// Draws the title card, and the sheet on which a film may end: its border, its heading and a drawing's lines.
import { MONO, SANS } from './assets.js';
import { fitText, INK, stroke, wrap } from './pen.js';
import { COLUMN } from './shot-planner.js';

/** @import { Pen } from './pen.js' */
/** @import { Pixel, Shot } from './shot-planner.js' */

const CARD = { sizes: [104, 84, 66, 52, 40], lines: 3, margin: 60, line: 26 };
const BORDER = 36;
const PAPER = '#15171a';

/** @type {(pen: Pen, card: NonNullable<Shot['card']>, sheet: Shot['sheet']) => Pixel[]} Gives its extreme points. */
export function drawCard(pen, { title, line, reveal }, { unit, accent, columnX, height }) {
  const maxWidth = (COLUMN.width - CARD.margin) * unit;
  const widthOf = (/** @type {string[]} */ texts) => Math.max(...texts.map((text) => pen.measureText(text).width));
  const linesAt = (/** @type {number} */ size) => {
    pen.font = `500 ${size * unit}px ${SANS}`;
    return wrap(pen, title, maxWidth);
  };
  const fits = (/** @type {string[]} */ lines) => lines.length <= CARD.lines && widthOf(lines) <= maxWidth;
  const size = CARD.sizes.find((each) => fits(linesAt(each))) ?? Math.min(...CARD.sizes);
  const lines = linesAt(size);
  const pitch = 1.1 * size * unit;
  const top = 0.44 * height - (lines.length * pitch) / 2;
  const x = columnX + 10 * unit * (1 - reveal.text);

  Object.assign(pen, { globalAlpha: reveal.opacity * reveal.dot, fillStyle: accent });
  pen.fillRect(columnX, top - 22 * unit, 56 * unit * reveal.line, 4 * unit);
  Object.assign(pen, { globalAlpha: reveal.opacity * reveal.text, fillStyle: INK });
  for (const [index, text] of lines.entries()) pen.fillText(text, x, top + (index + 0.9) * pitch);
  const [titleWidth, bottom] = [widthOf(lines), top + lines.length * pitch + 54 * unit];
  const lineWidth = fitText(pen, line, (px) => `${px}px ${MONO}`, CARD.line * unit, maxWidth);
  pen.fillStyle = `${INK}b4`;
  pen.fillText(line, x, bottom);
  return [
    { x, y: top - 22 * unit },
    { x: x + Math.max(titleWidth, lineWidth), y: bottom },
  ];
}

/** @type {(pen: Pen, drawing: NonNullable<Shot['drawing']>, sheet: Shot['sheet']) => void} */
export function drawDrawing(pen, { ink, paper, trace }, { width, height, unit }) {
  Object.assign(pen, { globalAlpha: paper, fillStyle: PAPER });
  pen.fillRect(0, 0, width, height);
  const { lines, centreLines } = trace();
  Object.assign(pen, { globalAlpha: 0.35 * paper, strokeStyle: INK, lineWidth: 1.2 * unit });
  pen.setLineDash([30, 8, 3, 8].map((length) => length * unit));
  for (const line of centreLines) stroke(pen, ...line);
  pen.setLineDash([]);
  Object.assign(pen, { globalAlpha: 0.92 * ink, lineWidth: 1.8 * unit });
  pen.beginPath();
  for (const [from, to] of lines) {
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.stroke();
}

/** @type {(pen: Pen, border: NonNullable<Shot['border']>, sheet: Shot['sheet']) => Pixel[]} */
export function drawBorder(pen, { title, line, opacity }, { width, height, unit }) {
  const inset = BORDER * unit;
  Object.assign(pen, { globalAlpha: 0.4 * opacity, strokeStyle: INK, lineWidth: 1.4 * unit });
  pen.strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
  Object.assign(pen, { globalAlpha: opacity, fillStyle: INK });
  const [x, y] = [inset + 30 * unit, inset + 56 * unit];
  const titleWidth = fitText(pen, title, (px) => `500 ${px}px ${SANS}`, 40 * unit, width / 2);
  pen.fillText(title, x, y);
  Object.assign(pen, { font: `${20 * unit}px ${MONO}`, fillStyle: `${INK}b4` });
  pen.fillText(line, x, y + 34 * unit);
  return [{ x: x + Math.max(titleWidth, pen.measureText(line).width), y }];
}
