// The four machines, measured on their objects and triangles against the closed forms.
import * as THREE from 'three';
import * as r137 from 'three-r137';
import { describe, expect, test } from 'vitest';
import { penetration } from '../../js/audit.js';
import { createMachine, createMachinePlayer, createTour, manualDriver } from '../../js/machine.js';
import { getMachine, MACHINES } from '../../js/machines.js';
import { repeat } from './support/random-rig/seeds.js';

const TURN = 2 * Math.PI;
/** Primes, so that the poses fall at different places in a tooth's passage. */
const [POSES, COSTLY_POSES] = process.env.RIGLAB_FULL ? [211, 101] : [23, 7];
const spread = (count) => repeat(count, (i) => i / count);

const players = new Map();
/** Building is the slow part, so each model is built once. */
function playerOf(id, options = {}) {
  if (!players.has(id)) players.set(id, createMachinePlayer(getMachine(id), { THREE, driver: manualDriver() }));
  const player = players.get(id);
  player.stop();
  for (const [option, choice] of Object.entries(options)) player.setOption(option, choice);
  return player;
}

/** Every vertex of a part's meshes, in the millimetres of the part's parent. */
function verticesOf(part, meshes = part.getObjectsByProperty('isMesh', true)) {
  part.updateWorldMatrix(true, true);
  const toModel = part.parent.matrixWorld.clone().invert();
  return meshes.flatMap(({ geometry: { attributes }, matrixWorld }) => {
    const matrix = toModel.clone().multiply(matrixWorld);
    return repeat(attributes.position.count, (i) =>
      new THREE.Vector3().fromBufferAttribute(attributes.position, i).applyMatrix4(matrix),
    );
  });
}

/** In rpm, from how far the parts turn in a second of play. */
function speedsOf(player, ids, axis) {
  const angles = () => ids.map((id) => player.part(id).rotation[id === 'pinion' ? 'z' : axis]);
  player.setRpm(60);
  player.play();
  const before = angles();
  player.advance(1);
  return angles().map((angle, i) => Number(((60 * (angle - before[i])) / TURN).toFixed(9)) + 0);
}

/** A deployable of a shared model's chosen parts, whose pose `spoil` may then put wrong. */
function deepest(id, options, parts, { spoil, phases = spread(POSES), player = playerOf(id, options) } = {}) {
  const { machine } = player;
  const root = new THREE.Group();
  const home = player.part(parts[0]).parent;
  const deployable = createMachine(
    {
      ...machine,
      parts: parts.map((part) => ({ id: part })),
      build: () => root.add(...parts.map(player.part)),
      update({ phase }) {
        // Not back to the very start, where a machine forgets its changes of gear.
        player.seek(phase || 1e-9);
        spoil?.(player.part);
      },
    },
    { THREE },
  );
  const times = phases.map((phase) => phase * deployable.duration('run'));
  const { depth } = penetration(deployable, { parts, clip: 'run', times });
  home.add(...root.children);
  deployable.dispose();
  return depth;
}

describe.each(MACHINES.map((machine) => [machine.id, machine]))('%s', (id, machine) => {
  test('has its catalogue data, and a tour that plays through', () => {
    const text = expect.stringMatching(/\w/);
    expect(machine).toMatchObject({ title: text, summary: text, category: text, difficulty: text });
    for (const list of [machine.tags, Object.keys(machine.facts), machine.cameras])
      expect(list.length).toBeGreaterThan(2);
    for (const part of machine.parts) {
      expect(part).toMatchObject({ title: text, description: text, material: text });
      expect(Object.keys(part.specs)).not.toEqual([]);
    }
    const player = playerOf(id);
    const figures = machine.measure(player.snapshot());
    for (const key of machine.plots.flatMap(({ series }) => Object.keys(series)))
      expect(figures[key]).toBeTypeOf('number');
    const tour = createTour(player);
    const seen = new Set();
    for (tour.start(); tour.snapshot().status === 'running'; player.advance(2)) seen.add(tour.snapshot().step.id);
    expect([...seen]).toEqual(machine.tour.steps.map((step) => step.id));
  });

  test('is made of closed meshes', () => {
    const open = [];
    for (const part of machine.parts) {
      for (const { geometry } of playerOf(id).part(part.id).getObjectsByProperty('isMesh', true)) {
        const { array, count } = geometry.attributes.position;
        const places = new Map();
        const welded = repeat(count, (i) => {
          const key = `${array[3 * i]} ${array[3 * i + 1]} ${array[3 * i + 2]}`;
          return places.get(key) ?? places.set(key, i).get(key);
        });
        const balance = new Map();
        for (const [i, vertex] of geometry.index.array.entries()) {
          const [a, b] = [welded[vertex], welded[geometry.index.array[i % 3 === 2 ? i - 2 : i + 1]]];
          const edge = Math.min(a, b) * count + Math.max(a, b);
          balance.set(edge, (balance.get(edge) ?? 0) + Math.sign(a - b));
        }
        if ([...balance.values()].some(Boolean)) open.push(part.id);
      }
    }
    expect(open).toEqual([]);
  });
});

