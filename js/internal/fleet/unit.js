import { INTERNALS, number } from '../describe.js';
import { MODE } from '../mode.js';
import { aimChannel, refuse } from '../names.js';

/** @import { Matrix4 } from 'three' */
/** @import { Ruin } from '../control/control.js' */
/** @import { AimTarget, Cue, UnitCue } from '../types.js' */
/**
 * What a fleet's units have in common.
 * @typedef {object} Shared
 * @property {import('../../generated/fleet.js').MainModule} core
 * @property {number} fleet its address
 * @property {() => Float64Array} exchange
 * @property {(Unit | null)[]} units by id
 * @property {string[]} clipNames
 * @property {(name: string) => number} clipIndex
 * @property {(name: string) => number} partIndex
 * @property {import('./template.js').Template} template
 * @property {unknown[][]} cues by clip and sequence
 * @property {(cue: Cue, unit: Unit) => UnitCue} placeCue
 * @property {(name: string | undefined) => number} regionIndex
 * @property {(color: unknown) => import('three').Color} readColor
 * @property {() => void} show to be called when a unit comes, goes or fades
 */

/** @type {(shared: Shared, matrix: Matrix4, caller: string) => void} */
export function sendPlacement({ core, exchange }, matrix, caller) {
  if (!matrix?.isMatrix4) throw new TypeError(`${caller} needs a THREE.Matrix4`);
  exchange().set(matrix.elements);
  if (!core.canPlace()) throw new RangeError(`${caller}: the matrix must be finite, and must not mirror the unit`);
}

/** @type {(unit: Unit) => void} Fires the cues and the end that an update reached. */
export let report;

/** One machine of a fleet. It has a deployable's playback methods; once removed, they do nothing. */
export class Unit {
  /** @type {Shared} */
  #shared;
  #id;
  /** @type {unknown} */
  #onDone = null;
  #playSound;
  /** @type {{ clip: string, time: number } | null} set on removal */
  #last = null;
  /** @type {Ruin | null} */
  #ruin = null;

  /**
   * @param {any} shared
   * @param {number} id
   * @param {((cue: UnitCue) => void) | null | undefined} playSound
   */
  constructor(shared, id, playSound) {
    this.#shared = shared;
    this.#id = id;
    this.#playSound = playSound;
  }

