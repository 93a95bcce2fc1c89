import { gestureCore, LANDMARKS, writeLandmarks } from './internal/gesture.js';

/** @typedef {{ x: number, y: number, z?: number | null }} Landmark */
/** @typedef {'open' | 'fist' | 'point' | 'pinch' | 'none'} HandPose */

/** @type {{ session: number, names: HandPose[] } | undefined} */
let recogniser;

/** @param {ArrayLike<Landmark>} landmarks */
function check(landmarks) {
  if (landmarks.length !== LANDMARKS) {
    const found = typeof landmarks.length === 'number' ? landmarks.length : `a value of type ${typeof landmarks}`;
    throw new TypeError(`classifyHand needs a list of ${LANDMARKS} landmarks, not ${found}`);
  }
  for (let i = 0; i < LANDMARKS; i++) {
    const point = landmarks[i];
    if (typeof point?.x !== 'number' || typeof point.y !== 'number' || typeof (point.z ?? 0) !== 'number')
      throw new TypeError(`classifyHand: landmark ${i} must be { x, y, z? }, in numbers`);
  }
}

/**
 * What a hand is doing in one picture. Either hand will do, at any place, size and angle. No hand at all, or one with
 * no size or a coordinate that is not finite, is `none`.
 * @param {ArrayLike<Landmark> | null | undefined} landmarks MediaPipe's 21: the wrist, then four joints from base to
 *   tip for the thumb and for each finger. Any unit will do if the axes share it.
 * @returns {HandPose}
 */
export function classifyHand(landmarks) {
  if (landmarks == null || landmarks.length === 0) return 'none';
  check(landmarks);
  const core = gestureCore();
  recogniser ??= { session: core.newWorkshop(), names: core.poseNames() };
  writeLandmarks(core.landmarks(recogniser.session, 0, false), landmarks);
  return recogniser.names[core.classifyFirst(recogniser.session)];
}
