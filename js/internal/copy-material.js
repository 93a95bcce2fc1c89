/**
 * Gives `copy` every setting of `source`, by reference. A material's own `copy` drops hooks such as `onBeforeCompile`.
 * @type {(source: any, copy: any) => any}
 */
export function copySettings(source, copy) {
  for (const key in source) {
    if (Object.hasOwn(source, key) && key !== 'uuid' && key !== 'version' && key !== '_listeners')
      copy[key] = source[key];
  }
  return copy;
}
