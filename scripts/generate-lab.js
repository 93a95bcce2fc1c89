// Writes web-lab/generated, a static site. With --check, fails instead if what is there would change.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { BANNER, generatedFolder } from './lib/generated-folder.js';
import { fail, installPackages, ROOT } from './lib/run.js';

installPackages();
const esbuild = await import('esbuild');
const generated = generatedFolder('web-lab/generated');

/** @type {(...path: string[]) => string} */
const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

/** @type {(name: string, value: unknown) => void} */
const writeJson = (name, value) => generated.write(name, `${JSON.stringify(value, null, 2)}\n`);

/**
 * The page and the worker that tries rig files both import three.js, so it is a file of its own.
 * @type {import('esbuild').Plugin}
 */
const sharedThree = {
  name: 'shared-three',
  setup: (build) => build.onResolve({ filter: /^three$/ }, () => ({ path: './three.js', external: true })),
};

/** @type {(name: string, entry: string, plugins?: import('esbuild').Plugin[]) => Promise<void>} */
async function bundle(name, entry, plugins = []) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    write: false,
    plugins,
  });
  generated.write(name, `/* ${BANNER} Licences: licenses.txt */\n${outputFiles[0].text}`);
}

/** @param {string} file */
function copyExample(file) {
  const text = read('examples', 'rigs', file);
  const [, title, summary] =
    /^\/\/ ([^:\n]+): (.+)/.exec(text) ?? fail(`examples/rigs/${file} must start with "// Title: one sentence."`);
  generated.write(`examples/${file}`, text);
  return { id: basename(file, '.js'), title, summary, url: `examples/${file}` };
}

await bundle('three.js', 'node_modules/three/build/three.module.js');
await bundle('lab.js', 'web-lab/main.js', [sharedThree]);
await bundle('audit-worker.js', 'web-lab/panels/contract/audit-worker.js');
await bundle('lab.css', 'web-lab/lab.css');
for (const name of ['index.html', 'icon.svg']) generated.write(name, read('web-lab', name));

const examples = readdirSync(join(ROOT, 'examples', 'rigs')).filter((file) => file.endsWith('.js'));
writeJson('examples.json', examples.sort().map(copyExample));
writeJson('session.json', { live: false, files: [], sounds: [] });

const notices = ['three', 'acorn'].map((name) => `${name}\n\n${read('node_modules', name, 'LICENSE')}`);
generated.write('licenses.txt', [`riglab\n\n${read('LICENSE')}`, ...notices].join('\n\n'));
generated.removeTheRest();
