// Doors, levers and other interactive items, kept in sync between peers. The core holds the state; this file applies it
// to three.js and calls the host.
import { collidersOf, cuboidOf, follow, readNodes } from './internal/behavior/body.js';
import { behaviorCore } from './internal/behavior/core.js';
import { watchDevices } from './internal/behavior/devices.js';
import { throwAny, tryEach } from './internal/behavior/failures.js';
import { ITEM_RECIPES } from './internal/behavior/recipes.js';
import { copyOfLod, readSave, writeSave } from './internal/behavior/save.js';
import { checkSpec, specOf } from './internal/behavior/spec.js';
import { asId, asMessage } from './internal/behavior/untrusted.js';
import { isRecord, kindOf } from './internal/describe.js';
import { createSoundPlayer } from './internal/sound/player.js';
import { own, unwrap } from './internal/wasm.js';

export { createRapierColliders } from './internal/behavior/rapier.js';
export { broadcastTransport, webSocketTransport } from './internal/behavior/transports.js';
export { specOf };

/** @import { Animated, Devices, Input, Listed, Mode, Point } from './internal/behavior/types.js' */
/** @import { Failures } from './internal/behavior/failures.js' */
/** @typedef {import('./internal/behavior/types.js').Collider} Collider */
/** @typedef {import('./internal/behavior/types.js').ItemCue} ItemCue */
/** @typedef {import('./internal/behavior/types.js').Save} Save */
/** @typedef {import('./internal/behavior/types.js').Spec} Spec */
/** @typedef {import('./internal/behavior/types.js').State} State */
/** @typedef {import('./internal/behavior/types.js').Transport} Transport */
/** @typedef {ReturnType<typeof createBehaviors>} Behaviors */

/**
 * @typedef {object} Options
 * @property {import('./internal/types.js').Three} THREE
 * @property {Transport} [transport] without one, the room has only this peer
 * @property {string} [peer] unique in the room; random by default
 * @property {(cue: ItemCue) => void} [playSound]
 * @property {(state: State) => void} [onChange] after each new stamp, whoever made it
 * @property {(reason: string, message: unknown) => void} [onRefused]
 * @property {() => number} [now] milliseconds, from any origin; `performance.now` by default
 */

/** The way back sounds lower, so that the two can be told apart unseen. */
const CLOSING_RATE = 0.84;

/** @param {{ poll(): void }} device */
const poll = (device) => device.poll();

const randomPeer = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('');

/**
 * The five sounds of items, with the methods of `createSounds`. Pass `play` to `createBehaviors` as `playSound`.
 * @param {{ context?: BaseAudioContext }} [options]
 */
export const createItemSounds = (options) => createSoundPlayer(ITEM_RECIPES, options);

