import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { startRelay } from '../../js/relay.js';
import { GLTF_FILE } from '../../js/tools/gltf/library.js';
import { findSideFile, sideFilesOf } from '../../js/tools/gltf/side-files.js';
import { findAsset, findVendored } from './assets.js';
import { sendFromProject, watchedFileOf } from './projects.js';
import { createEventStream, sendFile, sendText } from './responses.js';
import { saveProject, saveRig } from './save.js';
import { poll, watchSaves } from './watch-saves.js';

/**
 * @typedef {object} Content All that the server gives out.
 * @property {string} folder the built lab
 * @property {{ name: string, path: string }[]} files
 * @property {() => Content['files']} [listFiles] the files as they are now, for folders that gain and lose some
 * @property {string} [encoding] that of the rig files, for the page to decode them with
 * @property {import('./save.js').Write} [write] lets the page save the rig files; without it, nothing is written
 * @property {{ id: string, path: string }[]} sounds
 * @property {{ name: string, path: string }[]} [projects] teardowns' folders and zips
 * @property {import('./save.js').WriteProject} [writeProject] lets the page save those
 */

const RELIST_MS = 1000;

/**
 * Made from the path, so that a page left open across a restart gets the same file or none, never another.
 * @param {string} path
 */
const urlOf = (path) => `session/${createHash('sha256').update(path).digest('hex').slice(0, 16)}`;

/**
 * Another site can point its own name at 127.0.0.1, but its requests then carry that name.
 * @param {import('node:http').IncomingMessage} request
 */
function isAddressedHere({ headers, socket }) {
  const match = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::(\d+))?$/i.exec(headers.host ?? '');
  return match !== null && Number(match[1] ?? 80) === socket.localPort;
}

/**
 * Serves the lab on loopback. Rejects with Node's own error if it cannot listen.
 * @param {Content} content
 * @param {number} port 0 for any free one
 */
export async function serveLab(
  { folder, files, listFiles, encoding, write, writeProject, sounds, projects = [] },
  port,
) {
  const named = new Map(sounds.map(({ path }) => [`/${urlOf(path)}`, { path, type: 'application/octet-stream' }]));
  const projectPaths = new Map(projects.map(({ path }) => [`/${urlOf(path)}`, path]));
  const watched = projects.map(({ path }) => ({ path: watchedFileOf(path), url: urlOf(path) }));
  const events = createEventStream();
  let session = '';

  /** @param {Content['files']} found Pages are told if the list has changed. */
  function offer(found) {
    files = found;
    for (const { path } of files) {
      const url = urlOf(path);
      if (named.has(`/${url}`)) continue;
      named.set(`/${url}`, { path, type: 'text/plain' });
      watched.push(...[path, ...sideFilesOf(path).values()].map((each) => ({ path: each, url })));
    }
    const before = session;
    session = JSON.stringify({
      live: true,
      encoding,
      files: files.map(({ name, path }) => ({ name, url: urlOf(path) })),
      sounds: sounds.map(({ id, path }) => ({ id, url: urlOf(path) })),
      projects: projects.length > 0 ? projects.map(({ name, path }) => ({ name, url: urlOf(path) })) : undefined,
      view: projects.length > 0 && files.length === 0 ? 'teardown' : undefined,
    });
    if (session !== before) events.send('session.json');
  }
  offer(files);
  const relist = () => listFiles && offer(listFiles());

  /** @type {(request: import('node:http').IncomingMessage, response: import('./responses.js').Response) => Promise<void>} */
  async function answer(request, response) {
    if (!isAddressedHere(request)) return sendText(response, 403, 'Use the URL that `riglab lab` printed.');
    const [path] = (request.url ?? '').split('?');
    const [, projectUrl = '', below] = /^(\/session\/\w+)(?:\/(.*))?$/.exec(path) ?? [];
    const project = projectPaths.get(projectUrl);
    if (writeProject && project && below === undefined && request.method === 'PUT')
      return saveProject(request, response, project, writeProject);
    if (write && request.method === 'PUT') {
      const rig = files.find((each) => path === `/${urlOf(each.path)}` && !GLTF_FILE.test(each.path));
      return saveRig(request, response, rig && { path: rig.path, encoding }, write);
    }
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return sendText(response, 405, 'Only GET and HEAD are accepted.', { allow: 'GET, HEAD' });
    if (!path.startsWith('/')) return sendText(response, 400, 'The request must name a path.');
    if (path === '/session.json') {
      relist();
      return sendText(response, 200, session, { 'content-type': 'application/json' });
    }
    if (path === '/events') return events.join(response);
    if (project && below) return sendFromProject(response, project, below);
    const file =
      named.get(path) ?? findSideFile(named, path) ?? (await findVendored(path)) ?? (await findAsset(folder, path));
    if (!file && path === '/') return sendText(response, 503, 'The lab is not built; run `npm run generate`.');
    return sendFile(response, file);
  }

  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stopListing = poll(() => events.isHeard() && relist(), RELIST_MS);
  const stopWatching = watchSaves(watched, ({ url }) => events.send(url));
  const { port: chosen } = /** @type {import('node:net').AddressInfo} */ (server.address());
  // The playground's peers meet here. Only the lab's own pages may, not those of other servers on this computer.
  const origins = ['localhost', '127.0.0.1', '[::1]'].map((name) => `http://${name}:${chosen}`);
  const relay = await startRelay({ server, origins });

  return {
    url: `http://127.0.0.1:${chosen}/`,
    async close() {
      stopListing();
      stopWatching();
      await relay.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
