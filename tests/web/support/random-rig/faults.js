// Small scenes whose verdict is known by construction. Each builds itself on a plot, in world coordinates, and
// returns the `code` at stake, the `part` it would name, and whether it `occurs`.

/** How far past a limit to go. The first three stay within the 1e-6 that passes. */
const EXCESSES = [-3e-6, 0, 7e-7, 1.5e-6, 3e-6, 0.002];
const fails = (excess) => excess > 1e-6;

const OUTER = { x: [0, 1], y: [1, 2], z: [0, 1] };
const INNER = { x: [0.3, 0.7], y: [1.3, 1.7], z: [0.3, 0.7] };
const FLUSH_ON_TOP = { ...INNER, y: [1.3, 2] };
const IN_OPEN = { appear: 'APPEARS_IN_OPEN', vanish: 'VANISHES_IN_OPEN' };

/** A box within OUTER's footprint that runs between two distances outside one face of it, picked at random. */
function offSomeFace(random, near, far) {
  const axis = random.pick(['x', 'y', 'z']);
  const [low, high] = OUTER[axis];
  return { ...INNER, [axis]: random.chance(0.5) ? [high + near, high + far] : [low - far, low - near] };
}

/** These test a length against its limit, and so take an excess. */
const NEAR_LIMITS = {
  'faces nearly level'(plot, random, excess) {
    plot.part([OUTER]);
    const part = plot.part([offSomeFace(random, -0.5, random.pick([-1, 1]) * (0.004 - excess))]);
    return { code: 'COPLANAR_FACES', part, occurs: fails(excess) };
  },
  'footprints barely shared'(plot, _random, excess) {
    plot.part([OUTER]);
    const part = plot.part([{ ...FLUSH_ON_TOP, x: [1 - 0.01 - excess, 1.5] }]);
    return { code: 'COPLANAR_FACES', part, occurs: fails(excess) };
  },
  'face near the ground'(plot, random, excess) {
    const height = random.pick([-1, 1]) * (0.004 - excess);
    const part = plot.part([{ ...OUTER, y: random.chance(0.5) ? [height, 1] : [-1, height] }]);
    return { code: 'FACE_ON_GROUND', part, occurs: fails(excess) };
  },
  'part barely proud of a sibling'(plot, random, excess) {
    plot.part([OUTER]);
    const part = plot.part([offSomeFace(random, -0.5, excess)]);
    return { code: 'BURIED_PART', part, occurs: !fails(excess) };
  },
  'gap to a neighbour'(plot, random, excess) {
    plot.part([OUTER]);
    const part = plot.part([offSomeFace(random, 0.01 + excess, 0.5)]);
    return { code: 'FLOATING_PART', part, occurs: fails(excess) };
  },
  'gap to the ground'(plot, _random, excess) {
    return { code: 'FLOATING_PART', part: plot.part([{ ...OUTER, y: [0.05 + excess, 1] }]), occurs: fails(excess) };
  },
  'upper probes at the ground skin'(plot, random, excess) {
    const top = 0.05 + excess + 1 / 8;
    const part = plot.part([{ ...OUTER, y: [top - 1, top] }]);
    plot.event(part, random.pick(['appear', 'vanish']), 0.3);
    return { code: 'PARTLY_CONCEALED', part, occurs: fails(excess) };
  },
  'fifth probe at the ground skin'(plot, random, excess) {
    const kind = random.pick(['appear', 'vanish']);
    const part = plot.part([{ ...OUTER, y: [0.05 + excess - 0.5, 0.05 + excess + 0.5] }]);
    plot.event(part, kind, 0.3);
    return { code: IN_OPEN[kind], part, occurs: fails(excess) };
  },
  'fifth probe at the face of a cover'(plot, random, excess) {
    const kind = random.pick(['appear', 'vanish']);
    plot.part([OUTER]);
    const part = plot.part([offSomeFace(random, excess - 0.2, excess + 0.2)]);
    plot.event(part, kind, 0.3);
    return { code: IN_OPEN[kind], part, occurs: fails(excess) };
  },
};

