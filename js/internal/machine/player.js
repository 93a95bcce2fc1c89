// The core keeps the time and says which hooks are due; this calls them, and tells the player's listeners.
import { disposeTree } from '../dispose-tree.js';
import { own } from '../wasm.js';
import { core, inRange, number, oneOf, stepIndex } from './core.js';
import {
  checkChoices,
  checkParts,
  checkShape,
  defaultChoices,
  EVENT_HOOKS,
  findParts,
  newClock,
  placeOf,
} from './definition.js';
import { gsapDriver, manualDriver, motionQuery, rafDriver } from './drivers.js';
import { createListeners } from './listeners.js';

/** @import { Choices, Machine, MachineContext, MachinePlayer, MachineSnapshot, PlayerSettings } from './types.js' */

/**
 * @typedef {object} Guide The tour that has the player.
 * @property {(dt: number) => void} advance
 * @property {() => boolean} running
 * @property {() => void} stop
 * @property {() => void} settled called once the pose and the snapshot are up to date
 */
/**
 * @typedef {object} Inside What a tour works with.
 * @property {number} clock
 * @property {boolean} live
 * @property {Guide | null} guide
 * @property {readonly string[]} highlighted
 * @property {Choices} options
 * @property {(change: () => unknown) => void} change
 */

/** @type {WeakMap<MachinePlayer, Inside>} */
export const insides = new WeakMap();

const STATUSES = /** @type {const} */ (['stopped', 'playing', 'paused', 'finished']);
const POLICIES = ['pause-autoplay', 'slow', 'allow'];
// Limits that only hooks which never stop calling the player can reach. One frame tells of up to 64 whole cycles.
const DEEPEST_CALL = 100;
const MOST_HOOKS_A_STEP = 1000;

/**
 * A player's snapshot before anything has happened. It needs no wasm, so a server can render it.
 * @type {(machine: Machine, settings: PlayerSettings) => MachineSnapshot}
 */
export const restingSnapshot = (machine, settings) => ({
  status: 'stopped',
  playing: false,
  cycle: 0,
  phase: 0,
  angle: 0,
  time: 0,
  rpm: settings.rpm ?? machine.rpm?.default,
  timeScale: settings.timeScale ?? 1,
  loop: settings.loop ?? true,
  stepMode: false,
  step: machine.steps?.at(machine.steps[0]?.phase === 0 ? 0 : -1) ?? null,
  highlighted: [],
  options: { ...defaultChoices(machine), ...settings.options },
  reducedMotion: settings.reducedMotion ?? false,
});

/** @type {(machine: Machine, inside: Inside) => MachineSnapshot} */
function readSnapshot({ steps = [] }, { clock, highlighted, options }) {
  const at = core().readClock(clock) / 8;
  const heap = core().HEAPF64;
  const status = STATUSES[heap[at]];
  return {
    status,
    playing: status === 'playing',
    cycle: heap[at + 1],
    phase: heap[at + 2],
    angle: heap[at + 3],
    time: heap[at + 4],
    rpm: heap[at + 5],
    timeScale: heap[at + 6],
    step: steps[heap[at + 7]] ?? null,
    loop: heap[at + 8] === 1,
    stepMode: heap[at + 9] === 1,
    reducedMotion: heap[at + 10] === 1,
    highlighted,
    options,
  };
}

/**
 * Plays a machine. It is posed at once, and rests until asked to play.
 * @param {Machine} machine
 * @param {PlayerSettings} [settings]
 * @returns {MachinePlayer}
 */
