// What the server offers: the examples, and under `riglab lab` the files named on its command line.

/**
 * @typedef {object} Session
 * @property {boolean} live
 * @property {string} [encoding] that of the rig files, if it was named
 * @property {string} [view] the one to open on
 * @property {{ name: string, url: string }[]} files
 * @property {{ name: string, url: string }[]} [projects] teardowns' folders and zips
 * @property {{ id: import('../../js/contract.js').Cue['id'], url: string }[]} sounds
 */
/** @typedef {{ id: string, title: string, summary: string, url: string }} Example */

/** @param {string} url */
export async function download(url) {
  const response = await fetch(url, { cache: 'no-store' }).catch((cause) => {
    throw new Error('the server does not answer; is `riglab lab` still running?', { cause });
  });
  if (response.status === 404 && url.startsWith('session/')) throw new Error('the file has been renamed or deleted');
  if (!response.ok) throw new Error(`could not fetch ${url}: HTTP ${response.status}`);
  return response;
}

/** @type {(project: { name: string, url: string }) => import('../../js/tools/teardown/library.js').Reader} */
export const projectReader =
  ({ name, url }) =>
  async (path) => {
    const address = `${url}/${path.split('/').map(encodeURIComponent).join('/')}`;
    const response = await fetch(address, { cache: 'no-store' }).catch(() => {
      throw new Error(`could not fetch ${path} of ${name}; is \`riglab lab\` still running?`);
    });
    if (response.status === 409) throw new Error(await response.text());
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
  };

/** @type {(url: string, read: Uint8Array, bytes: Uint8Array) => Promise<void>} Only if the file still holds `read`. */
export async function upload(url, read, bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', read.slice()));
  const headers = { 'if-match': `"${Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')}"` };
  const response = await fetch(url, { method: 'PUT', headers, body: bytes.slice() }).catch(() => null);
  if (!response?.ok) throw new Error((await response?.text()) ?? 'the server has stopped');
}

/** `watchSaves` reports this address when the list of files has changed. */
export const SESSION = 'session.json';

/** @returns {Promise<Session & { examples: Example[] }>} */
export async function readHost() {
  const [session, examples] = await Promise.all(
    [SESSION, 'examples.json'].map(async (url) => (await download(url)).json()),
  );
  return { ...session, examples };
}

/**
 * A browser allows six connections to a server across all its tabs, and a stream holds one, so only a visible tab
 * listens. Saves may have been missed whenever `onLink` reports a connection.
 * @param {{ onSaved: (url: string) => void, onLink: (connected: boolean) => void }} handlers
 */
export function watchSaves({ onSaved, onLink }) {
  /** @type {EventSource | undefined} */
  let events;
  function listenIfVisible() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource('events');
    events.onmessage = ({ data }) => onSaved(data);
    events.onopen = () => onLink(true);
    events.onerror = () => onLink(false);
  }
  document.addEventListener('visibilitychange', listenIfVisible);
  listenIfVisible();
}
