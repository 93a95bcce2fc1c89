// The selected part: its layer, finish and labels, and what its files say of it.
import { addLabel, layerOf, moveParts, setMaterial } from '../../../js/tools/teardown/changes.js';
import { FINISHES } from '../../../js/tools/teardown/library.js';
import { CLOSE_UP } from '../../../js/tools/teardown/plan-film.js';
import { factTable, fittedPanel, iconButton, textButton } from '../../ui/controls.js';
import { el, fill } from '../../ui/dom.js';
import { colorField, labelled } from '../../ui/fields.js';
import { menu } from '../../ui/inputs.js';
import { layerTitle, likeParts, titleOf } from './like-parts.js';

/** @import { Project } from '../../../js/tools/teardown/library.js' */

/** Shown in the colour well of a part that has its file's own colours. */
const NO_COLOR = '#9a9a94';

/** @type {(project: Project, part: string) => { id: string, title: string }[]} Each id is a place for `moveParts`. */
function placesFor(project, part) {
  const { layers } = project.document;
  const at = layerOf(layers, part);
  const existing = layers.map(({ id, parts }, index) => ({
    place: { into: id },
    title: [layerTitle(layers, index), parts[0] && titleOf(project, parts[0])].filter(Boolean).join(' · '),
  }));
  return [
    ...existing.reverse(),
    { place: { above: layers[at].id }, title: 'A new layer above' },
    { place: { above: layers[at - 1]?.id ?? null }, title: 'A new layer below' },
    { place: null, title: 'Leave it out' },
  ].map(({ place, title }) => ({ id: JSON.stringify(place), title }));
}

/**
 * @param {import('./state.js').TeardownStore} store
 * @param {import('./editor.js').Editor} editor
 * @param {(label: string) => void} editLabel puts the focus on its name
 */
export function createPartPanel(store, editor, editLabel) {
  const { state } = store;
  const heading = el('h3.heading');
  const which = menu('Which of the like parts', (selected) => store.set({ selected }));
  const together = el('input', { type: 'checkbox' });
  together.onchange = () => store.set({ together: together.checked });
  const count = el('span');
  const alike = labelled('Part', which.element, el('label.check', {}, together, count));
  const layer = menu('Layer', (place) => editor.change(moveParts(store.chosenParts(), JSON.parse(place))));
  const restyle = (/** @type {object} */ fields) => editor.change(setMaterial(store.chosenParts(), fields));
  const finish = menu('Finish', (name) => restyle({ finish: name }));
  finish.offer(FINISHES.map((id) => ({ id, title: id[0].toUpperCase() + id.slice(1) })));
  const color = colorField('Colour', (value) => restyle({ color: value }));
  const ownColor = iconButton('reverse', "Use the file's colours", () => restyle({ color: null }));

  /** @type {(closeUp: boolean) => string | undefined} */
  const labelOnIt = (closeUp) =>
    state.opened?.project.document.labels.find(
      ({ id, part }) => store.chosenParts().includes(part) && id.startsWith(CLOSE_UP) === closeUp,
    )?.id;
  /** @param {boolean} closeUp */
  async function label(closeUp) {
    if (state.selected === null) return;
    if (!labelOnIt(closeUp)) await editor.change(addLabel(state.selected, closeUp));
    const id = labelOnIt(closeUp);
    if (id) editLabel(id);
  }
  const labelButtons = el('div.teardown-actions');

  const form = el('div.form', {}, alike, labelled('Layer', layer.element));
  form.append(labelled('Finish', finish.element, color.element, ownColor));
  const facts = el('div');
  const sheet = el('div.stack', {}, heading, form, labelButtons, facts);
  const hint = el('p.hint', {}, 'Select a part to see its details, and to label, move or finish it.');

  store.watch(['opened', 'selected', 'together', 'pending'], ({ opened, selected, pending }) => {
    const data = store.partCalled(selected)?.data;
    [sheet.hidden, hint.hidden] = [!data, Boolean(data)];
    if (!data || !opened || selected === null) return fill(facts, []);
    const { project } = opened;
    const like = likeParts(project, selected);
    heading.textContent = data.title;
    fill(facts, [factTable({ ...Object.fromEntries(data.rows), File: data.file })]);
    alike.hidden = like.length === 1;
    which.offer(like);
    which.mark(selected);
    together.checked = state.together;
    count.textContent = `Change all ${like.length}`;
    if (pending > 0) return;
    const { layers, materials } = project.document;
    layer.offer(placesFor(project, selected));
    layer.mark(JSON.stringify({ into: layers[layerOf(layers, selected)].id }));
    finish.mark(materials[selected]?.finish ?? '');
    color.show(materials[selected]?.color ?? NO_COLOR);
    color.element.classList.toggle('unset', !materials[selected]?.color);
    ownColor.hidden = !materials[selected]?.color;
    fill(labelButtons, [
      textButton('tag', labelOnIt(false) ? 'Edit label' : 'Add label', () => label(false)),
      textButton('search', labelOnIt(true) ? 'Edit close-up' : 'Add close-up', () => label(true)),
    ]);
  });
  return {
    title: 'Part',
    element: fittedPanel('Part', [], el('div.scroll.padded.teardown-text', {}, hint, sheet)),
    shortcuts: [{ keys: 'L', does: 'Label it, or edit its label', on: { l: () => label(false) } }],
  };
}