export function createMachinePlayer(machine, settings = {}) {
  checkShape(machine);
  const place = placeOf(machine);
  const { driver = rafDriver, motionPolicy = POLICIES[0] } = settings;
  if (typeof driver !== 'function') throw new TypeError(`${place}: driver must be a function, such as rafDriver`);
  if (Object.is(driver, manualDriver) || Object.is(driver, gsapDriver))
    throw new TypeError(`${place}: driver must be manualDriver() or gsapDriver(gsap), with the call`);
  const policy = oneOf(place, 'motionPolicy', motionPolicy, POLICIES);
  checkChoices(place, machine, settings.options);
  let snapshot = restingSnapshot(machine, settings);

  const wasm = core();
  const clock = newClock(machine);
  /** @type {Inside} */
  const inside = { clock, live: true, guide: null, highlighted: [], options: snapshot.options, change };
  const free = own(inside, wasm.deleteClock, clock);
  const setRpm = (/** @type {number} */ rpm) => inRange(place, wasm.setRpm(clock, number(place, 'rpm', rpm)));
  const setTimeScale = (/** @type {number} */ scale) =>
    inRange(place, wasm.setTimeScale(clock, number(place, 'timeScale', scale)));
  setRpm(snapshot.rpm);
  setTimeScale(snapshot.timeScale);
  wasm.setLoop(clock, snapshot.loop);

  const { root, part } = findParts(machine, settings);
  /** @type {MachineContext} */
  const context = { ...snapshot, part, dt: 0, state: {} };
  const listeners = createListeners();
  /** @type {(() => void) | null} */
  let stopDriver = null;
  let depth = 0;
  let disposing = false;
  const endless = () => new Error(`${place}: its hooks keep calling the player, which calls them again`);

  /** @param {number} dt */
  function read(dt) {
    snapshot = readSnapshot(machine, inside);
    Object.assign(context, snapshot).dt = dt;
  }

  /** @param {boolean} wanted */
  function listenToDriver(wanted) {
    // GSAP ticks at once when a listener wakes it, with all the time that it slept.
    if (wanted) stopDriver ??= driver((dt) => stopDriver && advance(dt));
    else {
      stopDriver?.();
      stopDriver = null;
    }
  }

  function callHooks() {
    for (let left = MOST_HOOKS_A_STEP * (1 + (machine.steps?.length ?? 0)); inside.live; left--) {
      const event = wasm.nextEvent(clock);
      if (event < 0) return;
      if (left === 0) throw endless();
      const hook = EVENT_HOOKS[event % 8];
      if (hook === 'step') machine.step?.(context, /** @type {any} */ (machine.steps)[event >> 3]);
      else machine[hook]?.(context);
    }
  }

  /** After a hook has thrown, or it would throw again on every frame. The hooks that were still due are dropped. */
  function halt() {
    read(0);
    const { playing } = snapshot;
    wasm.pause(clock);
    read(0);
    while (wasm.nextEvent(clock) >= 0);
    if (playing) machine.pause?.(context);
  }

  /**
   * Pose, then hooks, then listeners. A hook may call back in: that poses at once, and its hooks wait their turn.
   * @type {(work: () => unknown, dt?: number) => void}
   */
  function change(work, dt = 0) {
    if (!inside.live) return;
    work();
    const outermost = ++depth === 1;
    try {
      if (depth > DEEPEST_CALL) throw endless();
      read(dt);
      machine.update(context);
      if (outermost) callHooks();
    } catch (error) {
      if (outermost && inside.live) halt();
      throw error;
    } finally {
      depth--;
      if (outermost) {
        listenToDriver(inside.live && (snapshot.playing || Boolean(inside.guide?.running())));
        inside.guide?.settled();
        listeners.notify();
      }
    }
  }

  /** @param {number} seconds */
  function advance(seconds) {
    if (!inside.live) return;
    const dt = Number.isFinite(seconds) && seconds > 0 ? seconds : 0;
    if (snapshot.playing) change(() => wasm.advance(clock, dt), dt);
    inside.guide?.advance(dt);
  }

  const query = settings.reducedMotion === undefined ? motionQuery() : undefined;
  const setMotion = () => wasm.setMotion(clock, policy, settings.reducedMotion ?? query?.matches ?? false);
  const followPreference = () => change(setMotion);

  /** @type {MachinePlayer} */
  const player = {
    machine,
    root,
    part,
    snapshot: () => snapshot,
    subscribe: listeners.subscribe,
    advance,
    play: () => change(() => wasm.play(clock)),
    pause: () => change(() => wasm.pause(clock)),
    resume: () => change(() => wasm.resume(clock)),
    restart: () => change(() => wasm.restart(clock)),
    stop: () => change(() => wasm.stop(clock)),
    seek: (phase) => change(() => inRange(place, wasm.seek(clock, number(place, 'phase', phase)))),
    nextStep: () => change(() => wasm.nextStep(clock)),
    previousStep: () => change(() => wasm.previousStep(clock)),
    goToStep: (step) => change(() => wasm.goToStep(clock, stepIndex(place, step, machine.steps ?? []))),
    setRpm: (rpm) => change(() => setRpm(rpm)),
    setTimeScale: (scale) => change(() => setTimeScale(scale)),
    setLoop: (on) => change(() => wasm.setLoop(clock, on)),
    setStepMode: (on) => change(() => wasm.setStepMode(clock, on)),
    setOption: (option, choice) =>
      change(() => {
        inside.options = { ...inside.options, ...checkChoices(place, machine, { [option]: choice }) };
      }),
    highlight: (ids) =>
      change(() => {
        inside.highlighted = checkParts(place, machine, ids);
      }),
    dispose(options) {
      // Ending the tour calls hooks and listeners, which may dispose of the player too.
      if (disposing) return;
      disposing = true;
      try {
        inside.guide?.stop();
      } finally {
        inside.live = false;
        listenToDriver(false);
        query?.removeEventListener('change', followPreference);
        listeners.clear();
        free();
      }
      try {
        machine.teardown?.(context);
      } finally {
        if (root) disposeTree(root, options?.keep);
      }
    },
  };
  insides.set(player, inside);

  setMotion();
  read(0);
  machine.setup?.(context);
  try {
    change(() => settings.autoplay && wasm.autoplay(clock));
  } catch (error) {
    // The caller gets no player to dispose of.
    player.dispose();
    throw error;
  }
  query?.addEventListener('change', followPreference);
  return player;
}
