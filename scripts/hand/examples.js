// More hands to fit to than were recorded: distorted copies, and jointed hands in space, which alone have depth.
import { Euler, MathUtils, Vector3 } from 'three';

/** @typedef {Vector3[]} Hand */

export const POSES = /** @type {const} */ (['open', 'fist', 'point', 'pinch']);
/** Each is a knuckle's x and y, in palms, and its finger's relative length. */
const KNUCKLES = [
  [-0.3, 0.95, 0.95],
  [-0.08, 0.97, 1.03],
  [0.13, 0.9, 0.97],
  [0.32, 0.8, 0.78],
];
const BONES = [0.43, 0.26, 0.22];

/** @type {(least: number, most: number) => number} */
export const between = (least, most) => MathUtils.lerp(least, most, MathUtils.seededRandom());
/** @param {number} share */
export const chance = (share) => between(0, 1) < share;
/** @param {number} deviation */
const noise = (deviation) => deviation * (between(-1, 1) + between(-1, 1) + between(-1, 1));
/** @param {number} deviation */
const scatter = (deviation) => new Vector3(noise(deviation), noise(deviation), noise(deviation));

/** @param {Hand} hand As core/gesture measures it. */
export function palmLength(hand) {
  return Math.max(...[5, 9, 17].map((i) => hand[0].distanceTo(hand[i])), 1.4 * hand[5].distanceTo(hand[17]));
}

/** @type {(hand: Hand, turn: Euler, stretch: Vector3, error: number) => Hand} As a tracker might report it. */
function seen(hand, turn, stretch, error) {
  const deviation = error * palmLength(hand);
  return hand.map((point) => point.clone().applyEuler(turn).add(scatter(deviation)).multiply(stretch));
}

/** @param {Hand} hand A flat one. Stretching it is much like seeing it from elsewhere. */
export function distorted(hand) {
  const stretch = new Vector3(Math.exp(between(-0.35, 0.35)), 1, 0);
  return seen(hand, new Euler(0, 0, between(0, 2 * Math.PI)), stretch, between(0, 0.04));
}

/** @type {(pose: string, hand: Hand) => Vector3} */
function thumbTip(pose, hand) {
  const style = between(0, 1);
  if (pose === 'pinch') return hand[8].clone();
  if (pose === 'open' || style < 0.15) return new Vector3(between(-0.95, -0.5), between(0.6, 1), between(-0.4, 0));
  if (pose === 'fist' && style < 0.45)
    return new Vector3(-0.17, between(-0.1, 0.1), 0).add(hand[5].clone().lerp(hand[6], between(0.4, 1.1)));
  if (pose === 'fist' && style < 0.55) return hand[8].clone();
  const from = hand[pose === 'fist' && style < 0.8 ? 6 : 10];
  return new Vector3(0, -0.05, -0.12).add(from.clone().lerp(hand[chance(0.5) ? 11 : 15], between(0, 1)));
}

/** @param {string} pose From any side, with depth or without. */
export function jointed(pose) {
  const [width, length, fan, droop] = [between(0.85, 1.2), between(0.85, 1.1), between(0, 0.25), between(-0.1, 0.4)];
  const shut = [between(0.9, 1.65), between(1.4, 1.9), between(0.5, 1.2)];
  const curled = pose === 'pinch' ? chance(0.4) : pose !== 'open';
  /** @param {number} finger */
  function bendsOf(finger) {
    if (finger === 0 && pose === 'point') return [between(-0.1, 1.4), between(0, 0.3), between(0, 0.2)];
    if (finger === 0 && pose === 'pinch') return [between(0.3, 0.85), between(0.5, 1), between(0.2, 0.7)];
    return curled ? shut.map((bend) => bend + noise(0.1)) : [droop + noise(0.1), between(0, 0.35), between(0, 0.2)];
  }
  const hand = [new Vector3()];
  for (const [finger, [x, y, size]] of KNUCKLES.entries()) {
    const aside = (curled && (finger > 0 || pose === 'fist') ? -0.04 : fan) * (finger - 1.3) + noise(0.04);
    const knuckle = 5 + 4 * finger;
    hand[knuckle] = new Vector3(x * width, y, 0);
    const turn = new Euler(0, 0, -aside);
    for (const [bone, bend] of bendsOf(finger).entries()) {
      turn.x -= bend;
      hand[knuckle + bone + 1] = new Vector3(0, BONES[bone] * size * length, 0)
        .applyEuler(turn)
        .add(hand[knuckle + bone]);
    }
  }
  hand[1] = new Vector3(-0.25 * width, 0.17, -0.1);
  hand[4] = thumbTip(pose, hand).add(scatter(0.05));
  const bow = 0.33 * Math.sqrt(Math.max(0, 1 - hand[1].distanceToSquared(hand[4])));
  hand[2] = hand[1]
    .clone()
    .lerp(hand[4], 0.38)
    .addScaledVector(new Vector3(-0.95, -0.1, -0.2), bow);
  hand[3] = hand[1]
    .clone()
    .lerp(hand[4], 0.72)
    .addScaledVector(new Vector3(-0.9, 0, -0.35), bow);
  const depth = chance(0.65) ? 0 : between(0.6, 1.1);
  return seen(hand, new Euler(between(-1.5, 1), between(-1.6, 1.6), 0), new Vector3(1, 1, depth), between(0, 0.03));
}
