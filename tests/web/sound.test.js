import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { SOUND_IDS } from '../../js/contract.js';
import { RIG_RECIPES } from '../../js/internal/sound/rig-recipes.js';
import { render, SAMPLE_RATE } from '../../js/internal/sound/synth.js';
import { createSounds } from '../../js/sound.js';
import { launchChromium, serveFolder } from './support/browser.js';
import { ROOT } from './support/fixtures.js';

const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
const energyOf = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0);

describe('the recipes', () => {
  test.each(SOUND_IDS)('%s is repeatable, starts at once and ends in silence', (id) => {
    const samples = render(RIG_RECIPES[id]);
    expect(Buffer.from(samples.buffer).equals(Buffer.from(render(RIG_RECIPES[id]).buffer))).toBe(true);
    expect(peakOf(samples)).toBeLessThan(0.7);
    expect(peakOf(samples.subarray(0, SAMPLE_RATE / 100))).toBeGreaterThan(0.03);
    expect(peakOf([samples[0], samples.at(-1)])).toBe(0);
    expect(peakOf(samples.subarray(-SAMPLE_RATE / 100))).toBeLessThan(0.001);
    expect(Math.abs(samples.reduce((sum, sample) => sum + sample) / samples.length)).toBeLessThan(0.0005);
  });

  test('smaller parts sound brighter and shorter', () => {
    const [heavy, piece, small] = ['heavy', 'piece', 'small'].map((id) => {
      const samples = render(RIG_RECIPES[id]);
      const slopes = samples.map((sample, i) => sample - (samples[i - 1] ?? 0));
      const length = samples.findLastIndex((sample) => Math.abs(sample) > 0.01);
      return { brightness: energyOf(slopes) / energyOf(samples), length };
    });
    for (const [larger, smaller] of [
      [heavy, piece],
      [piece, small],
    ]) {
      expect(smaller.brightness).toBeGreaterThan(1.5 * larger.brightness);
      expect(larger.length).toBeGreaterThan(1.5 * smaller.length);
    }
  });
});

describe('without Web Audio', () => {
  test('playing is silent, and loading says why it cannot', async () => {
    const { play, resume, setVolume, load, dispose } = createSounds();
    setVolume(0.5);
    await resume();
    expect(() => play({ id: 'heavy' }, { x: 1, y: 2, z: 3 })).not.toThrow();
    await expect(load('lock', new ArrayBuffer(8))).rejects.toThrow(/"lock".*no Web Audio/);
    dispose();
  });

  test('wrong arguments are named', async () => {
    const sounds = createSounds();
    await expect(sounds.load('fold', new ArrayBuffer(8))).rejects.toThrow(`the ids are ${SOUND_IDS.join(', ')}`);
    await expect(sounds.load('lock', 'rig_lock.mp3')).rejects.toThrow('must be an ArrayBuffer');
    expect(() => sounds.setListener({ x: 0, y: 0, z: 0 })).toThrow('three.js camera');
    expect(() => sounds.setVolume('loud')).toThrow('from 0 to 1');
  });

  test.each([
    ['rig_heavy.mp3', 'heavy'],
    ['RIG_PIECE.WAV', 'piece'],
    ['sounds/rig_small.ogg', 'small'],
    ['C:\\sounds\\rig_fold.mp3', 'servo'],
    ['rig_stow.flac', 'stow'],
    ['Rig_Lock.m4a', 'lock'],
    ['rig_servo.mp3', null],
    ['rig_lock.js', null],
    ['._rig_lock.mp3', null],
    ['constructor.mp3', null],
  ])('%s is the recording of %s', (name, id) => expect(createSounds().idOfRecording(name)).toBe(id));
});

/** A 16-bit WAV file of a steady tone at half of full scale. */
function toneFile(hertz, seconds) {
  const samples = Int16Array.from(
    { length: seconds * 44_100 },
    (_, i) => 2 ** 14 * Math.sin((2 * Math.PI * hertz * i) / 44_100),
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x1_0001, 44_100, 88_200, 0x10_0002);
  const size = samples.byteLength;
  const chunks = ['RIFF', words(36 + size), 'WAVEfmt ', format, 'data', words(size), samples.buffer];
  return [...Buffer.concat(chunks.map((chunk) => Buffer.from(chunk)))];
}

