// The suit's left arm and leg. Each piece hangs down from its own joint, with +x to the outside.
import { CylinderGeometry, SphereGeometry } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { blade, hub, placed, ring } from './fittings.js';
import { form } from './shells.js';

/** @import { Shells } from './shells.js' */

const PAULDRON = form([
  [-0.11, 0.094, 0.1, 0.1],
  [-0.04, 0.106, 0.116, 0.116],
  [0.025, 0.098, 0.11, 0.11],
  [0.072, 0.062, 0.072, 0.072],
  [0.092, 0.002, 0.002, 0.002],
]);
const UPPER_ARM = form([
  [-0.32, 0.044, 0.046, 0.046],
  [-0.26, 0.054, 0.06, 0.058],
  [-0.17, 0.062, 0.074, 0.07],
  [-0.07, 0.056, 0.062, 0.064],
  [0, 0.05, 0.052, 0.052],
]);
const FOREARM = form([
  [-0.3, 0.038, 0.042, 0.042],
  [-0.23, 0.046, 0.05, 0.05],
  [-0.11, 0.067, 0.069, 0.071],
  [-0.04, 0.06, 0.058, 0.068],
  [0.05, 0.046, 0.04, 0.066],
]);
const THIGH = form(
  [
    [-0.47, 0.055, 0.058, 0.055],
    [-0.38, 0.068, 0.078, 0.068],
    [-0.24, 0.088, 0.102, 0.09],
    [-0.1, 0.092, 0.102, 0.1],
    [0.04, 0.074, 0.074, 0.082],
  ],
  { keel: 0.1 },
);
const CALF = form(
  [
    [-0.49, 0.06, 0.064, 0.062],
    [-0.39, 0.05, 0.054, 0.056],
    [-0.27, 0.064, 0.062, 0.08],
    [-0.15, 0.077, 0.068, 0.102],
    [-0.04, 0.062, 0.078, 0.066],
    [0.02, 0.06, 0.088, 0.056],
    [0.09, 0.052, 0.078, 0.05],
  ],
  { keel: 0.2 },
);
/** Lying down: its y runs from the toe back to the heel, and its front is the instep. */
const BOOT = form(
  [
    [-0.225, 0.02, 0.012, 0.01],
    [-0.19, 0.048, 0.034, 0.012],
    [-0.11, 0.062, 0.058, 0.012],
    [-0.03, 0.058, 0.1, 0.012],
    [0.05, 0.054, 0.105, 0.012],
    [0.085, 0.04, 0.07, 0.012],
    [0.095, 0.004, 0.01, 0.01],
  ],
  { square: 2.8, keel: 0.08 },
);

/** @type {(s: Shells, radius: number) => void} A ball, so that no piece is hollow when it is taken off. */
const joint = (s, radius) => s.solid('weave', new SphereGeometry(radius, 14, 10));

/** @type {(s: Shells, radius: number, y: number) => void} The lit coupling at a piece's lower end. */
function socket(s, radius, y) {
  s.solid('metal', new CylinderGeometry(radius, 0.9 * radius, 0.014, 16).translate(0, y, 0));
  ring(s, 'light', 0.7 * radius, y - 0.007);
}

/** @param {Shells} s */
export function shoulder(s) {
  joint(s, 0.078);
  s.within(placed([0.012, 0.014, 0], [0, 0, -22]), () => {
    s.skin('weave', PAULDRON, { ys: [-0.03, 0.092] });
    s.skin('shell', PAULDRON, { ys: [0.058, 0.092], lift: 0.013, rows: 6 });
    for (const [edge, middle] of [
      [-35, 90],
      [215, 90],
    ]) {
      const at = (/** @type {number} */ share) => edge + (middle - edge) * share;
      s.plate('shell', PAULDRON, 0.015, [
        at(0),
        0.06,
        at(0),
        0.01,
        at(0.3),
        -0.022,
        at(1),
        -0.04,
        at(1),
        0.06,
        at(0.5),
        0.06,
      ]);
      s.plate('light', PAULDRON, 0.008, [at(0.3), -0.034, at(1), -0.052, at(1), -0.047, at(0.3), -0.029]);
      s.plate('accent', PAULDRON, 0.008, [at(0.26), -0.042, at(0.42), -0.08, at(1), -0.108, at(1), -0.06]);
    }
    blade(s, 'accent', 0.03, [-0.03, 0.095, 0.05, 0.07, 0.112, 0.01, 0.142, 0.062, 0.06, 0.112]);
  });
}

