// The lab's views. One that is not needed at the start is fetched when it is first shown.
import { createFleetView } from '../views/fleet/view.js';

/**
 * @typedef {object} Lab What a view may build on.
 * @property {import('../stage/painter.js').Painter} painter
 * @property {ReturnType<typeof import('../views/rig/view.js').createRigView>} rig the open file's state
 * @property {Awaited<ReturnType<typeof import('../files/host.js').readHost>>} host
 * @property {() => void} placeChanged asks for the address to be rewritten from `place()`
 */
/**
 * @typedef {object} View `stage.state.shown` says whether it is the one on screen.
 * @property {HTMLElement} element
 * @property {ReturnType<typeof import('../stage/stage.js').createStage>} stage
 * @property {import('../ui/shortcuts.js').Shortcut[]} shortcuts
 * @property {HTMLElement} [tools] its own controls, for the top bar
 * @property {() => import('../ui/address.js').Fields} place its state, for the address
 * @property {(address: import('../ui/address.js').Address) => unknown} [goTo] applies an address, in a promise if it
 *   has to load something. It is called before the view is shown.
 * @property {(address: import('../ui/address.js').Address) => void} [arrive] applies the rest, once the top bar's file
 *   has loaded
 * @property {(files: File[]) => void} [receive] gets the dropped files that match `takes`
 * @property {(file: File) => Promise<boolean>} [keeps] whether, while it is shown, it receives this file too
 * @property {(entries: import('../files/loader.js').Entry[], at?: import('../stage/picking.js').Pointer) => unknown}
 *   [placeFiles] gets dropped models, which are then not opened. It gets none when only side files were dropped.
 * @property {(file: File) => Promise<void>} [openSave] gets a dropped `.json` file, after any models of that drop
 * @property {() => void} [showFile] shows a dropped rig, in a view that ignores the top bar's menu
 */
/**
 * @typedef {object} ViewEntry
 * @property {string} title
 * @property {(lab: Lab) => View | Promise<View>} create
 * @property {boolean} [usesFile] whether it shows what the top bar's menu names
 * @property {RegExp} [takes] the names of files that open it when they are dropped
 */

/** @type {(load: () => Promise<{ createView: ViewEntry['create'] }>) => ViewEntry['create']} */
const fetched = (load) => async (lab) => (await load()).createView(lab);

/** @type {Map<string, ViewEntry>} */
export const VIEWS = new Map([
  ['rig', { title: 'Rig', create: ({ rig }) => rig, usesFile: true }],
  ['fleet', { title: 'Fleet', create: createFleetView, usesFile: true }],
  ['playground', { title: 'Playground', create: fetched(() => import('../views/playground/view.js')) }],
  ['machines', { title: 'Machines', create: fetched(() => import('../views/machines/view.js')) }],
  [
    'teardown',
    {
      title: 'Teardown',
      create: fetched(() => import('../views/teardown/view.js')),
      takes: /\.(ste?p|p21|ige?s|kicad_pcb|[ct]sv|zip)$|^teardown\.json$/i,
    },
  ],
  ['workshop', { title: 'Workshop', create: fetched(() => import('../views/workshop/view.js')) }],
]);
