// The controls under the stage, which act on the whole field.
import { iconButton, setPressed, toggleButton } from '../../ui/controls.js';
import { el, fill } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';

/** @param {import('./field.js').Field} field */
export function createOrdersBar(field) {
  const clips = el('div.segments.clips', { role: 'group', 'aria-label': 'Clips for the fleet' });
  const play = el('button.icon-button.play', { title: 'Play or pause (Space)', onclick: field.togglePlay });
  const reverse = iconButton('reverse', 'Reverse', field.reverse, 'T');
  const mute = toggleButton(field, 'muted', { icon: 'sound', pressedIcon: 'soundOff', label: 'Mute all', key: 'M' });

  field.watch(['army'], ({ army, model }) => {
    const names = army && model ? model.clips : [];
    fill(
      clips,
      names.map((clip) => el('button', { onclick: () => field.ripple(clip) }, clip)),
    );
    play.disabled = reverse.disabled = !army;
  });
  field.watch(['army', 'clip'], ({ clip }) => {
    for (const button of clips.querySelectorAll('button')) setPressed(button, button.textContent === clip);
  });

  function refresh() {
    const moving = field.state.army?.isBusy() && !field.state.paused;
    const label = moving ? 'Pause' : 'Play';
    if (play.ariaLabel === label) return;
    play.setAttribute('aria-label', label);
    play.replaceChildren(icon(moving ? 'pause' : 'play'));
  }

  const rippleAt = (/** @type {number} */ index) => () => clips.querySelectorAll('button')[index]?.click();
  /** @type {import('../../ui/shortcuts.js').Shortcut[]} */
  const shortcuts = [
    { keys: 'Space', does: 'Play or pause', on: { ' ': field.togglePlay } },
    {
      keys: '1–9',
      does: 'Ripple a clip across the field',
      on: Object.fromEntries([...'123456789'].map((key, i) => [key, rippleAt(i)])),
    },
    { keys: 'T', does: 'Reverse the field', on: { t: field.reverse } },
    { keys: 'M', does: 'Mute all', on: { m: () => mute.click() } },
  ];
  const element = el('div.transport.orders', {}, el('div.transport-side', {}, clips), reverse, play, mute);
  return { element, shortcuts, refresh };
}
