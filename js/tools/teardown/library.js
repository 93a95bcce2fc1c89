// Re-exports internals that the command and the lab share with `riglab/teardown.js`.
export { createTeardown } from '../../internal/teardown/deployable.js';
export {
  COLOR,
  COMMIT,
  DOCUMENT,
  ENDINGS,
  FINISHES,
  MAX_SECONDS,
  MOTIONS,
  MOVES,
  OPENINGS,
  readDocument,
} from '../../internal/teardown/document.js';
export { readProject } from '../../internal/teardown/project.js';
export { formatOf, meshPath, sourcePath } from '../../internal/teardown/sources.js';

/** @typedef {import('../../internal/teardown/project.js').Project} Project */
/** @typedef {import('../../internal/teardown/types.js').Choices} Choices */
/** @typedef {import('../../internal/teardown/types.js').FilmFrame} FilmFrame */
/** @typedef {import('../../internal/teardown/types.js').InputFile} InputFile */
/** @typedef {import('../../internal/teardown/types.js').Notice} Notice */
/** @typedef {import('../../internal/teardown/types.js').Reader} Reader */
/** @typedef {import('../../internal/teardown/types.js').TeardownDocument} TeardownDocument */
/** @typedef {import('../../internal/teardown/types.js').Timeline} Timeline */
