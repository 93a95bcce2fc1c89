import { parentPort } from 'node:worker_threads';
import { tessellate } from '../../js/internal/teardown/tessellate.js';
import { requireOptional } from '../lib/optional.js';

const start = requireOptional('occt-import-js', 'reading STEP and IGES');
parentPort?.once('message', async (job) => parentPort?.postMessage(await tessellate(start, job)));
