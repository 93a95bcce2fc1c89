// The controls under the stage: Edit or Interact, and who else is in the room.
import { counted } from '../../../js/internal/report.js';
import { setPressed, textButton, toggleButton } from '../../ui/controls.js';
import { el, fill } from '../../ui/dom.js';
import { hueOf } from './walker.js';

/**
 * @param {import('./state.js').Playground} playground
 * @param {boolean} hasRelay
 * @returns {{ element: HTMLElement, shortcuts: import('../../ui/shortcuts.js').Shortcut[] }}
 */
export function createRoomBar(playground, hasRelay) {
  const { state } = playground;
  const modes = /** @type {const} */ (['interact', 'edit']).map((mode) => {
    const button = el('button', { onclick: () => playground.set({ mode }) }, mode === 'edit' ? 'Edit' : 'Interact');
    playground.watch(['mode'], () => setPressed(button, state.mode === mode));
    return button;
  });
  const hint = el('span.hint.name.room-hint');
  playground.watch(['mode'], ({ mode }) => {
    hint.textContent =
      mode === 'edit'
        ? 'Everything is at rest. Select an item, and P previews it.'
        : 'Click an item to use it, or the floor to walk.';
  });

  const [faces, link] = [
    el('span.room-peers', { 'aria-hidden': true }),
    el('span.badge.room-link', { role: 'status' }),
  ];
  playground.watch(['visit', 'peers', 'connected'], ({ visit, peers, connected, room }) => {
    const everyone = visit ? [visit.behaviors.peer, ...peers] : [];
    fill(
      faces,
      everyone.slice(0, 8).map((peer, index) => el('i', { '--hue': hueOf(peer), title: index === 0 ? 'You' : null })),
    );
    link.dataset.tone = connected ? 'ok' : 'warning';
    link.textContent = connected ? `${counted(everyone.length, 'peer')}` : 'Connecting';
    link.title = `Room "${room}", shared ${hasRelay ? "through the lab's relay" : "between this browser's tabs"}`;
  });

  const another = textButton('copy', 'Add a peer', () =>
    open(location.href, '_blank', 'noopener,width=900,height=640'),
  );
  another.title = 'Open this room in another window';
  const mute = toggleButton(playground, 'muted', { icon: 'sound', pressedIcon: 'soundOff', label: 'Mute', key: 'M' });
  const modeSwitch = el('div.segments', { role: 'group', 'aria-label': 'Mode' }, ...modes);
  const switchMode = () => playground.set({ mode: state.mode === 'edit' ? 'interact' : 'edit' });
  return {
    element: el('div.transport.room-bar', {}, modeSwitch, hint, el('span.spacer'), faces, link, another, mute),
    shortcuts: [
      { keys: 'I', does: 'Switch between Interact and Edit', on: { i: switchMode } },
      { keys: 'P', does: 'Use or preview the selected item', on: { p: () => playground.use(state.selected) } },
      { keys: 'M', does: 'Mute', on: { m: () => mute.click() } },
    ],
  };
}
