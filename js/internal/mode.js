/** The bits of a playhead's mode, from core/rig/playhead.hpp. */
export const MODE = { playing: 1, reversed: 2, soundBackwards: 4, muted: 8, pastCues: 16, backwards: 32 };
