// A game that drives, pauses, saves and loads a machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { createRig } from '../../../js/contract.js';
import { restoreState, saveState } from '../../../js/game.js';
import { collapse } from '../../../js/wreck.js';
import { loadFixture, ROOT } from '../support/fixtures.js';
import { seededRandom } from '../support/random.js';
import { lift, smallDescription } from '../support/small-rig.js';
import { distance, KINDS } from './support.js';

const sound = { id: 'lock', at: 0 };
const STEPS = [lift('a', 0, 1, 0, 1, { sound }), lift('b', 1, 1, 1, 2, { sound }), lift('c', 2, 1, 2, 3, { sound })];
const small = ({ playSound }) => createRig({ ...smallDescription(STEPS), playSound });
const take = (heard) => heard.splice(0).map((cue) => cue.sequence);

describe.each(KINDS)('a %s', (_, make) => {
  test('driven by progress fires each cue once, as it is crossed', () => {
    const { machine, heard, run } = make(small);
    const driven = [0, 0.5, 0.5, 1, 1.5, 9, 9].map((time) => {
      machine.advanceTo('deploy', time);
      run(0.1);
      return take(heard).join('');
    });
    expect(driven).toEqual(['', 'a', '', 'b', '', 'c', '']);
    expect([machine.time(), machine.playing()]).toEqual([3, false]);
  });

  test('driven back is silent unless asked, and sounds again on the way forward', () => {
    const { machine, heard } = make(small);
    machine.setTime('deploy', 3);
    machine.advanceTo('deploy', 1.5);
    expect(take(heard)).toEqual([]);
    machine.advanceTo('deploy', 3);
    machine.advanceTo('deploy', 0.5, { soundBackwards: true });
    expect(take(heard)).toEqual(['c', 'c', 'b']);
  });

  test('cancelled with reverse sounds only if asked', () => {
    const cancelled = (options) => {
      const { machine, heard, run } = make(small);
      machine.setTime('deploy', 2.5);
      machine.reverse(options);
      run(4);
      return take(heard);
    };
    expect([cancelled(), cancelled({ soundBackwards: true })]).toEqual([[], ['c', 'b', 'a']]);
  });

  test('resumes backwards after a pause, and still reports the end', () => {
    const { machine, run } = make(small);
    const onDone = vi.fn();
    machine.setSpeed(2);
    machine.play('deploy', { from: 2 });
    machine.reverse({ onDone });
    machine.stop();
    run(1);
    expect([machine.time(), machine.direction(), machine.speed()]).toEqual([2, -1, 2]);
    machine.resume();
    run(0.5, 0.5);
    expect(machine.time()).toBe(1);
    run(1);
    expect(onDone).toHaveBeenCalledOnce();
  });

  test('paused on a cue neither repeats it nor loses it', () => {
    const { machine, heard, run } = make(small);
    machine.play('deploy');
    for (let second = 0; second < 3; second++) {
      machine.stop();
      machine.resume();
      run(1, 1);
    }
    expect(take(heard)).toEqual(['a', 'b', 'c']);
  });

  test('refuses a state that does not fit, names the place, and changes nothing', () => {
    const { machine } = make(small);
    machine.play('deploy', { from: 1 });
    const state = saveState(machine);
    const refusalOf = (change) => () => restoreState(machine, { ...state, time: 2, ...change });
    expect(refusalOf({ version: 2 })).toThrow(/version 2/);
    expect(refusalOf({ name: 'crane' })).toThrow('it was saved from "crane", and this is "small"');
    expect(refusalOf({ speed: null })).toThrow(/speed/);
    expect(refusalOf({ aim: { mats: { 'rotation.y': 1 } } })).toThrow('aim names an unknown part "mats"');
    expect(refusalOf({ clip: 'collapse' })).toThrow('clip names an unknown clip "collapse"');
    const far = { seed: 0, clip: 'deploy', time: 3, explode: 0, disabled: [], shift: {} };
    const fall = { ...far, aim: { mast: { 'position.y': 1e308 } } };
    expect(refusalOf({ clip: 'collapse', collapse: fall })).toThrow('no fall can be planned from this pose');
    expect(() => machine.advanceTo('deploy', 0 / 0)).toThrow('advanceTo needs a finite number, not NaN');
    expect(() => restoreState(machine, JSON.stringify(state))).toThrow('restoreState');
    expect(saveState(machine)).toEqual(state);
  });
});

/** Without `fx`, whose clock is the host's and is not saved. */
const turret = await loadFixture('sentry-turret').then((create) => ({ playSound }) => {
  const { name, root, parts, clips, setTime } = create({ THREE });
  setTime('deploy', 99);
  for (const { object } of parts) object.visible = true;
  return createRig({ name, root, parts, clips, playSound });
});

test.each([0, 1, 2, 3])('any state goes through JSON into a rig or a unit, and plays on alike (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const [source, copy] = [KINDS[seed % 2][1](turret), KINDS[seed >> 1][1](turret)];
  const names = turret({}).parts.map(({ name }) => name);
  for (let step = 0; step < 40; step++) {
    const { machine } = source;
    const [clip, part, time] = [
      random.pick(['deploy', 'retract', 'destroyed']),
      random.pick(names),
      random.between(0, 4),
    ];
    random.pick([
      () => machine.play(clip, { from: time }),
      () => machine.advanceTo(clip, time),
      () => machine.reverse({ soundBackwards: random.chance(0.5) }),
      () => machine.stop(),
      () => machine.setSpeed(random.between(-1, 3)),
      () => machine.setExplode(random.pick([0, 0.3])),
      () => machine.setAim(part, 'rotation.y', time),
      () => machine.setPartEnabled(part, random.chance(0.3)),
      () => machine.setSoundEnabled(part, false),
      () => machine.setMuted(random.chance(0.3)),
      () => collapse(THREE, machine, { seed: step }),
      () => collapse(THREE, machine, { seed: step }),
    ])();
    const state = saveState(machine);
    source.heard.length = 0;
    restoreState(copy.machine, JSON.parse(JSON.stringify(state)));
    expect([saveState(copy.machine), copy.heard], `step ${step}`).toEqual([state, []]);
    for (const { run } of [source, copy]) run(0.4, 0.2);
    expect(distance(copy.picture(), source.picture()), `step ${step}`).toBeLessThan(1e-3);
    expect(take(copy.heard), `step ${step}`).toEqual(take(source.heard));
  }
});

test('saved state 1 opens whole, with its wreck where it lay', () => {
  const { state, figures } = JSON.parse(readFileSync(join(ROOT, 'tests/fixtures/states/v1.json'), 'utf8'));
  const { machine, picture } = KINDS[0][1](turret);
  restoreState(machine, state);
  expect(saveState(machine)).toMatchObject(state);
  expect(distance(picture(), { figures })).toBeLessThan(1e-6);
});
