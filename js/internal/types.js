// The contract's types. docs/contract.md says what each member means.

/** @typedef {`${'position' | 'rotation' | 'scale'}.${'x' | 'y' | 'z'}`} Target */
/** @typedef {`${'position' | 'rotation'}.${'x' | 'y' | 'z'}`} AimTarget */
/** @typedef {'linear' | 'easeIn' | 'easeOut' | 'easeInOut' | 'gravity'} Ease */
/** @typedef {'heavy' | 'piece' | 'small' | 'servo' | 'stow' | 'lock'} SoundId */
/** @typedef {{ target: Target, from: number, to: number }} Channel */
/** @typedef {{ id: SoundId, rate?: number, gain?: number, at?: number }} Sound */
/** @typedef {{ ease?: Ease | null, appear?: boolean | null, vanish?: boolean | null, sound?: Sound | null }} Extra */
/** @typedef {{ name: string, part: string, at: number, dur: number, channels: Channel[] } & Extra} Sequence */
/** @typedef {{ name: string, sequences: Sequence[] }} Clip */
/** @typedef {{ name: string, group: string, index: number, object: import('three').Object3D, explode: number[] }} Part */
/** @typedef {{ id: SoundId, rate: number, gain: number, part: string, sequence: string,
 *   position?: import('three').Vector3 }} Cue a hand-rolled rig's have no position */
/** @typedef {{ clock: number, dt: number, playing: boolean, clip: string | null, time: number }} Frame */

/**
 * The host's three.js: `three` or `three/webgpu`, which differ in their renderers.
 * @typedef {Omit<typeof import('three'), `WebGL${string}` | `Uniforms${'Lib' | 'Utils'}` | `Shader${'Lib' | 'Chunk'}`
 *   | 'PMREMGenerator'>} Three
 */
/** @typedef {import('three').Object3D | import('three').Material | import('three').Texture | import('three').BufferGeometry} Resource */
/** @typedef {{ keep?: Resource | null | Iterable<Resource | null | undefined> }} DisposeOptions `keep` is spared, with all that it uses */

/**
 * @typedef {object} RigDescription
 * @property {string} name
 * @property {import('three').Object3D} root
 * @property {Part[]} parts
 * @property {Record<string, Clip>} clips
 * @property {((frame: Frame) => void) | null} [fx]
 * @property {((cue: Cue) => void) | null} [playSound]
 */

/**
 * @typedef {object} Deployable
 * @property {number} api
 * @property {string} name
 * @property {import('three').Object3D} root
 * @property {Part[]} parts
 * @property {Record<string, Clip>} clips
 * @property {(clip: string) => number} duration
 * @property {(clip: string, options?: { onDone?: (() => void) | null, from?: number }) => void} play
 * @property {() => void} stop
 * @property {() => boolean} playing
 * @property {() => string | null} clip
 * @property {() => number} time
 * @property {(dt: number) => boolean} update
 * @property {(clip: string, time: number) => void} setTime
 * @property {(speed: number) => void} setSpeed
 * @property {(amount: number) => void} setExplode
 * @property {(part: string, on: boolean) => void} setPartEnabled
 * @property {(part: string) => boolean} partEnabled
 * @property {(part: string, on: boolean) => void} setSoundEnabled
 * @property {(part: string) => boolean} soundEnabled
 * @property {(on: boolean) => void} setMuted
 * @property {(object: import('three').Object3D | null | undefined) => Part | null} partOf
 * @property {(options?: DisposeOptions) => void} dispose
 */

/**
 * What `createRig` gives.
 * @typedef {Deployable & {
 *   reverse(options?: { onDone?: (() => void) | null, soundBackwards?: boolean }): void,
 *   resume(options?: { onDone?: (() => void) | null }): void,
 *   advanceTo(clip: string, time: number, options?: { soundBackwards?: boolean }): void,
 *   direction(): 1 | -1,
 *   speed(): number,
 *   setAim(part: string, target: AimTarget, offset: number): void,
 *   aim(part: string, target: AimTarget): number }} Rig
 */

/**
 * A rig file's default export.
 * @template [Made=Rig]
 * @typedef {(options: { THREE: Three, playSound?: ((cue: Cue) => void) | null, speed?: number }) => Made} RigFactory
 */

/**
 * @typedef {Omit<Rig, 'api' | 'name' | 'root' | 'parts' | 'clips' | 'update' | 'partOf' | 'dispose'> & {
 *   setMatrix(matrix: import('three').Matrix4): void,
 *   partMatrix(part: string, target: import('three').Matrix4): import('three').Matrix4,
 *   setColor(color: import('three').ColorRepresentation | null, region?: string): void,
 *   setOpacity(opacity: number, region?: string): void,
 *   remove(): void }} FleetUnit
 */
/** @typedef {Required<Cue> & { unit: FleetUnit }} UnitCue */

export {};
