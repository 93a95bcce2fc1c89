import { open, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/** @typedef {import('node:http').ServerResponse} Response */

/** Never cached, never taken for another type, and not to be embedded by another site. */
const GUARDS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
};

/** @type {(response: Response, status: number, text: string | Uint8Array, headers?: Record<string, string>) => void} */
export function sendText(response, status, text, headers) {
  const described = { 'content-type': 'text/plain; charset=utf-8', 'content-length': Buffer.byteLength(text) };
  response.writeHead(status, { ...GUARDS, ...described, ...headers }).end(text);
}

/** @type {(response: Response, file: { path: string, type: string } | null) => Promise<void>} */
export async function sendFile(response, file) {
  // Opening a pipe would wait for ever, so look first.
  const stats = file && (await stat(file.path).catch(() => null));
  const handle = file && stats?.isFile() && (await open(file.path).catch(() => null));
  if (!handle) return sendText(response, 404, 'Not found.');
  // No length is promised, as the file may be saved again while it is read.
  response.writeHead(200, { ...GUARDS, 'content-type': file.type });
  await pipeline(handle.createReadStream(), response);
}

/** Server-sent events, to every page that listens. */
export function createEventStream() {
  /** @type {Set<Response>} */
  const listeners = new Set();
  return {
    /** @param {Response} response */
    join(response) {
      response.writeHead(200, { ...GUARDS, 'content-type': 'text/event-stream' });
      if (response.req.method === 'HEAD') return void response.end();
      response.on('close', () => listeners.delete(response)).write('retry: 1000\n\n');
      listeners.add(response);
    },
    isHeard: () => listeners.size > 0,
    /** @param {string} data one line */
    send(data) {
      for (const listener of listeners) listener.write(`data: ${data}\n\n`);
    },
  };
}
