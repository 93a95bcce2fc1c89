import { notAudited } from '../../../js/internal/report.js';
import { runTool } from '../../../js/internal/snapshot.js';

addEventListener('message', ({ data: { snapshot, exact } }) => {
  try {
    postMessage(JSON.parse(runTool('audit', snapshot, { exact })));
  } catch (error) {
    postMessage(notAudited(error instanceof Error ? error.message : String(error)));
  }
});
