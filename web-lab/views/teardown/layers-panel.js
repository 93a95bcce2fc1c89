// The parts by layer, top first. Parts are dragged between layers, and layers are moved up and down.
import { layerOf, moveLayer, moveParts, stepParts } from '../../../js/tools/teardown/changes.js';
import { iconButton, panel, setPressed } from '../../ui/controls.js';
import { el, fill, reveal } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { groupsOf, layerTitle, titleOf } from './like-parts.js';

/** @import { Project } from '../../../js/tools/teardown/library.js' */
/** @import { Change } from '../../../js/tools/teardown/changes.js' */

/**
 * @param {import('./state.js').TeardownStore} store
 * @param {import('./editor.js').Editor} editor
 * @returns {import('../../ui/shell.js').Pane & { shortcuts: import('../../ui/shortcuts.js').Shortcut[] }}
 */
export function createLayersPanel(store, editor) {
  const { state } = store;
  const list = el('div.scroll.rows.teardown-parts');
  /** @type {Map<HTMLElement, string[]>} The parts that each row stands for. */
  const rows = new Map();
  /** @type {((layer: string) => Change) | undefined} What dropping the dragged thing on a layer does. */
  let dragged;

  /** @type {(element: HTMLElement, onto: (layer: string) => Change) => HTMLElement} */
  function draggable(element, onto) {
    element.draggable = true;
    element.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.setData('text/plain', element.textContent ?? '');
      dragged = onto;
    };
    element.ondragend = () => {
      dragged = undefined;
    };
    return element;
  }

  /** @type {(project: Project, ids: string[]) => HTMLElement} */
  function partRow(project, ids) {
    const onclick = () => store.set({ selected: ids.includes(state.selected ?? '') ? null : ids[0] });
    const isLabelled = project.document.labels.some(({ part }) => ids.includes(part));
    const value = project.descriptions[project.stack.indexOf(ids[0])]?.data.rows.find(([name]) => name === 'Value');
    const title = titleOf(project, ids[0]);
    const idSaysMore = ids[0].replaceAll('-', ' ') !== title.toLowerCase();
    const row = el(
      'button.row',
      { value: ids[0], onclick },
      el('span.name', {}, title),
      ids.length > 1 && el('span.count', {}, `×${ids.length}`),
      el('span.name.hint', {}, ids.length > 1 ? value?.[1] : idSaysMore && ids[0]),
      isLabelled && icon('tag'),
    );
    rows.set(row, ids);
    return draggable(row, (layer) => moveParts(ids, { into: layer }));
  }

  /** @type {(project: Project, index: number) => HTMLElement} */
  function layerSection(project, index) {
    const { layers } = project.document;
    const [{ id, parts }, title] = [layers[index], layerTitle(layers, index)];
    /** @type {(way: 'up' | 'down', by: number) => HTMLElement} */
    const mover = (way, by) =>
      Object.assign(
        iconButton(way, `Move ${title} ${way}`, () => editor.change(moveLayer(id, by))),
        { value: `${way} ${id}`, ariaDisabled: String(!layers[index + by]) },
      );
    const head = el('header', {}, el('h3.name', {}, title), mover('up', 1), mover('down', -1));
    draggable(head, (layer) => moveLayer(id, layers.findIndex((other) => other.id === layer) - index));
    const section = el('section', {}, head, ...groupsOf(project, parts).map((ids) => partRow(project, ids)));
    section.ondragover = (event) => {
      if (dragged) event.preventDefault();
      section.classList.toggle('target', Boolean(dragged));
    };
    section.ondragleave = () => section.classList.remove('target');
    section.ondrop = (event) => {
      section.classList.remove('target');
      if (!dragged) return;
      event.preventDefault();
      editor.change(dragged(id));
    };
    return section;
  }

  /** @type {(project: Project) => HTMLElement | false} */
  function leftOut(project) {
    const ids = project.assembly.parts.map(({ id }) => id).filter((id) => project.stack.indexOf(id) === undefined);
    const row = (/** @type {string[]} */ group) => {
      const name = titleOf(project, group[0]) + (group.length > 1 ? ` ×${group.length}` : '');
      const back = () => editor.change(moveParts(group, { above: project.document.layers.at(-1)?.id ?? null }));
      return el('div.row', {}, el('span.name.hint', {}, name), iconButton('plus', `Put ${name} back`, back));
    };
    const head = el('header', {}, el('h3', {}, 'Left out'));
    return ids.length > 0 && el('section', {}, head, ...groupsOf(project, ids).map(row));
  }

  function markSelection() {
    const chosen = [...rows].find(([, ids]) => ids.includes(state.selected ?? ''))?.[0];
    for (const [index, row] of [...rows.keys()].entries()) {
      setPressed(row, row === chosen);
      // The list is one stop for Tab; the arrows move within it.
      row.tabIndex = row === chosen || (!chosen && index === 0) ? 0 : -1;
    }
    if (chosen) reveal(list, chosen);
    return chosen;
  }

  store.watch(['opened'], ({ opened }) => {
    if (!opened) return;
    const { project } = opened;
    const focused = [...list.querySelectorAll('button')].find((button) => button === document.activeElement);
    const { scrollTop } = list;
    rows.clear();
    const layers = [...project.document.layers.keys()].reverse();
    fill(list, [...layers.map((index) => layerSection(project, index)), leftOut(project)]);
    list.scrollTop = scrollTop;
    const chosen = markSelection();
    if (focused) ([...list.querySelectorAll('button')].find(({ value }) => value === focused.value) ?? chosen)?.focus();
  });
  store.watch(['selected'], markSelection);

  /** @param {number} by */
  function selectNext(by) {
    const groups = [...rows.values()];
    const next = groups[groups.findIndex((ids) => ids.includes(state.selected ?? '')) + by];
    if (!next) return;
    store.set({ selected: next[0] });
    if (list.contains(document.activeElement)) markSelection()?.focus();
  }
  const stepPart = (/** @type {1 | -1} */ by) => () => {
    const ids = store.chosenParts();
    if (ids.length > 0) editor.change(stepParts(ids, by));
  };
  const stepLayer = (/** @type {number} */ by) => () => {
    const layers = state.opened?.project.document.layers ?? [];
    const layer = layers[layerOf(layers, state.selected ?? '')];
    if (layer) editor.change(moveLayer(layer.id, by));
  };

  return {
    title: 'Parts',
    element: panel('Parts', [], list),
    shortcuts: [
      { keys: '↑ ↓', does: 'Select a part', on: { ArrowUp: () => selectNext(-1), ArrowDown: () => selectNext(1) } },
      {
        keys: 'Shift+↑ Shift+↓',
        does: 'Move it a layer',
        on: { 'Shift+ArrowUp': stepPart(1), 'Shift+ArrowDown': stepPart(-1) },
      },
      { keys: 'PgUp PgDn', does: 'Move its layer', on: { PageUp: stepLayer(1), PageDown: stepLayer(-1) } },
    ],
  };
}
