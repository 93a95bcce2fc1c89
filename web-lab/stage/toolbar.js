import { iconButton, toggleButton } from '../ui/controls.js';
import { el } from '../ui/dom.js';

const TOGGLES = /** @type {const} */ ([
  { flag: 'seeThrough', icon: 'ground', label: 'See-through ground', key: 'X' },
  { flag: 'boxes', icon: 'box', label: 'Boxes', key: 'B' },
  { flag: 'wireframe', icon: 'wireframe', label: 'Wireframe', key: 'W' },
  { flag: 'grid', icon: 'grid', label: 'Grid', key: 'G' },
  { flag: 'effects', icon: 'spark', label: 'Idle effects', key: 'E' },
]);
const TURN = Math.PI / 12;
const ZOOM = 1.2;

/**
 * Puts the stage's own buttons on it, and returns their keys with the camera's.
 * @param {import('./stage.js').Stage} stage
 * @param {() => void} frame
 * @param {(typeof TOGGLES)[number]['flag'][]} [without] toggles that mean nothing in this view
 * @returns {import('../ui/shortcuts.js').Shortcut[]}
 */
export function addToolbar(stage, frame, without = []) {
  const toggles = TOGGLES.filter(({ flag }) => !without.includes(flag));
  const buttons = toggles.map((toggle) => toggleButton(stage, toggle.flag, toggle));
  const frameButton = iconButton('frame', 'Frame', frame, 'F');
  stage.element.append(
    el('div.stage-tools.floating', { role: 'group', 'aria-label': 'Stage' }, frameButton, el('hr'), ...buttons),
  );

  /** @type {(by: Parameters<typeof stage.orbit.nudge>[0]) => () => void} */
  const nudge = (by) => () => stage.orbit.nudge(by);
  return [
    { keys: 'F', does: 'Frame the selection, or everything', on: { f: frame } },
    { keys: 'A D', does: 'Orbit left, right', on: { a: nudge({ turn: -TURN }), d: nudge({ turn: TURN }) } },
    { keys: 'R V', does: 'Orbit up, down', on: { r: nudge({ tilt: TURN / 2 }), v: nudge({ tilt: -TURN / 2 }) } },
    {
      keys: '+ -',
      does: 'Zoom',
      on: { '+': nudge({ zoom: 1 / ZOOM }), '=': nudge({ zoom: 1 / ZOOM }), '-': nudge({ zoom: ZOOM }) },
    },
    ...toggles.map(({ key, label }, i) => ({
      keys: key,
      does: label,
      on: { [key.toLowerCase()]: () => buttons[i].click() },
    })),
  ];
}
