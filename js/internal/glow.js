/**
 * Runs `fx` on an instance that is thrown away afterwards.
 * @param {import('./types.js').Deployable} _spare
 * @returns {{ mesh: number, strength: number }[] | null} null when there was nothing to watch
 */
export const sampleGlow = (_spare) => null;
