// The five sounds of items. Each marks the start of a movement, and is played lower for the way back.
import { BAR, BLOCK, PLATE } from '../sound/bodies.js';
import { burst, curve, hiss, motor, strike, thump } from '../sound/synth.js';

/**
 * A creak is wood that sticks and slips: a run of tiny knocks, quickening as it goes.
 * @type {(creak: { at: number, seconds: number, pitch: number, slips: number, level: number }) => Layer[]}
 */
const creak = ({ at, seconds, pitch, slips, level }) =>
  Array.from({ length: slips }, (_, index) => {
    const share = (index + 0.5) / slips;
    const swell = level * Math.sin(Math.PI * share);
    return strike({
      at: at + seconds * share ** 0.7,
      pitch: pitch * (1 + 0.3 * share),
      modes: BLOCK,
      ring: 0.03,
      level: swell,
    });
  });

/** @import { Layer, Recipe } from '../sound/synth.js' */

/** @type {Record<import('./types.js').ItemSoundId, Recipe>} */
export const ITEM_RECIPES = {
  // The latch lets go, the leaf knocks free of its frame, and the hinges complain.
  door: {
    seconds: 0.85,
    peak: 0.42,
    room: 0.35,
    drive: 1.4,
    layers: [
      burst({ pitch: 3100, q: 1.4, ring: 0.018, level: 0.5 }),
      strike({ pitch: 1180, modes: BLOCK, ring: 0.07, level: 0.35 }),
      thump({ at: 0.06, pitch: 92, ring: 0.2, level: 0.7 }),
      strike({ at: 0.06, pitch: 205, modes: BLOCK, ring: 0.14, level: 0.5 }),
      hiss({ at: 0.08, seconds: 0.6, pitch: 380, level: curve([0, 0], [0.4, 0.04], [1, 0]) }),
      ...creak({ at: 0.14, seconds: 0.5, pitch: 520, slips: 44, level: 0.14 }),
    ],
  },
  // Iron bars clang off their stop and rattle along a track.
  gate: {
    seconds: 1.15,
    peak: 0.48,
    room: 0.42,
    drive: 1.9,
    layers: [
      thump({ pitch: 68, ring: 0.3, level: 0.8 }),
      strike({ pitch: 187, modes: PLATE, ring: 0.9, level: 0.45 }),
      burst({ pitch: 1700, q: 0.8, ring: 0.05, level: 0.45 }),
      hiss({ at: 0.05, seconds: 0.95, pitch: 170, q: 1.5, level: curve([0, 0], [0.2, 0.24], [0.7, 0.18], [1, 0]) }),
      ...[0.17, 0.29, 0.39, 0.48, 0.57, 0.67, 0.79].map((at, index) =>
        strike({ at, pitch: index % 2 ? 615 : 540, modes: BAR, ring: 0.13, level: 0.16 - 0.012 * index }),
      ),
    ],
  },
  // A valve ticks, and a panel runs on a breath of air and a small motor.
  slide: {
    seconds: 0.8,
    peak: 0.28,
    room: 0.22,
    drive: 1.1,
    layers: [
      strike({ pitch: 760, modes: BLOCK, ring: 0.05, level: 0.35 }),
      hiss({ seconds: 0.5, pitch: 2900, q: 0.9, level: curve([0, 0], [0.08, 0.22], [1, 0]) }),
      hiss({ seconds: 0.66, pitch: 520, q: 1.6, level: curve([0, 0], [0.4, 0.2], [1, 0]) }),
      motor({
        seconds: 0.62,
        pitch: curve([0, 70], [0.4, 128], [1, 76]),
        teeth: 4,
        level: curve([0, 0], [0.3, 0.2], [1, 0]),
      }),
    ],
  },
  // A pawl skips over three teeth, and the arm drops into its notch.
  lever: {
    seconds: 0.6,
    peak: 0.5,
    room: 0.28,
    drive: 2,
    layers: [
      ...[0, 0.065, 0.12].flatMap((at, index) => [
        burst({ at, pitch: 3800, q: 1.4, ring: 0.014, level: 0.4 }),
        strike({ at, pitch: 1240 + 110 * index, modes: BLOCK, ring: 0.05, level: 0.3 }),
      ]),
      thump({ at: 0.2, pitch: 104, ring: 0.18, level: 0.9 }),
      strike({ at: 0.2, pitch: 352, modes: PLATE, ring: 0.32, level: 0.5 }),
      burst({ at: 0.2, pitch: 2200, q: 0.8, ring: 0.035, level: 0.6 }),
    ],
  },
  // A hasp jingles, and a hollow wooden lid lifts with a short squeak.
  lid: {
    seconds: 0.55,
    peak: 0.4,
    room: 0.25,
    drive: 1.5,
    layers: [
      strike({ pitch: 2050, modes: BAR, ring: 0.16, level: 0.2 }),
      thump({ pitch: 128, ring: 0.16, level: 0.6 }),
      strike({ pitch: 263, modes: BLOCK, ring: 0.17, level: 0.6 }),
      burst({ pitch: 850, q: 1.5, ring: 0.05, level: 0.3 }),
      strike({ at: 0.07, pitch: 2430, modes: BAR, ring: 0.12, level: 0.1 }),
      ...creak({ at: 0.05, seconds: 0.24, pitch: 830, slips: 26, level: 0.12 }),
    ],
  },
};
