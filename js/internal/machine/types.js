// The types of machines, their player and tours. docs/machines.md says what each member means.

/** @import { Object3D } from 'three' */

/** @typedef {Record<string, string>} Choices option id to choice id */
/** @typedef {{ position: number[], target: number[] }} CameraPose */
/** @typedef {{ id: string, phase: number, title?: string, description?: string }} CycleStep */
/** @typedef {{ id: string, title?: string, choices: { id: string, title?: string }[] }} MachineOption */

/**
 * @typedef {object} MachinePart
 * @property {string} id
 * @property {string} [title]
 * @property {string} [description]
 * @property {string} [material]
 * @property {Record<string, string>} [specs]
 * @property {number[]} [explode]
 * @property {Object3D} [object] for a machine that neither builds its model nor is handed one
 */

/** @typedef {{ phase: number, angle: number, rpm: number, options: Choices }} MachineState */

/**
 * @typedef {MachineState & { part(id: string): Object3D, cycle: number, time: number, dt: number, timeScale: number,
 *   playing: boolean, step: CycleStep | null, highlighted: readonly string[], reducedMotion: boolean,
 *   state: Record<string, any> }} MachineContext
 */

/** @typedef {(context: MachineContext) => void} Hook */

/**
 * @typedef {object} MachinePlot
 * @property {string} title
 * @property {string} unit
 * @property {'cycle' | 'time' | 'rpm'} over
 * @property {Record<string, string>} series a key of what `measure` returns, to its label
 */

/**
 * @typedef {object} Machine
 * @property {string} id
 * @property {{ min: number, default: number, max: number }} rpm
 * @property {MachinePart[]} parts
 * @property {Hook} update
 * @property {string | ((options: Choices) => string)} [shaft] what the RPM is of
 * @property {number} [turns]
 * @property {number} [slowMotion]
 * @property {CycleStep[]} [steps]
 * @property {MachineOption[]} [options]
 * @property {(host: { THREE: typeof import('three') }) => Object3D} [build]
 * @property {(state: MachineState) => Record<string, number>} [measure]
 * @property {Hook} [setup]
 * @property {Hook} [teardown]
 * @property {Hook} [play]
 * @property {Hook} [pause]
 * @property {Hook} [resume]
 * @property {Hook} [restart]
 * @property {Hook} [seek]
 * @property {Hook} [loop]
 * @property {(context: MachineContext, step: CycleStep) => void} [step]
 * @property {string} [title]
 * @property {string} [summary]
 * @property {'beginner' | 'intermediate' | 'advanced'} [difficulty]
 * @property {string} [category]
 * @property {string[]} [tags]
 * @property {Record<string, string>} [facts]
 * @property {MachinePlot[]} [plots]
 * @property {(CameraPose & { id: string, title?: string })[]} [cameras]
 * @property {Tour} [tour]
 */

/**
 * @typedef {object} MachineSnapshot
 * @property {'stopped' | 'playing' | 'paused' | 'finished'} status
 * @property {boolean} playing
 * @property {number} cycle
 * @property {number} phase
 * @property {number} angle
 * @property {number} time
 * @property {number} rpm
 * @property {number} timeScale
 * @property {boolean} loop
 * @property {boolean} stepMode
 * @property {CycleStep | null} step
 * @property {readonly string[]} highlighted
 * @property {Choices} options
 * @property {boolean} reducedMotion
 */

/** @typedef {(tick: (dt: number) => void) => () => void} Driver starts ticking in seconds, and returns how to stop */
/** @typedef {{ get(id: string): Object3D | undefined } | Record<string, Object3D> | Object3D} PartSource */

/**
 * @typedef {object} PlayerSettings
 * @property {import('../types.js').Three} [THREE]
 * @property {PartSource} [parts]
 * @property {Driver} [driver]
 * @property {boolean} [autoplay]
 * @property {number} [rpm]
 * @property {number} [timeScale]
 * @property {boolean} [loop]
 * @property {Choices} [options]
 * @property {'pause-autoplay' | 'slow' | 'allow'} [motionPolicy]
 * @property {boolean} [reducedMotion]
 */

/**
 * @typedef {object} MachineControls
 * @property {() => void} play
 * @property {() => void} pause
 * @property {() => void} resume
 * @property {() => void} restart
 * @property {() => void} stop
 * @property {(phase: number) => void} seek
 * @property {() => void} nextStep
 * @property {() => void} previousStep
 * @property {(step: string | number) => void} goToStep
 * @property {(rpm: number) => void} setRpm
 * @property {(scale: number) => void} setTimeScale
 * @property {(on: boolean) => void} setLoop
 * @property {(on: boolean) => void} setStepMode
 * @property {(option: string, choice: string) => void} setOption
 * @property {(parts: readonly string[]) => void} highlight
 * @property {(dt: number) => void} advance
 */

/**
 * @typedef {MachineControls & { machine: Machine, root: Object3D | null, part(id: string): Object3D,
 *   snapshot(): MachineSnapshot, subscribe(listener: () => void): () => void,
 *   dispose(options?: import('../types.js').DisposeOptions): void }} MachinePlayer
 */

/** @typedef {{ part: string, text: string, at?: number[] }} Callout */

/**
 * @typedef {object} TourStep
 * @property {string} [id]
 * @property {string} [title]
 * @property {string} [caption]
 * @property {number} [duration]
 * @property {string[]} [highlight]
 * @property {number} [phase]
 * @property {number} [rpm]
 * @property {number} [timeScale]
 * @property {Choices} [options]
 * @property {'play' | 'pause'} [playback]
 * @property {string | CameraPose} [camera]
 * @property {Callout[]} [callouts]
 */

/** @typedef {{ steps: TourStep[] }} Tour */

/**
 * @typedef {object} TourSnapshot
 * @property {'idle' | 'running' | 'paused'} status
 * @property {number} index
 * @property {TourStep | null} step
 * @property {string} caption
 * @property {Callout[]} callouts
 * @property {CameraPose | null} camera
 */

/**
 * @typedef {Record<'start' | 'pause' | 'resume' | 'stop' | 'next' | 'previous', () => void> &
 *   { goTo(step: string | number): void }} TourControls
 */

/**
 * @typedef {TourControls & { progress(): number, snapshot(): TourSnapshot,
 *   subscribe(listener: () => void): () => void, dispose(): void }} TourPlayer
 */

export {};
