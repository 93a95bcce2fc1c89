// Joins the game to the page.
import { createSounds } from 'riglab/sound.js';
import * as THREE from 'three';
import { censusOf, moveRed, powerOf, settle, step } from './rules.ts';
import { Sparks } from './sparks.ts';
import { createStage } from './stage.ts';
import { Pointer, TOOLS, type ToolId } from './tools.ts';
import { World } from './world.ts';

const SAVE_KEY = 'outpost';
const LONGEST_STEP = 0.25;
const EARSHOT = 36;

const element = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;
const write = (id: string, text: string | number) => {
  element(`#${id}`).textContent = String(text);
};

const canvas = element<HTMLCanvasElement>('canvas');
const { scene, camera, draw } = createStage(canvas);
const sounds = createSounds();
sounds.setListener(camera);
const world = new World((cue) => {
  if (cue.position.distanceTo(camera.position) < EARSHOT) sounds.play(cue);
});
const sparks = new Sparks();
const pointer = new Pointer(world, sparks);
scene.add(world.root, sparks.mesh);
THREE.MathUtils.seededRandom(7);
settle(world, () => THREE.MathUtils.seededRandom());

const toolButtons = (Object.keys(TOOLS) as ToolId[]).map((id) => {
  const { title, purpose, cost } = TOOLS[id];
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: title });
  button.append(Object.assign(document.createElement('small'), { textContent: cost ? `${cost} ore` : 'refund' }));
  button.addEventListener('click', () => {
    for (const other of toolButtons) other.ariaPressed = String(other === button);
    pointer.choose(id);
    write('news', `${title} ${purpose}. Drag to pan, and right-drag to turn.`);
  });
  return button;
});
element('nav').append(...toolButtons);
toolButtons[0].click();

function rayOf({ clientX, clientY }: MouseEvent): THREE.Raycaster {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  return ray;
}

const pressed = new THREE.Vector2();
canvas.addEventListener('pointerdown', ({ clientX, clientY }) => pressed.set(clientX, clientY));
canvas.addEventListener('pointermove', (event) => pointer.hover(rayOf(event)));
canvas.addEventListener('pointerleave', () => pointer.leave());
canvas.addEventListener('click', (event) => {
  sounds.resume();
  const dragged = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 5;
  if (!dragged) write('news', pointer.click(rayOf(event)));
});

let paused = false;
element('#pause').addEventListener('click', () => {
  paused = !paused;
  element('#pause').ariaPressed = String(paused);
});

function attempt(id: string, action: () => string): void {
  element(`#${id}`).addEventListener('click', () => {
    try {
      write('news', action());
    } catch (error) {
      write('news', `Could not ${id}: ${error instanceof Error ? error.message : error}`);
    }
  });
}
attempt('save', () => {
  localStorage.setItem(SAVE_KEY, JSON.stringify(world.save()));
  return `Saved ${world.buildings.size} buildings.`;
});
attempt('load', () => {
  const text = localStorage.getItem(SAVE_KEY);
  if (text === null) return 'Nothing has been saved yet.';
  world.load(JSON.parse(text));
  return `Loaded ${world.buildings.size} buildings.`;
});

function showScore(): void {
  const [blue, red] = [censusOf(world, 'blue'), censusOf(world, 'red')];
  const [ours, theirs] = [blue, red].map((census) => Object.values(census).reduce((sum, count) => sum + count));
  write('ore', Math.floor(world.ore.blue));
  write('power', `${Math.round(100 * powerOf(blue))}%`);
  write('blue', ours);
  write('red', theirs);
  if (!ours || !theirs) write('news', ours ? 'The valley is yours.' : 'The outpost has fallen.');
}

let then = performance.now();
function frame(): void {
  const now = performance.now();
  const dt = Math.min((now - then) / 1000, LONGEST_STEP);
  then = now;
  if (!paused) {
    moveRed(world, dt, Math.random);
    step(world, dt, (muzzle, { site }) => sparks.shoot(muzzle, site.clone().setY(site.y + 0.9)));
    sparks.update(dt);
  }
  showScore();
  draw();
  requestAnimationFrame(frame);
}
frame();
