// The film's synthesised sounds. Each takes a pitch, as a ratio to the A above middle C or to its own default.
import { BAR, BLOCK, PLATE } from '../../internal/sound/bodies.js';
import { burst, curve, hiss, SAMPLE_RATE, strike, thump } from '../../internal/sound/synth.js';

/** @import { Layer, Modes, Recipe } from '../../internal/sound/synth.js' */

/** @type {(seconds: number, peak: number, room: number, ...layers: Layer[]) => Recipe} */
const recipe = (seconds, peak, room, ...layers) => ({ seconds, peak, room, drive: 0.6, layers });

/**
 * A tuned bar. `strike` detunes its modes, which suits a clang but not a chord.
 * @type {(pitch: number, modes: Modes, ring: number, tremolo?: number) => Layer}
 */
const bar =
  (pitch, modes, ring, tremolo = 0) =>
  (track) => {
    for (let i = 0; i < track.length; i++) {
      const time = i / SAMPLE_RATE;
      const level = Math.min(1, time / 0.003) * (1 - tremolo * Math.sin(14 * time) ** 2);
      for (const [ratio, share] of modes) {
        const fall = (6.9 * time * ratio ** 0.7) / ring;
        if (fall < 9) track[i] += level * share * Math.sin(2 * Math.PI * pitch * ratio * time) * Math.exp(-fall);
      }
    }
  };

const SWELL = curve([0, 0], [0.5, 1], [1, 0]);
const LATE_SWELL = curve([0, 0], [0.3, 0.1], [0.62, 0.7], [1, 0]);

/** @type {Record<string, (ratio: number) => Recipe>} */
export const VOICES = {
  marimba: (r) =>
    recipe(
      1,
      0.42,
      0.25,
      bar(
        440 * r,
        [
          [1, 1],
          [3.98, 0.3],
          [9.9, 0.06],
        ],
        1.1,
      ),
    ),
  vibraphone: (r) =>
    recipe(
      3.2,
      0.36,
      0.5,
      bar(
        440 * r,
        [
          [1, 1],
          [4, 0.16],
        ],
        6,
        0.3,
      ),
    ),
  glass: (r) =>
    recipe(
      2,
      0.3,
      0.6,
      bar(
        440 * r,
        [
          [1, 1],
          [2.76, 0.14],
        ],
        2.6,
      ),
    ),
  bass: (r) =>
    recipe(
      2.2,
      0.3,
      0.05,
      bar(
        220 * r,
        [
          [1, 1],
          [2, 0.45],
          [3, 0.14],
        ],
        4,
      ),
    ),
  kick: () => recipe(0.3, 0.4, 0.05, thump({ pitch: 72, ring: 0.22, level: 1 })),
  block: () => recipe(0.2, 0.3, 0.1, strike({ pitch: 1500, modes: BLOCK, ring: 0.05, level: 1 })),

  lift: (r) =>
    recipe(
      1.3,
      0.14,
      0.4,
      burst({ pitch: 1700 * r, ring: 0.025, level: 1.2 }),
      hiss({ seconds: 1.2, pitch: 700 * r, q: 0.9, level: SWELL }),
      hiss({ seconds: 1.2, pitch: 2300 * r, level: LATE_SWELL }),
    ),
  dive: () =>
    recipe(
      1.5,
      0.2,
      0.6,
      hiss({ seconds: 1.3, pitch: 380, q: 0.8, level: SWELL }),
      hiss({ seconds: 1.1, pitch: 1300, q: 0.8, level: LATE_SWELL }),
    ),
  press: () =>
    recipe(
      0.3,
      0.45,
      0.15,
      burst({ pitch: 3800, ring: 0.01, level: 0.9 }),
      thump({ pitch: 135, ring: 0.09, level: 0.9 }),
      strike({ pitch: 540, modes: BLOCK, ring: 0.06, level: 0.6 }),
    ),
  release: () =>
    recipe(
      0.2,
      0.28,
      0.15,
      burst({ pitch: 3100, ring: 0.008, level: 0.6 }),
      strike({ pitch: 820, modes: BLOCK, ring: 0.04, level: 0.7 }),
    ),
  swing: () => recipe(1.1, 0.12, 0.2, hiss({ seconds: 1, pitch: 900, q: 1.4, level: SWELL })),
  label: () => recipe(0.16, 0.13, 0.15, strike({ pitch: 2900, modes: BLOCK, ring: 0.035, level: 1 })),
  dimension: () =>
    recipe(
      0.7,
      0.08,
      0.1,
      hiss({ seconds: 0.6, pitch: 6200, q: 3, level: curve([0, 0], [0.12, 1], [0.7, 0.6], [1, 0]) }),
    ),

  plastic: (r) =>
    recipe(
      0.35,
      0.5,
      0.25,
      thump({ pitch: 150 * r, ring: 0.11, level: 0.8 }),
      strike({ pitch: 620 * r, modes: BLOCK, ring: 0.09, level: 0.7 }),
      burst({ pitch: 2400 * r, ring: 0.02, level: 0.5 }),
    ),
  board: (r) =>
    recipe(
      0.25,
      0.42,
      0.15,
      strike({ pitch: 880 * r, modes: PLATE, ring: 0.06, level: 0.6 }),
      burst({ pitch: 3000, ring: 0.012, level: 0.5 }),
    ),
  metal: (r) =>
    recipe(
      0.9,
      0.4,
      0.3,
      strike({ pitch: 1250 * r, modes: BAR, ring: 0.7, level: 0.6 }),
      thump({ pitch: 170 * r, ring: 0.08, level: 0.5 }),
      burst({ pitch: 4200, ring: 0.012, level: 0.5 }),
    ),
  rubber: (r) => recipe(0.3, 0.4, 0.1, thump({ pitch: 120 * r, ring: 0.13, level: 1 })),
  crystal: (r) => recipe(0.6, 0.32, 0.3, strike({ pitch: 2300 * r, modes: BAR, ring: 0.35, level: 1 })),

  room: () => recipe(4, 0.0007, 0, hiss({ seconds: 4, pitch: 260, q: 0.5, level: () => 1 })),
};
