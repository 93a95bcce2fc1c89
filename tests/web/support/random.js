/** A seeded source of numbers, so that a failing case can be run again from its seed alone. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return ((mixed ^ (mixed >>> 13)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + (high - low) * next();
  const int = (low, high) => Math.floor(between(low, high + 1));
  return { next, between, int, chance: (p) => next() < p, pick: (items) => items[int(0, items.length - 1)] };
}
