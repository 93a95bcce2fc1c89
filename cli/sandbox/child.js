// The process in which one rig file runs.
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { explain, lineOf, RigFileError } from '../../js/internal/rig-file/error.js';
import { providePageGlobals } from '../../js/internal/rig-file/page-globals.js';
import { build, importFactory, link } from '../../js/internal/rig-file/run.js';
import { runTool, takeSnapshot } from '../../js/internal/snapshot.js';
import { bakeRig, provideCanvas } from '../export/in-sandbox.js';
import { sendReply } from './protocol.js';
import { traceWasm } from './trace-wasm.js';

/** @type {import('./protocol.js').Job} */
const { task, source, threeUrl, limits } = JSON.parse(readFileSync(0, 'utf8'));
const exit = process.exit.bind(process);

/** @type {(error: RigFileError) => never} */
const fail = ({ reason, line }) => {
  sendReply({ reason, line });
  return exit();
};

/** A file that scatters its parts at random gets the same verdict every time. */
function seedRandomness() {
  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

async function work() {
  const THREE = await import(threeUrl).catch((error) => fail(explain('loading three.js', error)));
  if (task === 'export') provideCanvas();
  providePageGlobals();
  seedRandomness();
  const urlOf = (/** @type {string} */ name) =>
    name === 'three' ? threeUrl : new URL(`../../js/${name}`, import.meta.url).href;
  const factory = await importFactory(
    `data:text/javascript;base64,${Buffer.from(link(source, urlOf)).toString('base64')}`,
  );
  if (task === 'export') return bakeRig(build(factory, { THREE }));
  if (task === 'trace') return traceWasm((playSound) => build(factory, { THREE, playSound }));
  return runTool(task, takeSnapshot(build(factory, { THREE })));
}

new Worker(new URL('watchdog.js', import.meta.url), { workerData: limits }).unref();
Error.stackTraceLimit = 200;
process.exit = (code) => fail(new RigFileError(`the file called process.exit(${code ?? ''})`, lineOf(new Error())));
process.on('uncaughtException', (error) => fail(explain('the file', error)));
process.on('beforeExit', () =>
  fail(new RigFileError('the file never finishes loading: it awaits a promise that never settles')),
);

work().then(
  (result) => {
    sendReply({ result });
    exit();
  },
  (error) => fail(explain('the deployable', error)),
);
