import { loadFactory } from './internal/rig-file/load-factory.js';
import { build } from './internal/rig-file/run.js';

/**
 * @typedef {object} LoadOptions
 * @property {import('./internal/types.js').Three} THREE the host's three.js
 * @property {string | URL} threeUrl where the trial worker can import three.js; a module cannot be sent to a worker
 * @property {((cue: import('./contract.js').Cue) => void) | null} [playSound]
 * @property {number} [speed] the factory's own default if absent
 * @property {number} [timeout] seconds that the trial may take; 20 by default
 * @property {AbortSignal} [signal] stops the download or the trial
 */

/**
 * Loads a rig file in a browser, knowing no names inside it. The file runs in a worker first, and in the page only if
 * it finished there. A bad file rejects with an error whose `line` is the file's own line, or null.
 * @param {string | URL | Blob} file a URL, a `File`, or the file's text
 * @param {LoadOptions} options
 * @returns {Promise<import('./contract.js').Deployable>}
 */
export async function loadRig(file, options) {
  const { THREE, threeUrl, playSound = null, speed, timeout = 20, signal } = options ?? {};
  if (!THREE?.Object3D) throw new TypeError('loadRig needs options.THREE, the three.js module');
  if (!threeUrl)
    throw new TypeError("loadRig needs options.threeUrl, such as '/node_modules/three/build/three.module.js'");
  if (!(timeout > 0 && timeout <= 86_400))
    throw new RangeError(`loadRig: timeout must be in seconds, up to a day, not ${timeout}`);

  const factory = await loadFactory(file, { threeUrl, speed, timeout, signal });
  return build(factory, { THREE, playSound, speed });
}
