/** @type {(values: number[], fraction: number) => number} */
export const quantile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * fraction)];

/** @type {(values: number[]) => number} */
export const median = (values) => quantile(values, 0.5);

/** @type {(value: number) => number} */
export const rounded = (value) => Number(value.toPrecision(3));
