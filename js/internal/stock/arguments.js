/**
 * Throws unless `THREE` is three.js, and returns checks for the caller's other arguments.
 * @param {string} caller @param {any} THREE
 */
export function checksFor(caller, THREE) {
  /** @type {(ok: unknown, name: string, wanted: string, value: unknown) => void} */
  const must = (ok, name, wanted, value) => {
    if (!ok) throw new Error(`${caller}: ${name} must be ${wanted}, got ${String(value)}`);
  };
  must(THREE?.Mesh, 'THREE', 'the three.js module', THREE);
  /** @param {Record<string, any>} named */
  const numbers = (named) =>
    Object.entries(named).map(([name, value]) => {
      must(Number.isFinite(+value), name, 'a finite number', value);
      return +value;
    });
  return { must, numbers };
}
