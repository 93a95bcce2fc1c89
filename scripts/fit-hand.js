// node scripts/fit-hand.js KEYPOINTS.csv
// Fits the hand classifier's weights and writes core/gesture/hand_weights.hpp. Each row is a pose's number, then 21 x
// and y. The last third of each pose's rows is kept for the tests, and is never used here.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MathUtils, Vector3 } from 'three';
import { POSES } from './hand/examples.js';
import { dot, featuresOf, fitWeights, SPANS } from './hand/regression.js';
import { ROOT } from './lib/run.js';

/** @import { Hand } from './hand/examples.js' */

const [SEED, BLOCKS] = [9, 5];

/** @type {(path: string) => Hand[][]} */
function readFirstTwoThirds(path) {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const rows = lines.map((line) => line.split(',').map(Number));
  const bad = rows.findIndex((row) => row.length !== 43 || !row.every(Number.isFinite));
  if (bad >= 0) throw new Error(`${path}:${bad + 1}: a row must be a pose's number and 42 coordinates`);
  return POSES.map((_, label) => {
    const own = rows.filter(([first]) => first === label);
    return own
      .slice(0, Math.floor((2 * own.length) / 3))
      .map((row) => Array.from({ length: 21 }, (_, i) => new Vector3(row[1 + 2 * i], row[2 + 2 * i], 0)));
  });
}

/** @param {Hand[][]} recorded In contiguous blocks, since neighbouring rows are near twins. */
function crossValidate(recorded) {
  const right = POSES.map(() => 0);
  for (let block = 0; block < BLOCKS; block++) {
    /** @param {boolean} inside */
    const rows = (inside) =>
      recorded.map((hands) => hands.filter((_, i) => (Math.floor((BLOCKS * i) / hands.length) === block) === inside));
    const weights = fitWeights(rows(false));
    for (const [pose, hands] of rows(true).entries()) {
      const scores = hands.map((hand) => weights.map((own) => dot(own, featuresOf(hand))));
      right[pose] += scores.filter((each) => each[pose] === Math.max(...each)).length;
    }
  }
  for (const [i, pose] of POSES.entries()) console.log(`${pose}: ${right[i]} of ${recorded[i].length}`);
}

/** @param {number[][]} weights */
function headerOf(weights) {
  /** @param {number} i */
  const of = (i) => `{${weights.map((own) => own[i].toFixed(4)).join(', ')}}`;
  return `// Written by scripts/fit-hand.js. Do not edit.
#pragma once

#include <array>

namespace riglab::gesture::fitted {

/// What one measurement adds to the scores of: ${POSES.join(', ')}.
using Weights = std::array<double, ${POSES.length}>;

/// The distance between two joints, in palms.
struct Span {
  int from;
  int to;
  Weights weights;
};

// NOLINTBEGIN(modernize-use-designated-initializers, modernize-use-std-numbers)
// clang-format off
inline constexpr std::array<Span, ${SPANS.length}> kSpans{{
${SPANS.map(([from, to], i) => `    {${from}, ${to}, ${of(i)}},`).join('\n')}
}};
/// From the index to the little finger.
inline constexpr std::array<Weights, 4> kStraightness{{
${[0, 1, 2, 3].map((finger) => `    ${of(SPANS.length + finger)},`).join('\n')}
}};
inline constexpr Weights kBias${of(SPANS.length + 4)};
// clang-format on
// NOLINTEND(modernize-use-designated-initializers, modernize-use-std-numbers)

}  // namespace riglab::gesture::fitted
`;
}

if (process.argv.length !== 3) throw new Error('usage: node scripts/fit-hand.js KEYPOINTS.csv');
const recorded = readFirstTwoThirds(process.argv[2]);
MathUtils.seededRandom(SEED);
writeFileSync(join(ROOT, 'core', 'gesture', 'hand_weights.hpp'), headerOf(fitWeights(recorded)));
crossValidate(recorded);
