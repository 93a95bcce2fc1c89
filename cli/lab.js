import { fileURLToPath } from 'node:url';
import { isZipped, projectAt } from '../js/tools/teardown/locate.js';
import { findRecordings, findRigFiles, listRigFiles } from './lab/inputs.js';
import { openBrowser } from './lab/open-browser.js';
import { EXIT, encodingOption, numberOption, readArguments, UsageError } from './lib/command.js';
import { writeInPlace } from './lib/write-file.js';
import { filesInZip, findProjects } from './server/projects.js';
import { serveLab } from './server/server.js';

const DEFAULT_PORT = 7447;
const LAB_FOLDER = fileURLToPath(new URL('../web-lab/generated', import.meta.url));

const USAGE = `Usage: riglab lab [FILE|DIR...] [OPTIONS]

Serves the lab to this computer only, and prints its URL. Ctrl-C stops it.
A FILE is a rig, a .glb or a .gltf; a DIR holds such files. Named files reload when saved.
A teardown project, as a folder or a .zip, can be edited and saved in the lab.

  --port N             the port; 0 picks a free one (default ${DEFAULT_PORT}, or a free one if that is taken)
  --sounds DIR         play the recordings in this folder (rig_heavy.mp3 and so on)
  --encoding NAME      the named rig files' encoding, such as shift_jis (default: detected)
  --open               open the lab in the default browser`;

/** @param {string} text */
function portFrom(text) {
  const port = numberOption('port', text, 0, 65535);
  if (!Number.isInteger(port)) throw new UsageError(`--port must be a whole number, not "${text}"`);
  return port;
}

/** @type {(content: import('./server/server.js').Content, port?: number) => ReturnType<typeof serveLab>} */
const serveOn = (content, port) =>
  serveLab(content, port ?? DEFAULT_PORT).catch((error) => {
    const problem = { EADDRINUSE: 'is in use', EACCES: 'may not be used' }[String(error.code)];
    if (!problem) throw error;
    if (port === undefined) return serveLab(content, 0);
    throw new Error(`port ${port} ${problem}; choose another, or --port 0 for any free one`);
  });

/** @param {string[]} args */
export async function run(args) {
  const given = readArguments(
    args,
    { port: { type: 'string' }, sounds: { type: 'string' }, encoding: { type: 'string' }, open: { type: 'boolean' } },
    USAGE,
  );
  if (!given) return EXIT.clean;
  const { port, sounds, open } = given.values;
  const rigPaths = given.positionals.filter((path) => !projectAt(path));
  for (const path of given.positionals.filter(isZipped)) await filesInZip(path);
  const projects = findProjects(given.positionals);
  const content = {
    folder: LAB_FOLDER,
    files: findRigFiles(rigPaths),
    listFiles: () => listRigFiles(rigPaths),
    encoding: encodingOption(given.values.encoding),
    write: writeInPlace,
    projects,
    writeProject: projects.length > 0 ? (await import('./lab/save-project.js')).writeProject : undefined,
    sounds: sounds === undefined ? [] : findRecordings(sounds),
  };
  const lab = await serveOn(content, port === undefined ? undefined : portFrom(port));

  const stopped = new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
  console.log(lab.url);
  console.error('The lab is running. Ctrl-C stops it.');
  if (open) openBrowser(lab.url);
  await stopped;
  await lab.close();
  return EXIT.clean;
}
