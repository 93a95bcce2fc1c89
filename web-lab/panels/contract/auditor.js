// Runs the audits off the page's thread.
import { notAudited } from '../../../js/internal/report.js';
import { takeSnapshot } from '../../../js/internal/snapshot.js';

/** @import { FileReport } from '../../../js/internal/report.js' */

export function createAuditor() {
  /** @type {Worker | null} */
  let worker = null;
  let busy = false;

  function stop() {
    worker?.terminate();
    worker = null;
    busy = false;
  }

  /**
   * Reads the rig at once, so the caller may then pose it freely. An audit that a later one overtakes never settles.
   * @param {unknown} rig
   * @returns {Promise<FileReport>}
   */
  return (rig) =>
    new Promise((resolve) => {
      if (busy) stop();
      try {
        worker ??= new Worker('audit-worker.js', { type: 'module' });
        worker.onmessage = ({ data }) => {
          busy = false;
          resolve(data);
        };
        worker.onerror = ({ message }) => {
          stop();
          resolve(notAudited(message ?? 'the audit worker did not start'));
        };
        worker.postMessage(takeSnapshot(rig));
        busy = true;
      } catch (error) {
        resolve(notAudited(error instanceof Error ? error.message : String(error)));
      }
    });
}
