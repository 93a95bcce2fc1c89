// A fixed camera on some clips, and pictures from it.
import { createCamera, HOME_DIRECTION, viewOf } from '../stage/framing.js';
import { pointsAboveGround, shownMeshes } from '../stage/meshes.js';
import { plainLook } from '../stage/painter.js';

/** @import { Clip, Subject } from '../bench/subject.js' */
/**
 * @typedef {object} Studio
 * @property {import('../stage/painter.js').Painter} painter
 * @property {Subject} subject
 * @property {import('../../js/contract.js').Cue[]} heard the cues that the subject has played
 */

const POSES_FRAMED = 16;
const MARGIN = 1.14;

/** @type {(subject: Subject, name: string) => Clip} */
export const clipNamed = ({ clips }, name) => /** @type {Clip} */ (clips.find((clip) => clip.name === name));

/** @type {(canvas: HTMLCanvasElement, type: string) => string} In base 64. */
export const pictureOf = (canvas, type) => canvas.toDataURL(type, 0.96).split(',')[1];

/**
 * @param {Studio} studio
 * @param {Clip[]} clips
 * @param {{ width: number, height: number }} size
 */
export function setUpShot({ painter, subject }, clips, { width, height }) {
  const swept = clips.flatMap(({ name, duration }) =>
    Array.from({ length: POSES_FRAMED + 1 }).flatMap((_, pose) => {
      subject.call('setTime', name, (duration * pose) / POSES_FRAMED);
      return pointsAboveGround(shownMeshes(subject.root));
    }),
  );
  const camera = createCamera();
  camera.aspect = width / height;
  const { position, target } = viewOf(camera, [...subject.home, ...swept], HOME_DIRECTION, MARGIN);
  const distance = position.distanceTo(target);
  Object.assign(camera, { near: distance / 40, far: distance * 40 }).updateProjectionMatrix();
  camera.position.copy(position);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  painter.setSize(width, height, 1);
  painter.setModel(subject.root);
  painter.fit({ box: subject.extent });

  return {
    camera,
    draw() {
      painter.draw(camera, plainLook(), true);
      return painter.renderer.domElement;
    },
  };
}
