import { importInBrowser } from './blob-import.js';
import { RigFileError } from './error.js';
import { fetchText } from './fetch-text.js';
import { forbiddenImports, parseRigFile } from './parse.js';
import { tryInWorker } from './trial.js';

/**
 * A rig file's default export, imported into the page once the file has passed its trial in a worker.
 * @param {string | URL | Blob} file
 * @param {{ threeUrl: string | URL, speed?: number, timeout: number, signal?: AbortSignal }} options
 */
export async function loadFactory(file, { threeUrl, speed, timeout, signal }) {
  const source = parseRigFile(await fetchText(file, signal));
  const [forbidden] = forbiddenImports(source);
  if (forbidden) throw new RigFileError(forbidden.reason, forbidden.line);
  await tryInWorker(source, { threeUrl: new URL(threeUrl, document.baseURI).href, speed, timeout, signal });
  const factory = await importInBrowser(source);
  signal?.throwIfAborted();
  return factory;
}
