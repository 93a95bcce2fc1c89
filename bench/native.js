// The core alone, native against wasm, through Google Benchmark. It needs the toolchain.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../scripts/lib/run.js';
import { build } from '../scripts/lib/toolchain.js';

export function run() {
  build('native', ['riglab-bench']);
  build('wasm', ['riglab-workloads']);
  const env = {
    RIGLAB_NODE: process.execPath,
    RIGLAB_WORKLOADS: join(ROOT, 'build/wasm/bench/native/riglab-workloads.cjs'),
  };
  const flags = ['--benchmark_format=json', '--benchmark_repetitions=5', '--benchmark_enable_random_interleaving'];
  const output = execFileSync(join(ROOT, 'build/native/bench/native/riglab-bench'), flags, { env, encoding: 'utf8' });

  /** @type {Record<string, Record<string, number>>} */
  const rows = {};
  for (const result of JSON.parse(output).benchmarks) {
    if (result.error_occurred) throw new Error(`${result.name}: ${result.error_message}`);
    if (result.aggregate_name !== 'median') continue;
    const [workload, kind] = result.name.split('/');
    rows[workload] = { ...rows[workload], [`${kind}, ms`]: Number((result.real_time / 1e6).toPrecision(3)) };
  }
  for (const row of Object.values(rows))
    row['wasm over native'] = Number((row['wasm, ms'] / row['native, ms']).toFixed(2));
  console.table(rows);
}