test('a machine is a deployable, on the oldest three.js too', () => {
  const pump = createMachine(getMachine('centrifugal-pump'), { THREE: r137, rpm: 1200 });
  const impeller = pump.parts.find(({ name }) => name === 'impeller');
  expect([pump.kind, pump.clip(), pump.duration('run')]).toEqual(['machine', 'run', 30]);
  pump.play('run');
  pump.update(5);
  expect(impeller.object.rotation.z).toBeCloseTo(TURN, 12);
  pump.setExplode(0.5);
  expect(impeller.object.position.z).toBe(impeller.explode[2] / 2);
  expect(pump.partOf(impeller.object.children[0])).toBe(impeller);
  pump.dispose();
  expect(() => getMachine('steam')).toThrow('unknown machine "steam" (known: four-stroke-engine,');
});

test.each([
  ['planetary-gearbox', 'held', ['carrier', 'sun', 'ring'], ['planet-2', 'sun']],
  ['differential', 'driving', ['held', 'right', 'straight'], ['spider-1', 'left-side-gear']],
])('the %s carries on from where it is when "%s" changes', (id, option, choices, meshing) => {
  const player = playerOf(id, { [option]: choices.at(-1) });
  function pose() {
    const numbers = [];
    for (const part of player.machine.parts.filter((each) => each.id !== 'brakes'))
      player.part(part.id).traverse(({ position, rotation: { x, y, z } }) => numbers.push(...position, x, y, z));
    return numbers;
  }
  const farthestFrom = (before) => Math.max(...pose().map((value, i) => Math.abs(value - before[i])));
  const start = pose();
  player.play();
  for (const choice of choices) {
    player.advance(1.37);
    const before = pose();
    player.setOption(option, choice);
    expect(farthestFrom(before)).toBeLessThan(1e-9);
  }
  expect(deepest(id, {}, meshing, { player, phases: [0.13, 0.57, 0.9] })).toBe(0);
  player.stop();
  expect(farthestFrom(start)).toBe(0);
});

const NEIGHBOURS = Object.entries({
  'four-stroke-engine': `connecting-rod:crankshaft connecting-rod:cylinder connecting-rod:crankcase piston:cylinder
    piston:crankshaft crankshaft:crankcase intake-camshaft:cylinder-head timing-belt:exhaust-camshaft`,
  'planetary-gearbox': 'carrier:ring carrier:sun carrier:planet-1 ring:housing ring:brakes',
  differential: 'ring-gear:housing pinion:housing pinion:carrier spider-1:carrier right-side-gear:carrier',
  'centrifugal-pump': 'impeller:volute impeller:suction-cover shaft:bearing-frame',
}).flatMap(([id, pairs]) => pairs.split(/\s+/).map((pair) => [id, ...pair.split(':')]));

// A journal and its bore are polygons of one radius, which overlap by a tenth of a millimetre or so.
test.runIf(process.env.RIGLAB_FULL).each(NEIGHBOURS)('in the %s, %s clears %s', (id, ...parts) => {
  expect(deepest(id, {}, parts, { phases: spread(7) })).toBeLessThan(0.2);
});

