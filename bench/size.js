import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { runtimeFiles } from '../js/tools/rig-file/runtime-files.js';
import { ROOT } from '../scripts/lib/run.js';

const RUNTIME = ['./js/contract.js', './js/stock.js', './js/wreck.js'];

/** @type {(text: string) => number} */
const gzipped = (text) => gzipSync(text, { level: 9 }).length;

/** @type {(modules: string[], more?: string) => Promise<number>} */
async function bundledSize(modules, more = '') {
  const contents = modules.map((module) => `export * from '${module}';\n`).join('') + more;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipped(outputFiles[0].text);
}

/** What a game ships, in bytes: the three modules that a rig file imports, bundled, minified and gzipped. */
export const runtimeSize = () => bundledSize(RUNTIME);

const sizeWithoutCollapse = () =>
  bundledSize(['./js/contract.js', './js/stock.js'], "export { wreckClip } from './js/wreck.js';");

export const RUNTIME_BUDGET = 52 * 1024;

export async function run() {
  const three = await bundledSize(['three']);
  const row = (/** @type {number} */ bytes) => ({
    'bytes gzipped': bytes,
    'of three.js': Number((bytes / three).toFixed(2)),
  });
  console.table({
    'runtime, bundled and minified': row(await runtimeSize()),
    'the same, for a game that does not call collapse': row(await sizeWithoutCollapse()),
    'its budget': row(RUNTIME_BUDGET),
    'runtime, file by file with no bundler': row(
      [...runtimeFiles().values()].reduce((sum, text) => sum + gzipped(text), 0),
    ),
    'added by game.js': row((await bundledSize([...RUNTIME, './js/game.js'])) - (await runtimeSize())),
    'added by placing.js': row((await bundledSize([...RUNTIME, './js/placing.js'])) - (await runtimeSize())),
    'added by fleet.js': row((await bundledSize([...RUNTIME, './js/fleet.js'])) - (await runtimeSize())),
    'three.js, bundled and minified': row(three),
  });
}