  static {
    // Any callback may stop, replay or remove the unit, so the core is asked afresh after each.
    report = (unit) => {
      const { core, fleet, cues, placeCue } = unit.#shared;
      const [id, playSound] = [unit.#id, unit.#playSound];
      for (let cue = core.nextCue(fleet, id); cue >= 0; cue = unit.#last ? -1 : core.nextCue(fleet, id)) {
        playSound?.(placeCue(/** @type {Cue} */ ((unit.#ruin?.cues ?? cues[core.clip(fleet, id)])[cue]), unit));
      }
      if (unit.#last || !core.finish(fleet, id)) return;
      const onDone = unit.#onDone;
      unit.#onDone = null;
      if (typeof onDone === 'function') onDone();
    };
  }

  /**
   * Calls the core about this unit, unless it is gone.
   * @type {(method: string, a?: unknown, b?: unknown, c?: unknown, d?: unknown) => any}
   */
  #ask(method, a, b, c, d) {
    const { core, fleet } = this.#shared;
    return this.#last ? undefined : /** @type {any} */ (core)[method](fleet, this.#id, a, b, c, d);
  }

  /** @type {(move: string, clip: string, time: number, onDone?: unknown, sound?: boolean) => void} */
  #jump(move, clip, time, onDone, sound = false) {
    const { clipNames, clipIndex } = this.#shared;
    const stays = this.#ruin && clip === this.#ruin.name;
    this.#ask(move, stays ? clipNames.length : clipIndex(clip), time, sound);
    if (!stays) this.#ruin = null;
    this.#onDone = onDone;
  }

  /** For js/internal/control, which a game that does not use it never loads. */
  [INTERNALS]() {
    const setRuin = (/** @type {Ruin} */ ruin) => {
      this.#ruin = ruin;
    };
    const { template } = this.#shared;
    return { template, ask: this.#ask.bind(this), live: !this.#last, ruin: this.#ruin, setRuin };
  }

  /** @param {string} clip @param {{ onDone?: (() => void) | null, from?: number }} [options] */
  play(clip, options) {
    this.#jump('play', clip, options?.from ?? 0, options?.onDone);
  }

  /** @param {{ onDone?: (() => void) | null, soundBackwards?: boolean }} [options] */
  reverse(options) {
    this.#ask('reverse', options?.soundBackwards ?? false);
    this.#onDone = options?.onDone;
  }

  /** @param {string} clip @param {number} time */
  setTime(clip, time) {
    this.#jump('seek', clip, time);
  }

  /** @param {string} clip @param {number} time @param {{ soundBackwards?: boolean }} [options] */
  advanceTo(clip, time, options) {
    if (!Number.isFinite(time)) refuse('advanceTo', time);
    this.#jump('drive', clip, time, null, options?.soundBackwards);
    if (!this.#last) report(this);
  }

  /** @param {{ onDone?: (() => void) | null }} [options] */
  resume(options) {
    this.#ask('setMode', this.#ask('mode') | MODE.playing);
    if (options?.onDone !== undefined) this.#onDone = options.onDone;
  }

  /** @returns {1 | -1} */
  direction() {
    return this.#ask('mode') & MODE.backwards ? -1 : 1;
  }

  /** @returns {number} */
  speed() {
    return this.#ask('speed') ?? 0;
  }

  stop() {
    this.#ask('stop');
  }

  /** @returns {boolean} */
  playing() {
    return this.#ask('playing') ?? false;
  }

  /** @returns {string} */
  clip() {
    return this.#last?.clip ?? this.#ruin?.name ?? this.#shared.clipNames[this.#ask('clip')] ?? null;
  }

  /** @returns {number} */
  time() {
    return this.#last?.time ?? this.#ask('time');
  }

  /** @param {string} clip */
  duration(clip) {
    if (this.#ruin && clip === this.#ruin.name) return this.#ruin.duration;
    return this.#shared.core.duration(this.#shared.fleet, this.#shared.clipIndex(clip));
  }

  /** @param {number} speed */
  setSpeed(speed) {
    if (this.#ask('setSpeed', speed ?? Number.NaN) === false) refuse('setSpeed', speed);
  }

  /** @param {number} amount */
  setExplode(amount) {
    if (this.#ask('setExplode', amount) === false) refuse('setExplode', amount);
  }

  /** @param {string} part @param {AimTarget} target @param {number} offset */
  setAim(part, target, offset) {
    const index = this.#shared.partIndex(part);
    if (this.#ask('setAim', index, aimChannel(target), offset ?? Number.NaN) === false) refuse('setAim', offset);
  }

  /** @param {string} part @param {AimTarget} target @returns {number} */
  aim(part, target) {
    return this.#ask('aim', this.#shared.partIndex(part), aimChannel(target)) ?? 0;
  }

  /** @param {import('three').ColorRepresentation | null} color @param {string} [region] */
  setColor(color, region) {
    const { r, g, b } = this.#shared.readColor(color);
    if (this.#ask('setColor', this.#shared.regionIndex(region), r, g, b) === false) {
      throw new RangeError(`setColor needs a colour, or null for none, not ${String(color)}`);
    }
  }

  /** @param {number} opacity @param {string} [region] */
  setOpacity(opacity, region) {
    if (this.#ask('setOpacity', this.#shared.regionIndex(region), number(opacity)) === false) {
      throw new RangeError(`setOpacity needs a number from 0 to 1, not ${String(opacity)}`);
    }
    this.#shared.show();
  }

  /** @param {string} part @param {boolean} on */
  setPartEnabled(part, on) {
    this.#ask('setPartEnabled', this.#shared.partIndex(part), on);
  }

  /** @param {string} part @returns {boolean} */
  partEnabled(part) {
    return this.#ask('partEnabled', this.#shared.partIndex(part)) ?? false;
  }

  /** @param {string} part @param {boolean} on */
  setSoundEnabled(part, on) {
    this.#ask('setSoundEnabled', this.#shared.partIndex(part), on);
  }

  /** @param {string} part @returns {boolean} */
  soundEnabled(part) {
    return this.#ask('soundEnabled', this.#shared.partIndex(part)) ?? false;
  }

  /** @param {boolean} on */
  setMuted(on) {
    this.#ask('setMuted', on);
  }

  /** @param {Matrix4} matrix relative to the fleet's root */
  setMatrix(matrix) {
    sendPlacement(this.#shared, matrix, 'setMatrix');
    this.#ask('place');
  }

  /**
   * Where a part stands now, relative to the fleet's root.
   * @param {string} part
   * @param {Matrix4} target
   */
  partMatrix(part, target) {
    this.#ask('partMatrix', this.#shared.partIndex(part));
    return this.#last ? target : target.fromArray(this.#shared.exchange());
  }

  remove() {
    if (this.#last) return;
    const last = { clip: this.clip(), time: this.time() };
    this.#ask('remove');
    this.#last = last;
    this.#shared.units[this.#id] = null;
    this.#shared.show();
  }
}
