import RAPIER from '@dimforge/rapier3d-compat';
import { createBehaviors, createItemSounds, createRapierColliders, webSocketTransport } from 'riglab/behavior.js';
import * as THREE from 'three';
import { createDoor } from './door.js';
import { createPacer } from './pacer.js';

const [canvas, button] = ['canvas', 'button'].map((tag) => document.querySelector(tag));
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(40);
camera.position.set(3.6, 2.8, 6);
camera.lookAt(0, 0.9, 0);
const sun = new THREE.DirectionalLight(0xfff2e0, 2.2).translateX(-2).translateY(5).translateZ(4);
sun.castShadow = true;
const ground = new THREE.Mesh(
  new THREE.CircleGeometry(9).rotateX(-Math.PI / 2),
  new THREE.ShadowMaterial({ opacity: 0.2 }),
);
ground.receiveShadow = true;
const scene = new THREE.Scene().add(sun, ground, new THREE.HemisphereLight(0xffffff, 0x8d8373, 1.4));
scene.background = new THREE.Color(0xc4d2dc);

const sounds = createItemSounds();
sounds.setListener(camera);
addEventListener('pointerdown', sounds.resume);

const behaviors = createBehaviors({
  THREE,
  transport: webSocketTransport('/relay', location.hash.slice(1) || 'lobby'),
  playSound: sounds.play,
  onChange({ on }) {
    button.textContent = on ? 'Shut' : 'Open';
  },
});
const door = createDoor();
const uuid = behaviors.add(door, { spec: { type: 'door', clip: 'open', trigger: 'click', sound: 'door' } });
behaviors.listen({ element: canvas, camera, scene });
button.addEventListener('click', () => behaviors.trigger(uuid));

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const colliders = createRapierColliders(RAPIER, world);
const pacer = createPacer(world);
scene.add(door.root, pacer.mesh);

function fitWindow() {
  renderer.setSize(innerWidth * devicePixelRatio, innerHeight * devicePixelRatio, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

let previous;
renderer.setAnimationLoop((now) => {
  world.timestep = Math.min((now - (previous ?? 0)) / 1000, 0.1);
  previous = now;
  behaviors.update();
  colliders.sync(behaviors.colliders());
  world.step();
  pacer.step(world.timestep);
  renderer.render(scene, camera);
});
