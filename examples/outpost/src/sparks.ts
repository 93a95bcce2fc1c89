// Tracers and flying embers. They are for the eye alone, so a save leaves them out.
import * as THREE from 'three';

const MOST = 600;
const SHELL_SPEED = 70;
const FORWARD = new THREE.Vector3(0, 0, 1);

interface Spark {
  position: THREE.Vector3;
  velocity: THREE.Vector3;
  seconds: number;
  isShell: boolean;
}

export class Sparks {
  readonly mesh = new THREE.InstancedMesh(
    new THREE.OctahedronGeometry(1),
    new THREE.MeshBasicMaterial({ color: 0xffd479, toneMapped: false }),
    MOST,
  );
  #sparks: Spark[] = [];
  #pose = new THREE.Object3D();

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.count = 0;
  }

  shoot(from: THREE.Vector3, to: THREE.Vector3): void {
    const velocity = to.clone().sub(from).setLength(SHELL_SPEED);
    this.#sparks.push({ position: from.clone(), velocity, seconds: from.distanceTo(to) / SHELL_SPEED, isShell: true });
  }

  burst(at: THREE.Vector3, count: number): void {
    for (let i = 0; i < count; i++) {
      const velocity = new THREE.Vector3().randomDirection().multiplyScalar(2 + 4 * Math.random());
      velocity.y += 3;
      this.#sparks.push({ position: at.clone(), velocity, seconds: 0.3 + 0.5 * Math.random(), isShell: false });
    }
  }

  update(dt: number): void {
    for (const spark of [...this.#sparks]) {
      spark.position.addScaledVector(spark.velocity, Math.min(dt, spark.seconds));
      spark.seconds -= dt;
      if (!spark.isShell) spark.velocity.y -= 14 * dt;
      else if (spark.seconds <= 0) this.burst(spark.position, 9);
    }
    this.#sparks = this.#sparks.filter(({ seconds }) => seconds > 0).slice(-MOST);
    for (const [i, { position, velocity, seconds, isShell }] of this.#sparks.entries()) {
      const width = isShell ? 0.09 : 0.14 * seconds;
      this.#pose.position.copy(position);
      this.#pose.quaternion.setFromUnitVectors(FORWARD, velocity.clone().normalize());
      this.#pose.scale.set(width, width, isShell ? 1.2 : 3 * width);
      this.#pose.updateMatrix();
      this.mesh.setMatrixAt(i, this.#pose.matrix);
    }
    this.mesh.count = this.#sparks.length;
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}
