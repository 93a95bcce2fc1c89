import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { alone, createNetwork, DOOR } from './support.js';

const isOn = ({ behaviors }) => behaviors.state('door').on;
/** The wall's face is at z = 0.2. */
const standAt = ({ behaviors }, metres) => behaviors.setVisitors([{ x: 0, y: 1, z: 0.2 + metres }]);

describe('proximity', () => {
  const NEAR = { door: { ...DOOR, trigger: 'proximity' } };

  test("opens at 1.5 m from the item's box, shuts beyond 1.8 m, and takes no clicks", () => {
    const peer = alone(NEAR.door);
    peer.pass(1000);
    const seen = [1.51, 1.49, 1.79, 1.49, 1.81, 1.6].map((metres) => {
      standAt(peer, metres);
      peer.pass(50);
      return isOn(peer);
    });
    expect(seen).toEqual([false, true, true, true, false, false]);
    expect(peer.behaviors.dispatch({ object: peer.door.panel })).toBe(null);
  });

  test('is measured in the world, from a box that turns and scales with the item', () => {
    const peer = alone(NEAR.door);
    peer.pass(1000);
    peer.door.root.position.x = 10;
    peer.door.root.rotation.y = Math.PI / 4;
    peer.door.root.scale.setScalar(2);
    const seen = [1.95, 1.85].map((along) => {
      peer.behaviors.setVisitors([new THREE.Vector3(10 + along * Math.SQRT1_2, 1, along * Math.SQRT1_2)]);
      peer.pass(50);
      return isOn(peer);
    });
    expect(seen).toEqual([false, true]);
  });

  test.each([
    ['walks away', (peer) => standAt(peer, 9), 200],
    ['goes to Edit', (peer) => peer.behaviors.setMode('edit'), 200],
    ['leaves the room', (peer) => peer.behaviors.dispose(), 200],
    ['loses the connection', (peer) => Object.assign(peer, { online: false }), 10_000],
  ])('stays open while anyone is near, and shuts when the last %s', (_, leave, wait) => {
    const { join, pass } = createNetwork(() => [30]);
    const [a, b] = [join('a', NEAR), join('b', NEAR)];
    for (const peer of [a, b]) {
      standAt(peer, 1);
      pass(500);
    }
    standAt(a, 9);
    pass(20_000);
    expect([a.door.share(), b.door.share(), a.cues.length]).toEqual([1, 1, 1]);
    leave(b);
    pass(wait);
    expect(isOn(a)).toBe(false);
  });

  test('a late joiner who arrives beside an open door hears nothing, and it does not stir', () => {
    const { join, pass } = createNetwork(() => [100]);
    const a = join('a', NEAR);
    standAt(a, 1);
    pass(5000);
    const late = join('late', NEAR);
    standAt(late, 1);
    pass(500);
    expect([a.door.share(), late.door.share(), a.cues.length, late.cues]).toEqual([1, 1, 1, []]);
  });

  test('a peer who was in Edit when the last visitor was cut off shuts it afterwards', () => {
    const { join, pass } = createNetwork();
    const [a, b] = [join('a', NEAR), join('b', NEAR)];
    a.behaviors.setMode('edit');
    standAt(b, 1);
    pass(2000);
    b.online = false;
    pass(10_000);
    expect(isOn(a)).toBe(true);
    a.behaviors.setMode('interact');
    expect(isOn(a)).toBe(false);
  });

  test('survives one arriving as another leaves, and two leaving at once', () => {
    const { join, pass } = createNetwork(() => [120]);
    const peers = [join('a', NEAR), join('b', NEAR)];
    const standing = (...distances) => {
      for (const [index, metres] of distances.entries()) standAt(peers[index], metres);
      pass(2000);
      return peers.map(({ door }) => door.share());
    };
    expect([standing(1, 9), standing(9, 1), standing(1, 1), standing(9, 9)].flat()).toEqual([1, 1, 1, 1, 1, 1, 0, 0]);
  });
});

