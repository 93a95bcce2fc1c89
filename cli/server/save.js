// Saves what the lab's page sends: a mended rig file, or an edited teardown project.
import { createHash } from 'node:crypto';
import { checkSize } from '../../js/tools/rig-file/library.js';
import { readRigText } from '../../js/tools/rig-file/read.js';
import { GENERATED, isProjectFile } from '../../js/tools/teardown/project-files.js';
import { causeOf } from '../lib/system-error.js';
import { sendText } from './responses.js';

/** @import { IncomingMessage } from 'node:http' */
/** @typedef {(path: string, read: Uint8Array, bytes: Uint8Array) => Promise<void>} Write refuses if `read` is stale */
/**
 * @typedef {(path: string, changed: Map<string, Uint8Array>, isExpected: (document?: Uint8Array | null) => boolean) =>
 *   Promise<boolean>} WriteProject false, with nothing written, if its teardown.json is not the one expected
 */

const NOT_FROM_LAB = "only the lab's own page may save a file";

/** @param {IncomingMessage} request */
const isFromLab = ({ headers }) => headers.origin === `http://${headers.host}`;

/** @param {Uint8Array} bytes */
const tagOf = (bytes) => `"${createHash('sha256').update(bytes).digest('hex')}"`;

/** @type {(request: IncomingMessage, checkLength: (size: number) => void) => Promise<Buffer>} */
async function bodyOf(request, checkLength) {
  const size = Number(request.headers['content-length']);
  if (!(size > 0)) throw new Error('the request is empty, or does not give its length');
  checkLength(size);
  return Buffer.concat(await request.toArray());
}

/**
 * Answers a PUT whose Host has been checked. Its `If-Match` holds the SHA-256 of the bytes that were mended.
 * @param {IncomingMessage} request
 * @param {import('./responses.js').Response} response
 * @param {{ path: string, encoding?: string } | undefined} rig the named rig file at the request's URL
 * @param {Write} write
 */
export async function saveRig(request, response, rig, write) {
  if (!isFromLab(request)) return sendText(response, 403, NOT_FROM_LAB);
  if (!rig) return sendText(response, 403, 'only a rig file that `riglab lab` was started on can be saved');
  const bytes = await bodyOf(request, checkSize).catch((/** @type {Error} */ error) => error);
  if (bytes instanceof Error) return sendText(response, 400, bytes.message);
  try {
    const { bytes: read } = await readRigText(rig.path, rig.encoding);
    if (tagOf(read) !== request.headers['if-match'])
      return sendText(response, 412, 'it has changed on disk since it was mended, and was left as it is');
    await write(rig.path, read, bytes);
    sendText(response, 200, 'Saved.');
  } catch (/** @type {any} */ error) {
    sendText(response, 409, error.cause?.syscall ? causeOf(error.cause) : error.message);
  }
}

/** @param {IncomingMessage} request The readers are loaded only now, so that the lab starts without them. */
async function projectFilesIn(request) {
  const { checkZipSize, unzip } = await import('../../js/tools/teardown/archive.js');
  const { DOCUMENT, readDocument } = await import('../../js/tools/teardown/library.js');
  const files = unzip(await bodyOf(request, checkZipSize));
  const stray = [...files.keys()].find((name) => !isProjectFile(name));
  if (stray !== undefined) throw new Error(`${stray} is no part of a project`);
  const document = files.get(DOCUMENT);
  if (!document || !files.has(GENERATED)) throw new Error(`a save must hold ${DOCUMENT} and ${GENERATED}`);
  readDocument(document);
  return files;
}

/**
 * The same for a project. The body is a zip of the files that changed, and `If-Match` is of the teardown.json on disk.
 * @param {IncomingMessage} request
 * @param {import('./responses.js').Response} response
 * @param {string} path the project's folder or zip
 * @param {WriteProject} write
 */
export async function saveProject(request, response, path, write) {
  if (!isFromLab(request)) return sendText(response, 403, NOT_FROM_LAB);
  const files = await projectFilesIn(request).catch((/** @type {Error} */ error) => error);
  if (files instanceof Error) return sendText(response, 400, files.message);
  try {
    const isExpected = (/** @type {Uint8Array | null | undefined} */ document) =>
      tagOf(document ?? new Uint8Array()) === request.headers['if-match'];
    if (await write(path, files, isExpected)) sendText(response, 200, 'Saved.');
    else sendText(response, 412, 'its teardown.json has changed on disk, and was left as it is');
  } catch (/** @type {any} */ error) {
    sendText(response, 409, error.message);
  }
}
