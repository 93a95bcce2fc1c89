// Which parts the panels show as one row, and change together.

/** @import { Project } from '../../../js/tools/teardown/library.js' */

/** @type {(project: Project, id: string) => string} A part that is left out has no description. */
export const titleOf = ({ stack, descriptions, assembly }, id) =>
  descriptions[stack.indexOf(id)]?.data.title ?? (assembly.parts.find((part) => part.id === id)?.name || id);

/** @type {(project: Project, id: string) => string} */
function kindOf(project, id) {
  const { data, spec } = project.descriptions[project.stack.indexOf(id)] ?? {};
  if (!data) return titleOf(project, id).replace(/\d+$/, '');
  const told = data.rows.filter(([name]) => name === 'Value' || name === 'Footprint');
  return data.count > 1 ? JSON.stringify([data.title, data.file, spec, told]) : id;
}

/** @type {(project: Project, ids: string[]) => string[][]} */
export function groupsOf(project, ids) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const id of ids) groups.set(kindOf(project, id), [...(groups.get(kindOf(project, id)) ?? []), id]);
  return [...groups.values()];
}

/** @type {(project: Project, id: string) => string[]} It and those like it in its layer. */
export function likeParts(project, id) {
  const { parts = [] } = project.document.layers.find((layer) => layer.parts.includes(id)) ?? {};
  return groupsOf(project, parts).find((group) => group.includes(id)) ?? [id];
}

/** @type {(layers: { id: string }[], index: number) => string} A generated id says nothing once layers have moved. */
export const layerTitle = (layers, index) =>
  /^layer-\d+$/.test(layers[index].id) ? `Layer ${index + 1}` : layers[index].id;
