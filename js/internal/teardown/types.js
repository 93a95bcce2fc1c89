// teardown.json, and what is built from it. docs/teardowns.md is the manual.
// Lengths are millimetres, times seconds and angles degrees. There are three frames:
//   a file's own (a board's is x, -y of the layout, with z up from its back face);
//   the assembly's, into which `placement` puts each file;
//   the product's: the assembly turned so that `up` is +Y, centred on x = z = 0 and standing on y = 0.
// Everything but `placement` and `up` is in the product's frame.

/** @typedef {import('../types.js').Three} Three */
/** @typedef {[number, number, number]} Vec3 */
/** @typedef {{ min: Vec3, max: Vec3 }} Box */
/** @typedef {'plastic' | 'metal' | 'rubber' | 'glass' | 'board' | 'emitter'} Finish */

/**
 * @typedef {object} Source
 * @property {string} id the file's name, under sources/
 * @property {'cad' | 'board' | 'bom'} kind
 * @property {string | null} licence null when nothing states it
 * @property {string | null} credit
 * @property {string} [url] where the file is published
 * @property {string} [commit]
 * @property {string} [atCommit] the file's fingerprint in that commit, if riglab has read it there
 * @property {number} [board] which board of a panel, from 1
 * @property {{ position: Vec3, rotation: Vec3 }} [placement] turned about x, then y, then z, then moved
 * @property {Vec3} [turn] a further turn about the file's own middle, and the product's x, y and z: [180, 0, 0] flips it
 * @property {'origin' | 'holes' | 'outline' | 'assumed' | 'nothing' | 'copy' | 'apart' | 'hand'} [placedBy] what a
 *   CAD file's placement rests on; each run sets it
 */

/**
 * @typedef {{ id: string, parts: string[], spread: number, nest?: boolean }} Layer `spread` fans its parts out from the
 *   axis; with `nest`, each part clears only what is under it
 */
/** @typedef {{ part: string, by: Vec3, step: number }} Exit steps below 0 run before the layers part, the rest after */
/** @typedef {{ finish: Finish, color: string | null }} Material with no colour, the file's own are used */
/** @typedef {{ id: string, part: string, name: string, spec: string, from: number, to: number }} Label */
/**
 * @typedef {{ id: string, text: string, translation?: string, spoken?: string, from: number, to: number }} Caption
 *   `spoken` is what a speech program says in place of `text`
 */

/**
 * @typedef {{ kind: 'press' | 'hinge' | 'turn', parts: string[], by?: number, axis?: Vec3, pivot?: Vec3 }} RealMotion
 *   `by` is a press's travel, or else an angle
 */

/**
 * @typedef {object} Story what the film is asked to show. Each run plans `film` and `camera` from it.
 * @property {string} [card] the line under the title; without it there is no title card
 * @property {'turn' | 'motion' | 'assemble'} [opening]
 * @property {'dimensions' | 'drawing' | 'sheet'} [ending]
 * @property {('graze' | 'rise')[]} [moves]
 * @property {boolean} [landing] whether the top layer lands mechanically
 * @property {RealMotion} [motion]
 */

/**
 * @typedef {object} Film when each thing starts
 * @property {number} seconds
 * @property {number} fov vertical
 * @property {number} open
 * @property {number} close
 * @property {{ from: number, to: number }} dimensions
 * @property {{ from: number, to: number }} [card]
 * @property {number} [motion]
 * @property {{ around: string, at: number }} [assemble] the rest has gathered by `at`, and then closes
 * @property {number} [drawing] the picture turns into lines
 * @property {number} [sheet] the product opens again
 */

/**
 * The eye is at target + distance × (sin azimuth cos elevation, sin elevation, cos azimuth cos elevation).
 * @typedef {{ time: number, stop: 'orbit' | 'dive' | 'macro' | 'graze' | 'rise', target: Vec3, azimuth: number,
 *   elevation: number, distance: number }} CameraKey
 */

/**
 * @typedef {object} TeardownDocument teardown.json
 * @property {1} version
 * @property {string} title
 * @property {string} accent #rrggbb
 * @property {Source[]} sources
 * @property {Vec3} up the stack axis
 * @property {Layer[]} layers bottom first; a part in none is left out
 * @property {Exit[]} [exits] parts that leave along a direction of their own
 * @property {number} gap between open layers
 * @property {Record<string, Material>} materials by part id
 * @property {Story} [story]
 * @property {Film} film
 * @property {Label[]} labels
 * @property {Caption[]} captions
 * @property {CameraKey[]} camera
 */

/** @typedef {{ first: number, count: number, color: Vec3 | null }} Patch a run of triangles; linear RGB */
/** @typedef {{ positions: Float32Array, normals: Float32Array, indices: Uint32Array, patches: Patch[],
 *   loose?: boolean }} Mesh `loose` if it is made of single faces, which may look either way */
