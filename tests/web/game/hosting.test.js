// Placing, picking and disposing, as a game does them.
import * as THREE from 'three';
import { texture } from 'three/tsl';
import { MeshStandardNodeMaterial } from 'three/webgpu';
import { describe, expect, test } from 'vitest';
import { createRig } from '../../../js/contract.js';
import { createFleet } from '../../../js/fleet.js';
import { pick } from '../../../js/game.js';
import { extentOf } from '../../../js/placing.js';
import { collapse } from '../../../js/wreck.js';
import { loadFixture } from '../support/fixtures.js';
import { drawn } from '../support/fleet-gpu.js';
import { lift, smallDescription } from '../support/small-rig.js';
import { CONTRACT_RIGS, KINDS } from './support.js';

const small = () => createRig(smallDescription([lift('up', 1, 1, -2, 1.2, { appear: true })]));
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5));

describe('extentOf', () => {
  test('measures a rig, a unit and a fleet alike, wherever they stand and whatever they are doing', () => {
    const [rig, unit] = KINDS.map(([, make]) => make(small));
    rig.machine.root.position.set(9, 9, 9);
    rig.machine.setExplode(1);
    collapse(THREE, rig.machine);
    rig.run(1);
    for (const machine of [rig.machine, unit.machine, unit.host]) {
      const { bounds, footprint, radius } = extentOf(machine);
      expect(bounds).toEqual({ min: near([-1, -2.3, -1]), max: near([1, 1.65, 1]) });
      expect(footprint.map(String).sort()).toEqual(['-1,-1', '-1,1', '1,-1', '1,1']);
      expect(radius).toBeCloseTo(Math.SQRT2);
    }
    expect(() => extentOf(rig.machine, 'deplyo')).toThrow('unknown clip "deplyo"');
  });

  test.each(CONTRACT_RIGS)('%s stays inside its bounds, and reaches them', async (name) => {
    const rig = (await loadFixture(name))({ THREE });
    for (const clip of ['deploy', 'destroyed']) {
      const { min, max } = extentOf(rig, clip).bounds;
      const seen = new THREE.Box3();
      for (let step = 0; step <= 60; step++) {
        rig.setTime(clip, (step / 60) * rig.duration(clip));
        rig.root.updateMatrixWorld(true);
        rig.root.traverseVisible((mesh) => {
          if (mesh.isMesh) seen.union(drawn(Object.create(mesh, { children: { value: [] } })).box);
        });
      }
      const gaps = [0, 1, 2].flatMap((i) => [seen.min.getComponent(i) - min[i], max[i] - seen.max.getComponent(i)]);
      expect(Math.min(...gaps), clip).toBeGreaterThan(-0.01);
      expect(Math.max(...gaps), clip).toBeLessThan(0.6);
    }
  });
});

describe('pick', () => {
  const fromAbove = () => new THREE.Raycaster(new THREE.Vector3(0.01, 9, 0.02), new THREE.Vector3(0, -1, 0));

  test.each(KINDS)('on a %s passes over hidden parts', (kind, make) => {
    const { machine, host } = make(small);
    const nameAt = (time) => {
      machine.setTime('deploy', time);
      host.root.updateMatrixWorld(true);
      return pick(fromAbove(), [host]).part.name;
    };
    expect(nameAt(2)).toBe('lamp');
    machine.setPartEnabled('lamp', false);
    expect([nameAt(2), nameAt(0)]).toEqual(['mast', 'base']);
    const { target, unit } = pick(fromAbove(), [host]);
    expect([target === host, unit]).toEqual([true, kind === 'unit' ? machine : null]);
  });

  test('gives the nearest of several targets, and null if nothing is drawn there', () => {
    const rig = small();
    const roof = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
    roof.position.y = 5;
    const scene = new THREE.Scene().add(rig.root, roof);
    scene.updateMatrixWorld(true);
    expect(pick(fromAbove(), [rig, roof])).toMatchObject({ target: roof, part: null, distance: 3.5 });
    roof.material.visible = false;
    expect(pick(fromAbove(), [roof, rig]).target).toBe(rig);
    scene.visible = false;
    expect(pick(fromAbove(), [rig])).toBeNull();
    expect(() => pick(fromAbove(), rig)).toThrow('pick needs a list of targets');
  });
});

describe('dispose', () => {
  function furnished() {
    const freed = [];
    const watch = (name, resource) => {
      resource.addEventListener('dispose', () => freed.push(name));
      return resource;
    };
    const [sky, paint, rust] = ['sky', 'paint', 'rust'].map((name) => watch(name, new THREE.Texture()));
    const team = watch('team', new THREE.MeshStandardMaterial({ map: paint }));
    const factory = () => {
      const description = smallDescription();
      const [base, mast, lamp] = description.parts.map(({ object }) => object);
      base.material = watch('own', new THREE.MeshStandardMaterial({ envMap: sky }));
      mast.material = team;
      lamp.material = Object.assign(new MeshStandardNodeMaterial(), { colorNode: texture(rust).mul(2) });
      return createRig(description);
    };
    return { freed, sky, team, factory };
  }

  test('frees all that the rig uses, textures in node materials too', () => {
    const { freed, factory } = furnished();
    factory().dispose();
    expect(freed.sort()).toEqual(['own', 'paint', 'rust', 'sky', 'team']);
  });

  test.each([
    ['a rig', (factory) => factory(), Array.from],
    ['a fleet', (factory) => createFleet({ THREE, factory, capacity: 1 }), (lent) => new Set(lent)],
  ])('%s spares what it is told to keep, with all that this uses', (_, make, listOf) => {
    const { freed, sky, team, factory } = furnished();
    make(factory).dispose({ keep: listOf([sky, team, null]) });
    expect([...new Set(freed)].sort()).toEqual(['own', 'rust']);
  });
});

test("a fleet's region finds a stock material by its key", async () => {
  const factory = await loadFixture('sentry-turret');
  const fleetWith = (name) => createFleet({ THREE, factory, capacity: 1, regions: { team: { materials: [name] } } });
  expect(fleetWith('metal').root.children.filter(({ material }) => material.stock === 'metal')).toHaveLength(1);
  expect(() => fleetWith('steel')).toThrow(/unknown material "steel" \(known: .*metal/);
});
