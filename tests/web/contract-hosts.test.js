// What hosts get beyond the contract: cue positions, reversing and mirrored clips.
import * as THREE from 'three';
import { expect, test, vi } from 'vitest';
import { auditRig } from '../../js/audit.js';
import { ch, createRig, mirrorClip, seq } from '../../js/contract.js';
import { loadFixture } from './support/fixtures.js';
import { lift, smallRig } from './support/small-rig.js';
import { THREE_VERSIONS } from './support/three-versions.js';

test("a cue carries its part's world position, before anything has been rendered", () => {
  const playSound = vi.fn();
  const { rig } = smallRig([lift('up', 0, 1, 0, 3, { sound: { id: 'heavy' } })], { playSound });
  new THREE.Group().add(rig.root).position.x = 10;
  rig.root.scale.setScalar(2);
  rig.play('deploy');
  rig.update(1);
  expect(playSound.mock.calls[0][0].position.toArray()).toEqual([10, 6, 0]);
});

test('reverse turns round without a jump, is silent backwards, and sounds again forwards', () => {
  const { rig, mast, heard } = smallRig([lift('up', 0, 4, 0, 4, { sound: { id: 'heavy', at: 0.5 } })]);
  const [abandoned, parked] = [vi.fn(), vi.fn()];
  const heightAfter = (dt) => [rig.update(dt), mast.position.y][1];
  rig.play('deploy', { onDone: abandoned });
  expect(heightAfter(3)).toBe(3);
  rig.reverse();
  expect([heightAfter(0), heightAfter(2), heard.length]).toEqual([3, 1, 1]);
  rig.reverse();
  expect([heightAfter(1.5), heard.length]).toEqual([2.5, 2]);
  rig.reverse({ onDone: parked });
  expect([heightAfter(9), rig.playing(), parked.mock.calls.length, abandoned.mock.calls.length]).toEqual([
    0,
    false,
    1,
    0,
  ]);
  rig.play('deploy');
  expect(heightAfter(1)).toBe(1);
});

test('a mirrored deploy passes through its poses backwards, and audits clean', async () => {
  const made = (await loadFixture('sentry-turret'))({ THREE });
  const { deploy } = made.clips;
  const untouched = structuredClone(deploy);
  made.setTime('deploy', 99);
  const rig = createRig({
    name: 'mirrored',
    root: made.root,
    parts: made.parts,
    clips: { deploy, retract: mirrorClip(deploy, { pace: 1.25 }) },
  });
  const poseAt = (clip, time) => {
    rig.setTime(clip, time);
    return rig.parts.flatMap(({ object: o }) => [
      Number(o.visible),
      ...o.position.toArray(),
      ...o.quaternion.toArray(),
    ]);
  };
  const length = rig.duration('deploy');
  for (let time = 0.0137; time < length; time += 0.1) {
    expect(poseAt('retract', (length - time) / 1.25)).toEqual(
      poseAt('deploy', time).map((value) => expect.closeTo(value, 9)),
    );
  }
  expect(auditRig(rig, { style: false }).findings).toEqual([]);
  expect(rig.clips.retract.name).toBe('retract');
  expect(rig.clips.retract.sequences[0].sound).toEqual({ id: 'stow', rate: 1, gain: 1, at: 0 });
  expect(deploy).toEqual(untouched);
});

test('mirrorClip refuses what is not a clip', () => {
  expect(() => mirrorClip([])).toThrow('mirrorClip: the clip must be { name, sequences }, not an array');
  expect(() => mirrorClip({ sequences: [] }, { pace: 0 })).toThrow('pace must be above 0');
});

test.each(THREE_VERSIONS)(
  'on three %s the quaternion follows the Euler angles, about one axis or several',
  (_, Host) => {
    for (const axes of ['x', 'y', 'z', 'xy', 'zx', 'xyz']) {
      const object = new Host.Group();
      object.rotation.order = 'ZXY';
      const channels = [...axes].map((axis, i) => ch(`rotation.${axis}`, 7, i === 1 ? 0 : -2));
      const rig = createRig({
        root: object,
        parts: [{ name: 'a', object }],
        clips: { deploy: { sequences: [seq('turn', 'a', 0, 1, channels)] } },
      });
      rig.play('deploy');
      do {
        rig.update(0.15);
        const expected = new Host.Quaternion().setFromEuler(object.rotation).toArray();
        expect(object.quaternion.toArray()).toEqual(expected.map((value) => expect.closeTo(value, 14)));
      } while (rig.playing());
      expect(object.rotation[axes[0]]).toBe(-2);
    }
  },
);
