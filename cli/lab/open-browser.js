import { spawn } from 'node:child_process';

/** @type {Record<string, string[]>} */
const OPENERS = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };

/** @param {string} url */
export function openBrowser(url) {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  // Detached, so that Ctrl-C in the terminal does not close the browser too.
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('No browser could be opened; visit the URL yourself.'))
    .unref();
}
