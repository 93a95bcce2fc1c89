// Finds the texts that leave the picture or have no font, frame by frame as `--film` does, but without the product.
import { FRAMES_PER_SECOND } from '../../../js/tools/film/core.js';
import { faultsOf } from '../../../js/tools/film/frame-faults.js';
import { el } from '../../ui/dom.js';
import { drawOverlay, missingLetters } from './picture/overlay.js';
import { createShotPlanner } from './picture/shot-planner.js';

const FRAME = { width: 1920, height: 1080 };
/** It works for this long at a time, so that the page stays responsive. */
const SLICE_MS = 12;

/** Keeps `faults` up to date: the timing's at once, and the frames' when they are known. */
/** @param {import('./state.js').TeardownStore} store */
export function watchFaults(store) {
  const canvas = el('canvas', { width: 1, height: 1 });
  const scrap = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
  const rest = () => new Promise((resume) => setTimeout(resume));

  store.watch(['opened'], async ({ opened }) => {
    if (!opened) return;
    const timing = opened.timeline.check();
    store.set({ faults: timing, checking: true });
    await rest();
    const planner = createShotPlanner(opened.project, FRAME);
    const frames = [];
    let since = 0;
    for (let frame = 0; frame < Math.round(opened.timeline.seconds * FRAMES_PER_SECOND); frame++) {
      if (performance.now() - since > SLICE_MS) {
        await rest();
        if (store.state.opened !== opened) return;
        since = performance.now();
      }
      const time = frame / FRAMES_PER_SECOND;
      const shot = planner.shotAt(time);
      frames.push({ time, unfit: drawOverlay(scrap, shot), missing: missingLetters(scrap, shot) });
    }
    store.set({ faults: [...timing, ...faultsOf(frames)], checking: false });
  });
}
