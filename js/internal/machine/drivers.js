// Where a player's time comes from. A player listens only while it or its tour is running.

/** @import { Driver } from './types.js' */

/** A tab that was hidden resumes where it was. */
const LONGEST_FRAME = 0.5;

/** @type {Driver} Never ticks where there are no frames, as on a server. */
export function rafDriver(tick) {
  if (typeof requestAnimationFrame !== 'function') return () => {};
  /** @type {number | undefined} */
  let last;
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    const dt = (now - (last ?? now)) / 1000;
    last = now;
    tick(Math.min(dt, LONGEST_FRAME));
  });
  return () => cancelAnimationFrame(request);
}

/** @typedef {(time: number, deltaMs: number) => void} GsapListener */

/** @type {(gsap: { ticker: Record<'add' | 'remove', (listener: GsapListener) => unknown> }) => Driver} */
export function gsapDriver(gsap) {
  if (typeof gsap?.ticker?.add !== 'function') throw new TypeError('gsapDriver needs gsap, which has the ticker');
  return (tick) => {
    /** @type {GsapListener} */
    const listener = (_, deltaMs) => tick(deltaMs / 1000);
    gsap.ticker.add(listener);
    return () => void gsap.ticker.remove(listener);
  };
}

/** @type {() => Driver & { tick(dt: number): void }} `tick` advances every player that uses it. */
export function manualDriver() {
  /** @type {Set<(dt: number) => void>} */
  const listening = new Set();
  /** @type {Driver} */
  const driver = (tick) => {
    listening.add(tick);
    return () => void listening.delete(tick);
  };
  return Object.assign(driver, {
    /** @param {number} dt */
    tick(dt) {
      for (const tick of [...listening]) tick(dt);
    },
  });
}

/** @type {WeakSet<object>} Deployables that a driver of their own updates, so that a cycle must not add to their time. */
export const selfDriven = new WeakSet();

/** Absent on a server. */
export const motionQuery = () => globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
