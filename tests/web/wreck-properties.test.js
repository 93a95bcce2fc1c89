import { Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { createRig, validateDeployable } from '../../js/contract.js';
import { wreckClip } from '../../js/wreck.js';
import { seeds } from './support/random-rig/seeds.js';
import { standingRig } from './support/random-rig/standing-rig.js';
import { auditDescription } from './support/twin/audit.js';
import { GROUND_SKIN, SLACK, visibleMeshes, worldMatrix } from './support/twin/boxes.js';
import { readChannel, TARGETS, writeChannel } from './support/twin/pose.js';
import { channelValue, cuesOf, hasMotion } from './support/twin/timeline.js';
import { traceAssemblies } from './support/twin/trace-wreck.js';

const isTerrain = ({ name, group }) => group === 'terrain' || name === 'slab' || name === 'shaft';
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const dropOf = ({ first, last }) => first.lowest - last.lowest;
const scatterOf = ({ first, last }) => Math.hypot(last.centre.x - first.centre.x, last.centre.z - first.centre.z);
const afterLanding = ({ samples, landing }) => samples.filter(({ time }) => time >= landing.time);
const bounceOf = (fall) => Math.max(...afterLanding(fall).map(({ origin }) => origin.y)) - fall.landing.origin.y;

/** True whether a drop is measured at the underside, the centre or the origin. */
function fallsMuchFurther(a, b) {
  const drops = ({ first, last }) => [
    first.lowest - last.lowest,
    first.centre.y - last.centre.y,
    first.origin.y - last.origin.y,
  ];
  return Math.min(...drops(a)) > 2 * Math.max(...drops(b)) + 0.1;
}

function stateOf(root) {
  const state = [];
  root.traverse((object) => {
    state.push([
      object.visible,
      object.rotation.order,
      ...object.quaternion.toArray(),
      ...TARGETS.map((t) => readChannel(object, t)),
    ]);
  });
  return state;
}

function wreck(seed) {
  const { THREE, options, held } = standingRig(seed);
  const clip = wreckClip(THREE, options);
  const assemblies = traceAssemblies(options, clip);
  const thudders = cuesOf(clip).map(({ sound }) => assemblies.find(({ members }) => members.includes(sound.part)));
  const falls = assemblies.filter(({ moves }) => moves);
  const named = falls.filter(({ members }) => members.some((name) => options.impacts?.includes(name)));
  return { seed, options, held, clip, assemblies, falls, thudders, named };
}

let wrecks;
beforeAll(() => {
  wrecks = seeds(200).map(wreck);
});

/** Checks every item that `select` finds in a wreck, names those that fail, and insists that there were some to check. */
function expectEvery(select, holds) {
  const items = wrecks.flatMap((wreck) => select(wreck).map((item) => ({ item, wreck })));
  const failed = items.filter(({ item, wreck }) => !holds(item, wreck));
  expect(failed.map(({ item, wreck }) => `seed ${wreck.seed}: ${item.part?.name ?? item.part ?? ''}`)).toEqual([]);
  expect(items.length).toBeGreaterThan(10);
}
const wholeWrecks = (wreck) => [wreck];
const everyFall = ({ falls }) => falls;

describe('the clip', () => {
  test('adds nothing for the audits to find', () => {
    const findings = wrecks.flatMap(({ seed, clip }) =>
      auditDescription({ ...standingRig(seed).options, clips: { destroyed: clip } }).map(
        ({ code, parts, time }) => `seed ${seed}: ${code} ${parts} at ${time}`,
      ),
    );
    expect(findings).toEqual([]);
  });

  test('is the same every time, leaves the objects alone, and meets the contract', () => {
    for (const { seed, clip } of wrecks) {
      const { THREE, options } = standingRig(seed);
      const before = stateOf(options.root);
      expect(wreckClip(THREE, options), `seed ${seed}`).toEqual({ name: 'destroyed', sequences: clip.sequences });
      expect(stateOf(options.root), `seed ${seed}`).toEqual(before);
      const clips = {
        deploy: { name: 'deploy', sequences: [] },
        retract: { name: 'retract', sequences: [] },
        destroyed: clip,
      };
      const rig = createRig({ name: 'wreck', root: options.root, parts: options.parts, clips });
      expect(validateDeployable(rig), `seed ${seed}`).toEqual([]);
      rig.dispose();
    }
  });

  test('starts from the build pose with the hold applied', () => {
    expectEvery(wholeWrecks, ({ seed, held, assemblies }) => {
      const { options } = standingRig(seed);
      for (const { part, target, value } of held) {
        writeChannel(options.parts.find(({ name }) => name === part).object, target, value);
      }
      const meshes = visibleMeshes(options);
      return assemblies.every(({ members, first }) => {
        const own = meshes.filter(({ part }) => members.includes(part.name));
        const origin = new Vector3().setFromMatrixPosition(worldMatrix(options.root, own[0].owners.at(-1).object));
        const heights = own.flatMap(({ vertices }) => vertices.map(({ y }) => y));
        return origin.distanceTo(first.origin) < 1e-9 && heights.every((y, i) => Math.abs(y - first.heights[i]) < 1e-9);
      });
    });
  });

  test('pins held channels throughout, but for those that a fall has to move', () => {
    expectEvery(
      ({ held, falls }) =>
        held.filter(({ part, target }) => target.startsWith('scale') || !falls.some((fall) => fall.part.name === part)),
      ({ part, target, value }, { clip, assemblies }) =>
        assemblies[0].samples.every(({ time }) => channelValue(clip, part, target, time) === value),
    );
  });

  test('moves only top-level parts, and neither scales nor hides them', () => {
    expectEvery(
      ({ clip }) => clip.sequences,
      ({ part, channels, appear, vanish }, { assemblies }) => {
        const isTopLevel = assemblies.some((assembly) => assembly.part.name === part);
        return (
          !appear &&
          !vanish &&
          channels.every(({ target, from, to }) => from === to || (isTopLevel && !target.startsWith('scale')))
        );
      },
    );
  });
});

describe('what falls', () => {
  test('terrain stays put', () => {
    expectEvery(
      ({ assemblies }) => assemblies.filter(({ part }) => isTerrain(part)),
      ({ moves }) => !moves,
    );
  });

  test('everything else that is off the ground falls', () => {
    expectEvery(
      ({ assemblies }) =>
        assemblies.filter(({ part, first }) => !isTerrain(part) && first.lowest > GROUND_SKIN + SLACK),
      ({ moves }) => moves,
    );
  });

  test('comes to rest 0.01 to 0.03 above the ground, each at its own height', () => {
    expectEvery(everyFall, ({ last }) => last.lowest >= 0.01 - SLACK && last.lowest <= 0.03 + SLACK);
    expectEvery(everyFall, (fall, { falls }) =>
      falls.every((other) => other === fall || Math.abs(other.last.lowest - fall.last.lowest) > 1e-9),
    );
  });

  test('ends with its centre no higher than it began, and its origin is never higher', () => {
    expectEvery(everyFall, ({ first, last }) => last.centre.y <= first.centre.y + SLACK);
    expectEvery(everyFall, ({ first, samples }) => samples.every(({ origin }) => origin.y <= first.origin.y + SLACK));
  });

  test('never sinks a vertex that began above the ground', () => {
    expectEvery(everyFall, ({ samples }) => samples.every(({ lowestOfRaised }) => lowestOfRaised >= -SLACK));
  });
});

describe('how it falls', () => {
  test('only a part that thuds ever rises', () => {
    expectEvery(
      ({ falls, thudders, named }) => falls.filter((fall) => !thudders.includes(fall) && !named.includes(fall)),
      ({ samples }) => samples.slice(1).every(({ origin }, i) => origin.y <= samples[i].origin.y + 1e-9),
    );
  });

  test('a bounce follows a landing, and is lower and briefer than the fall', () => {
    expectEvery(
      ({ falls }) => falls.filter((fall) => bounceOf(fall) > SLACK),
      (fall) => {
        const { first, landing } = fall;
        const peak = afterLanding(fall).find(({ origin }) => origin.y - landing.origin.y === bounceOf(fall));
        const hasLanded = landing.lowest <= GROUND_SKIN;
        return (
          hasLanded &&
          bounceOf(fall) < (first.origin.y - landing.origin.y) / 2 &&
          peak.time - landing.time < landing.time
        );
      },
    );
  });

  test('under an upright parent the drop is gravity, and the scatter and tumble are linear', () => {
    const isUpright = ({ elements }) =>
      [elements[1], elements[4], elements[6], elements[9]].every((e) => e === 0) && elements[5] > 0;
    const hasRightEase = (ease, { target, from, to }) =>
      target === 'position.y' ? to >= from || ease === 'gravity' : to === from || ease === 'linear';
    expectEvery(
      ({ falls, options }) => falls.filter(({ part }) => isUpright(worldMatrix(options.root, part.object.parent))),
      ({ sequences }) =>
        sequences.every(({ ease, channels }) => channels.every((channel) => hasRightEase(ease, channel))),
    );
  });

  test('under any parent the drop gathers speed', () => {
    expectEvery(
      ({ falls }) => falls.filter(({ first, landing }) => first.origin.y - landing.origin.y > 0.1),
      ({ sequences, samples, first, landing }) => {
        const start = Math.min(...sequences.filter(hasMotion).map(({ at }) => at));
        const halfway = samples.findLast(({ time }) => time <= (start + landing.time) / 2);
        return first.origin.y - halfway.origin.y < 0.35 * (first.origin.y - landing.origin.y);
      },
    );
  });

  test('a much longer drop takes longer', () => {
    const fallTime = ({ sequences, landing }) =>
      landing.time - Math.min(...sequences.filter(hasMotion).map(({ at }) => at));
    expectEvery(everyFall, (a, { falls }) => falls.every((b) => !fallsMuchFurther(a, b) || fallTime(a) > fallTime(b)));
  });

  // Both are jittered part by part, so the trend is checked over all the wrecks.
  test.each([
    ['scatter', everyFall, scatterOf],
    ['bounce height', ({ thudders }) => thudders, bounceOf],
  ])('%s grows with the drop', (_, select, measure) => {
    const meanFor = (low, high) =>
      mean(
        wrecks
          .flatMap(select)
          .filter((fall) => dropOf(fall) > low && dropOf(fall) <= high)
          .map(measure),
      );
    expect(meanFor(0.3, 1)).toBeGreaterThan(1.3 * meanFor(0, 0.3));
    expect(meanFor(1, Infinity)).toBeGreaterThan(1.3 * meanFor(0.3, 1));
  });

  test('a part with almost no way to fall barely shifts', () => {
    expectEvery(
      ({ falls }) => falls.filter(({ first, last }) => first.lowest < 0.1 && first.centre.y - last.centre.y < 0.1),
      (fall) => scatterOf(fall) < 0.3,
    );
  });

  test('most long drops tumble', () => {
    const long = wrecks.flatMap(everyFall).filter((fall) => dropOf(fall) > 1);
    const tumbled = long.filter(({ first, last }) => Math.abs(first.size.y - last.size.y) > 0.001);
    expect(tumbled.length).toBeGreaterThan(long.length / 2);
  });
});

describe('thuds', () => {
  test('three to five falls thud once each, or all of them when there are fewer', () => {
    expectEvery(wholeWrecks, ({ falls, thudders, named }) => {
      const count = Math.min(Math.max(named.length, 3), 5, falls.length);
      return thudders.length === count && new Set(thudders).size === count && thudders.every(({ moves }) => moves);
    });
  });

  test('each is heavy, and sounds as its part lands', () => {
    expectEvery(wholeWrecks, ({ clip, thudders }) =>
      cuesOf(clip).every(
        ({ time, sound }, i) => sound.id === 'heavy' && Math.abs(time - thudders[i].landing.time) < 1e-6,
      ),
    );
  });

  test('impacts come first, and bounce when they have fallen far enough', () => {
    expectEvery(
      wholeWrecks,
      ({ thudders, named }) => named.filter((fall) => thudders.includes(fall)).length === Math.min(named.length, 5),
    );
    expectEvery(
      ({ thudders, named }) =>
        named.filter((fall) => thudders.includes(fall) && fall.first.origin.y - fall.last.origin.y > 0.3),
      (fall) => bounceOf(fall) > 0.001,
    );
  });

  test('no landing fills in ahead of one that is plainly bigger', () => {
    const isLarger = (a, b) => ['x', 'y', 'z'].every((axis) => a.first.size[axis] > 1.5 * b.first.size[axis]);
    expectEvery(
      ({ thudders, named }) => thudders.filter((fall) => !named.includes(fall)),
      (filler, { falls, thudders }) =>
        !falls.some(
          (fall) => !thudders.includes(fall) && isLarger(fall, filler) && dropOf(fall) > 1.5 * dropOf(filler),
        ),
    );
  });
});
