import { spawn } from 'node:child_process';
import { findProgram } from './find-program.js';

/** @param {string} purpose what needs it, such as "a video" */
export function findFfmpeg(purpose) {
  const found = findProgram('ffmpeg');
  if (!found) throw new Error(`${purpose} needs ffmpeg on PATH: install it with your system's package manager`);
  return found;
}

/**
 * Runs ffmpeg to its end. Give it absolute paths, as it takes others for options or protocols.
 * @param {string} program from `findFfmpeg`
 * @param {string[]} args
 * @param {AsyncIterable<Uint8Array> | Iterable<Uint8Array>} [input] for `-i pipe:0`, drawn as fast as it is taken
 */
export async function runFfmpeg(program, args, input = []) {
  const child = spawn(program, ['-hide_banner', '-loglevel', 'error', '-y', ...args], {
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  let complaints = '';
  child.stderr.on('data', (chunk) => {
    complaints = (complaints + chunk).slice(-2000);
  });
  child.stdin.on('error', () => {});
  /** @type {Promise<string | null>} */
  const failure = new Promise((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('close', (code, signal) =>
      resolve(code === 0 ? null : complaints.trim().replace(/\s*\n\s*/g, '; ') || (signal ?? `exit code ${code}`)),
    );
  });
  try {
    for await (const chunk of input) {
      if (await new Promise((written) => child.stdin.write(chunk, written))) break;
    }
  } catch (error) {
    child.kill('SIGKILL');
    await failure;
    throw error;
  }
  child.stdin.end();
  const cause = await failure;
  if (cause !== null) throw new Error(`ffmpeg failed: ${cause}`);
}