/** Moves a hand at the leaf, whose face is at z = 0.03, and back out. */
function jab({ pass }, speed, moveTo) {
  for (const z of [0.11, 0.09, 0.07, 0.05, 0.03, 0.11]) {
    moveTo({ x: -0.2, y: 1, z });
    pass(20 / speed);
  }
}
const byDispatch = (peer) => (position) => peer.behaviors.dispatch({ hand: 'left', position });

describe('a hand', () => {
  test.each([
    ['knock', 0.59, false],
    ['knock', 0.6, true],
    ['click', 0.1, true],
    ['proximity', 2, false],
  ])('on a %s item at %d m/s sets it off: %s', (trigger, speed, on) => {
    const peer = alone({ trigger });
    jab(peer, speed, byDispatch(peer));
    expect(isOn(peer)).toBe(on);
  });

  test('knocks once in a cool-down, and cannot pass through between two frames', () => {
    const peer = alone({ trigger: 'knock', type: 'oneshot' });
    const swipe = (wait) => {
      peer.pass(wait);
      for (const z of [0.25, -0.25]) {
        byDispatch(peer)({ x: 1, y: 1, z });
        peer.pass(50);
      }
      byDispatch(peer)(null);
      return peer.behaviors.state('door').n;
    };
    expect([swipe(0), swipe(100), swipe(100), swipe(300)]).toEqual([1, 1, 1, 2]);
  });

  test('passes through an open doorway without knocking', () => {
    const peer = alone({ trigger: 'knock' });
    peer.behaviors.trigger('door');
    peer.pass(1000);
    jab(peer, 2, byDispatch(peer));
    expect(isOn(peer)).toBe(true);
  });
});

describe('devices', () => {
  function setUp(spec) {
    const peer = alone(spec);
    const scene = new THREE.Scene().add(peer.door.root);
    const camera = new THREE.PerspectiveCamera().translateY(1).translateZ(4);
    const element = Object.assign(new EventTarget(), {
      getBoundingClientRect: () => ({ left: 100, top: 0, width: 200, height: 200 }),
    });
    // As `renderer.xr.getController` gives, with a model in front of its own ray.
    const controller = new THREE.Group().translateY(1).translateZ(2);
    scene.add(controller.add(new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1)).translateZ(-0.2)));
    const stop = peer.behaviors.listen({ element, camera, scene, controllers: [controller] });
    const fire = (type, fields) => element.dispatchEvent(Object.assign(new Event(type), fields));
    const press = (pointerType, drag = 0, button = 0) => {
      const fields = { pointerType, pointerId: 1, isPrimary: true, button, clientX: 200, clientY: 100 };
      fire('pointerdown', fields);
      fire('pointerup', { ...fields, clientX: 200 + drag });
    };
    return { ...peer, scene, controller, stop, press, select: () => controller.dispatchEvent({ type: 'select' }) };
  }

  test.each(['click', 'knock'])('mouse, touch and a laser each set off a %s item', (trigger) => {
    const { behaviors, press, select } = setUp({ trigger });
    press('mouse');
    press('touch', 9);
    select();
    expect(behaviors.state('door').n).toBe(3);
  });

  test('a drag, another button, a wall in the way and a stopped listener do nothing', () => {
    const { behaviors, press, select, scene, stop } = setUp();
    press('mouse', 9);
    press('mouse', 0, 2);
    const wall = new THREE.Mesh(new THREE.BoxGeometry(5, 5, 0.1)).translateZ(1);
    scene.add(wall);
    press('mouse');
    select();
    scene.remove(wall);
    stop();
    press('mouse');
    select();
    expect(behaviors.state('door').n).toBe(0);
  });

  test.each([true, false])('a controller knocks only while it is tracked (%s)', (tracked) => {
    const peer = setUp({ trigger: 'knock' });
    peer.controller.visible = tracked;
    jab(peer, 1, (position) => peer.controller.position.copy(position));
    expect(isOn(peer)).toBe(tracked);
  });
});
