// Looks up clip and part names and checks numbers, with the same errors for rigs and fleet units.

/** @type {(kind: string, items: { name: string }[]) => (name: string) => number} */
export function finder(kind, items) {
  const indices = new Map(items.map(({ name }, index) => [name, index]));
  return (name) => {
    const index = indices.get(String(name));
    if (index !== undefined) return index;
    throw new Error(`unknown ${kind} "${String(name)}" (known: ${[...indices.keys()].join(', ')})`);
  };
}

export const AIM_TARGETS = ['position.x', 'position.y', 'position.z', 'rotation.x', 'rotation.y', 'rotation.z'];

/** The core's channel for a target that can be aimed. */
export const aimChannel = /* @__PURE__ */ finder(
  'aim target',
  AIM_TARGETS.map((name) => ({ name })),
);

/** @type {(method: string, value: unknown) => never} */
export const refuse = (method, value) => {
  throw new RangeError(`${method} needs a finite number, not ${String(value)}`);
};

/**
 * Each sequence's cue, if it has one, by clip.
 * @param {import('./describe.js').Description} description
 */
export const cuesOf = ({ clips }) =>
  clips.map(({ sequences }) =>
    sequences.map(
      ({ sound, part, name }) => sound && { id: sound.id, rate: sound.rate, gain: sound.gain, part, sequence: name },
    ),
  );
