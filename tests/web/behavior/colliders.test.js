import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { beforeAll, expect, test } from 'vitest';
import { createRapierColliders } from '../../../js/behavior.js';
import { alone, DOOR } from './support.js';

beforeAll(() => RAPIER.init());

const near = (x, y, z) => ({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });

test("the frame is slabs around a doorway cut through the wall's depth, and the leaf's box follows it", () => {
  const { behaviors, pass } = alone();
  const shut = behaviors.colliders();
  expect(JSON.parse(JSON.stringify(shut))).toMatchObject([
    { id: 'door/0', uuid: 'door', kind: 'fixed', position: near(-1, 1.25, 0), halfExtents: near(0.5, 1.25, 0.2) },
    { kind: 'fixed', position: near(1, 1.25, 0), halfExtents: near(0.5, 1.25, 0.2) },
    { kind: 'fixed', position: near(0, 2.3, 0), halfExtents: near(0.5, 0.2, 0.2) },
    { kind: 'kinematic', position: near(0, 1.06, 0), halfExtents: near(0.5, 1.04, 0.03) },
  ]);
  behaviors.trigger('door');
  pass(1000);
  expect(behaviors.colliders()).toMatchObject([
    ...shut.slice(0, 3),
    { id: 'door/3', position: near(-0.5, 1.06, -0.5), rotation: near(0, Math.SQRT1_2, 0) },
  ]);
});

test.each(['x', 'z'])("a leaf's box stays along it, half open in a stretched door, when it is long in %s", (axis) => {
  const { behaviors, door, pass } = alone();
  if (axis === 'z') {
    door.panel.parent.add(new THREE.Group().rotateY(Math.PI / 2).add(door.panel));
    behaviors.add(door, { spec: DOOR });
  }
  door.root.scale.set(1, 1, 2);
  behaviors.trigger('door');
  pass(500);
  const { position, rotation, halfExtents } = behaviors.colliders().at(-1);
  const back = new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w).invert();
  for (const x of [-0.5, 0.5]) {
    const edge = door.panel
      .localToWorld(new THREE.Vector3(x, 1.04, 0.03))
      .sub(position)
      .applyQuaternion(back);
    for (const each of 'xyz') expect(Math.abs(edge[each])).toBeLessThan(halfExtents[each] + 1e-6);
  }
  expect(Math.min(halfExtents.x, halfExtents.z)).toBeLessThan(0.05);
});

/** How far a capsule gets along the door's own -z, from 2 m in front of it, in a real Rapier world. */
function walk({ spec, open, across = 0, turn = 0, mirrored = false }) {
  const { behaviors, door, pass } = alone(spec);
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const physics = createRapierColliders(RAPIER, world);
  physics.sync(behaviors.colliders());
  // Placed after the first sync, so that the adapter has to move what it made.
  door.root.position.set(7, 0, -3);
  door.root.rotation.y = turn;
  if (mirrored) door.root.scale.set(-1.2, 1, 1);
  door.root.updateMatrixWorld();
  const start = door.root.localToWorld(new THREE.Vector3(across, 0.9, 2));
  const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(0.55, 0.3).setTranslation(...start.toArray()));
  const controller = world.createCharacterController(0.01);
  const stride = new THREE.Vector3(0, 0, -0.04).applyQuaternion(door.root.quaternion);
  if (open) behaviors.trigger('door');
  for (let frame = 0; frame < 170; frame++) {
    pass(1000 / 60);
    physics.sync(behaviors.colliders());
    world.step();
    if (frame < 70) continue;
    controller.computeColliderMovement(capsule, stride);
    capsule.setTranslation(new THREE.Vector3().copy(capsule.translation()).add(controller.computedMovement()));
  }
  const reached = door.root.worldToLocal(new THREE.Vector3().copy(capsule.translation())).z;
  physics.dispose();
  expect(world.bodies.len()).toBe(0);
  world.free();
  return reached;
}

test.each([
  ['passes an open door', { open: true }, -2],
  ['is stopped by a shut one', {}, 0.34],
  ['is stopped by an open one when the doorway is not cut', { open: true, spec: { collider: 'box' } }, 0.51],
  ['is stopped by the wall beside an open one', { open: true, across: 1 }, 0.51],
  ['passes a shut one that has no collider', { spec: { collider: 'none' } }, -2],
  ['passes an open one that is turned and mirrored', { open: true, turn: 2.5, mirrored: true }, -2],
  ['is stopped by a shut one that is turned and mirrored', { turn: 2.5, mirrored: true }, 0.34],
])('in Rapier a capsule %s', (_, options, reached) => expect(walk(options)).toBeCloseTo(reached, 1));

test('a removed item takes its bodies with it, and returns to rest', () => {
  const { behaviors, door, pass } = alone();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const physics = createRapierColliders(RAPIER, world);
  behaviors.trigger('door');
  pass(500);
  physics.sync(behaviors.colliders());
  expect(world.bodies.getAll().map((body) => body.isKinematic())).toEqual([false, false, false, true]);
  behaviors.remove('door');
  physics.sync(behaviors.colliders());
  expect([world.bodies.len(), door.share()]).toEqual([0, 0]);
});
