import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';

/**
 * Has `write` make the file under another name with the same ending, then moves it into place. A failure or a Ctrl-C
 * therefore leaves what was there before.
 * @param {string} path its folder is made if need be
 * @param {(draft: string) => unknown} write gets an absolute path
 */
export async function writeAtomically(path, write) {
  const folder = dirname(resolve(path));
  const draft = join(folder, `.${basename(path).slice(0, 40)}.${process.pid}${extname(path)}`);
  const discard = () => rmSync(draft, { force: true });
  mkdirSync(folder, { recursive: true });
  process.once('exit', discard);
  try {
    await write(draft);
    renameSync(draft, path);
  } finally {
    process.off('exit', discard);
    discard();
  }
}
