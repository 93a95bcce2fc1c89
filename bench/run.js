// `npm run bench -- [NAME...] [--work=A,B] [--count=M,N] [--players=A,B]`.
// Each figure is a ratio to a peer measured in the same run.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fail, installPackages } from '../scripts/lib/run.js';

installPackages();

/** @type {Record<string, () => Promise<{ run: (options: import('./lib/options.js').Options) => unknown }>>} */
const BENCHMARKS = {
  size: () => import('./size.js'),
  playback: () => import('./playback.js'),
  'playback-chromium': () => import('./playback-chromium.js'),
  frame: () => import('./frame.js'),
  'fleet-memory': () => import('./fleet-memory.js'),
  garbage: () => import('./garbage.js'),
  'audit-latency': () => import('./audit-latency.js'),
  factory: () => import('./factory.js'),
  collapse: () => import('./collapse.js'),
  'audit-speed': () => import('./audit-speed.js'),
  'audit-exact': () => import('./audit-exact.js'),
  'audit-cores': () => import('./audit-cores.js'),
  fix: () => import('./fix.js'),
  native: () => import('./native.js'),
  'audit-scaling': () => import('./audit-scaling.js'),
  'export-scaling': () => import('./export-scaling.js'),
  teardown: () => import('./teardown.js'),
  workshop: () => import('./workshop.js'),
};

function readArguments() {
  const list = /** @type {const} */ ({ type: 'string' });
  try {
    return parseArgs({ allowPositionals: true, options: { work: list, count: list, players: list } });
  } catch (error) {
    return fail(error instanceof Error ? error.message : String(error));
  }
}

const { positionals, values: options } = readArguments();
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) fail(`unknown benchmark "${unknown}" (known: ${Object.keys(BENCHMARKS).join(', ')})`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n## ${name}`);
  const started = performance.now();
  await (await BENCHMARKS[name]()).run(options);
  console.error(`(${name} took ${Math.round((performance.now() - started) / 1000)} s)`);
}