describe('the engine', () => {
  const ID = 'four-stroke-engine';
  function at(degrees) {
    const player = playerOf(ID);
    player.seek(degrees / 720);
    return player.part;
  }

  test('is an exact slider-crank, with camshafts at half speed', () => {
    for (let degrees = 0; degrees <= 720; degrees += 9) {
      const [part, angle] = [at(degrees), (degrees * TURN) / 360];
      const inModel = (id, x, y) =>
        new THREE.Vector3(x, y, 0).applyQuaternion(part(id).quaternion).add(part(id).position);
      expect(part('piston').position.y).toBeCloseTo(
        43 * Math.cos(angle) + Math.sqrt(145 ** 2 - (43 * Math.sin(angle)) ** 2),
        10,
      );
      expect(inModel('connecting-rod', 145, 0).distanceTo(part('piston').position)).toBeLessThan(1e-10);
      expect(inModel('crankshaft', 0, 43).distanceTo(part('connecting-rod').position)).toBeLessThan(1e-10);
      expect(part('crankshaft').rotation.z).toBeCloseTo(-angle, 12);
      for (const name of ['intake', 'exhaust']) expect(part(`${name}-camshaft`).rotation.z).toBeCloseTo(-angle / 2, 12);
    }
  });

  test('times its valves and spark over 720°', () => {
    const seats = ['intake-valve', 'exhaust-valve'].map((id) => [id, at(360)(id).position.clone()]);
    for (let degrees = 0.5; degrees < 720; degrees++) {
      const part = at(degrees);
      const open = seats.map(([id, seat]) => part(id).position.distanceTo(seat) > 0);
      expect([degrees, ...open, part('charge').children[2].visible]).toEqual([
        degrees,
        degrees > 720 - 10 || degrees < 180 + 50,
        degrees > 540 - 50 || degrees < 10,
        degrees > 360 - 25 && degrees < 349,
      ]);
    }
    expect(at(110)('intake-valve').position.distanceTo(seats[0][1])).toBeCloseTo(9, 10);
  });

  test.each(['intake', 'exhaust'])('the %s lobe always touches its tappet', (name) => {
    for (let degrees = 0; degrees < 720; degrees += 17) {
      const [valve, camshaft] = [`${name}-valve`, `${name}-camshaft`].map(at(degrees));
      const axis = new THREE.Vector3(0, 1, 0).applyQuaternion(valve.quaternion);
      const heights = (part, mesh) => verticesOf(part, [part.children[mesh]]).map((point) => point.dot(axis));
      expect(Math.min(...heights(camshaft, 0))).toBeCloseTo(Math.max(...heights(valve, 1)), 1);
    }
  });

  test('has the compression ratio that it states, and its piston misses the valves', () => {
    const part = at(0);
    const crown = Math.max(...verticesOf(part('piston')).map(({ y }) => y));
    const model = part('piston').parent;
    model.updateWorldMatrix(true, true);
    // The roof is a prism, so one ray for each strip measures it; they pass behind the ports.
    let clearance = 0;
    for (let x = -42.75; x < 43; x += 0.5) {
      const ray = new THREE.Raycaster(
        model.localToWorld(new THREE.Vector3(x, crown, -Math.sqrt(42.9 ** 2 - x * x))),
        new THREE.Vector3(0, 1, 0),
      );
      const hit = ray.intersectObject(part('cylinder-head').children[0])[0];
      clearance += (hit.distance / model.scale.y) * 2 * Math.sqrt(43 ** 2 - x * x) * 0.5;
    }
    expect(1 + (Math.PI * 43 ** 2 * 86) / clearance).toBeCloseTo(9.8, 1);
    const phases = repeat(13, (i) => ((690 + 5 * i) % 720) / 720);
    for (const valve of ['intake-valve', 'exhaust-valve'])
      expect(deepest(ID, {}, ['piston', valve], { phases })).toBe(0);
  });
});

describe('the gearbox', () => {
  const ID = 'planetary-gearbox';
  const [SUN, RING] = [18, 72];

  test.each([
    ['ring', [1, SUN / (SUN + RING), 0]],
    ['carrier', [1, 0, -SUN / RING]],
    ['sun', [0, RING / (SUN + RING), 1]],
  ])('with the %s held, it follows the Willis equation', (held, shares) => {
    const player = playerOf(ID, { held });
    const [sun, carrier, ring, planet] = speedsOf(player, ['sun', 'carrier', 'ring', 'planet-2'], 'z');
    expect([sun, carrier, ring]).toEqual(shares.map((share) => 0 - 60 * share));
    expect((ring - carrier) / (sun - carrier)).toBeCloseTo(-SUN / RING, 9);
    expect((planet - carrier) / (sun - carrier)).toBeCloseTo(-SUN / 27, 9);
    const figures = player.machine.measure(player.snapshot());
    expect(figures.carrier).toBeCloseTo(-carrier, 9);
    expect(figures.ring).toBeCloseTo(-ring, 9);
  });

  const meshes = ['ring', 'carrier', 'sun'].flatMap((held, i) =>
    ['sun', 'ring'].map((mate) => [held, `planet-${i + 1}`, mate]),
  );
  test.each(meshes)('with the %s held, %s clears the %s over a whole cycle', (held, planet, mate) => {
    const phases = spread(mate === 'ring' ? COSTLY_POSES : POSES);
    expect(deepest(ID, { held }, [planet, mate], { phases })).toBe(0);
  });

  test.each(['sun', 'ring'])('a planet that is out by half a tooth, or by a twentieth, hits the %s', (mate) => {
    const outBy = (teeth) => ({ phases: [0.3], spoil: (part) => part('planet-1').rotateZ((teeth * TURN) / 27) });
    expect(deepest(ID, {}, ['planet-1', mate], outBy(0.5))).toBeGreaterThan(1);
    for (const teeth of [-0.05, 0.05]) expect(deepest(ID, {}, ['planet-1', mate], outBy(teeth))).toBeGreaterThan(0.1);
  });
});

