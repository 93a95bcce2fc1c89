import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { runtimeFiles } from '../cli/lib/runtime-files.js';
import { ROOT } from '../scripts/lib/run.js';

/** @type {(text: string) => number} */
const gzipped = (text) => gzipSync(text, { level: 9 }).length;

/** @param {string[]} modules */
async function bundledSize(modules) {
  const contents = modules.map((module) => `export * from '${module}';`).join('\n');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return gzipped(outputFiles[0].text);
}

export async function run() {
  const three = await bundledSize(['three']);
  const row = (/** @type {number} */ bytes) => ({
    'bytes gzipped': bytes,
    'of three.js': Number((bytes / three).toFixed(2)),
  });
  console.table({
    'runtime, file by file as shipped': row([...runtimeFiles().values()].reduce((sum, text) => sum + gzipped(text), 0)),
    'runtime, bundled and minified': row(await bundledSize(['./js/contract.js', './js/stock.js', './js/wreck.js'])),
    'three.js, bundled and minified': row(three),
  });
}
