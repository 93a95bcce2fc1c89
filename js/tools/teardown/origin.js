// Where a source file is published.

/** @import { Origin } from '../../internal/teardown/types.js' */

/** An address without its user, password, query or fragment, any of which may be a secret. @param {string} text */
export function publicUrl(text) {
  const [, host, path] = /^(?:[^/:@\s]+@)?([^/:@\s]+\.[^/:@\s]+):(?!\/\/)\/?(.+)$/.exec(text) ?? [];
  const address = host ? `ssh://${host}/${path}` : text;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.host && url.protocol !== 'file:' ? `${url.protocol}//${url.host}${url.pathname}` : undefined;
}

/**
 * The cells of FACTS.md for a source's address and commit.
 * @param {import('../../internal/teardown/types.js').Source} source
 * @param {{ origin?: Origin, fingerprint?: string }} [found] what the repository said, and the file as it is now
 */
export function originCells({ url, commit }, { origin, fingerprint } = {}) {
  const compared = commit && origin?.commit.startsWith(commit.toLowerCase());
  const state = !compared
    ? 'stated; not compared with the file'
    : origin?.atCommit === fingerprint
      ? 'the file is as committed'
      : 'the file differs from this commit';
  const address = url ? (publicUrl(url) ?? 'not a public address') : 'not stated';
  return [address, commit ? `${commit} (${state})` : 'not stated'];
}

/**
 * What an earlier run found in a repository, which the project's own copy of the file is no longer in.
 * @type {(source?: import('../../internal/teardown/types.js').Source) => Origin | undefined}
 */
export function originIn(source) {
  const { url, commit, atCommit } = source ?? {};
  return commit && atCommit ? { ...(url && { url }), commit, atCommit } : undefined;
}