describe('the differential', () => {
  const ID = 'differential';

  test.each([
    ['straight', 1],
    ['left', 0.8],
    ['right', 1.2],
    ['held', 0],
  ])("driving %s, the wheels' mean speed is the ring gear's", (driving, share) => {
    const player = playerOf(ID, { driving });
    const [pinion, ring, carrier, left, right] = speedsOf(
      player,
      ['pinion', 'ring-gear', 'carrier', 'left-wheel', 'right-wheel'],
      'x',
    );
    expect(ring).toBeCloseTo((-pinion * 12) / 41, 8);
    expect(carrier).toBeCloseTo(ring, 8);
    expect((left + right) / 2).toBeCloseTo(ring, 8);
    expect(left).toBeCloseTo(share * ring, 8);
    expect(player.machine.measure(player.snapshot()).right).toBeCloseTo(-right, 8);
  });

  const PAIRS = [
    ['pinion', 'ring-gear', 'left'],
    ['spider-1', 'left-side-gear', 'left'],
    ['spider-1', 'right-side-gear', 'held'],
    ['spider-2', 'left-side-gear', 'held'],
    ['spider-2', 'right-side-gear', 'right'],
  ];
  test.each(PAIRS)('%s clears %s over a whole cycle (%s)', (first, second, driving) => {
    expect(deepest(ID, { driving }, [first, second])).toBe(0);
  });

  test.each([
    ['pinion', 'ring-gear', 41],
    ['spider-1', 'right-side-gear', 20],
  ])('%s hits a %s that is out by half a tooth, or by a twentieth', (first, second, count) => {
    const outBy = (teeth) => ({ phases: [0.3], spoil: (part) => part(second).rotateX((teeth * TURN) / count) });
    expect(deepest(ID, {}, [first, second], outBy(0.5))).toBeGreaterThan(1);
    for (const teeth of [-0.05, 0.05]) expect(deepest(ID, {}, [first, second], outBy(teeth))).toBeGreaterThan(0.1);
  });
});

describe('the pump', () => {
  const ID = 'centrifugal-pump';

  test('follows the affinity laws, at the efficiency that it states', () => {
    for (const rpm of [500, 1450, 2900]) {
      const { flow, head, power } = getMachine(ID).measure({ rpm });
      expect(flow).toBeCloseTo(100 * (rpm / 1450), 9);
      expect(head).toBeCloseTo(20 * (rpm / 1450) ** 2, 9);
      expect((9.81 * (flow / 3600) * head) / power).toBeCloseTo(0.76, 9);
    }
  });

  test('its blades trail the rotation at 25°, and its volute widens with it', () => {
    const player = playerOf(ID);
    const impeller = player.part('impeller');
    const blades = verticesOf(impeller, [impeller.children[0]]);
    const first = blades.slice(0, blades.length / 6);
    const angleAt = (radius) => {
      const points = first.filter(({ x, y }) => Math.abs(Math.hypot(x, y) - radius) < 0.01);
      const angles = points.map(({ x, y }) => Math.atan2(y, x));
      return (Math.min(...angles) + Math.max(...angles)) / 2;
    };
    expect(Math.log(125 / 52) / (angleAt(52) - angleAt(125))).toBeCloseTo(Math.tan((25 * TURN) / 360), 4);
    player.seek(0.01);
    expect(impeller.rotation.z).toBeGreaterThan(0);

    const model = impeller.parent;
    model.updateWorldMatrix(true, true);
    const gaps = repeat(11, (i) => {
      const direction = new THREE.Vector3(1, 0, 0).applyAxisAngle(
        new THREE.Vector3(0, 0, 1),
        ((26 + 33 * i) * TURN) / 360,
      );
      const ray = new THREE.Raycaster(model.localToWorld(new THREE.Vector3()), direction);
      return ray.intersectObject(player.part('volute'))[0].distance / model.scale.x - 125;
    });
    expect(gaps[0]).toBeCloseTo(8, 0);
    for (const [i, gap] of gaps.slice(1).entries()) expect(gap - gaps[i]).toBeCloseTo((57 * 33) / 335, 0);
  });

  test('the dyed drop goes from the eye to the outlet without a jump, and through no metal', () => {
    const player = playerOf(ID);
    const path = repeat(181, (i) => {
      player.seek(i / 200);
      return player.part('tracer').position.clone();
    });
    expect(Math.max(...path.slice(1).map((point, i) => point.distanceTo(path[i])))).toBeLessThan(22);
    expect([path[0].z, path.at(-1).y > 235]).toEqual([150, true]);
    const phases = [...spread(POSES), ...repeat(10, (i) => [0.18, 0.365].map((from) => from + 0.004 * i)).flat()];
    for (const metal of ['impeller', 'volute']) expect(deepest(ID, {}, ['tracer', metal], { phases })).toBe(0);
  });
});
