/** Strokes on a 16-unit grid. */
const PATHS = {
  alert: 'M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.1',
  box: 'M8 1.8 13.5 4.8v6.4L8 14.2 2.5 11.2V4.8ZM2.5 4.8 8 7.9l5.5-3.1M8 7.9v6.3',
  check: 'M3.2 8.4 6.5 11.6 12.8 4.6',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4 4l8 8M12 4l-8 8',
  copy: 'M5.5 5.5h8v8h-8ZM10.5 5.5v-3h-8v8h3',
  dash: 'M4.5 8h7',
  down: 'M4 6l4 4 4-4',
  download: 'M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M2.8 13.5h10.4',
  end: 'M4 3.5v9L10 8ZM12.5 3.5v9',
  eye: 'M1.5 8Q4 3.7 8 3.7T14.5 8Q12 12.3 8 12.3T1.5 8ZM8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4',
  eyeOff: 'M1.5 6.5Q4 10.5 8 10.5t6.5-4M8 10.5v2.2M4.2 9.5 3 11.4M11.8 9.5l1.2 1.9',
  flip: 'M2 8h1.5M5.7 8h1.2M9.1 8h1.2M12.5 8H14M4.5 5.8 8 2l3.5 3.8ZM4.5 10.2 8 14l3.5-3.8Z',
  frame: 'M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M6.5 6.5h3v3h-3Z',
  gallery: 'M2.5 2.5h4.3v4.3H2.5ZM9.2 2.5h4.3v4.3H9.2ZM2.5 9.2h4.3v4.3H2.5ZM9.2 9.2h4.3v4.3H9.2Z',
  grid: 'M2 5.5h12M2 10.5h12M5.5 2v12M10.5 2v12',
  ground: 'M1.5 8h13M5 8V3h6v5M5 10.2v.8M5 13.2h.8M7.6 13.2h.8M10.2 13.2h.8M11 10.2v.8',
  keys: 'M1.5 4h13v8.5h-13ZM4.2 6.8h.1M6.7 6.8h.1M9.2 6.8h.1M11.7 6.8h.1M5 9.8h6',
  loop: 'M2.5 7.5V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3M5 13.5l-2-2 2-2',
  next: 'M6 4l4 4-4 4',
  open: 'M1.8 3.3h4.4l1.5 1.8h6.5v7.7H1.8Z',
  paste: 'M5.5 3.2H3.2v11h9.6v-11h-2.3M5.5 1.8h5v2.8h-5ZM5.7 8h4.6M5.7 10.8h3',
  pause: 'M4.5 3.3h1.7v9.4H4.5ZM9.8 3.3h1.7v9.4H9.8Z',
  play: 'M5 3v10l8-5Z',
  plus: 'M8 3.2v9.6M3.2 8h9.6',
  previous: 'M10 4 6 8l4 4',
  redo: 'M10.5 2.5l3 3-3 3M13.5 5.5h-7a4 4 0 0 0 0 8H10',
  reverse: 'M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 0 1 0 8H6',
  save: 'M2.8 2.8h8.4l2 2v8.4H2.8ZM5.3 2.8v3h4.4v-3M5.3 13.2V9h5.4v4.2',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.4 10.4l3.3 3.3',
  snap: 'M3 2.5h3.2V8a1.8 1.8 0 0 0 3.6 0V2.5H13V8A5 5 0 0 1 3 8ZM3 5.3h3.2M9.8 5.3H13',
  solo: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  sound: 'M2 6.2h2.5L8 3.2v9.6l-3.5-3H2ZM10.5 6a3 3 0 0 1 0 4M12.4 4a5.8 5.8 0 0 1 0 8',
  soundOff: 'M2 6.2h2.5L8 3.2v9.6l-3.5-3H2ZM10.7 6.2l3.6 3.6M14.3 6.2l-3.6 3.6',
  spark: 'M9 1.8 3.5 9h4L7 14.2 12.5 7h-4Z',
  start: 'M12 3.5v9L6 8ZM3.5 3.5v9',
  tag: 'M2.5 2.5h5.2l6 6-5.2 5.2-6-6ZM5.5 5.5h.1',
  tip: 'M2.5 9.5h8v4h-8ZM5 3.5h4a4 4 0 0 1 4 4V9M6.7 1.7 5 3.5l1.7 1.8',
  turn: 'M13.2 8A5.2 5.2 0 1 1 11.4 4M11.8 1.6v2.8H9',
  up: 'M4 10l4-4 4 4',
  waiting: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3.2l2 1.3',
  wireframe: 'M8 2l6.5 11.5h-13ZM4.75 7.75h6.5L8 13.5Z',
  wrench:
    'M11.6 2.2a3.7 3.7 0 0 0-4.7 4.6l-4.4 4.4a1.6 1.6 0 0 0 2.3 2.3l4.4-4.4a3.7 3.7 0 0 0 4.6-4.7L11.5 6.7 9.7 6.3 9.3 4.5Z',
};

/** @typedef {keyof typeof PATHS} IconName */

const SVG = 'http://www.w3.org/2000/svg';

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.classList.add('icon', `icon-${name}`);
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