/** @param {Options} options */
export function createBehaviors(options) {
  if (!options?.THREE?.Raycaster) throw new TypeError('createBehaviors needs { THREE }, the three.js module');
  const {
    THREE,
    transport,
    peer = randomPeer(),
    playSound,
    onChange,
    onRefused,
    now = () => performance.now(),
  } = options;
  if (transport && !(typeof transport.send === 'function' && typeof transport.subscribe === 'function'))
    throw new TypeError('createBehaviors: a transport needs send(message) and subscribe(listener)');
  const core = behaviorCore();
  unwrap(core.checkId('peer', asId(peer)), 'createBehaviors');
  let address = core.newRoom(peer, Boolean(transport));
  const free = own(session, core.deleteRoom, address);

  /** @typedef {Listed & import('./internal/behavior/body.js').Body & { id: number, failing?: boolean }} Item */
  /** @type {Map<string, Item>} */
  const items = new Map();
  /** @type {Map<number, Item>} */
  const byId = new Map();
  /** @type {Map<import('three').Object3D, Item>} */
  const byRoot = new Map();
  /** @type {Set<ReturnType<typeof watchDevices>>} */
  const devices = new Set();
  /** @type {Point[]} */
  let visitors = [];
  /** @type {Mode} */
  let mode = 'interact';
  let lastId = 0;

  /** The core's side, with its clock brought up to date. */
  function session() {
    if (!address) throw new Error('these behaviours have been disposed of');
    core.readClock(address, now());
    return address;
  }

  /** @param {string} uuid */
  function itemOf(uuid) {
    const item = items.get(uuid);
    if (item) return item;
    throw new Error(`unknown item "${String(uuid)}" (known: ${[...items.keys()].slice(0, 20).join(', ')})`);
  }

  /** @type {(uuid: string) => State} */
  const state = (uuid) => core.stateOf(session(), itemOf(uuid).address);

  /** @type {(item: Item, on: boolean) => void} */
  function sound(item, on) {
    if (!playSound || !item.spec.sound) return;
    follow(item, 1);
    const position = cuboidOf(item, -1)?.position;
    if (position) playSound({ id: item.spec.sound, rate: on ? 1 : CLOSING_RATE, gain: 1, uuid: item.uuid, position });
  }

  /** @type {(message: object) => void} */
  const send = (message) => transport?.send(message);

  /** @type {(failures?: Failures) => Failures} Hands out the core's news. Any callback may call back in, or dispose. */
  function announce(failures) {
    if (!address || !core.hasNews(address)) return failures;
    /** @type {{ item: number, on: boolean, changed: boolean, audible: boolean }[]} */
    const events = core.takeEvents(address);
    const calls = events.flatMap(({ item: id, on, changed, audible }) => {
      const item = /** @type {Item} */ (byId.get(id));
      return [
        () => audible && byId.has(id) && sound(item, on),
        () => changed && byId.has(id) && onChange?.(state(item.uuid)),
      ];
    });
    return tryEach(calls, (call) => call(), tryEach(core.takeMessages(address), send, failures));
  }

  /** @type {<T>(result: T) => T} */
  function flush(result) {
    throwAny(announce());
    return result;
  }

  /** @param {Failures} [earlier] */
  function pose(earlier) {
    let failures = earlier;
    const room = session();
    core.clearVisitors(room);
    for (const { x, y, z } of visitors) core.addVisitor(room, x, y, z);
    if (visitors.length > 0) for (const item of items.values()) if (item.senses) follow(item, 1);
    const count = core.advance(room);
    const start = core.posesOf(room) / 8;
    for (let at = start; address && at < start + count; at += 3) {
      const item = byId.get(core.HEAPF64[at]);
      if (!item) continue;
      const { deployable, spec } = item;
      try {
        deployable.setTime((core.HEAPF64[at + 1] && spec.closeClip) || spec.clip, core.HEAPF64[at + 2]);
        item.failing = false;
      } catch (error) {
        // It is tried at each update until it works, but thrown only once: it must not stop every frame from drawing.
        if (!item.failing) failures = [...(failures ?? []), error];
        item.failing = true;
        if (byId.get(item.id) === item) core.forgetPose(item.address);
      }
    }
    throwAny(announce(failures));
  }

  /** @type {(caller: string, deployable: Animated, uuid: string, spec: unknown) => ReturnType<typeof checkSpec>} */
  function check(caller, deployable, uuid, spec) {
    if (!deployable?.root?.isObject3D || typeof deployable.setTime !== 'function' || !isRecord(deployable.clips))
      throw new TypeError(`${caller} needs a deployable, not ${kindOf(deployable)}`);
    unwrap(core.checkId('uuid', asId(uuid)), caller);
    const [namesake, twin] = [items.get(uuid), byRoot.get(deployable.root)];
    if (namesake && namesake !== twin) throw new Error(`${caller}: "${uuid}" is taken; give this item its own uuid`);
    if (twin && twin !== namesake) throw new Error(`${caller}: this deployable is already here, as "${twin.uuid}"`);
    if (!twin && items.size >= core.MAX_ITEMS) throw new RangeError(`${caller}: the limit is ${core.MAX_ITEMS} items`);
    session();
    return checkSpec(`${caller} "${uuid}"`, deployable, spec ?? specOf(deployable));
  }

  /** @type {(deployable: Animated, options?: { uuid?: string, spec?: Spec | null }) => string} */
  function add(deployable, { uuid = deployable?.name, spec: given } = {}) {
    const { spec, parsed } = check('add', deployable, uuid, given);
    const { nodes, objects } = readNodes(THREE, deployable, spec);
    const id = items.get(uuid)?.id ?? ++lastId;
    const { solidNodes, ...body } = core.add(address, id, uuid, parsed, nodes);
    const anchors = [0, ...solidNodes].map((node) => objects[node]);
    const item = { uuid, name: deployable.name, spec, deployable, id, anchors, ...body };
    items.set(uuid, item);
    byId.set(id, item);
    byRoot.set(deployable.root, item);
    return uuid;
  }

  /** @param {string} uuid */
  function remove(uuid) {
    const item = itemOf(uuid);
    core.removeItem(session(), item.address);
    items.delete(uuid);
    byId.delete(item.id);
    byRoot.delete(item.deployable.root);
    item.deployable.setTime(item.spec.clip, 0);
  }

  /** @type {(input: Input) => string | null} Returns the uuid of the item that it set off. */
  function dispatch(input) {
    const room = session();
    if (isRecord(input) && 'object' in input) {
      let { object } = input;
      while (object && !byRoot.has(object)) object = object.parent;
      const item = object && byRoot.get(object);
      return flush(item && core.click(room, item.address) ? item.uuid : null);
    }
    if (typeof input?.hand !== 'string') throw new TypeError('dispatch needs { object } or { hand, position }');
    if (!input.position) {
      core.dropHand(room, input.hand);
      return null;
    }
    for (const item of items.values()) follow(item);
    const { x, y, z } = input.position;
    return flush(byId.get(core.moveHand(room, input.hand, x, y, z))?.uuid ?? null);
  }

  /** @returns {Listed[]} */
  const list = () =>
    Array.from(items.values(), ({ uuid, name, spec, deployable }) => ({ uuid, name, spec, deployable }));

  session();
  const unsubscribe = transport?.subscribe({
    onConnect: () => address && flush(core.greet(session())),
    onMessage(message) {
      if (!address) return;
      const reason = isRecord(message)
        ? core.receive(session(), asMessage(message))
        : `it is ${kindOf(message)}, not an object`;
      if (flush(reason)) onRefused?.(reason, message);
    },
  });

  return {
    peer,
    add,
    remove,
    list,
    state,
    dispatch,
    /** @type {(uuid: string, on?: boolean) => boolean} Whatever its own trigger. Returns whether anything changed. */
    trigger(uuid, on) {
      const [room, item] = [session(), itemOf(uuid).address];
      return flush(on === undefined ? core.flip(room, item) : core.turn(room, item, Boolean(on)));
    },
    /** @type {(uuid: string) => boolean} Only in Edit. */
    preview: (uuid) => flush(core.preview(session(), itemOf(uuid).address)),
    /** Call every frame, before drawing. */
    update() {
      const failures = devices.size > 0 ? tryEach(devices, poll) : undefined;
      if (address) pose(failures);
      else throwAny(failures);
    },
    /** @returns {Mode} */
    mode: () => mode,
    /** @param {Mode} wanted */
    setMode(wanted) {
      if (wanted !== 'edit' && wanted !== 'interact')
        throw new RangeError(`setMode needs "edit" or "interact", not ${JSON.stringify(wanted)}`);
      core.setEditing(session(), wanted === 'edit');
      mode = wanted;
      pose();
    },
    /** @param {Point[]} positions this peer's own walkers, in the world; they are kept, and read at each update */
    setVisitors(positions) {
      if (!Array.isArray(positions) || positions.some((point) => typeof point?.x !== 'number'))
        throw new TypeError('setVisitors needs an array of positions, such as [camera.position]');
      visitors = positions;
    },
    /** @type {(devices: Devices) => () => void} Returns a function that stops listening. */
    listen(given) {
      const device = watchDevices(THREE, given, { dispatch, roots: () => [...byRoot.keys()] });
      devices.add(device);
      return () => {
        devices.delete(device);
        device.stop();
      };
    },
    /** @returns {Collider[]} */
    colliders: () => [...items.values()].flatMap((item) => collidersOf(item.uuid, item)),
    /** The room's shared clock, in milliseconds. */
    now: () => core.readClock(session(), now()),
    save: () => writeSave(list()),
    /**
     * Adds or changes every item of a save, or throws and changes nothing.
     * @param {Save | string | Uint8Array} save
     * @param {(saved: { uuid: string, name: string }) => Animated | null | undefined} [find] for those not yet added
     */
    load(save, find) {
      const saved = readSave(save).map(({ uuid, name, spec, lod }) => {
        const deployable = items.get(uuid)?.deployable ?? find?.({ uuid, name });
        if (!deployable) throw new Error(`load: there is no deployable for the item "${uuid}"`);
        return {
          uuid,
          deployable,
          spec: check('load', deployable, uuid, spec).spec,
          lod: copyOfLod('load', uuid, lod),
        };
      });
      if (new Set(saved.map(({ deployable }) => deployable.root)).size < saved.length)
        throw new Error('load: two items were given the same deployable');
      if (items.size + saved.filter(({ uuid }) => !items.has(uuid)).length > core.MAX_ITEMS)
        throw new RangeError(`load: the limit is ${core.MAX_ITEMS} items`);
      for (const { deployable, lod, ...rest } of saved) {
        add(deployable, rest);
        if (lod !== undefined) deployable.root.userData.lod = lod;
      }
    },
    /** Leaves the room. The deployables and the transport are the host's, and stay as they are. */
    dispose() {
      if (!address) return;
      const room = session();
      // Walks away first, so that no door is left open for a visitor who is gone.
      core.setEditing(room, true);
      const farewell = core.takeMessages(room);
      free();
      address = 0;
      for (const device of devices) device.stop();
      for (const collection of [items, byId, byRoot, devices]) collection.clear();
      const failures = tryEach(farewell, send);
      unsubscribe?.();
      throwAny(failures);
    },
  };
}
