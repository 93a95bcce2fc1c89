import { createCamera, HOME_DIRECTION, viewOf } from '../../stage/framing.js';
import { createPainter, plainLook } from '../../stage/painter.js';

export const PORTRAIT = { width: 480, height: 400 };

/** Draws subjects at the end of their first clip, in a studio of its own so that the stage is left alone. */
export function createPortraitStudio() {
  const painter = createPainter();
  painter.setSize(PORTRAIT.width, PORTRAIT.height, 1);
  const camera = createCamera();
  camera.aspect = PORTRAIT.width / PORTRAIT.height;
  camera.updateProjectionMatrix();

  return {
    /** @type {(subject: import('../../bench/subject.js').Subject, canvas: HTMLCanvasElement) => void} */
    paint(subject, canvas) {
      const [clip] = subject.clips;
      if (clip) subject.call('setTime', clip.name, clip.duration);
      subject.call('update', 0);
      const { position, target } = viewOf(camera, subject.home, HOME_DIRECTION, 1.15);
      camera.position.copy(position);
      camera.lookAt(target);
      painter.setModel(subject.root);
      painter.fit({ box: subject.extent });
      painter.draw(camera, plainLook(), true);
      canvas.getContext('2d')?.drawImage(painter.renderer.domElement, 0, 0);
    },
    dispose: painter.dispose,
  };
}
