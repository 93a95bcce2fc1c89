// A multinomial logistic regression from a hand's shape to its pose. The shape is given by distances between joints,
// which no turn or mirror changes, and which take in depth wherever there is any.
import { between, chance, distorted, jointed, POSES, palmLength } from './examples.js';

/** @import { Hand } from './examples.js' */

const FINGERS = [5, 9, 13, 17];
export const SPANS = [
  ...Array.from({ length: 20 }, (_, i) => [0, i + 1]),
  ...[1, ...FINGERS].flatMap((base) =>
    [0, 1, 2].flatMap((from) => [1, 2, 3].filter((to) => to > from).map((to) => [base + from, base + to])),
  ),
  ...Array.from({ length: 12 }, (_, i) => [5 + i, 9 + i]),
  ...[5, 6, 7, 8, 10, 11, 12, 14, 17].map((joint) => [4, joint]),
  ...[2, 9, 10, 16, 20].map((joint) => [8, joint]),
  ...[2, 12, 17].map((joint) => [5, joint]),
  [6, 12],
];
const [COPIES, JOINTED, JOINTED_SHARE] = [15, 2500, 0.3];
const [STEPS, RATE, DECAY] = [150_000, 0.004, 0.002];
/** Few pinches were recorded, so they come up half as often. */
const TURNS = [0, 0, 1, 1, 2, 2, 3];

/** @param {Hand} hand Each span in palms, then each finger's straightness, then 1. */
export function featuresOf(hand) {
  /** @type {(from: number, to: number) => number} */
  const span = (from, to) => hand[from].distanceTo(hand[to]);
  const palm = palmLength(hand);
  return [
    ...SPANS.map(([from, to]) => span(from, to) / palm),
    ...FINGERS.map((i) => span(i, i + 3) / (span(i, i + 1) + span(i + 1, i + 2) + span(i + 2, i + 3))),
    1,
  ];
}

/** @type {(a: number[], b: number[]) => number} */
export function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** @type {<T>(list: T[]) => T} */
const anyOf = (list) => list[Math.floor(between(0, list.length))];

/** @type {(recorded: Hand[][]) => number[][]} From each pose's hands to its weights, by stochastic gradient descent. */
export function fitWeights(recorded) {
  const real = recorded.map((hands) =>
    hands.flatMap((hand) => [hand, ...Array.from({ length: COPIES }, () => distorted(hand))].map(featuresOf)),
  );
  const made = POSES.map((pose) => Array.from({ length: JOINTED }, () => featuresOf(jointed(pose))));
  const all = real.flat();
  const bias = all[0].length - 1;
  const means = all[0].map((_, i) => (i === bias ? 0 : all.reduce((sum, row) => sum + row[i], 0) / all.length));
  const spreads = means.map((mean, i) =>
    Math.sqrt(all.reduce((sum, row) => sum + (row[i] - mean) ** 2, 0) / all.length),
  );
  for (const row of [...all, ...made.flat()]) for (let i = 0; i < bias; i++) row[i] = (row[i] - means[i]) / spreads[i];

  const weights = POSES.map(() => means.map(() => 0));
  for (let step = 0; step < STEPS; step++) {
    const truth = anyOf(TURNS);
    const row = anyOf((chance(JOINTED_SHARE) ? made : real)[truth]);
    const odds = weights.map((own) => Math.exp(dot(own, row)));
    const total = odds.reduce((sum, value) => sum + value);
    // Some recorded rows are mislabelled or badly tracked, so one that is far off pulls less.
    const trust = Math.min(1, (odds[truth] / total) ** 0.3 + 0.05);
    const rate = RATE * (1 - step / STEPS);
    for (const [pose, own] of weights.entries()) {
      const error = trust * (odds[pose] / total - Number(pose === truth));
      for (let i = 0; i <= bias; i++) own[i] -= rate * (error * row[i] + DECAY * own[i]);
    }
  }
  return weights.map((own) => {
    const raw = own.map((weight, i) => weight / spreads[i]);
    raw[bias] -= dot(raw, means);
    return raw;
  });
}
