import { statSync } from 'node:fs';
import { GLTF_FILE } from '../js/tools/gltf/library.js';
import { printable } from '../js/tools/printable.js';
import { exportFile } from '../js/tools/sandbox/export-file.js';
import { projectFolderAt } from '../js/tools/teardown/locate.js';
import { EXIT, readArguments, UsageError } from './lib/command.js';
import { createProgress } from './lib/progress.js';
import { RUN_OPTIONS, runSettingsFrom, runUsage } from './lib/run-settings.js';
import { isSameFile } from './lib/same-file.js';
import { checkWritable, overOwn, writeFile } from './lib/write-file.js';

/** A machine with hundreds of moving instances takes far longer to bake than any rig does to audit. */
const SECONDS = '120';

const USAGE = `Usage: riglab export FILE -o OUT.glb [OPTIONS]

Bakes a rig, with all its clips and textures, into a binary glTF for other engines, and prints the file's path.
FILE may also be a teardown project's folder or zip, a machine's file, or a bundled machine such as four-stroke-engine.
Textures painted on a canvas need the package @napi-rs/canvas.

  -o, --output FILE    the .glb to write
  --force              replace a file that riglab did not export
  --copyright TEXT     the file's copyright notice
  --no-pointers        leave out KHR_animation_pointer, on which some older loaders fail
${runUsage(SECONDS)}`;

const OPTIONS = /** @type {const} */ ({
  output: { type: 'string', short: 'o' },
  force: { type: 'boolean' },
  copyright: { type: 'string' },
  'no-pointers': { type: 'boolean' },
  ...RUN_OPTIONS,
  timeout: { type: 'string', default: SECONDS },
});
const QUIET_MS = 2000;

/** @param {string} label A bar that appears only once the baking has proved slow. */
function lateProgress(label) {
  /** @type {ReturnType<typeof createProgress> | undefined} */
  let bar;
  let [started, shown] = [0, 0];
  return {
    /** @param {number} share */
    show(share) {
      started ||= performance.now();
      if (!bar && (share === 1 || performance.now() - started < QUIET_MS)) return;
      const percent = Math.round(100 * share);
      if (bar) bar.advance(percent - shown);
      else bar = createProgress(label, 100, process.stderr, { done: percent, started });
      shown = percent;
    },
    finish: () => bar?.finish(),
  };
}

/** @param {Buffer} bytes A program that saves a glTF names itself as the generator. */
function isExport(bytes) {
  try {
    return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12))).asset.generator === 'riglab';
  } catch {
    return false;
  }
}

/** @param {string} path */
const isFolder = (path) => statSync(path, { throwIfNoEntry: false })?.isDirectory();

/** @type {(file: string, output: string) => void} */
function checkPaths(file, output) {
  if (isSameFile(file, output)) throw new UsageError(`${output} is the rig file itself; choose another output`);
  if (isFolder(file) && !projectFolderAt(file)) throw new UsageError(`${file} is a folder; name one rig file`);
  if (isFolder(output)) throw new UsageError(`${output} is a folder; name the .glb to write`);
  if (GLTF_FILE.test(file)) throw new UsageError(`${file} is glTF already; name a rig file`);
  if (!/\.glb$/i.test(output)) throw new UsageError(`the output must end in .glb, and ${output} does not`);
}

/** @param {string[]} args */
export async function run(args) {
  const given = readArguments(args, OPTIONS, USAGE);
  if (!given) return EXIT.clean;
  if (given.positionals.length !== 1) throw new UsageError('name exactly one rig file', USAGE);
  const [file] = given.positionals;
  const { output, force } = given.values;
  if (!output) throw new UsageError('name the file to write, with -o OUT.glb', USAGE);
  checkPaths(file, output);
  const guard = overOwn(isExport, 'exists and riglab did not export it', force);
  checkWritable(output, guard);

  const progress = lateProgress('Baking');
  const options = {
    copyright: given.values.copyright,
    pointers: !given.values['no-pointers'],
    onProgress: progress.show,
  };
  const { base64, warnings } = await exportFile(file, runSettingsFrom(given.values), options)
    .catch((error) => {
      throw new Error(`${file}: ${error.message}`);
    })
    .finally(progress.finish);
  for (const warning of warnings) console.error(printable(`${file}: warning: ${warning}`));
  writeFile(output, Buffer.from(base64, 'base64'), guard);
  console.log(printable(output));
  return EXIT.clean;
}
