// React hooks for machines, tours and deployables. Everything is made in effects, so a server renders no wasm.
import * as React from 'react';
import { motionQuery, rafDriver, selfDriven } from './internal/machine/drivers.js';
import { createListeners } from './internal/machine/listeners.js';
import { createMachinePlayer, insides, restingSnapshot } from './internal/machine/player.js';
import { createTour, IDLE_TOUR } from './internal/machine/tour.js';

/** @import { Object3D } from 'three' */
/** @import { ReactElement, ReactNode } from 'react' */
/** @import { Deployable } from './contract.js' */
/** @import { Driver, Machine, MachineControls } from './internal/machine/types.js' */
/** @import { MachinePlayer, MachineSnapshot, PlayerSettings } from './internal/machine/types.js' */
/** @import { Tour, TourControls, TourPlayer, TourSnapshot } from './internal/machine/types.js' */

// A named import of a hook that React 17 lacks would fail before this check could run.
const { createContext, createElement, useCallback, useContext, useEffect, useRef, useState, useSyncExternalStore } =
  React;
if (!useSyncExternalStore) throw new Error(`riglab/react.js needs React 18 or later, not ${React.version}`);

const MACHINE_CONTROLS = `play pause resume restart stop seek nextStep previousStep goToStep setRpm setTimeScale setLoop
  setStepMode setOption highlight advance`.split(/\s+/);
const TOUR_CONTROLS = ['start', 'pause', 'resume', 'stop', 'next', 'previous', 'goTo'];

const neverChanges = () => () => {};

/**
 * The latest value, for effects that should not run again when it changes.
 * @template T
 * @param {T} value
 */
function useLatest(value) {
  const latest = useRef(value);
  useEffect(() => {
    latest.current = value;
  });
  return latest;
}

/**
 * What `create` makes, from its effect until `create` changes, and methods that pass on to it and never change.
 * @template {{ dispose(): void }} Made
 * @param {() => Made | null} create
 * @param {string[]} [methods]
 * @returns {[Made | null, any]}
 */
function useMade(create, methods = []) {
  const [state, setState] = useState(/** @type {{ made: Made | null, create: unknown } | null} */ (null));
  const current = useRef(/** @type {any} */ (null));
  useEffect(() => {
    const made = create();
    current.current = made;
    setState({ made, create });
    return () => {
      current.current = null;
      made?.dispose();
    };
  }, [create]);
  const [controls] = useState(() => {
    /** @type {(name: string) => (...values: unknown[]) => void} */
    const passOn =
      (name) =>
      (...values) =>
        current.current?.[name](...values);
    return Object.fromEntries(methods.map((name) => [name, passOn(name)]));
  });
  return [state?.create === create ? state.made : null, controls];
}

/** @param {() => void} listener */
function watchPreference(listener) {
  const query = motionQuery();
  query?.addEventListener('change', listener);
  return () => query?.removeEventListener('change', listener);
}

/**
 * Holds what `<Part>` registers. It is ready for a machine once `<Parts>` has rendered for that machine, which inside a
 * canvas is later than the hook does.
 */
function createRegistry() {
  const { subscribe, notify } = createListeners();
  /** @type {Machine | null} */
  let ready = null;
  return {
    /** An unmounted part's object stays, since a frame may come before the player is disposed of. */
    objects: /** @type {Map<string, Object3D>} */ (new Map()),
    mounted: /** @type {Set<string>} */ (new Set()),
    subscribe,
    notify,
    readyFor: () => ready,
    /** @param {Machine | null} machine */
    setReady(machine) {
      ready = machine;
      notify();
    },
  };
}

/** @typedef {ReturnType<typeof createRegistry>} Registry */

/** @type {WeakMap<MachineAnimation, { registry: Registry, machine: Machine | null }>} */
const registries = new WeakMap();
const RegistryContext = createContext(/** @type {Registry | null} */ (null));

/**
 * @typedef {object} MachineAnimation
 * @property {MachinePlayer | null} player null on a server, and until the parts are mounted
 * @property {MachineControls} controls
 * @property {MachineSnapshot} snapshot reading it makes the component render on every change
 * @property {boolean} prefersReducedMotion
 */

/**
 * @param {Machine | null} machine a new one makes a new player, so keep it outside the component or memoise it
 * @param {PlayerSettings} [settings]
 * @returns {MachineAnimation}
 */