/** @param {Shells} s */
export function upperArm(s) {
  s.skin('weave', UPPER_ARM);
  joint(s, 0.05);
  socket(s, 0.044, -0.32);
  s.plate('shell', UPPER_ARM, 0.01, [-50, -0.1, 10, -0.075, 52, -0.12, 56, -0.24, 10, -0.275, -50, -0.25]);
  s.plate('metal', UPPER_ARM, 0.008, [66, -0.08, 114, -0.08, 114, -0.25, 90, -0.28, 66, -0.25]);
  s.plate('light', UPPER_ARM, 0.01, [88, -0.16, 92, -0.16, 92, -0.24, 88, -0.24]);
  s.plate('shell', UPPER_ARM, 0.01, [124, -0.11, 180, -0.07, 230, -0.1, 230, -0.24, 180, -0.26, 124, -0.25]);
  for (const y of [-0.29, -0.305]) ring(s, 'metal', 0.05, y, 0.004);
}

/** @param {Shells} s */
export function forearm(s) {
  s.skin('weave', FOREARM, { ys: [-0.3, -0.01] });
  joint(s, 0.052);
  socket(s, 0.04, -0.3);
  hub(s, placed([0.054, 0, 0], [0, 0, -90]), 0.03);
  s.plate('shell', FOREARM, 0.011, [-60, -0.08, -10, -0.06, 46, -0.04, 52, -0.16, 40, -0.262, -60, -0.262]);
  s.plate('accent', FOREARM, 0.017, [60, -0.06, 90, -0.045, 120, -0.06, 118, -0.2, 90, -0.29, 62, -0.2]);
  s.plate('light', FOREARM, 0.012, [52, -0.08, 55, -0.08, 58, -0.16, 50, -0.25, 47, -0.25, 55, -0.16]);
  s.plate('shell', FOREARM, 0.011, [130, -0.03, 180, 0.045, 228, -0.03, 232, -0.262, 132, -0.262]);
  s.plate('metal', FOREARM, 0.007, [240, -0.08, 292, -0.09, 292, -0.26, 240, -0.26]);
  s.skin('metal', FOREARM, { ys: [-0.296, -0.272], lift: 0.006, rows: 1 });
  s.within(placed([0.074, -0.12, -0.012], [0, 20, 0]), () =>
    blade(s, 'shell', 0.012, [-0.012, -0.1, 0.022, -0.02, 0.04, 0.13, 0.004, 0.05]),
  );
}

/** @type {(s: Shells, lengths: number[], curl: number) => void} */
function finger(s, [length, ...rest], curl) {
  s.solid(
    rest.length === 1 ? 'metal' : 'shell',
    new RoundedBoxGeometry(0.019, length - 0.003, 0.0185, 1, 0.005).translate(0, -length / 2, 0),
  );
  s.solid('weave', new SphereGeometry(0.0095, 6, 4));
  if (rest.length > 0) s.within(placed([0, -length, 0], [0, 0, -curl]), () => finger(s, rest, curl));
}

/** @param {Shells} s Its palm faces the body. */
export function hand(s) {
  joint(s, 0.033);
  s.solid('weave', new RoundedBoxGeometry(0.036, 0.095, 0.088, 2, 0.014).translate(0, -0.06, 0));
  s.within(placed([0.021, -0.06, 0], [0, 90, 0]), () => {
    blade(s, 'shell', 0.014, [-0.026, 0.042, 0.026, 0.042, 0.04, -0.02, 0.034, -0.04, -0.034, -0.04, -0.04, -0.02]);
    blade(s, 'light', 0.017, [0, -0.016, 0.008, 0.012, -0.008, 0.012]);
  });
  for (const [i, size] of [0.8, 0.97, 1.04, 0.96].entries()) {
    const lengths = [0.04, 0.03, 0.025].map((length) => length * size);
    s.within(placed([0.004, -0.108, 0.022 * (i - 1.5)], [4 * (1.5 - i), 0, 3 * i - 18]), () =>
      finger(s, lengths, 30 - 3 * i),
    );
  }
  s.within(placed([-0.01, -0.04, 0.036], [-38, 0, -22]), () => finger(s, [0.038, 0.03, 0.026], 12));
}