/** These are built either with the fault or with the one difference that excuses it. */
const EXCUSABLE = {
  'level faces, excused by a shared group'(plot, random, occurs) {
    const group = occurs ? random.pick([undefined, null]) : 'ring';
    plot.part([OUTER], { group });
    return { code: 'COPLANAR_FACES', part: plot.part([FLUSH_ON_TOP], { group }) };
  },
  'level faces in one part, excused by hiding one'(plot, _random, occurs) {
    const part = plot.part([OUTER, FLUSH_ON_TOP]);
    part.object.children[1].visible = occurs;
    return { code: 'COPLANAR_FACES', part };
  },
  'level instances, excused by the instance count'(plot, _random, occurs) {
    const part = plot.part([OUTER, FLUSH_ON_TOP], { instanced: true });
    part.object.children[0].count = occurs ? 2 : 1;
    return { code: 'COPLANAR_FACES', part };
  },
  'level faces, excused by a slight tilt'(plot, random, occurs) {
    plot.part([OUTER]);
    const part = plot.part([FLUSH_ON_TOP]);
    part.object.children[0].rotation[random.pick(['x', 'y', 'z'])] = Math.atan(occurs ? 0.00099 : 0.00101);
    return { code: 'COPLANAR_FACES', part };
  },
  'level faces, excused by a moving ancestor'(plot, _random, occurs) {
    const carrier = plot.part([]);
    plot.animate(carrier, 0.1, 1, [{ target: 'position.y', from: 0, to: occurs ? 0 : 1 }]);
    const part = plot.part([OUTER, FLUSH_ON_TOP], { parent: carrier });
    plot.event(part, 'appear', 0.3);
    plot.event(part, 'vanish', 0.6);
    return { code: 'COPLANAR_FACES', part };
  },
  'burial, excused by a turned container'(plot, _random, occurs) {
    plot.part([OUTER]).object.rotation.y = Math.atan(occurs ? 0.00099 : 0.00101);
    return { code: 'BURIED_PART', part: plot.part([INNER]) };
  },
  'burial, excused by nesting'(plot, _random, occurs) {
    const container = plot.part([OUTER]);
    return { code: 'BURIED_PART', part: plot.part([INNER], { parent: occurs ? null : container }) };
  },
  'burial, excused by a nested part that shows'(plot, random, occurs) {
    plot.part([OUTER]);
    const part = plot.part([INNER]);
    plot.part([offSomeFace(random, -0.4, occurs ? -0.1 : 0.1)], { parent: part });
    return { code: 'BURIED_PART', part };
  },
  'floating, excused by a support that can be seen'(plot, random, occurs) {
    const [support] = plot.part([OUTER]).object.children;
    if (occurs) Object.assign(support.material, random.pick([{ visible: false }, { transparent: true, opacity: 0 }]));
    return { code: 'FLOATING_PART', part: plot.part([offSomeFace(random, 0, 0.5)]) };
  },
  'appearing, excused by a cover that came first'(plot, random, occurs) {
    const [coverTime, time] = occurs
      ? random.pick([
          [0, 0],
          [0.3, 0.1 + 0.2],
        ])
      : random.pick([
          [0, 1e-8],
          [0.3, 0.3 + 1e-8],
        ]);
    plot.event(plot.part([OUTER]), 'appear', coverTime);
    const part = plot.part([INNER]);
    plot.event(part, 'appear', time);
    return { code: 'APPEARS_IN_OPEN', part };
  },
  'vanishing, excused by a cover that goes later'(plot, _random, occurs) {
    plot.event(plot.part([OUTER]), 'vanish', occurs ? 0.1 + 0.2 : 0.3 + 1e-8);
    const part = plot.part([INNER]);
    plot.event(part, 'vanish', 0.3);
    return { code: 'VANISHES_IN_OPEN', part };
  },
  'appearing, excused by a parent wide enough'(plot, _random, occurs) {
    const part = plot.part([occurs ? OUTER : INNER], { parent: plot.part([occurs ? INNER : OUTER]) });
    plot.event(part, 'appear', 0.3);
    return { code: 'APPEARS_IN_OPEN', part };
  },
  'appearing, excused by a hidden ancestor'(plot, _random, occurs) {
    const parent = plot.part([]);
    plot.event(parent, 'appear', occurs ? 0.2 : 0.4);
    const part = plot.part([OUTER], { parent });
    plot.event(part, 'appear', 0.3);
    return { code: 'APPEARS_IN_OPEN', part };
  },
};

export const FAULT_KINDS = [...Object.keys(NEAR_LIMITS), ...Object.keys(EXCUSABLE)];

export function buildFault(kind, plot, random) {
  if (kind in NEAR_LIMITS) return NEAR_LIMITS[kind](plot, random, random.pick(EXCESSES));
  const occurs = random.chance(0.5);
  return { ...EXCUSABLE[kind](plot, random, occurs), occurs };
}
