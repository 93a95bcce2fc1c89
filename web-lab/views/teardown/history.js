// The revisions of one project, for undo and redo, and which of them is saved.

/** @import { Files } from '../../../js/tools/teardown/project-files.js' */
/**
 * @typedef {import('../../../js/tools/teardown/revise.js').Revision & { origin?: Files }} Revision One that was opened,
 *   and not made by an edit, has the files that it came from as its `origin`.
 */
/** @typedef {ReturnType<typeof createHistory>} History */

const MOST_STEPS = 100;

export function createHistory() {
  /** @type {Revision[]} */
  let steps = [];
  let at = -1;
  /** @type {{ revision: Revision, files: Files } | undefined} */
  let saved;
  return {
    /** @type {(by?: number) => Revision | undefined} The present one, or one so many steps from it. */
    step: (by = 0) => steps[at + by],
    /** What the project's folder or zip held when it was last read or written. */
    savedFiles: () => saved?.files,
    isUnsaved: () => steps[at] !== saved?.revision,
    /** @type {(revision: Revision, files: Files) => void} */
    markSaved(revision, files) {
      saved = { revision, files };
    },
    /** Makes it the present one. A new one takes the place of those that were undone. @param {Revision} revision */
    arriveAt(revision) {
      if (!steps.includes(revision)) {
        steps = [...steps.slice(0, at + 1), revision].slice(-MOST_STEPS);
        if (revision.origin) saved = { revision, files: revision.origin };
      }
      at = steps.indexOf(revision);
    },
  };
}
