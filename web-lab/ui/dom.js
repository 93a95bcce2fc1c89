/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */

/**
 * Builds an element. Strings become text nodes, so nothing from a rig file is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector a tag and its classes
 * @param {Record<string, Attribute>} [attributes] `onevent` adds a listener and `--name` sets a CSS variable
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(/** @type {Tag} */ (tag));
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value != null) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/** @type {(parent: Element, children: Child[]) => void} */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
}

/**
 * @template Item
 * @typedef {{ element: HTMLElement, show: (item: Item, index: number) => void }} Row
 */

/**
 * Shows a list of things, each in a row that lasts as long as its id does. A field in one thus keeps its focus.
 * @template {{ id: string }} Item
 * @param {HTMLElement} parent
 * @param {(id: string) => Row<Item>} create
 * @returns {(items: Item[]) => void}
 */
export function keyedRows(parent, create) {
  /** @type {Map<string, Row<Item>>} */
  const rows = new Map();
  return (items) => {
    const focused = [...parent.children].findIndex((row) => row.contains(document.activeElement));
    for (const [id, { element }] of rows)
      if (!items.some((item) => item.id === id) && rows.delete(id)) element.remove();
    for (const [index, item] of items.entries()) {
      const row = rows.get(item.id) ?? create(item.id);
      rows.set(item.id, row);
      if (parent.children[index] !== row.element) parent.insertBefore(row.element, parent.children[index] ?? null);
      row.show(item, index);
    }
    // The focus of a row that has gone passes to its neighbour.
    if (focused >= 0 && !parent.contains(document.activeElement))
      (parent.children[focused] ?? parent.lastElementChild)?.querySelector('button')?.focus();
  };
}

/** @type {(node: Node, text: string) => void} For text that is set every frame and seldom changes. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Scrolls `list` just enough to show `row`. `scrollIntoView` would move the page as well.
 * @type {(list: HTMLElement, row: HTMLElement) => void}
 */
export function reveal(list, row) {
  const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
  if (inner.height === 0) return;
  list.scrollTop += Math.min(0, inner.top - outer.top) || Math.max(0, inner.bottom - outer.bottom);
}

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {() => unknown} listener Browsers let sound start only during a click, tap or key press. */
export function onUserInput(listener) {
  for (const type of ['pointerup', 'keydown']) addEventListener(type, listener, { capture: true });
}
