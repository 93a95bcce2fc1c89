// `npm run bench [NAME...]`. Each figure is a ratio to a peer measured in the same run.
import { cpus } from 'node:os';
import { fail, installPackages } from '../scripts/lib/run.js';

installPackages();

/** @type {Record<string, () => Promise<{ run: () => unknown }>>} */
const BENCHMARKS = {
  size: () => import('./size.js'),
  'audit-scaling': () => import('./audit-scaling.js'),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) fail(`unknown benchmark "${unknown}" (known: ${Object.keys(BENCHMARKS).join(', ')})`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n## ${name}`);
  await (await BENCHMARKS[name]()).run();
}
