import { addLines } from '../../js/internal/rig-file/lines/add-lines.js';
import { runTool, takeSnapshot } from '../../js/internal/snapshot.js';

/** @import { RigSource } from '../../js/internal/rig-file/parse.js' */
/** @typedef {(source: RigSource) => Promise<() => import('../../js/contract.js').Deployable>} Loader */

/** The file runs up to three times, and what it prints is worth reading once. */
export function silenceOutput() {
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
}

/**
 * @param {Loader} load imports a fresh copy of a module, so that instances share no state
 * @param {RigSource} source
 * @param {{ exact?: boolean }} options
 */
export async function auditTask(load, source, { exact }) {
  const rig = (await load(source))();
  silenceOutput();
  const options = { exact, second: await load(source) };
  /** @type {import('../../js/internal/report.js').FileReport} */
  const report = JSON.parse(runTool('audit', takeSnapshot(rig, options), options));
  const findings = await addLines(report.findings, source.code, async (traced) => (await load(traced))());
  return { ...report, findings };
}
