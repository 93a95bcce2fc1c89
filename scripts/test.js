// Sets up the toolchain and runs every check. --full adds the long sweeps.
import { findChromium } from '../cli/lib/find-chromium.js';
import { fail, installPackages, run, runPackage } from './lib/run.js';
import { build } from './lib/toolchain.js';

if (process.argv.includes('--full')) process.env.RIGLAB_FULL = '1';
try {
  findChromium('Testing');
} catch (error) {
  fail(/** @type {Error} */ (error).message);
}

/** @type {(title: string, work: () => void) => void} */
function stage(title, work) {
  const started = Date.now();
  console.log(`\n== ${title}`);
  work();
  console.log(`== ${title}: done in ${Math.round((Date.now() - started) / 1000)} s`);
}

stage('npm packages', installPackages);
stage('generated files match the sources', () => {
  run(process.execPath, ['scripts/generate.js', '--check']);
  run(process.execPath, ['scripts/generate-lab.js', '--check']);
});
for (const preset of /** @type {const} */ (['native', 'sanitize'])) {
  stage(`GoogleTest, ${preset}`, () =>
    run('ctest', ['--preset', preset, '--parallel', '--no-tests=error'], build(preset)),
  );
}
stage('parity cases', () => {
  build('native', ['riglab-parity']);
  build('wasm', ['riglab-parity']);
});
stage('linters', () => run(process.execPath, ['scripts/lint.js']));
stage('Vitest', () => runPackage('vitest', ['run']));
if (process.env.RIGLAB_FULL) stage('fuzzing', () => run(process.execPath, ['tests/fuzz/run.js', '60']));
