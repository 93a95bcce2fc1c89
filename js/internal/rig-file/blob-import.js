// Imports a rig file in a page or worker, against the riglab modules that are already loaded there.
import { RIG_MODULES } from './modules.js';
import { importFactory, link } from './run.js';

const REGISTRY = 'riglab.modules';

/** @type {Map<string, string>} */
const shims = new Map();

/** @param {string} code */
export const moduleUrl = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));

/**
 * A bundler leaves riglab's modules with no URL, so each is re-exported from a module that has one.
 * @param {string} specifier
 */
function shimUrl(specifier) {
  Object.assign(globalThis, { [Symbol.for(REGISTRY)]: RIG_MODULES });
  const names = Object.keys(RIG_MODULES.get(specifier) ?? {});
  const url =
    shims.get(specifier) ??
    moduleUrl(`export const { ${names} } = globalThis[Symbol.for('${REGISTRY}')].get(${JSON.stringify(specifier)});`);
  shims.set(specifier, url);
  return url;
}

/** @param {import('./parse.js').RigSource} source */
export async function importInBrowser(source) {
  const url = moduleUrl(link(source, shimUrl));
  try {
    return await importFactory(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