/** Runs in the page. */
function installHelpers() {
  const measure = (samples) => {
    const audible = (sample) => Math.abs(sample) > 0.002;
    const heard = samples.subarray(samples.findIndex(audible), samples.findLastIndex(audible) + 1);
    const seconds = heard.length / 48_000;
    return {
      seconds,
      peak: samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0),
      level: Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0)),
      hertz: heard.filter((sample, i) => sample > 0 && heard[i - 1] <= 0).length / seconds,
    };
  };
  window.hear = async (act, at = 0.5) => {
    const context = new OfflineAudioContext(2, 3 * 48_000, 48_000);
    const sounds = riglab.createSounds({ context });
    await sounds.resume();
    const acted = context.suspend(at).then(() => act(sounds));
    const [buffer] = await Promise.all([context.startRendering(), acted.finally(() => context.resume())]);
    return { ...measure(buffer.getChannelData(0)), right: measure(buffer.getChannelData(1)) };
  };
  window.started = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function () {
    window.started.push(this);
    start.call(this);
  };
}

describe('in Chromium', () => {
  let browser;
  let host;
  let page;
  beforeAll(async () => {
    [browser, host] = await Promise.all([launchChromium(), serveFolder(ROOT)]);
    page = await browser.newPage();
    await page.goto(`${host.url}LICENSE`);
    // As text, or Vitest would rewrite the imports.
    await page.evaluate(`(async () => {
      window.riglab = await import('/js/sound.js');
      window.THREE = await import('/node_modules/three/build/three.module.js');
    })()`);
    await page.evaluate(installHelpers);
    await page.mouse.click(1, 1);
  });
  afterAll(async () => {
    await browser?.close();
    host?.close();
  });
  const hearCue = (cue) => page.evaluate((cue) => hear(({ play }) => play(cue)), cue);

  test.each(SOUND_IDS)('%s alone comes through the mixer unchanged, in the centre', async (id) => {
    const heard = await hearCue({ id, rate: 1, gain: 1, part: 'slab', sequence: 'open' });
    expect(heard.level / Math.sqrt(energyOf(render(RIG_RECIPES[id])) / 2)).toBeCloseTo(1, 1);
    expect(heard.right.level).toBeCloseTo(heard.level, 3);
  });

  test('the first cue of a new context is within 3 dB of a later one', async () => {
    const first = await page.evaluate(() => hear(({ play }) => play({ id: 'small' }), 0));
    expect(first.level / (await hearCue({ id: 'small' })).level).toBeGreaterThan(Math.SQRT1_2);
  });

  test('rate changes pitch and length; gain and volume change level', async () => {
    const plain = await hearCue({ id: 'servo' });
    const slow = await hearCue({ id: 'servo', rate: 0.5 });
    expect(slow.seconds / plain.seconds).toBeCloseTo(2, 1);
    expect(slow.hertz / plain.hertz).toBeCloseTo(0.5, 1);
    expect((await hearCue({ id: 'servo', gain: 0.25 })).level / plain.level).toBeCloseTo(0.25, 2);
    const turnedDown = await page.evaluate(() =>
      hear((sounds) => {
        sounds.setVolume(0.5);
        sounds.play({ id: 'servo' });
      }),
    );
    expect(turnedDown.level / plain.level).toBeCloseTo(0.5, 1);
  });

  test.each([null, { id: 'toString' }, { id: 'lock', rate: 0 }, { id: 'lock', gain: -1 }, { id: 'lock', gain: NaN }])(
    'the cue %o is passed over',
    async (cue) => expect((await hearCue(cue)).peak).toBe(0),
  );

  test('a sound is placed as the camera sees it, wherever the camera has moved to', async () => {
    const hearFrom = (eye, position) =>
      page.evaluate(
        ([eye, position]) =>
          hear((sounds) => {
            const camera = new THREE.PerspectiveCamera();
            sounds.setListener(camera);
            camera.position.set(...eye);
            camera.lookAt(0, 0, 0);
            camera.updateMatrixWorld();
            sounds.play({ id: 'piece' }, new THREE.Vector3(...position));
          }),
        [eye, position],
      );
    const balance = ({ level, right }) => right.level / level;
    expect(balance(await hearFrom([0, 3, 10], [2, 0, 0]))).toBeGreaterThan(1.5);
    expect(balance(await hearFrom([0, 3, -10], [2, 0, 0]))).toBeLessThan(1 / 1.5);
    expect(balance(await hearFrom([10, 3, 0], [2, 0, 0]))).toBeCloseTo(1, 3);
    expect(balance(await hearFrom([0, 0, 5], [0, 0, 5]))).toBeCloseTo(1, 3);
    const [near, far] = [await hearFrom([0, 0, 5], [0, 0, 0]), await hearFrom([0, 0, 18], [0, 0, 0])];
    expect(far.level / near.level).toBeCloseTo(0.5, 1);
  });

  test.each([0, 0.5])('a crowd of loud cues at %s s does not clip', async (at) => {
    const { peak } = await page.evaluate(
      ([ids, at]) =>
        hear(({ play }) => {
          for (let i = 0; i < 60; i++) play({ id: ids[i % 6], gain: 3 });
        }, at),
      [SOUND_IDS, at],
    );
    expect(peak).toBeGreaterThan(0.5);
    expect(peak).toBeLessThan(0.99);
  });

  test('a recording replaces its own sound only, and a bad file changes nothing', async () => {
    const result = await page.evaluate(
      async (file) => {
        const bytes = Uint8Array.from(file).buffer;
        let message;
        const withRecording = (cue) =>
          hear(async ({ load, play }) => {
            await load('servo', bytes);
            message = await load('servo', new TextEncoder().encode('<html>')).catch((error) => error.message);
            play(cue);
          });
        const replaced = await withRecording({ id: 'servo', rate: 2 });
        return { replaced, other: await withRecording({ id: 'lock' }), message };
      },
      toneFile(500, 0.5),
    );
    expect(result.replaced.hertz / 1000).toBeCloseTo(1, 1);
    expect(result.replaced.seconds).toBeCloseTo(0.25, 2);
    expect(result.other).toEqual(await hearCue({ id: 'lock' }));
    expect(result.message).toMatch(/"servo".*not audio/);
  });

  test('of two recordings, the one given last wins even if it is decoded first', async () => {
    const { hertz } = await page.evaluate(
      (files) =>
        hear(async ({ load, play }) => {
          const decoding = Promise.withResolvers();
          OfflineAudioContext.prototype.decodeAudioData = function (bytes) {
            delete OfflineAudioContext.prototype.decodeAudioData;
            return decoding.promise.then(() => this.decodeAudioData(bytes));
          };
          const earlier = load('stow', Uint8Array.from(files[0]));
          await load('stow', Uint8Array.from(files[1]));
          decoding.resolve();
          await earlier;
          play({ id: 'stow' });
        }),
      [toneFile(300, 0.2), toneFile(900, 0.2)],
    );
    expect(hertz / 900).toBeCloseTo(1, 1);
  });

  test('on resuming, stale cues are dropped and one just played is kept', async () => {
    const rates = await page.evaluate(async () => {
      const context = new AudioContext();
      await context.suspend();
      const sounds = riglab.createSounds({ context });
      let now = 0;
      performance.now = () => now;
      started.length = 0;
      sounds.play({ id: 'heavy', rate: 0.5 });
      now = 100;
      sounds.play({ id: 'heavy', rate: 2 });
      now = 200;
      await new Promise((resolve) => {
        context.addEventListener('statechange', () => context.state === 'running' && resolve());
        sounds.resume();
      });
      delete performance.now;
      await context.close();
      return started.map((source) => source.playbackRate.value);
    });
    expect(rates).toEqual([2]);
  });

  test('a context is made on first use, and only that one is closed', async () => {
    const counts = await page.evaluate(async () => {
      const Original = AudioContext;
      window.hostContext = new Original();
      window.made = [];
      window.AudioContext = class extends Original {
        constructor() {
          super();
          made.push(this);
        }
      };
      const [own, guest] = [riglab.createSounds(), riglab.createSounds({ context: hostContext })];
      const atCreation = made.length;
      for (const sounds of [guest, own]) {
        await sounds.resume();
        sounds.dispose();
        sounds.play({ id: 'lock' });
      }
      window.AudioContext = Original;
      return [atCreation, made.length];
    });
    expect(counts).toEqual([0, 1]);
    await vi.waitUntil(() => page.evaluate(() => made[0].state === 'closed'), 60_000);
    expect(await page.evaluate(() => hostContext.state)).toBe('running');
  });

  test('dispose cuts off what is sounding', async () => {
    const { peak } = await page.evaluate(() =>
      hear(({ play, dispose }) => {
        play({ id: 'heavy' });
        dispose();
      }),
    );
    expect(peak).toBe(0);
  });
});
