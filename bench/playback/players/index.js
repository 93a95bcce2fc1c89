/**
 * Plays the clip on every member of a cast, looping, each from its own phase.
 * @typedef {object} Player
 * @property {(dt: number) => void} update
 * @property {(member: number, part: number, target: import('three').Matrix4) => void} partMatrix in world space
 * @property {(member: number, part: number) => boolean} [visible]
 */
/** @typedef {(cast: import('../cast.js').Member[], scene: import('three').Scene) => Player} CreatePlayer */
/** @typedef {keyof typeof PLAYERS} PlayerName */

const DOUBLES = 1e-6;

/**
 * `tolerance` is how far any element of a part's world matrix may be from the contract's pose.
 * Neighbours take about as long to build, because large casts are built two at a time.
 */
export const PLAYERS = {
  riglab: { load: () => import('./riglab.js'), tolerance: DOUBLES },
  skipping: { load: () => import('./skipping.js'), tolerance: DOUBLES },
  'every-channel': { load: () => import('./every-channel.js'), tolerance: DOUBLES },
  // It has no eases, and joins samples of them with straight lines.
  mixer: { load: () => import('./mixer.js'), tolerance: 0.03 },
  // It rounds times to seven decimals and values to six.
  gsap: { load: () => import('./gsap.js'), tolerance: 1e-4 },
  anime: { load: () => import('./anime.js'), tolerance: DOUBLES },
  // Single precision, up to a kilometre from the origin.
  fleet: { load: () => import('./fleet.js'), tolerance: 1e-3 },
};

export const PLAYER_NAMES = /** @type {PlayerName[]} */ (Object.keys(PLAYERS));
