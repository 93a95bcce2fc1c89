// What the machine does. Its shapes are in model.jsx.
import { sliderCrank } from 'riglab/machine.js';

export const LINKAGE = { crank: 0.5, rod: 1.7 };

export const press = {
  id: 'crank-press',
  rpm: { min: 5, default: 30, max: 120 },
  parts: [{ id: 'wheel' }, { id: 'rod' }, { id: 'ram' }],
  steps: [
    { id: 'return', title: 'Return', phase: 0 },
    { id: 'stroke', title: 'Stroke', phase: 0.5 },
  ],
  tour: {
    steps: [
      { caption: 'The wheel stores energy between strokes.', highlight: ['wheel'], playback: 'play', rpm: 60 },
      {
        caption: 'Near the end of its travel the ram barely moves, so its force is at its greatest.',
        highlight: ['ram'],
        phase: 0.95,
        playback: 'pause',
      },
    ],
  },
  update({ part, angle }) {
    const { position, rodAngle } = sliderCrank(LINKAGE, angle);
    part('wheel').rotation.z = angle;
    part('rod').position.set(LINKAGE.crank * Math.cos(angle), LINKAGE.crank * Math.sin(angle), 0);
    part('rod').rotation.z = rodAngle;
    part('ram').position.x = position;
  },
};
