// The renderer, the evening light and the camera.
import * as THREE from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const HAZE = 0xe9cfae;
const TO_SUN = new THREE.Vector3(-44, 32, 8);

export function createStage(canvas: HTMLCanvasElement) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;

  const scene = new THREE.Scene();
  scene.background = new THREE.Color(HAZE);
  scene.fog = new THREE.Fog(HAZE, 45, 140);
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
  scene.environmentIntensity = 0.35;

  const sun = new THREE.DirectionalLight(0xffe6c4, 2.6);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, { left: -50, right: 50, top: 45, bottom: -45, near: -40, far: 130 });
  scene.add(sun, sun.target, new THREE.HemisphereLight(0x9db8ff, 0x8a6a48, 0.5));

  const camera = new THREE.PerspectiveCamera(36, 1, 2, 160);
  camera.position.set(-8, 17, 38);
  const controls = new MapControls(camera, canvas);
  Object.assign(controls, { minDistance: 12, maxDistance: 70, maxPolarAngle: 1.15, maxTargetRadius: 60 });
  controls.target.set(-2, 0, 0);
  controls.update();

  function fitWindow() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  addEventListener('resize', fitWindow);
  fitWindow();

  function draw() {
    // Whole metres, so that shadows do not shimmer as the camera pans.
    sun.target.position.copy(controls.target).round();
    sun.position.copy(sun.target.position).add(TO_SUN);
    renderer.render(scene, camera);
  }
  return { scene, camera, draw };
}