export function useMachineAnimation(machine, settings = {}) {
  const { THREE, parts, motionPolicy, reducedMotion, rpm, timeScale, loop } = settings;
  const latest = useLatest(settings);
  const [registry] = useState(createRegistry);
  const mounted = useSyncExternalStore(registry.subscribe, registry.readyFor, () => null) === machine;
  const hasModel = Boolean(parts || (THREE && machine?.build) || machine?.parts?.every(({ object }) => object));
  const usesRegistry = !hasModel && mounted;

  const create = useCallback(() => {
    if (!machine || !(hasModel || usesRegistry)) return null;
    const source = usesRegistry ? registry.objects : parts;
    return createMachinePlayer(machine, { ...latest.current, parts: source, motionPolicy, reducedMotion });
  }, [machine, hasModel, usesRegistry, registry, parts, motionPolicy, reducedMotion, latest]);
  const [player, controls] = useMade(create, MACHINE_CONTROLS);

  useEffect(() => void (rpm !== undefined && controls.setRpm(rpm)), [controls, rpm]);
  useEffect(() => void (timeScale !== undefined && controls.setTimeScale(timeScale)), [controls, timeScale]);
  useEffect(() => void (loop !== undefined && controls.setLoop(loop)), [controls, loop]);
  const choices = JSON.stringify(settings.options ?? {});
  useEffect(() => {
    for (const [option, choice] of Object.entries(JSON.parse(choices))) controls.setOption(option, choice);
  }, [controls, choices]);
  // A part that is mounted again is a new object, which a paused machine would leave unposed.
  useEffect(() => {
    if (!player || !usesRegistry) return;
    return registry.subscribe(() => insides.get(player)?.change(() => {}));
  }, [player, usesRegistry, registry]);

  const preferred = useSyncExternalStore(
    watchPreference,
    () => motionQuery()?.matches ?? false,
    () => false,
  );
  const wanted = useRef(false);
  const watched = useSyncExternalStore(
    player?.subscribe ?? neverChanges,
    () => (wanted.current ? player?.snapshot() : undefined),
    () => undefined,
  );
  const animation = {
    player,
    controls,
    prefersReducedMotion: reducedMotion ?? preferred,
    get snapshot() {
      wanted.current = true;
      return watched ?? player?.snapshot() ?? restingSnapshot(machine ?? /** @type {any} */ ({}), settings);
    },
  };
  registries.set(animation, { registry, machine });
  // React's development build reads through a component's props, which must not count as wanting the snapshot.
  return Object.defineProperty(animation, 'snapshot', { enumerable: false });
}

/**
 * One value from a player's snapshot, for a component that should render only when that changes.
 * @template T
 * @param {MachinePlayer | null} player
 * @param {(snapshot: MachineSnapshot) => T} select returns a primitive, or a member of the snapshot
 * @returns {T | undefined} undefined until there is a player
 */
export const useMachineValue = (player, select) =>
  useSyncExternalStore(
    player?.subscribe ?? neverChanges,
    () => (player ? select(player.snapshot()) : undefined),
    () => undefined,
  );

/**
 * Renders again when the tour's step or status changes, and not as time passes.
 * @param {MachinePlayer | null} player
 * @param {Tour} [steps] the machine's own, if any, by default; keep it outside the component or memoise it
 * @returns {{ tour: TourPlayer | null, controls: TourControls, snapshot: TourSnapshot }}
 */
export function useGuidedTour(player, steps) {
  const create = useCallback(
    () => (player && insides.get(player)?.live && (steps ?? player.machine.tour) ? createTour(player, steps) : null),
    [player, steps],
  );
  const [tour, controls] = useMade(create, TOUR_CONTROLS);
  const snapshot = useSyncExternalStore(
    tour?.subscribe ?? neverChanges,
    () => tour?.snapshot() ?? IDLE_TOUR,
    () => IDLE_TOUR,
  );
  return { tour, controls, snapshot };
}

/**
 * Gives the `<Part>`s inside it to a machine.
 * @param {{ of: MachineAnimation, children?: ReactNode }} props
 * @returns {ReactElement}
 */
export function Parts({ of, children }) {
  const found = registries.get(of);
  if (!found) throw new TypeError('<Parts of={…}> needs what useMachineAnimation returned');
  const { registry, machine } = found;
  useEffect(() => {
    registry.setReady(machine);
    return () => registry.setReady(null);
  }, [registry, machine]);
  return createElement(RegistryContext.Provider, { value: registry }, children);
}

/**
 * A React Three Fiber `<group>` that `context.part(id)` finds.
 * @param {{ id: string, children?: ReactNode } & Record<string, unknown>} props the rest go to the group
 * @returns {ReactElement}
 */
export function Part({ id, ...rest }) {
  const registry = useContext(RegistryContext);
  if (!registry) throw new Error(`<Part id="${id}"> must be inside <Parts>`);
  const ref = useCallback(
    (/** @type {Object3D | null} */ object) => {
      if (!object) return void registry.mounted.delete(id);
      if (registry.mounted.has(id)) throw new Error(`two <Part>s have the id "${id}"`);
      registry.mounted.add(id);
      registry.objects.set(id, object);
      registry.notify();
    },
    [registry, id],
  );
  return createElement('group', { name: id, ...rest, ref });
}

/**
 * Builds a deployable, updates it every frame and disposes of it. Playing it renders nothing.
 * @template {Deployable} Made
 * @param {(options: any) => Made} factory a new one makes a new deployable
 * @param {{ THREE: import('./internal/types.js').Three, driver?: Driver, playSound?: (cue: any) => void } & Record<string, unknown>}
 *   options
 *   for the factory, read when it is called
 * @returns {Made | null} null on a server, and on the first render
 */
export function useRig(factory, options) {
  const latest = useLatest(options);
  const create = useCallback(() => {
    const { driver = rafDriver, ...rest } = latest.current;
    const rig = factory({ ...rest, playSound: (/** @type {unknown} */ cue) => latest.current.playSound?.(cue) });
    selfDriven.add(rig);
    const stop = driver((dt) => rig.update(dt));
    return {
      rig,
      dispose() {
        stop();
        rig.dispose();
      },
    };
  }, [factory, latest]);
  return useMade(create)[0]?.rig ?? null;
}
