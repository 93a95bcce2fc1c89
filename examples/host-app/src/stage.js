import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const SKY = 0xb7c9d9;

/** What a rig needs from its host: opaque ground at y = 0, a light, and an environment for its metal to reflect. */
export function createStage(canvas) {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.ACESFilmicToneMapping;

  const scene = new THREE.Scene();
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, 16, 50);
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
  scene.environmentIntensity = 0.5;

  const sun = new THREE.DirectionalLight(0xfff0dd, 2.6);
  sun.position.set(-3, 9, 7);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.02;

  const ground = new THREE.Mesh(
    new THREE.CircleGeometry(60).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: 0x6b5c47 }),
  );
  ground.receiveShadow = true;
  scene.add(sun, ground);

  const camera = new THREE.PerspectiveCamera(40, 1, 0.5, 100);
  camera.position.set(6, 4.5, 8.5);
  camera.lookAt(0, 1.8, 0);

  const fitWindow = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', fitWindow);
  fitWindow();
  return { renderer, scene, camera };
}
