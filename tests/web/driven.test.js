import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { ch, seq, validateDeployable } from '../../js/contract.js';
import { createDriven } from '../../js/internal/driven.js';
import { takeSnapshot } from '../../js/internal/snapshot.js';

function slider(extra = {}) {
  const root = new THREE.Group();
  const [base, arm] = [0, 1].map(() => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()));
  base.position.y = 0.1;
  root.add(base, arm);
  const item = createDriven({
    kind: 'item',
    name: 'slider',
    root,
    parts: [
      { name: 'base', group: 'frame', index: 0, object: base, explode: [0, 0.2, 0] },
      { name: 'arm', group: 'moving', index: 0, object: arm, explode: [1, 0, 0] },
    ],
    clips: {
      out: {
        duration: 2,
        sequences: [seq('push', 'arm', 0, 1, [ch('position.z', 0, 9)], { sound: { id: 'lock' } })],
      },
      deploy: { duration: 1 },
    },
    pose: (clip, time) => arm.position.setX(clip === 'out' ? 3 * time : -time),
    ...extra,
  });
  return { item, base, arm };
}

describe('createDriven', () => {
  test('rests on its first clip, with every member of a deployable', () => {
    const { item } = slider();
    expect([item.kind, item.clip(), item.time(), item.update(1), item.duration('out')]).toEqual([
      'item',
      'out',
      0,
      false,
      2,
    ]);
    expect(validateDeployable(item)).toEqual([]);
    expect(takeSnapshot(item).recordings).toHaveLength(2);
    expect(() => item.play('in')).toThrow('unknown clip "in" (known: out, deploy)');
  });

  test('poses before cues, onDone and fx, and does not play channels', () => {
    const seen = [];
    const { item, arm } = slider({
      playSound: (cue) => seen.push([cue.id, cue.position.x]),
      fx: () => seen.push(['fx', arm.position.x]),
    });
    item.setSpeed(2);
    item.play('out', { onDone: () => seen.push(['done', arm.position.x]) });
    expect([item.update(0.75), item.update(5)]).toEqual([true, false]);
    expect(seen).toEqual([
      ['lock', 4.5],
      ['fx', 4.5],
      ['done', 6],
      ['fx', 6],
    ]);
    item.reverse();
    item.update(0.25);
    expect(arm.position.toArray()).toEqual([4.5, 0, 0]);
  });

  test('adds explode to the pose and takes it off exactly', () => {
    const { item, base, arm } = slider();
    item.setExplode(2);
    item.play('out');
    for (let i = 0; i < 4; i++) item.update(0.25);
    expect([arm.position.x, base.position.y]).toEqual([5, 0.5]);
    item.setExplode(0);
    expect([arm.position.x, base.position.y]).toEqual([3, 0.1]);
  });

  test('switches parts, finds them and disposes once', () => {
    let disposed = 0;
    const { item, arm } = slider({ onDispose: () => disposed++ });
    item.setPartEnabled('arm', false);
    item.setTime('out', 1);
    expect([arm.visible, item.partEnabled('arm')]).toEqual([false, false]);
    item.setPartEnabled('arm', true);
    expect([arm.visible, item.partOf(arm)]).toEqual([true, item.parts[1]]);
    item.play('out', { onDone: item.dispose });
    item.update(9);
    item.dispose();
    expect([disposed, item.update(1), arm.position.x]).toEqual([1, false, 6]);
  });

  test('needs neither parts nor clips', () => {
    const { item } = slider({ parts: [], clips: {} });
    item.setExplode(1);
    expect([item.clip(), item.update(1)]).toEqual([null, false]);
    expect(slider({ parts: [], clips: { idle: { duration: 3 } } }).item.duration('idle')).toBe(3);
  });
});
