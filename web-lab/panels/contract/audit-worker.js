import { notAudited } from '../../../js/internal/report.js';
import { runTool } from '../../../js/internal/snapshot.js';

addEventListener('message', ({ data: snapshot }) => {
  try {
    postMessage(JSON.parse(runTool('audit', snapshot)));
  } catch (error) {
    postMessage(notAudited(error instanceof Error ? error.message : String(error)));
  }
});
