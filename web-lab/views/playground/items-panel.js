// The list of what is in the room, and what each animated item is doing.
import { iconButton, panel, setPressed } from '../../ui/controls.js';
import { el, setText } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';

/** @import { Spec, State } from '../../../js/behavior.js' */

/** By type: at rest, going out, at the far end, coming back. */
const WORDS = {
  door: ['shut', 'opening', 'open', 'closing'],
  toggle: ['off', 'turning on', 'on', 'turning off'],
  oneshot: ['ready', 'playing', 'done', 'ready'],
  loop: ['stopped', 'running', 'running', 'stopped'],
};

/** @type {(spec: Spec, state: State, editing: boolean) => string} */
function describe({ type }, { on, moving, previewing }, editing) {
  if (editing) return previewing ? 'preview' : 'at rest';
  return WORDS[type][(on ? 2 : 0) + (moving ? (on ? -1 : 3) : 0)];
}

/** @param {import('./state.js').Playground} playground */
export function createItemsPanel(playground) {
  const { state, hall } = playground;
  const rows = hall.things.map((thing) => {
    const status = el('span.item-status');
    const badge = thing.deployable && el('span.animated-badge', {}, icon('play'), 'animated');
    const choose = el(
      'button.item-choice',
      { onclick: () => playground.set({ selected: thing }) },
      el('span.name', {}, thing.name),
      badge,
      status,
    );
    const use = thing.deployable && iconButton('spark', 'Use', () => playground.use(thing));
    playground.watch(['selected'], ({ selected }) => setPressed(choose, selected === thing));
    playground.watch(['mode'], ({ mode }) => {
      if (!use) return;
      use.title = use.ariaLabel = `${mode === 'edit' ? 'Preview' : 'Use'} ${thing.name}`;
      use.replaceChildren(icon(mode === 'edit' ? 'eye' : 'spark'));
    });
    return { uuid: thing.uuid, status, element: el('li', { 'data-item': thing.uuid }, choose, use) };
  });

  function refresh() {
    const behaviors = state.visit?.behaviors;
    if (!behaviors) return;
    for (const { uuid, spec } of behaviors.list()) {
      const row = rows.find((candidate) => candidate.uuid === uuid);
      if (row) setText(row.status, describe(spec, behaviors.state(uuid), state.mode === 'edit'));
    }
  }

  const list = el('ul.scroll.item-list', {}, ...rows.map(({ element }) => element));
  const element = panel('Items', [el('span.count', {}, String(rows.length))], list);
  element.classList.add('playground-items');
  return { title: 'Items', element, refresh };
}
