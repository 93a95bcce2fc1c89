// Draws frames in Chromium. Each is cached under a hash of its inputs, so a stopped run resumes, and an edit redraws
// only the frames that it changes.
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DOCUMENT, meshPath, sourcePath } from '../../js/tools/teardown/library.js';
import { writeDocument } from '../../js/tools/teardown/write-document.js';
import { withLabPage } from '../lib/browser.js';
import { createProgress } from '../lib/progress.js';
import { overAnything, writeFile } from '../lib/write-file.js';

/** @typedef {import('../../js/tools/teardown/plan.js').TeardownDocument} TeardownDocument */
/** @typedef {{ width: number, height: number, quality: 'draft' | 'full', sampling: number }} Look */
/** @typedef {{ time: number, path: string, black: boolean, unfit: string[], missing: string[] }} Frame */

const LAB = new URL('../../web-lab/generated/', import.meta.url);
const FRAME_FILE = /^[0-9a-f]{24}(-black)?\.jpg$/;

/** @type {(folder: string, look: Look) => string} */
const framesFolder = (folder, { quality, width, height }) => resolve(folder, 'frames', `${quality}-${width}x${height}`);

/** What every frame depends on. The page's script names its chunks by their own hashes. */
function commonHash(/** @type {TeardownDocument} */ document, /** @type {string[]} */ paths, /** @type {Look} */ look) {
  const { sources, up, layers, exits, gap, materials } = document;
  const placed = sources.map(({ id, board, placement, turn }) => [id, board, placement, turn]);
  const hash = createHash('sha256').update(JSON.stringify([look, placed, up, layers, exits, gap, materials]));
  for (const path of [new URL('film-page.js', LAB), new URL('three.js', LAB), ...paths])
    hash.update(readFileSync(path));
  return hash;
}

/** @type {(folder: string, document: TeardownDocument, look: Look, times: number[]) => Promise<{ frames: Frame[], drawn: number }>} */
export async function drawFrames(folder, document, look, times) {
  // The page gets the document that is hashed. The project's own may have been edited since the run began.
  const scratch = mkdtempSync(join(tmpdir(), 'riglab-frames-'));
  const discard = () => rmSync(scratch, { recursive: true, force: true });
  process.once('exit', discard);
  try {
    const copy = resolve(scratch, DOCUMENT);
    writeFileSync(copy, writeDocument(document));
    return await drawFrom(copy, folder, document, look, times);
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/** @type {(copy: string, ...rest: Parameters<typeof drawFrames>) => ReturnType<typeof drawFrames>} */
function drawFrom(copy, folder, document, look, times) {
  const names = document.sources.map(({ id, kind }) => (kind === 'cad' ? meshPath(id) : sourcePath(id)));
  const files = [{ name: DOCUMENT, path: copy }, ...names.map((name) => ({ name, path: resolve(folder, name) }))];
  return withLabPage({ page: 'film-page.html', purpose: 'a film', files }, async (page) => {
    const film = await page.evaluateHandle((given) => /** @type {any} */ (globalThis).openFilm(given), look);
    /** @type {{ shot: string, unfit: string[], missing: string[] }[]} */
    const plans = await film.evaluate((opened, all) => opened.plan(all), times);
    const common = commonHash(
      document,
      files.slice(1).map(({ path }) => path),
      look,
    ).update(String(page.context().browser()?.version()));
    const frames = plans.map(({ shot, ...found }, index) => {
      const key = common
        .copy()
        .update(shot + found.missing)
        .digest('hex')
        .slice(0, 24);
      return { time: times[index], path: join(framesFolder(folder, look), `${key}.jpg`), black: false, ...found };
    });

    const undrawn = frames.filter(({ path }) => !existsSync(path));
    const progress = createProgress('drawing frames', undrawn.length);
    try {
      for (const frame of undrawn) {
        if (!existsSync(frame.path)) {
          const { jpeg, black } = await film.evaluate((opened, time) => opened.draw(time), frame.time);
          // Under another name, so that the next run draws and checks it again.
          if (black) Object.assign(frame, { black, path: frame.path.replace(/\.jpg$/, '-black.jpg') });
          writeFile(frame.path, Buffer.from(jpeg, 'base64'), overAnything);
        }
        progress.advance();
      }
    } finally {
      progress.finish();
    }
    return { frames, drawn: undrawn.length };
  });
}

/** Deletes the frames of this look that the film no longer uses. @type {(folder: string, look: Look, frames: Frame[]) => void} */
export function forgetOtherFrames(folder, look, frames) {
  const used = new Set(frames.map(({ path }) => path));
  const kept = framesFolder(folder, look);
  for (const name of readdirSync(kept))
    if (FRAME_FILE.test(name) && !used.has(join(kept, name))) rmSync(join(kept, name));
}
