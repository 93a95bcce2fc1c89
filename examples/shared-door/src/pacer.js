import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';

const [RADIUS, HALF_HEIGHT, SPEED, TURN_AT] = [0.28, 0.5, 1.2, 2];

/** A capsule that paces through the doorway, when it can. Each page has its own. */
export function createPacer(world) {
  const material = new THREE.MeshStandardMaterial({ color: 0xf08a3c });
  const mesh = new THREE.Mesh(new THREE.CapsuleGeometry(RADIUS, 2 * HALF_HEIGHT, 8, 24), material);
  mesh.position.set(0.1, RADIUS + HALF_HEIGHT, TURN_AT);
  mesh.castShadow = true;
  const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(HALF_HEIGHT, RADIUS));
  const controller = world.createCharacterController(0.01);
  let direction = -1;

  function step(dt) {
    const { position } = mesh;
    if (position.z * direction > TURN_AT) direction = -direction;
    capsule.setTranslation(position);
    controller.computeColliderMovement(capsule, { x: (0.1 - position.x) * dt, y: 0, z: direction * SPEED * dt });
    position.add(controller.computedMovement());
  }
  return { mesh, step };
}
