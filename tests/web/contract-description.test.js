import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import * as contract from '../../js/contract.js';
import { clipsOf, lift, smallDescription, smallRig } from './support/small-rig.js';

const { ch, createRig, seq, SOUND_IDS, validateDeployable } = contract;

function problemsOf(description) {
  try {
    createRig(description);
  } catch (error) {
    for (const problem of error.problems) expect(error.message).toContain(problem);
    return error.problems;
  }
  return [];
}

test('the module exports the contract and nothing else', () => {
  expect(Object.keys(contract).sort()).toEqual([
    'SOUND_IDS',
    'ch',
    'createRig',
    'mirrorClip',
    'seq',
    'validateDeployable',
  ]);
  expect(SOUND_IDS).toEqual(['heavy', 'piece', 'small', 'servo', 'stow', 'lock']);
});

test('seq and ch give plain data, treat null and undefined as absent, and never throw', () => {
  const plain = { name: 'a', part: 'b', at: 1, dur: 2, channels: [{ target: 'scale.x', from: 0, to: 1 }] };
  const filled = { ...plain, ease: 'easeInOut', appear: false, vanish: false, sound: null };
  for (const extra of [undefined, null, { ease: null, appear: undefined, sound: undefined }]) {
    expect(seq('a', 'b', 1, 2, [ch('scale.x', 0, 1)], extra)).toStrictEqual(filled);
  }
  expect(seq().channels).toEqual([]);
});

test('a literal is as good as seq, in any order', () => {
  const literal = { name: 'up', part: 'mast', at: 0, dur: 1, channels: [{ target: 'position.y', from: 0, to: 16 }] };
  const { rig, mast } = smallRig([lift('later', 2, 1, 16, 20), literal]);
  rig.setTime('deploy', 0.25);
  expect(mast.position.y).toBe(1);
});

describe('createRig', () => {
  test('throws one error that lists every problem, with its place and a suggestion', () => {
    const description = smallDescription(
      [seq('up', 'mats', -1, Number.NaN, [ch('postion.y', 0, '1')], { ease: 'easeinout' })],
      [lift('down', 0, -2, 0, 1)],
    );
    const [base, mast] = description.parts;
    description.parts.push({ ...base, object: new THREE.Group() }, { ...mast, name: 'twin' });
    expect(problemsOf(description)).toEqual([
      'part "base": another part has the same name',
      'part "base": its object is not under root',
      'part "twin": its object is already part "mast"',
      'clip "deploy", sequence "up": unknown part "mats"; did you mean "mast"?',
      'clip "deploy", sequence "up": at is negative (-1)',
      'clip "deploy", sequence "up": dur is not a finite number',
      expect.stringMatching(/^clip "deploy", sequence "up": unknown ease "easeinout" .* did you mean "easeInOut"\?$/),
      expect.stringMatching(/unknown target "postion.y" .* did you mean "position.y"\?$/),
      'clip "deploy", sequence "up": to of "postion.y" is not a finite number',
      'clip "retract", sequence "down": dur is negative (-2)',
    ]);
  });

  test('names values of the wrong type', () => {
    const description = smallDescription([
      false,
      [lift('nested', 0, 1, 0, 1)],
      seq('one', 'mast', 0, 1, ch('scale.x', 0, 1)),
    ]);
    description.parts.push({ name: 'ghost' });
    description.clips.fire = [];
    expect(problemsOf({ ...description, fx: 3 })).toEqual([
      'parts[3].object must be a three.js Object3D, not undefined',
      'clip "deploy": sequences[0] must be an object, not false',
      'clip "deploy": sequences[1] must be an object, not an array',
      'clip "deploy", sequence "one": channels must be an array, not an object',
      'clip "fire": the clip must be { name, sequences }, not an array',
      'fx must be a function, not a number',
    ]);
    expect(problemsOf({})).toHaveLength(3);
    expect(() => createRig()).toThrow('createRig needs { name, root, parts, clips }, not undefined');
  });

  test('refuses a rig past the limits', () => {
    const many = Array.from({ length: 200_001 }, () => seq('s', 'mast', 0, 1));
    expect(problemsOf(smallDescription(many))).toEqual(['the rig has 200001 sequences; the limit is 200000']);
    expect(problemsOf(smallDescription([lift('late', 2e6, 1, 0, 1)]))[0]).toContain('past the limit of 1000000 s');
  });

  test('accepts a mirrored time that is a rounding error below 0', () => {
    const at = 0.6 + 0.3 - 0.6 - 0.3;
    expect(at).toBeLessThan(0);
    expect(smallRig([lift('up', at, 1, 5, 6)]).mast.position.y).toBe(5);
  });

  test('plays a rig with no deploy clip, resting on its first', () => {
    const { rig, mast } = smallRig([], { clips: { open: { sequences: [lift('up', 0, 1, 5, 6)] } } });
    expect([rig.clip(), mast.position.y]).toEqual(['open', 5]);
    expect(smallRig([], { clips: {} }).rig.clip()).toBeNull();
  });
});

describe('validateDeployable', () => {
  test('adds what is playable but breaks the contract', () => {
    expect(validateDeployable(smallRig([lift('up', 0, 1, 0, 1)]).rig)).toEqual([]);
    const description = smallDescription([
      lift('odd', 0, 1, 0, 1, { sound: { id: 'heavvy', at: 2 } }),
      lift('still', 0, 1, 1, 1, { sound: { id: 'lock' } }),
    ]);
    description.parts[0] = { name: 'base', object: description.parts[0].object };
    delete description.clips.retract;
    const rig = { ...createRig(description), api: 2, partOf: undefined };
    rig.clips.late = clipsOf().deploy;
    expect(validateDeployable(rig)).toEqual([
      'api must be 1',
      'method partOf() is missing',
      'there is no clip named "retract"',
      'clip "late": duration() gives no length for it, or it changed after createRig',
      'part "base": group is missing',
      'part "base": index is missing',
      'part "base": explode is missing or is not [x, y, z]',
      expect.stringMatching(/sequence "odd": unknown sound id "heavvy" .* did you mean "heavy"/),
      'clip "deploy", sequence "odd": sound.at is 2, outside 0..1',
      'clip "deploy", sequence "still": it has a sound, but nothing moves',
    ]);
  });

  test('notices a clip that was edited after createRig', () => {
    const { rig } = smallRig([lift('up', 0, 1, 0, 1)]);
    rig.clips.deploy.sequences[0].channels[0].to = 2;
    expect(validateDeployable(rig)).toEqual([expect.stringMatching(/^clip "deploy": .*changed after createRig$/)]);
  });

  test('never throws', () => {
    const trap = new Proxy({}, { get: () => JSON.parse('{') });
    for (const junk of [
      undefined,
      null,
      3,
      'rig',
      [],
      {},
      trap,
      { parts: [null], clips: { deploy: 1 }, name: Symbol('n') },
    ]) {
      expect(validateDeployable(junk).length).toBeGreaterThan(0);
    }
  });
});
