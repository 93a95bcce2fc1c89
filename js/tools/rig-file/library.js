// Re-exports internals that the command and the lab share with `riglab/load.js`.
export { explain, RigFileError } from '../../internal/rig-file/error.js';
export { RIG_MODULES } from '../../internal/rig-file/modules.js';
export { forbiddenImports, parseRigFile, syntaxTree } from '../../internal/rig-file/parse.js';
export { checkSize, normalise } from '../../internal/rig-file/text.js';

/** @typedef {import('../../internal/rig-file/parse.js').RigSource} RigSource */
