// Builds the board fuzzer and runs it: node tests/fuzz/run.js [SECONDS]. What fails is saved in build/fuzz.
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from '../../scripts/lib/run.js';
import { configure } from '../../scripts/lib/toolchain.js';

const seconds = Number(process.argv[2] ?? 60);
if (!Number.isInteger(seconds) || seconds < 1) fail('Usage: node tests/fuzz/run.js [SECONDS]');

// The native compiler may be GCC, but the Clang that Emscripten brings has libFuzzer, and can use GCC's library.
const env = configure('wasm');
const gcc = process.platform === 'linux' ? [`--gcc-toolchain=${env.CMAKE_PREFIX_PATH}`] : [];
const sources = readdirSync(join(ROOT, 'core', 'board'))
  .filter((file) => file.endsWith('.cpp'))
  .map((file) => `core/board/${file}`)
  .concat('core/math/order.cpp', 'core/math/trig.cpp', 'core/text/format.cpp', 'tests/fuzz/board.cpp');
const flags = ['-std=c++20', '-O1', '-gline-tables-only', '-ffp-contract=off', '-D_GLIBCXX_ASSERTIONS', '-Icore'];
const checks = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all'];
const libraries = `-Wl,-rpath,${env.CMAKE_PREFIX_PATH}/lib`;

mkdirSync(join(ROOT, 'build', 'fuzz', 'corpus'), { recursive: true });
run('clang++', [...gcc, ...flags, ...checks, ...sources, libraries, '-o', 'build/fuzz/board'], env);
const limits = [`-max_total_time=${seconds}`, '-timeout=60', '-max_len=16384'];
const output = ['-verbosity=0', '-print_funcs=0', '-print_final_stats=1', '-artifact_prefix=build/fuzz/'];
run('build/fuzz/board', [...limits, ...output, 'build/fuzz/corpus', 'tests/fixtures/boards'], env);
