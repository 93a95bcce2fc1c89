// The core times a tour and lends it the clock's settings. This does the same for what has names: parts and options.
import { isRecord } from '../describe.js';
import { answer, core, freer, number, oneOf, optionalThree, shown, stepIndex } from './core.js';
import { checkChoices, checkIds, checkParts, idsOf, placeOf } from './definition.js';
import { createListeners } from './listeners.js';
import { insides } from './player.js';

/** @import { CameraPose, Choices, Machine, MachinePlayer } from './types.js' */
/** @import { Tour, TourPlayer, TourSnapshot, TourStep } from './types.js' */

const STATUSES = /** @type {const} */ (['idle', 'running', 'paused']);
const PLAYBACKS = ['play', 'pause'];
const USUAL_SECONDS = 8;

/** @type {TourSnapshot} */
export const IDLE_TOUR = { status: 'idle', index: -1, step: null, caption: '', callouts: [], camera: null };

/** @type {(place: string, name: string, value: unknown) => void} */
function checkPoint(place, name, value) {
  if (!Array.isArray(value) || value.length !== 3 || !value.every(Number.isFinite))
    throw new TypeError(`${place}: ${name} must be three numbers`);
}

/** @type {(place: string, machine: Machine, camera: TourStep['camera']) => CameraPose | null} */
function cameraOf(place, { cameras = [] }, camera) {
  if (camera == null) return null;
  const pose = typeof camera === 'string' ? cameras[oneOf(place, 'camera', camera, idsOf(cameras))] : camera;
  checkPoint(place, 'camera.position', pose.position);
  checkPoint(place, 'camera.target', pose.target);
  return pose;
}

/**
 * @type {(place: string, machine: Machine, handle: number, step: TourStep) => Omit<TourSnapshot, 'status' | 'index'>}
 */
function addStep(place, machine, handle, step) {
  if (!isRecord(step)) throw new TypeError(`${place} must be an object, not ${shown(step)}`);
  const { duration = USUAL_SECONDS, playback, caption = '', callouts = [] } = step;
  checkParts(place, machine, step.highlight ?? []);
  checkChoices(place, machine, step.options);
  if (!Array.isArray(callouts)) throw new TypeError(`${place}: callouts must be an array, not ${shown(callouts)}`);
  for (const callout of callouts) {
    checkParts(place, machine, [callout?.part]);
    if (callout.at) checkPoint(place, 'the "at" of a callout', callout.at);
  }
  const action = playback == null ? 0 : 1 + oneOf(place, 'playback', playback, PLAYBACKS);
  const overrides = optionalThree(place, step, ['phase', 'rpm', 'timeScale']);
  answer(place, core().addTourStep(handle, number(place, 'duration', duration), ...overrides, action));
  return { step, caption, callouts, camera: cameraOf(place, machine, step.camera) };
}

/**
 * A guided tour of what a player plays. Every step is checked now, so none can fail halfway through.
 * @param {MachinePlayer} player
 * @param {Tour} [tour] the machine's own by default
 * @returns {TourPlayer}
 */
export function createTour(player, tour = player?.machine?.tour) {
  const found = insides.get(player);
  if (!found?.live) throw new TypeError('createTour needs a player from createMachinePlayer that is not disposed');
  const inside = found;
  const place = `the tour of ${placeOf(player.machine)}`;
  if (Array.isArray(tour)) throw new TypeError(`${place} must be { steps: […] }, not the array alone`);
  if (!Array.isArray(tour?.steps) || tour.steps.length === 0) throw new TypeError(`${place} has no steps`);
  const { steps } = tour;
  checkIds(
    place,
    'steps',
    steps.filter((step) => step?.id !== undefined),
  );

  const wasm = core();
  const handle = wasm.newTour(inside.clock);
  const listeners = createListeners();
  const free = freer(listeners, 'deleteTour', handle);
  const shows = steps.map((step, index) =>
    addStep(`${place}, step ${step?.id ? `"${step.id}"` : index}`, player.machine, handle, step),
  );
  let live = true;
  let snapshot = IDLE_TOUR;
  let told = snapshot;
  let visits = 0;
  /** @type {{ highlighted?: readonly string[], lent?: readonly string[], options?: Choices }} set aside by this step */
  let own = {};

  /** @type {(field: number) => number} */
  function readField(field) {
    const at = wasm.readTour(handle) / 8;
    return wasm.HEAPF64[at + field];
  }

  /** What the user has chosen since the step began is newer than what was set aside, and stays. */
  function giveBack() {
    if (own.highlighted && inside.highlighted === own.lent) inside.highlighted = own.highlighted;
    const untouched = Object.entries(own.options ?? {}).filter(
      ([id]) => inside.options[id] === snapshot.step?.options?.[id],
    );
    if (untouched.length > 0) inside.options = { ...inside.options, ...Object.fromEntries(untouched) };
  }

  /** @param {TourStep | undefined} step */
  function lendTo(step) {
    giveBack();
    own = {};
    if (step?.highlight) {
      own.highlighted = inside.highlighted;
      inside.highlighted = own.lent = Object.freeze([...step.highlight]);
    }
    if (step?.options) {
      own.options = Object.fromEntries(Object.keys(step.options).map((id) => [id, inside.options[id]]));
      inside.options = { ...inside.options, ...step.options };
    }
  }

  function catchUp() {
    const [status, index, visited] = [STATUSES[readField(0)], readField(1), readField(3)];
    if (visited === visits && status === snapshot.status) return;
    if (visited !== visits) lendTo(steps[index]);
    visits = visited;
    snapshot = index < 0 ? IDLE_TOUR : { status, index, ...shows[index] };
  }

  /** @type {(work: () => unknown) => void} */
  function change(work) {
    if (!live) return;
    inside.change(() => {
      work();
      catchUp();
    });
  }

  /** @type {import('./player.js').Guide} */
  const guide = {
    running: () => snapshot.status === 'running',
    stop: () => change(() => wasm.stopTour(handle)),
    advance(dt) {
      if (!guide.running() || !inside.live) return;
      wasm.advanceTour(handle, dt);
      if (readField(3) !== visits) inside.change(catchUp);
    },
    settled() {
      if (told === snapshot) return;
      told = snapshot;
      listeners.notify();
    },
  };

  /** @type {(work: () => unknown) => void} A player has one tour at a time. */
  function takeOver(work) {
    if (!live) return;
    if (inside.guide !== guide) inside.guide?.stop();
    inside.guide = guide;
    change(work);
  }

  return {
    snapshot: () => snapshot,
    subscribe: listeners.subscribe,
    progress: () => (live ? readField(2) : 0),
    start: () => takeOver(() => wasm.startTour(handle)),
    goTo(step) {
      const index = stepIndex(place, step, steps);
      takeOver(() => wasm.goToTourStep(handle, index));
    },
    pause: () => change(() => wasm.pauseTour(handle)),
    resume: () => change(() => wasm.resumeTour(handle)),
    next: () => change(() => wasm.nextTourStep(handle)),
    previous: () => change(() => wasm.previousTourStep(handle)),
    stop: guide.stop,
    dispose() {
      if (!live) return;
      if (snapshot.status !== 'idle') guide.stop();
      // A listener may have disposed of it on hearing that it stopped.
      if (!live) return;
      if (inside.guide === guide) inside.guide = null;
      live = false;
      listeners.clear();
      free();
    },
  };
}
