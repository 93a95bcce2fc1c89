// The pinned compilers and libraries, installed from conda-forge into the user's cache folder.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../cli/lib/find-program.js';
import { fail, run } from './run.js';

const EMSCRIPTEN = '4.0.9'; // later versions cannot start synchronously

const PREFIXES = {
  native: [
    'glm=1.0.1',
    'nlohmann_json=3.12.0',
    'gtest=1.17.0',
    'benchmark=1.9.4',
    'cmake',
    'ninja',
    'cxx-compiler',
    'clang-format=22.1.0',
    'clang-tools=22.1.0',
  ],
  emscripten: [`emscripten=${EMSCRIPTEN}`, 'clang=21.1.8'],
  // The Binaryen that Emscripten's package pins fails to link at -O2 and above.
  binaryen: ['binaryen=121'],
};

const HOME =
  process.env.RIGLAB_TOOLCHAIN ?? join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'riglab', 'toolchain');

/** @param {keyof typeof PREFIXES} name */
function prefix(name) {
  const folder = join(HOME, name);
  const stamp = join(folder, 'riglab-packages.txt');
  const wanted = PREFIXES[name].join('\n');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return folder;

  const installer = findProgram('micromamba', 'mamba', 'conda') ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!installer) {
    fail(
      'Building riglab needs micromamba, mamba or conda on PATH, to install its compilers (about 3.5 GB) into\n' +
        `${HOME}. See https://mamba.readthedocs.io for micromamba. Using riglab needs none of this.`,
    );
  }
  console.error(`Installing ${PREFIXES[name].join(', ')} into ${folder}`);
  if (existsSync(join(folder, 'conda-meta'))) rmSync(folder, { recursive: true });
  run(installer, ['create', '-q', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', ...PREFIXES[name]]);
  writeFileSync(stamp, wanted);
  return folder;
}

/** @returns {NodeJS.ProcessEnv} */
export function nativeEnvironment() {
  const native = prefix('native');
  return {
    ...process.env,
    PATH: [join(native, 'bin'), process.env.PATH].join(delimiter),
    CMAKE_PREFIX_PATH: native,
    CXX: join(native, 'bin', 'c++'),
  };
}

/** @returns {NodeJS.ProcessEnv} */
function wasmEnvironment() {
  // The user's own flags would change the committed wasm.
  const { CXX, CXXFLAGS, LDFLAGS, EMCC_CFLAGS, EM_CONFIG, EM_CACHE, ...native } = nativeEnvironment();
  const emscripten = prefix('emscripten');
  return {
    ...native,
    PATH: [join(emscripten, 'bin'), native.PATH].join(delimiter),
    EMSCRIPTEN_ROOT: join(emscripten, 'lib', `emscripten-${EMSCRIPTEN}`),
    EM_BINARYEN_ROOT: prefix('binaryen'),
  };
}

/** @typedef {'native' | 'sanitize' | 'wasm'} Preset */

/**
 * Configures one CMake preset in build/PRESET, and returns the environment that it needs.
 * @param {Preset} preset
 */
export function configure(preset) {
  const env = preset === 'wasm' ? wasmEnvironment() : nativeEnvironment();
  run('cmake', ['--preset', preset, '--log-level=WARNING'], env);
  return env;
}

/**
 * @param {Preset} preset
 * @param {string[]} [targets] all of them by default
 */
export function build(preset, targets = []) {
  const env = configure(preset);
  run('cmake', ['--build', '--preset', preset, ...targets.flatMap((target) => ['--target', target])], env);
  return env;
}
