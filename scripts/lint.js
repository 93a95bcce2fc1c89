// Biome, the type checker, clang-format and clang-tidy. With --fix, formats instead of checking.
// With paths, clang-tidy reads only the files under them.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { inParallel } from '../cli/lib/pool.js';
import { filesIn } from './lib/generated-folder.js';
import { fail, installPackages, ROOT, run, runPackage } from './lib/run.js';
import { configure, nativeEnvironment } from './lib/toolchain.js';

installPackages();
const env = nativeEnvironment();
const cpp = ['bench/native', 'core', 'native', 'wasm', 'tests/native', 'tests/parity']
  .flatMap((folder) => filesIn(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((path) => /\.[ch]pp$/.test(path));

if (process.argv.includes('--fix')) {
  run('clang-format', ['-i', ...cpp], env);
  runPackage('biome', ['check', '--write']);
  process.exit();
}

runPackage('biome', ['check', '--error-on-warnings']);
runPackage('tsc', ['-p', '.']);
runPackage('tsc', ['-p', 'examples/rigs']);
run('clang-format', ['--dry-run', '--Werror', ...cpp], env);

configure('native');
const { EMSCRIPTEN_ROOT } = configure('wasm');
const SYSROOT = join(EMSCRIPTEN_ROOT ?? '', 'cache', 'sysroot');
// clang-tidy's package has no built-in headers, so it borrows those of Emscripten's clang.
const CLANG_HEADERS = join(EMSCRIPTEN_ROOT ?? '', '..', 'clang', '21');
// em++ adds these itself, so the compilation database lacks them.
const WASM_FLAGS = ['--target=wasm32-unknown-emscripten', `--sysroot=${SYSROOT}`, `-isystem${SYSROOT}/include/compat`];

/** @type {(path: string) => Promise<string>} Its complaints. */
function tidy(path) {
  const where = path.startsWith('wasm')
    ? ['-p=build/wasm', ...WASM_FLAGS.map((flag) => `--extra-arg=${flag}`)]
    : ['-p=build/native', `--extra-arg=-isystem${env.CMAKE_PREFIX_PATH}/include`];
  const child = spawn('clang-tidy', ['--quiet', `--extra-arg=-resource-dir=${CLANG_HEADERS}`, ...where, path], {
    cwd: ROOT,
    env,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  return new Promise((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('close', (code) => resolve(code === 0 ? '' : output || `clang-tidy failed on ${path}`));
  });
}

const only = process.argv.slice(2);
let failures = 0;
for await (const complaints of inParallel(
  cpp.filter((path) => path.endsWith('.cpp') && (only.length === 0 || only.some((start) => path.startsWith(start)))),
  tidy,
)) {
  if (!complaints) continue;
  console.error(complaints);
  failures++;
}
if (failures > 0) fail(`clang-tidy failed on ${failures} files`);
console.log(`Linters are clean, on ${cpp.length} C++ files too.`);
