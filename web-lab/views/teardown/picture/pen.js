// The inks, lines and text fitting that a film's overlays share.

/** @import { Pixel } from './shot-planner.js' */
/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = '#f1efe9';
export const PLATE = '#0d0e10';
/** How far a text may shrink to fit. */
export const SMALLEST = 0.7;

/** @type {(pen: Pen, ...points: Pixel[]) => void} */
export function stroke(pen, ...points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

/**
 * Sets the font, a little smaller if the text needs it, and gives the text's width.
 * @type {(pen: Pen, text: string, font: (size: number) => string, size: number, maxWidth: number) => number}
 */
export function fitText(pen, text, font, size, maxWidth) {
  pen.font = font(size);
  pen.font = font(size * Math.max(SMALLEST, Math.min(1, maxWidth / pen.measureText(text).width)));
  return pen.measureText(text).width;
}

/** @type {(pen: Pen, text: string, maxWidth: number) => string[]} */
export function wrap(pen, text, maxWidth) {
  const lines = [''];
  for (const { segment } of new Intl.Segmenter('en', { granularity: 'word' }).segment(text)) {
    const line = lines[lines.length - 1];
    const full = line && /[\p{L}\p{N}]/u.test(segment) && pen.measureText(line + segment).width > maxWidth;
    if (segment.includes('\n')) lines.push('');
    else if (full) lines.push(segment);
    else lines[lines.length - 1] += segment;
  }
  return lines.map((line) => line.trim());
}
