import * as THREE from 'three';
import createRig from './rigs/drill-rig.js';
import { createStage } from './stage.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas'));
const rig = createRig({ THREE });
scene.add(rig.root);

// Retracting and destroying both start from the standing machine; deploying starts from bare ground.
const NEXT_CLIPS = { deploy: ['retract', 'destroyed'], retract: ['deploy'], destroyed: ['deploy'] };
const buttons = document.querySelectorAll('button');

function offer(clips) {
  for (const button of buttons) button.disabled = !clips.includes(button.value);
}

function play(clip) {
  offer([]);
  rig.play(clip, { onDone: () => offer(NEXT_CLIPS[clip]) });
}

for (const button of buttons) button.addEventListener('click', () => play(button.value));
play('deploy');

let previous;
renderer.setAnimationLoop((now) => {
  rig.update((now - (previous ?? now)) / 1000);
  previous = now;
  renderer.render(scene, camera);
});
