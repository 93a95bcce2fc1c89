/** @param {unknown} value */
function shown(value) {
  if (typeof value !== 'number') return JSON.stringify(value)?.slice(0, 200) ?? 'nothing';
  const bits = Buffer.alloc(8);
  bits.writeDoubleBE(value);
  return `${Object.is(value, -0) ? '-0' : value} (0x${bits.toString('hex')})`;
}

/** @type {(key: string, item: any) => string} An item of a list is known best by its name or its time. */
function stepTo(key, item) {
  if (!/^\d+$/.test(key)) return `.${key}`;
  if (typeof item?.name === 'string') return `[${JSON.stringify(item.name)}]`;
  return typeof item?.time === 'number' ? `[${key}, at ${item.time} s]` : `[${key}]`;
}

/**
 * Where two JSON values first differ, with numbers compared by their bits; null if they do not.
 * @param {any} a
 * @param {any} b
 * @returns {{ path: string, a: string, b: string } | null}
 */
export function firstDifference(a, b) {
  if (Object.is(a, b)) return null;
  if (!(a instanceof Object && b instanceof Object)) return { path: '', a: shown(a), b: shown(b) };
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const found = firstDifference(a[key], b[key]);
    if (found) return { ...found, path: stepTo(key, a[key]) + found.path };
  }
  return null;
}
