import { createSoundPlayer } from './internal/sound/player.js';
import { idOfRecording } from './internal/sound/recordings.js';
import { RIG_RECIPES } from './internal/sound/rig-recipes.js';

/** @typedef {import('./internal/types.js').SoundId} SoundId */
/** @typedef {import('./internal/sound/placement.js').Position} Position */
/** @typedef {import('./internal/sound/placement.js').Camera} Camera */

/**
 * @typedef {import('./internal/sound/player.js').SoundPlayer & { idOfRecording(fileName: string): SoundId | null }}
 *   Sounds `idOfRecording` gives 'servo' for rig_fold.mp3, and so on
 */

/**
 * The contract's six sounds, synthesised. Pass `play` to a rig as its `playSound`. Without Web Audio it is silent.
 * @param {{ context?: BaseAudioContext }} [options] the host's audio context; without it, one is made on first use
 * @returns {Sounds}
 */
export const createSounds = (options) => ({ ...createSoundPlayer(RIG_RECIPES, options), idOfRecording });
