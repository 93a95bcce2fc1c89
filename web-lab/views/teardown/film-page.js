// The page that `riglab teardown --film` opens in a headless browser. It draws one frame at a time.

import * as THREE from 'three';
import { core } from '../../../js/tools/film/core.js';
import { createTeardown, readProject } from '../../../js/tools/teardown/library.js';
import { download } from '../../files/host.js';
import { toBox } from '../../stage/framing.js';
import { loadFonts } from './picture/assets.js';
import { drawOverlay, missingLetters } from './picture/overlay.js';
import { createPicture } from './picture/picture.js';
import { createShotPlanner } from './picture/shot-planner.js';

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const penFor = (width, height) =>
  /** @type {CanvasRenderingContext2D} */ (
    Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true })
  );

/** @param {{ width: number, height: number, quality: 'draft' | 'full', sampling: number }} options */
async function openFilm({ width, height, quality, sampling }) {
  /** @type {import('../../files/host.js').Session} */
  const { files } = await (await download('session.json')).json();
  const read = async (/** @type {string} */ path) => {
    const file = files.find(({ name }) => name === path);
    return file ? new Uint8Array(await (await download(file.url)).arrayBuffer()) : null;
  };
  const [project] = await Promise.all([readProject(read, { THREE }), loadFonts()]);
  const planner = createShotPlanner(project, { width, height });
  const [pen, scrap] = [penFor(width, height), penFor(1, 1)];
  const camera = new THREE.PerspectiveCamera();

  function buildSet() {
    const renderer = new THREE.WebGLRenderer({ depth: false });
    Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
    renderer.setSize(Math.round(width * sampling), Math.round(height * sampling), false);
    const teardown = createTeardown(project, { THREE, scale: 1 });
    const picture = createPicture(renderer, camera, quality);

    picture.setModel(teardown.root);
    picture.fit(toBox(planner.timeline.open));
    picture.resize();
    return { canvas: renderer.domElement, teardown, picture, pose: '' };
  }
  /** @type {ReturnType<typeof buildSet> | undefined} Not needed if every frame is kept from an earlier run. */
  let set;

  /** @type {(time: number, lit: number) => boolean} Says whether it came out with a black tile. */
  function drawProduct(time, lit) {
    set ??= buildSet();
    const { clip, clipTime, nudges, target } = planner.aim(camera, time);
    const pose = JSON.stringify([clip, clipTime, nudges]);
    set.teardown.setTime(clip, clipTime);
    set.picture.draw({ target: new THREE.Vector3(...target), lit, moved: pose !== set.pose, nudges });
    set.pose = pose;
    pen.clearRect(0, 0, width, height);
    pen.drawImage(set.canvas, 0, 0, width, height);
    return core().findBlackTile(pen.getImageData(0, 0, width, height).data, width) !== null;
  }

  return {
    /** @param {number[]} times */
    plan: (times) =>
      times.map((time) => {
        const shot = planner.shotAt(time);
        return { shot: JSON.stringify(shot), unfit: drawOverlay(scrap, shot), missing: missingLetters(scrap, shot) };
      }),
    /** @param {number} time */
    draw(time) {
      const shot = planner.shotAt(time);
      // A finished drawing covers the product.
      const black = shot.drawing?.paper !== 1 && drawProduct(time, shot.lit);
      drawOverlay(pen, shot);
      return { black, jpeg: pen.canvas.toDataURL('image/jpeg', 0.96).split(',')[1] };
    },
  };
}

Object.assign(globalThis, { openFilm });
