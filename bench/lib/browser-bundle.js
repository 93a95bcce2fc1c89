import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../../scripts/lib/run.js';
import { SHARED_FOLDER, SHARED_RIGS } from './shared-rigs.js';

/** @type {(name: string) => string} */
const loaderEntry = (name) =>
  `${JSON.stringify(name)}: () => import(${JSON.stringify(join(SHARED_FOLDER, `${name}.js`))})`;

/**
 * A page cannot read the rig files from disk, so its `shared-rigs.js` has them built in.
 * @type {import('esbuild').Plugin}
 */
const sharedRigs = {
  name: 'shared-rigs',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]shared-rigs\.js$/ }, () => ({
      contents: `const rigs = { ${SHARED_RIGS.map(loaderEntry)} };
        export const loadSharedRig = async (name) => (await rigs[name]()).default;`,
    }));
    bundler.onResolve({ filter: /^\.\// }, ({ path, resolveDir }) =>
      resolveDir === SHARED_FOLDER ? { path: join(ROOT, 'js', path) } : undefined,
    );
  },
};

/**
 * One ES module. What the source imports dynamically still runs only when asked for.
 * @param {URL} module
 */
export async function bundleForBrowser(module) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(module)],
    bundle: true,
    format: 'esm',
    plugins: [sharedRigs],
    write: false,
  });
  return outputFiles[0].text;
}
