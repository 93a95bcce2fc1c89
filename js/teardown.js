// Opens a project that `riglab teardown` wrote, as a deployable with the clips `open` and `close`.
import { createTeardown } from './internal/teardown/deployable.js';
import { readProject } from './internal/teardown/project.js';

/** @typedef {import('./internal/teardown/types.js').Teardown} Teardown */
/** @typedef {import('./internal/teardown/types.js').PartData} PartData */

/** @type {(location: string | URL) => import('./internal/teardown/types.js').Reader} */
function readerAt(location) {
  const folder = new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  folder.pathname = folder.pathname.replace(/(\/teardown\.json|\/)?$/, '/');
  return async (path) => {
    const url = new URL(path.split('/').map(encodeURIComponent).join('/'), folder);
    const response = await fetch(url);
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  };
}

/**
 * @param {string | URL | ((path: string) => Promise<Uint8Array | null>)} project the URL of its folder or of its
 *   teardown.json, or a function that gives the bytes of a file in it
 * @param {import('./internal/teardown/types.js').TeardownOptions} options
 * @returns {Promise<Teardown>}
 */
export async function loadTeardown(project, options) {
  if (!options?.THREE) throw new TypeError('loadTeardown needs { THREE }');
  const read = typeof project === 'function' ? project : readerAt(project);
  const opened = await readProject(read, options);
  const teardown = createTeardown(opened, options);
  // On the root, so that the credit goes wherever the model is embedded or exported.
  teardown.root.userData.sources = opened.document.sources.map(({ id, licence, credit }) => ({
    file: id,
    licence,
    credit,
  }));
  return teardown;
}
