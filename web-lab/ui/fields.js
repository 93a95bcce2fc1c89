// Fields for a value that is typed. Each reports on Enter or when it is left, and Escape takes the typing back.
import { el } from './dom.js';

/** @type {(text: string, ...controls: HTMLElement[]) => HTMLElement} A row of a `.form`. Each control has its own label. */
export const labelled = (text, ...controls) =>
  el('div.form-row', {}, el('span.hint', { 'aria-hidden': 'true' }, text), ...controls);

/**
 * `data-typed` marks a field whose text has not been reported yet, and which `show` therefore leaves alone.
 * @param {HTMLInputElement} element
 * @param {() => unknown} report
 */
function typedField(element, report) {
  let shown = '';
  function restore() {
    delete element.dataset.typed;
    element.value = shown;
  }
  function commit() {
    if (!('typed' in element.dataset)) return;
    if (!element.validity.valid) return document.activeElement === element ? element.reportValidity() : restore();
    delete element.dataset.typed;
    report();
  }
  element.oninput = () => {
    element.dataset.typed = '';
  };
  element.onblur = commit;
  element.onkeydown = (event) => {
    if (event.isComposing) return;
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    if (event.key === 'Enter' || command === 's') commit();
    // Until it is reported, undo is the field's own.
    else if (command && 'typed' in element.dataset) event.stopPropagation();
    else if (event.key === 'Escape') {
      restore();
      element.blur();
    }
  };
  return {
    element,
    /** @param {string | number} value */
    show(value) {
      shown = String(value);
      if (!('typed' in element.dataset) && element.value !== shown) element.value = shown;
    },
  };
}

/** @type {(label: string, onChange: (text: string) => unknown, placeholder?: string) => ReturnType<typeof typedField>} */
export function textField(label, onChange, placeholder) {
  const element = el('input.field', { type: 'text', 'aria-label': label, placeholder, autocomplete: 'off' });
  return typedField(element, () => onChange(element.value.trim()));
}

/** @type {(label: string, onChange: (value: number) => unknown, limits: import('./inputs.js').Limits) => ReturnType<typeof typedField>} */
export function numberField(label, onChange, limits) {
  const element = el('input.field.number', {
    type: 'number',
    step: 'any',
    required: '',
    'aria-label': label,
    ...limits,
  });
  element.title = label;
  return typedField(element, () => onChange(element.valueAsNumber));
}

/** @type {(label: string, onChange: (color: string) => unknown) => { element: HTMLElement, show: (color: string) => void }} */
export function colorField(label, onChange) {
  const element = el('input.color-well', { type: 'color', 'aria-label': label, title: label });
  element.onchange = () => onChange(element.value);
  return {
    element,
    show(color) {
      element.value = color;
    },
  };
}
