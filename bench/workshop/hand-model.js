// A jointed hand, which gives the landmarks that a tracker would report for it.

/** @typedef {'open' | 'fist' | 'point' | 'pinch'} Pose */
/** @typedef {{ x: number, y: number, z: number }} Point */

/** In palms, with the fingers up and the palm towards -z. */
const KNUCKLES = [
  [-0.3, 0.95],
  [-0.08, 1],
  [0.13, 0.95],
  [0.33, 0.85],
];
/** Each is a length, and how far from upright it is in a fist. */
const BONES = [
  [0.42, 1.4],
  [0.26, 3.1],
  [0.22, 4.1],
];
const CURLS = { open: [0, 0, 0, 0], fist: [1, 1, 1, 1], point: [0, 1, 1, 1], pinch: [0.5, 0.1, 0.1, 0.1] };
export const ASPECT = 4 / 3;
/** The share of the picture that spans the screen. */
const REACH = 0.7;

/** @type {(pose: Pose, curls?: number[]) => Point[]} */
export function handOf(pose, curls = CURLS[pose]) {
  const fingers = KNUCKLES.flatMap(([x, y], finger) => {
    const joints = [{ x, y, z: 0 }];
    for (const [length, bend] of BONES) {
      const [last, angle] = [joints[joints.length - 1], bend * curls[finger]];
      joints.push({ x, y: last.y + length * Math.cos(angle), z: last.z - length * Math.sin(angle) });
    }
    return joints;
  });
  // The thumb of a fist lies on the index tip, as that of a pinch does.
  const tip = pose === 'open' ? { x: -0.9, y: 0.7, z: 0 } : { ...fingers[pose === 'point' ? 7 : 3] };
  const thumb = [0.25, 0.5, 0.75, 1].map((k) => ({
    x: k * tip.x - 0.9 * k * (1 - k) - 0.04,
    y: k * tip.y,
    z: k * tip.z,
  }));
  return [{ x: 0, y: 0, z: 0 }, ...thumb, ...fingers];
}

/**
 * The hand in a mirrored picture, placed so that its index tip, if straight, is at `x` and `y` on the screen.
 * @type {(label: 'Left' | 'Right', pose: Pose, x?: number, y?: number, size?: number) => { label: string, points:
 *   Point[] }}
 */
export function sighting(label, pose, x = 0, y = 0, size = 0.14) {
  const tip = handOf('point')[8];
  const points = handOf(pose).map((point) => ({
    x: 0.5 + (REACH * x) / 2 + (size * (point.x - tip.x)) / ASPECT,
    y: 0.5 - (REACH * y) / 2 - size * (point.y - tip.y),
    z: (size * point.z) / ASPECT,
  }));
  return { label, points };
}
