// Keeps the verdict on the rig that is on the stage. The audits run off the page's thread.
import * as THREE from 'three';
import { notAudited } from '../../../js/internal/report.js';
import { importInBrowser } from '../../../js/internal/rig-file/blob-import.js';
import { addLines } from '../../../js/internal/rig-file/lines/add-lines.js';
import { parseRigFile } from '../../../js/internal/rig-file/parse.js';
import { withSeededRandomness } from '../../../js/internal/rig-file/random.js';
import { build } from '../../../js/internal/rig-file/run.js';
import { takeSnapshot } from '../../../js/internal/snapshot.js';

/** @import { FileReport } from '../../../js/internal/report.js' */
/** @import { RigSource } from '../../../js/internal/rig-file/parse.js' */
/** @typedef {{ file: string, source: string }} RigFile one that has passed its trial */

/** @param {RigSource} source imported afresh, so that its instance shares no state with the one on the stage */
export async function load(source) {
  const factory = await importInBrowser(source);
  return () => withSeededRandomness(() => build(factory, { THREE }));
}

/** An audit that a later one overtakes never settles. */
export function createWorkerAudit() {
  /** @type {Worker | null} */
  let worker = null;
  let busy = false;

  function stop() {
    worker?.terminate();
    worker = null;
    busy = false;
  }

  /** @type {(snapshot: unknown, exact: boolean) => Promise<FileReport>} */
  return (snapshot, exact) =>
    new Promise((resolve) => {
      if (busy) stop();
      worker ??= new Worker('audit-worker.js', { type: 'module' });
      worker.onmessage = ({ data }) => {
        busy = false;
        resolve(data);
      };
      worker.onerror = ({ message }) => {
        stop();
        resolve(notAudited(message ?? 'the audit worker did not start'));
      };
      worker.postMessage({ snapshot, exact });
      busy = true;
    });
}

/**
 * The audit has instances of its own, so it sees no trace of `fx` or of the part switches.
 * @param {import('../../ui/store.js').Store<import('./contract-panel.js').Verdict>} verdict
 * @returns {(rigFile: RigFile | null) => Promise<void>} null forgets the last file, and drops an audit in progress
 */
export function createAuditor(verdict) {
  const auditInWorker = createWorkerAudit();
  /** @type {RigFile | null} */
  let current = null;
  let turns = 0;

  /** @type {(text: string, exact: boolean, isOvertaken: () => boolean) => Promise<FileReport | null>} */
  async function reportOn(text, exact, isOvertaken) {
    const source = parseRigFile(text);
    const [first, second] = await Promise.all([load(source), load(source)]);
    if (isOvertaken()) return null;
    const report = await auditInWorker(takeSnapshot(first(), { exact, second }), exact);
    const findings = await addLines(report.findings, source.code, async (traced) => (await load(traced))());
    return { ...report, findings };
  }

  /** @param {RigFile | null} rigFile */
  async function audit(rigFile) {
    current = rigFile;
    const turn = ++turns;
    if (!rigFile) return;
    const { exact = false } = verdict.state;
    verdict.set({ report: 'pending' });
    const report = await reportOn(rigFile.source, exact, () => turn !== turns).catch((error) =>
      notAudited(error instanceof Error ? error.message : String(error)),
    );
    if (report && turn === turns) verdict.set({ report: { ...report, file: rigFile.file, exact } });
  }
  verdict.watch(['exact'], () => audit(current));
  return audit;
}
