// The aims and switches that change a pose, as plain JSON.
import { AIM_TARGETS } from '../names.js';

/** @import { Description } from '../describe.js' */
/** @import { Control } from './control.js' */
/** @typedef {Record<string, Record<string, number>>} Offsets by part, then by target; none is 0 */
/** @typedef {{ explode: number, disabled: string[], aim: Offsets }} Switches */

/** A part's channels, in the core's order. */
export const CHANNELS = /* @__PURE__ */ AIM_TARGETS.concat('scale.x', 'scale.y', 'scale.z', 'visible');

/** @type {(description: Description, targets: string[], read: (part: number, channel: number) => number) => Offsets} */
export function offsetsOf({ parts }, targets, read) {
  const offsets = parts.map(({ name }, part) => {
    const moved = targets.map((target, channel) => [target, read(part, channel)]);
    return /** @type {const} */ ([name, moved.filter(([, offset]) => offset && Number.isFinite(offset))]);
  });
  return Object.fromEntries(
    offsets.filter(([, moved]) => moved.length > 0).map(([name, moved]) => [name, Object.fromEntries(moved)]),
  );
}

/** @type {(offsets: Offsets, part: string, target: string) => number} */
export const offsetIn = (offsets, part, target) => (Object.hasOwn(offsets, part) && offsets[part][target]) || 0;

/** @type {(control: Control, query: 'partEnabled' | 'soundEnabled') => string[]} */
export const partsWithout = ({ description, ask }, query) =>
  description.parts.filter((_, part) => !ask(query, part)).map(({ name }) => name);

/** @type {(control: Control) => Switches} */
export const switchesOf = (control) => ({
  explode: control.ask('explode'),
  disabled: partsWithout(control, 'partEnabled'),
  aim: offsetsOf(control.description, AIM_TARGETS, (part, channel) => control.ask('aim', part, channel)),
});
