import * as THREE from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const KEY_DIRECTION = new THREE.Vector3(-0.42, 0.8, 0.62).normalize();

/**
 * A warm key that casts the shadows, a cool rim from behind, and a room for metal to reflect.
 * @param {THREE.WebGLRenderer} renderer
 * @param {THREE.Scene} scene
 */
export function addLights(renderer, scene) {
  function captureRoom() {
    const [generator, room] = [new THREE.PMREMGenerator(renderer), new RoomEnvironment()];
    renderer.autoClear = true;
    scene.environment = generator.fromScene(room, 0.04, 0.1, 100, { size: 64 }).texture;
    room.dispose();
    generator.dispose();
  }
  captureRoom();
  renderer.domElement.addEventListener('webglcontextrestored', captureRoom);
  scene.environmentIntensity = 0.5;

  const key = new THREE.DirectionalLight(0xfff0dc, 3);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(2048);
  key.shadow.radius = 5;
  key.shadow.bias = -0.0004;
  const rim = new THREE.DirectionalLight(0x9cc4ff, 2.2);
  rim.position.set(0.6, 0.3, -0.9);
  scene.add(key, key.target, rim);

  return {
    /** @param {THREE.Sphere} sphere all that casts a shadow */
    fit({ center, radius }) {
      key.target.position.copy(center);
      key.position.copy(center).addScaledVector(KEY_DIRECTION, 2 * radius);
      key.shadow.normalBias = Math.min(radius * 0.005, 0.03 + radius * 0.001);
      const frustum = { left: -radius, right: radius, top: radius, bottom: -radius, near: radius / 2, far: 6 * radius };
      Object.assign(key.shadow.camera, frustum).updateProjectionMatrix();
    },
  };
}
