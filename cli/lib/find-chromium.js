import { join } from 'node:path';
import { findProgram, isProgram } from './find-program.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];

/** Where the installers for macOS and Windows put it, which is not on PATH. */
const usualPlaces = () => [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap((folder) =>
    folder
      ? ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].map((path) =>
          join(folder, path),
        )
      : [],
  ),
];

/** @param {string} purpose what needs it, such as "rendering" */
export function findChromium(purpose) {
  const named = process.env.CHROMIUM;
  if (named) {
    const program = isProgram(named) ? named : findProgram(named);
    if (!program) throw new Error(`CHROMIUM is set to "${named}", which is not a program`);
    return program;
  }
  const found = findProgram(...NAMES) ?? usualPlaces().find(isProgram);
  if (!found) throw new Error(`${purpose} needs Chromium or Chrome: put it on PATH, or its path in CHROMIUM`);
  return found;
}
