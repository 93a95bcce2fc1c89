import { iconButton, setPressed } from '../../ui/controls.js';

export const SWITCHES = /** @type {const} */ ([
  { name: 'silenced', label: 'Mute', key: 'M', off: 'sound', on: 'soundOff' },
  { name: 'soloed', label: 'Solo', key: 'S', off: 'solo', on: 'solo' },
  { name: 'hidden', label: 'Hide', key: 'H', off: 'eye', on: 'eyeOff' },
]);

/**
 * The three switches for some parts. Call `refresh` when the bench's have changed.
 * @param {import('../../bench/bench.js').Bench} bench
 * @param {string} title
 * @param {import('../../bench/subject.js').Part[]} parts
 */
export function switchButtons(bench, title, parts) {
  const buttons = SWITCHES.map(({ name, label, key, off }) => {
    const flip = (/** @type {Event} */ event) => {
      event.stopPropagation();
      bench.flip(name, parts);
    };
    return iconButton(off, `${label} ${title}`, flip, key);
  });
  function refresh() {
    for (const [index, { name, on, off }] of SWITCHES.entries()) {
      const pressed = bench.isOn(name, parts);
      setPressed(buttons[index], pressed, pressed ? on : off);
    }
  }
  refresh();
  return { buttons, refresh };
}
