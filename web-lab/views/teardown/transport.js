import { FRAMES_PER_SECOND } from '../../../js/internal/film/core.js';
import { iconButton } from '../../ui/controls.js';
import { el, setText } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { segments, slider } from '../machines/widgets.js';
import { CLIPS } from './showing.js';

/**
 * @param {import('./showing.js').Showing} showing
 * @returns {{ element: HTMLElement, shortcuts: import('../../ui/shortcuts.js').Shortcut[] }}
 */
export function createTransport(showing) {
  const clips = segments('Clip', (clip) => showing.play(/** @type {import('./showing.js').Clip} */ (clip)));
  clips.offer(CLIPS.map((id) => ({ id })));
  const play = iconButton('play', 'Play', showing.toggle, 'Space');
  play.classList.add('play');
  const playhead = slider('Time', showing.seek);
  const clock = el('span.number.teardown-clock');

  showing.watch(['playing'], ({ playing }) => {
    const label = playing ? 'Pause' : 'Play';
    play.setAttribute('aria-label', label);
    play.title = `${label} (Space)`;
    play.replaceChildren(icon(playing ? 'pause' : 'play'));
  });
  showing.watch(['opened', 'clip', 'time'], ({ clip, time }) => {
    const text = `${time.toFixed(2)} s`;
    clips.mark(clip);
    playhead.show(time, text, { min: 0, max: showing.length() || 1, step: 0.01 });
    setText(clock, text);
  });

  const step = (/** @type {number} */ frames) => () => showing.seek(showing.state.time + frames / FRAMES_PER_SECOND);
  const byNumber = Object.fromEntries(CLIPS.map((clip, index) => [index + 1, () => showing.play(clip)]));
  return {
    element: el('div.transport.teardown-transport', {}, clips.element, play, playhead.element, clock),
    shortcuts: [
      { keys: 'Space', does: 'Play or pause', on: { ' ': showing.toggle } },
      { keys: '1 2 3', does: 'Open, close, play the film', on: byNumber },
      { keys: '← →', does: 'A frame back, a frame on', on: { ArrowLeft: step(-1), ArrowRight: step(1) } },
      { keys: 'Home End', does: 'Start, end', on: { Home: step(-Infinity), End: step(Infinity) } },
    ],
  };
}
