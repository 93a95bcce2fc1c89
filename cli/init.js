import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { printable } from '../js/tools/printable.js';
import { RIG_MODULES } from '../js/tools/rig-file/library.js';
import { INIT_BANNER, RUNTIME_FOLDER } from '../js/tools/rig-file/paths.js';
import { runtimeFiles } from '../js/tools/rig-file/runtime-files.js';
import { declarationsIn } from './init/declarations.js';
import { EXIT, readArguments, UsageError } from './lib/command.js';
import { causeOf } from './lib/system-error.js';
import { bytesAt, ifUnchanged, writeFile, writeNewFolder } from './lib/write-file.js';

const USAGE = `Usage: riglab init DIR [--standalone]

Puts contract.js, stock.js and wreck.js in DIR, so that the rig files there can import them, and a .d.ts
beside each rig file, so that TypeScript knows its factory. Nothing is overwritten.

  --standalone         also copy the runtime into DIR/${RUNTIME_FOLDER}, so that no bundler is needed`;

/** @type {(path: string, text: string) => boolean} An empty file, as a full disk could leave, counts as none. */
function create(path, text) {
  const old = bytesAt(path);
  if (!old?.length) writeFile(path, text, ifUnchanged(old));
  return !old?.length;
}

/** @type {(path: string, created: boolean) => void} */
const tell = (path, created) =>
  console.log(printable(created ? `created ${path}` : `kept ${path}, which was already there`));

/** @param {string} folder Version 0.1 could stop half way through it. */
function isWhole(folder) {
  try {
    return [...runtimeFiles(folder).values()].every(Boolean);
  } catch {
    return false;
  }
}

/** @param {string} folder is kept or written whole, so that two releases' files never mix */
function copyRuntime(folder) {
  if (existsSync(folder)) {
    if (isWhole(folder)) return false;
    throw new Error(`${folder} is there but is not a whole runtime; delete it and run this again`);
  }
  writeNewFolder(folder, runtimeFiles().set('LICENSE', readFileSync(new URL('../LICENSE', import.meta.url), 'utf8')));
  return true;
}

/** @type {(folder: string) => unknown} */
function packageTypeOf(folder) {
  try {
    return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).type;
  } catch {
    return dirname(folder) === folder ? undefined : packageTypeOf(dirname(folder));
  }
}

/** @param {string[]} args */
export async function run(args) {
  const given = readArguments(args, { standalone: { type: 'boolean' } }, USAGE);
  if (!given) return EXIT.clean;
  if (given.positionals.length !== 1) throw new UsageError('name the one folder that holds your rig files', USAGE);
  const [folder] = given.positionals;
  const { standalone } = given.values;
  try {
    mkdirSync(folder, { recursive: true });
  } catch (/** @type {any} */ error) {
    throw new Error(
      `${folder} ${error.code === 'EEXIST' ? 'is a file; name the folder that holds it' : `cannot be made: ${causeOf(error)}`}`,
    );
  }

  if (standalone) tell(join(folder, RUNTIME_FOLDER), copyRuntime(join(folder, RUNTIME_FOLDER)));
  const from = standalone ? `./${RUNTIME_FOLDER}` : 'riglab';
  for (const name of [...RIG_MODULES.keys()].map((specifier) => basename(specifier))) {
    const path = join(folder, name);
    tell(path, create(path, `${INIT_BANNER}, for the rig files in this folder.\nexport * from '${from}/${name}';\n`));
    if (standalone && readFileSync(path, 'utf8').includes("from 'riglab/")) {
      console.error(printable(`note: ${path} still needs a bundler; delete it and run this again`));
    }
  }
  // The declarations name the package, which a standalone folder does without.
  for (const [path, text] of standalone ? [] : await declarationsIn(folder)) tell(path, create(path, text));
  if (packageTypeOf(resolve(folder)) === 'commonjs') {
    console.error(
      printable(
        `note: Node reads ${folder} as CommonJS; to import rigs in Node, give it a package.json of {"type":"module"}`,
      ),
    );
  }
  return EXIT.clean;
}