/** @param {Shells} s */
export function thigh(s) {
  s.skin('weave', THIGH, { ys: [-0.47, 0] });
  joint(s, 0.08);
  socket(s, 0.055, -0.47);
  hub(s, placed([0.082, 0, 0], [0, 0, -82]), 0.04);
  s.plate('shell', THIGH, 0.015, [0, -0.075, 44, -0.005, 60, -0.06, 52, -0.26, 38, -0.39, 0, -0.365]);
  s.plate('shell', THIGH, 0.015, [0, -0.075, -44, -0.14, -42, -0.3, -36, -0.39, 0, -0.365]);
  s.plate('light', THIGH, 0.008, [64, -0.1, 66.5, -0.1, 58.5, -0.26, 48, -0.36, 45.5, -0.36, 56, -0.26]);
  s.plate('accent', THIGH, 0.018, [72, -0.06, 116, -0.06, 120, -0.27, 96, -0.41, 58, -0.385, 66, -0.26]);
  s.plate('shell', THIGH, 0.012, [126, -0.06, 180, -0.11, 226, -0.13, 222, -0.37, 180, -0.39, 128, -0.36]);
  s.plate('metal', THIGH, 0.007, [234, -0.15, 306, -0.16, 310, -0.4, 232, -0.4]);
  for (const y of [-0.14, -0.17, -0.2])
    s.plate('weave', THIGH, 0.02, [82, y, 106, y + 0.012, 106, y + 0.024, 82, y + 0.012]);
}

/** @param {Shells} s */
export function calf(s) {
  s.skin('weave', CALF, { ys: [-0.47, -0.01] });
  joint(s, 0.06);
  socket(s, 0.05, -0.47);
  s.paired(() => {
    hub(s, placed([0.06, 0, 0], [0, 0, -90]), 0.034);
    s.plate('accent', CALF, 0.018, [0, 0.088, 36, 0.045, 48, -0.02, 24, -0.07, 0, -0.095]);
    s.plate('light', CALF, 0.02, [0, -0.02, 14, 0.006, 14, 0.014, 0, -0.01]);
    s.plate('shell', CALF, 0.012, [0, -0.11, 28, -0.082, 58, -0.05, 66, -0.2, 48, -0.38, 62, -0.47, 0, -0.44]);
    s.plate('metal', CALF, 0.008, [70, -0.06, 112, -0.06, 112, -0.3, 100, -0.39, 60, -0.38, 76, -0.2]);
    s.plate('light', CALF, 0.01, [72, -0.25, 75, -0.25, 66, -0.35, 63, -0.35]);
    s.plate('shell', CALF, 0.014, [120, -0.07, 180, -0.085, 180, -0.33, 122, -0.28]);
    s.plate('accent', CALF, 0.012, [60, -0.395, 110, -0.405, 180, -0.36, 180, -0.47, 74, -0.475]);
  });
  s.within(placed([0.072, -0.22, -0.04], [0, 50, 0]), () =>
    blade(s, 'accent', 0.012, [-0.02, -0.1, 0.026, -0.02, 0.06, 0.15, 0, 0.07]),
  );
}

/** @param {Shells} s From the floor under the ankle. */
export function foot(s) {
  s.within(placed([0, 0.125, 0]), () => joint(s, 0.046));
  s.within(placed([0, 0.032, 0], [-90, 0, 0]), () => {
    s.skin('weave', BOOT);
    s.paired(() => {
      s.plate('shell', BOOT, 0.009, [0, -0.222, 84, -0.218, 84, -0.125, 0, -0.14]);
      s.plate('metal', BOOT, 0.008, [0, -0.13, 50, -0.118, 52, -0.085, 0, -0.098]);
      s.plate('shell', BOOT, 0.011, [0, -0.088, 56, -0.075, 58, -0.11, 84, -0.112, 84, 0, 40, -0.01, 0, -0.04]);
      s.plate('metal', BOOT, 0.009, [38, 0.004, 84, 0.012, 84, 0.09, 0, 0.092, 0, 0.06]);
    });
  });
  s.within(placed([0, 0.019, 0], [90, 0, 0]), () => {
    const sole = [0.02, 0.228, 0.052, 0.19, 0.064, 0.11, 0.054, -0.06, 0.03, -0.095];
    const otherSide = sole.flatMap((x, i) => (i % 2 ? [] : [[-x, sole[i + 1]]])).reverse();
    blade(s, 'weave', 0.022, [...sole, ...otherSide.flat()]);
  });
}