/** @typedef {{ name: string, meshes: number[], children: CadNode[], whole?: boolean }} CadNode `whole` if its
 *   meshes are the bodies of one part */
/** @typedef {{ root: CadNode, meshes: (Mesh & { name: string, faces?: number })[] }} Cad a tessellated STEP or IGES
 *   file */

/** @typedef {(format: 'step' | 'iges', bytes: Uint8Array, signal?: AbortSignal) => Promise<Cad>} Kernel */
/** @typedef {{ name: string, bytes: Uint8Array, licenceFiles?: InputFile[], origin?: Origin }} InputFile */
/** @typedef {{ url?: string, commit: string, atCommit: string }} Origin what a file's git repository says of it */
/**
 * What a command's flags set. Each counts as an edit. `sources` goes by id, and a null `motion` takes it away.
 * @typedef {{ title?: string, accent?: string, seconds?: number,
 *   sources?: Record<string, { board?: number, licence?: string, credit?: string, url?: string, commit?: string }>,
 *   story?: Omit<Story, 'motion'> & { motion?: RealMotion | null }, secondsToSay?: (text: string) => number }} Choices
 */
/** @typedef {(path: string) => Promise<Uint8Array | null>} Reader a project's file, or null if it has none such */

/** @typedef {{ text: string, what: string, file: string, method: string }} Fact `text` is as shown */
/** @typedef {{ code: string, message: string }} Notice */

/**
 * What a panel may show of a part. Every number in it comes from a file.
 * @typedef {object} PartData
 * @property {string} title
 * @property {string} file
 * @property {'solid' | 'board' | 'component'} role
 * @property {number} count how many like it the product has
 * @property {number[] | null} size its sides in millimetres, longest first; null if no file gives them
 * @property {[string, string][]} rows such as ['Size', '18 × 16.5 × 1.6 mm'] and ['Value', '5.1k']
 */

/**
 * @typedef {object} TeardownOptions
 * @property {Three} THREE
 * @property {((cue: import('../types.js').Cue) => void) | null} [playSound]
 * @property {number} [scale] units for each millimetre; 0.001 by default, which is true size in metres
 * @property {boolean} [paint] false leaves the boards' faces plain, which is quicker
 */

/**
 * @typedef {Omit<import('../types.js').Rig, 'parts'> & { kind: 'teardown',
 *   parts: (import('../types.js').Part & { data: PartData })[] }} Teardown
 *   A part's name is its id and its group its layer's id. Each is a child of the root, whose scale is `scale`.
 */

/**
 * @typedef {object} Dimension a line from `start` to `end`, set off from the closed product's edge by `offset`
 * @property {Vec3} start
 * @property {Vec3} end
 * @property {Vec3} offset from the measured edge to the line, for the extension lines
 * @property {string} text
 */

/**
 * @typedef {object} FilmEvent
 * @property {number} time
 * @property {'lift' | 'land' | 'press' | 'release' | 'swing' | 'dive' | 'label' | 'dimension'} type
 * @property {Vec3} position
 * @property {string} [part]
 * @property {Finish} [finish]
 * @property {number} [size] the part's diagonal as a share of the product's
 */

/**
 * @typedef {{ part: string, by: Vec3, degrees: number, axis: Vec3, pivot: Vec3 }} Nudge a turn about `pivot` and a
 *   displacement, on top of the clip's pose
 */

/**
 * @typedef {object} FilmFrame
 * @property {'open' | 'close'} clip pose with `setTime(clip, clipTime)`
 * @property {number} clipTime
 * @property {Nudge[]} nudges
 * @property {Vec3} eye
 * @property {Vec3} target
 * @property {number} fov
 * @property {number} focus the distance from the eye that is sharp
 * @property {CameraKey['stop']} stop of the nearest key
 * @property {(Label & { index: number, anchor: Vec3, column: 'main' | 'left' | 'right' })[]} labels those between
 *   their `from` and `to`; `index` from 1. A sheet has the two side columns
 * @property {Caption[]} captions likewise
 * @property {Dimension[]} dimensions empty outside `film.dimensions`
 */

/**
 * @typedef {object} Timeline
 * @property {number} seconds
 * @property {(time: number) => FilmFrame} at
 * @property {FilmEvent[]} events in order of time
 * @property {Box} closed
 * @property {Box} open
 * @property {() => [Vec3, Vec3][]} linesFromAbove
 * @property {(text: string) => number} readingTime
 * @property {() => Notice[]} check CAMERA_IN_SOLID, READING_TIME, CLOSES_EARLY and STILL_OPEN
 */

/**
 * What makeProject and readProject in project.js give, and timelineOf and createTeardown take.
 * @typedef {object} Project
 * @property {TeardownDocument} document
 * @property {Fact[]} facts
 * @property {Notice[]} mismatches between BOM, board and case
 * @property {Record<string, string[]>} panels for each board file that holds several boards, a line on each
 */

export {};
