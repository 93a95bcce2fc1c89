// The contract's six sounds. Cues mostly mark a landing, so each impact comes at once, with no lead-in.
import { BAR, BLOCK, PLATE } from './bodies.js';
import { burst, curve, hiss, motor, strike, thump } from './synth.js';

/** @type {Record<import('../types.js').SoundId, import('./synth.js').Recipe>} */
export const RIG_RECIPES = {
  // A slab lands, rocks once, and its hydraulics let go.
  heavy: {
    seconds: 1.1,
    peak: 0.62,
    room: 0.4,
    drive: 2.6,
    layers: [
      thump({ pitch: 52, ring: 0.7, level: 1.2 }),
      strike({ pitch: 118, modes: PLATE, ring: 1.15, level: 0.5 }),
      strike({ pitch: 331, modes: PLATE, ring: 0.75, level: 0.34 }),
      burst({ pitch: 900, q: 0.7, ring: 0.12, level: 0.6 }),
      burst({ pitch: 130, ring: 0.9, level: 0.4 }),
      strike({ at: 0.085, pitch: 174, modes: BLOCK, ring: 0.3, level: 0.45 }),
      burst({ at: 0.085, pitch: 1400, ring: 0.05, level: 0.15 }),
      hiss({ at: 0.12, seconds: 0.65, pitch: 3200, q: 1.4, level: curve([0, 0], [0.15, 0.025], [1, 0]) }),
    ],
  },
  // A hollow housing meets its frame and chatters into place.
  piece: {
    seconds: 0.6,
    peak: 0.52,
    room: 0.32,
    drive: 2,
    layers: [
      thump({ pitch: 115, ring: 0.2, level: 0.9 }),
      strike({ pitch: 296, modes: PLATE, ring: 0.7, level: 0.55 }),
      burst({ pitch: 2100, q: 0.8, ring: 0.06, level: 0.7 }),
      burst({ pitch: 620, q: 2, ring: 0.22, level: 0.3 }),
      strike({ at: 0.048, pitch: 437, modes: PLATE, ring: 0.22, level: 0.2 }),
      burst({ at: 0.048, pitch: 3000, ring: 0.025, level: 0.25 }),
      strike({ at: 0.079, pitch: 710, modes: BLOCK, ring: 0.1, level: 0.12 }),
    ],
  },
  // A pin drops into its socket.
  small: {
    seconds: 0.3,
    peak: 0.38,
    room: 0.2,
    drive: 1.2,
    layers: [
      burst({ pitch: 4600, q: 1.2, ring: 0.018, level: 0.6 }),
      strike({ pitch: 1240, modes: BAR, ring: 0.2, level: 0.5 }),
      strike({ pitch: 560, modes: BLOCK, ring: 0.07, level: 0.45 }),
      burst({ at: 0.036, pitch: 5600, q: 1.5, ring: 0.012, level: 0.3 }),
      strike({ at: 0.036, pitch: 1870, modes: BLOCK, ring: 0.17, level: 0.24 }),
    ],
  },
  // A geared motor spins up, swings its load and meets the end stop.
  servo: {
    seconds: 0.68,
    peak: 0.2,
    room: 0.18,
    drive: 1,
    layers: [
      strike({ pitch: 880, modes: BLOCK, ring: 0.04, level: 0.3 }),
      motor({
        seconds: 0.5,
        pitch: curve([0, 85], [0.28, 168], [0.72, 182], [1, 105]),
        teeth: 7,
        level: curve([0, 0], [0.08, 0.5], [0.75, 0.6], [1, 0]),
      }),
      strike({ at: 0.46, pitch: 410, modes: PLATE, ring: 0.2, level: 0.2 }),
      burst({ at: 0.46, pitch: 2600, ring: 0.02, level: 0.25 }),
    ],
  },
  // A part knocks off its seat, winds down with a sigh of air, and parks on a buffer.
  stow: {
    seconds: 0.8,
    peak: 0.35,
    room: 0.28,
    drive: 1.3,
    layers: [
      strike({ pitch: 232, modes: BLOCK, ring: 0.2, level: 0.45 }),
      burst({ pitch: 1100, ring: 0.04, level: 0.25 }),
      hiss({ seconds: 0.42, pitch: 2700, q: 1.3, level: curve([0, 0], [0.1, 0.17], [1, 0]) }),
      motor({
        seconds: 0.34,
        pitch: curve([0, 140], [1, 52]),
        teeth: 5,
        level: curve([0, 0], [0.12, 0.33], [0.7, 0.22], [1, 0]),
      }),
      thump({ at: 0.27, pitch: 74, ring: 0.36, level: 0.8 }),
      strike({ at: 0.27, pitch: 163, modes: PLATE, ring: 0.4, level: 0.25 }),
      burst({ at: 0.27, pitch: 480, ring: 0.1, level: 0.22 }),
    ],
  },
  // Two pawls click over, the bolt slams home, and its steel rings on.
  lock: {
    seconds: 0.9,
    peak: 0.62,
    room: 0.36,
    drive: 2.4,
    layers: [
      burst({ pitch: 3600, q: 1.3, ring: 0.016, level: 0.6 }),
      strike({ pitch: 1320, modes: BLOCK, ring: 0.06, level: 0.4 }),
      burst({ at: 0.032, pitch: 4200, q: 1.3, ring: 0.014, level: 0.45 }),
      strike({ at: 0.032, pitch: 1560, modes: BLOCK, ring: 0.05, level: 0.3 }),
      thump({ at: 0.082, pitch: 82, ring: 0.3, level: 1.4 }),
      strike({ at: 0.082, pitch: 247, modes: BLOCK, ring: 0.26, level: 0.8 }),
      strike({ at: 0.082, pitch: 520, modes: PLATE, ring: 0.24, level: 0.4 }),
      burst({ at: 0.082, pitch: 2400, q: 0.7, ring: 0.05, level: 0.9 }),
      strike({ at: 0.082, pitch: 905, modes: BAR, ring: 0.95, level: 0.3 }),
    ],
  },
};
