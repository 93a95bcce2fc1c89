import { findProgram, isProgram } from '../../cli/lib/find-program.js';

const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export const findChromium = () =>
  process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome') ?? [MAC_CHROME].find(isProgram);
