/**
 * Runs in the lab's page before its own code, and leaves `puppet` there. Frames then come only when they are asked
 * for, and drawing can be left out. Unless `realTracker` is set, the camera and the tracker replay given landmarks.
 * Without `reflections`, environment maps are left black, which saves seconds where drawing is done in software.
 * @param {{ realTracker?: boolean, reflections?: boolean }} [options]
 */
export function installPuppet({ realTracker = false, reflections = false } = {}) {
  /** @typedef {{ label: string, points: object[] }[]} Picture */
  /** @type {FrameRequestCallback[]} */
  let waiting = [];
  let now = 1e6;
  const ENVIRONMENT_MAPPING = 306;
  const channel = new MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });

  const puppet = {
    drawing: false,
    /** @type {import('three').Scene[]} */
    scenes: [],
    /** @type {import('three').Camera | null} the last that a scene was drawn through */
    camera: null,
    /** @type {Picture} */
    hands: [],
    /** @type {MediaStream[]} */
    streams: [],
    /** @type {(dt: number) => Promise<number>} Resolves to the milliseconds that the page's scripts took. */
    async frame(dt) {
      const due = waiting;
      waiting = [];
      now += 1000 * dt;
      const started = performance.now();
      for (const callback of due) callback(now);
      // What those callbacks resolved, such as the tracker's report, is part of the frame.
      for (let turn = 0; turn < 12; turn++) await null;
      const spent = performance.now() - started;
      await nextTask();
      return spent;
    },
    /** @type {(pictures: Picture[], dt: number) => Promise<number[]>} One frame for each. */
    async replay(pictures, dt) {
      const times = [];
      for (puppet.hands of pictures) times.push(await puppet.frame(dt));
      return times;
    },
    /** @type {(seconds: number, dt?: number) => Promise<number[]>} */
    run(seconds, dt = 1 / 30) {
      return puppet.replay(Array(Math.round(seconds / dt)).fill(puppet.hands), dt);
    },
    /** @type {(selector: string, dt?: number) => Promise<void>} Gives frames until something matches. */
    async until(selector, dt = 0) {
      for (let frames = 0; !document.querySelector(selector); await puppet.frame(dt)) {
        if (++frames > 4000) throw new Error(`nothing matches ${selector} in: ${document.body.textContent}`);
        await new Promise((resolve) => setTimeout(resolve, 15));
      }
    },
  };

  // three.js announces its renderers and scenes to this object, for its developer tools.
  const devtools = new EventTarget();
  devtools.addEventListener('observe', (/** @type {any} */ { detail: made }) => {
    if (made.isScene) puppet.scenes.push(made);
    if (!made.isWebGLRenderer) return;
    const { render, clear } = made;
    const skipped = () =>
      !puppet.drawing && !(reflections && made.getRenderTarget()?.texture.mapping === ENVIRONMENT_MAPPING);
    made.clear = (/** @type {boolean[]} */ ...buffers) => skipped() || clear.apply(made, buffers);
    made.render = (/** @type {any} */ scene, /** @type {any} */ camera) => {
      if (scene.isScene) puppet.camera = camera;
      // Shadows may have fallen due in a frame that was left out.
      made.shadowMap.needsUpdate ||= puppet.drawing;
      if (!skipped()) render.call(made, scene, camera);
    };
  });
  const requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) => waiting.push(callback);
  Object.assign(globalThis, { puppet, requestAnimationFrame, __THREE_DEVTOOLS__: devtools });
  if (realTracker) return;

  class Hands {
    /** @type {(results: object) => void} */
    report = () => {};
    setOptions() {}
    async initialize() {}
    /** @param {(results: object) => void} listener */
    onResults(listener) {
      this.report = listener;
    }
    async send() {
      this.report({ multiHandLandmarks: puppet.hands.map(({ points }) => points), multiHandedness: puppet.hands });
    }
  }
  Object.assign(globalThis, { Hands });
  Object.defineProperty(HTMLVideoElement.prototype, 'currentTime', { get: () => now / 1000 + 1e-4 });
  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 48 });
    puppet.streams.push(canvas.captureStream());
    canvas.getContext('2d')?.fillRect(0, 0, 64, 48);
    return puppet.streams[puppet.streams.length - 1];
  };
}
