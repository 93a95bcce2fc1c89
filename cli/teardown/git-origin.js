// Asks the git repository that holds a file where it came from. Nothing that is asked runs a hook or a filter.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { fingerprintOf } from '../../js/tools/teardown/fingerprint.js';
import { publicUrl } from '../../js/tools/teardown/origin.js';
import { findProgram } from '../lib/find-program.js';

/** Git may change line endings, and keeps only a pointer to a large file. @type {(blob: Buffer, bytes: Buffer) => boolean} */
function isCheckoutOf(blob, bytes) {
  if (blob.equals(bytes)) return true;
  const pointed = /^version .*\noid sha256:(\w+)/.exec(blob.toString('latin1', 0, 200))?.[1];
  if (pointed) return pointed === createHash('sha256').update(bytes).digest('hex');
  return blob.toString('latin1') === bytes.toString('latin1').replaceAll('\r\n', '\n');
}

/**
 * Undefined without git, or for a file that the checked-out commit does not have.
 * @type {(path: string, bytes: Buffer) => import('../../js/tools/teardown/library.js').InputFile['origin']}
 */
export function gitOriginOf(path, bytes) {
  const [git, file] = [findProgram('git'), realpathSync(path)];
  if (!git) return undefined;
  // GIT_DIR and its like would point at another repository, and a partial clone must not go to the network.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const ask = (/** @type {string[]} */ ...args) => {
    const { status, stdout } = spawnSync(git, args, { cwd: dirname(file), env, maxBuffer: 2 ** 29, timeout: 60_000 });
    return status === 0 ? stdout : undefined;
  };
  const lineOf = (/** @type {string[]} */ ...args) => String(ask(...args) ?? '').split('\n')[0];
  const commit = lineOf('rev-parse', '--verify', 'HEAD');
  const blob = commit && ask('cat-file', 'blob', `${commit}:./${basename(file)}`);
  if (!blob) return undefined;
  const remote = (/** @type {string} */ name) => lineOf('config', '--get', `remote.${name}.url`);
  const url = publicUrl(remote('origin') || remote(lineOf('remote')));
  return { ...(url && { url }), commit, atCommit: fingerprintOf(isCheckoutOf(blob, bytes) ? bytes : blob) };
}
