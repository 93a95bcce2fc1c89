import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram, isProgram } from './find-program.js';

const NAME = 'riglab-native';
const HOW_TO_BUILD =
  'Build it with `npm run build:native` in a checkout of riglab, then put build/native/riglab-native on PATH or name it with --native.';

/** @param {string} [named] the value of --native */
export function findNative(named) {
  if (named !== undefined) {
    if (isProgram(named)) return resolve(named);
    throw new Error(`--native: "${named}" is not a program. ${HOW_TO_BUILD}`);
  }
  const checkouts = [fileURLToPath(new URL('../..', import.meta.url)), process.cwd()];
  const found = findProgram(NAME) ?? checkouts.map((root) => join(root, 'build', 'native', NAME)).find(isProgram);
  if (!found) throw new Error(`${NAME} was not found. ${HOW_TO_BUILD}`);
  return found;
}

/** @type {(program: string, dump: string, seconds: number) => Promise<unknown>} */
export const traceNative = (program, dump, seconds) =>
  new Promise((done, reject) => {
    const options = { maxBuffer: 2 ** 29, timeout: Math.ceil(seconds * 1000) };
    const child = execFile(program, ['trace', '-'], options, (error, stdout, stderr) => {
      if (error)
        return reject(new Error(`${program} failed: ${stderr.trim() || (error.signal ?? `exit code ${error.code}`)}`));
      try {
        done(JSON.parse(stdout));
      } catch {
        reject(new Error(`${program} printed no trace; is it ${NAME}?`));
      }
    });
    child.stdin?.on('error', () => {}).end(dump);
  });
