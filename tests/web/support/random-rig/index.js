import { seededRandom } from '../random.js';
import { THREE_VERSIONS } from '../three-versions.js';
import { FAULT_KINDS } from './faults.js';
import { plantFaults } from './plant.js';
import { randomScene } from './scene.js';
import { repeat, shuffled } from './seeds.js';
import { randomClips } from './sequences.js';

const FAULTS_PER_RIG = 3;

/**
 * A description `{ name, root, parts, clips }` at its build pose, with the verdicts of its `planted` faults.
 * One seed always gives an equal rig on fresh objects, so the product and the twin can each have their own.
 */
export function randomRig(seed) {
  const random = seededRandom(seed);
  const [, THREE] = random.pick(THREE_VERSIONS);
  const { root, parts } = randomScene(THREE, random);
  const clips = randomClips(random, parts);
  const kinds = repeat(FAULTS_PER_RIG, (index) => FAULT_KINDS[(seed * FAULTS_PER_RIG + index) % FAULT_KINDS.length]);
  const planted = plantFaults(THREE, random, { root, parts, clips }, kinds);
  for (const clip of Object.values(clips)) clip.sequences = shuffled(random, clip.sequences);
  return { name: `random-${seed}`, root, parts: shuffled(random, parts), clips, planted };
}
