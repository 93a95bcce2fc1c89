// Rolling ground, which is levelled under each building.
import * as THREE from 'three';

export const SIZE = 150;
const CELL = 0.625;
const CELLS = SIZE / CELL;
/** Beyond a pad, the ground eases back to its own height over this distance. */
const BANK = 2.5;

const [SAND, SCRUB, ROCK] = [0xb39a6e, 0x72844f, 0xd2bd95].map((hex) => new THREE.Color(hex));

/** The height that nature gave. The map's edge rises into hills. */
export function naturalHeight(x: number, z: number): number {
  const rim = Math.max(0, Math.max(Math.abs(x), Math.abs(z)) - 62) / 13;
  const swell = Math.sin(x * 0.09 + 1) * Math.cos(z * 0.075) + 0.35 * Math.sin(x * 0.13 - z * 0.17);
  return 1.3 * swell + rim * rim * (7 + 3 * Math.sin(x * 0.23) * Math.cos(z * 0.19));
}

export class Terrain {
  readonly mesh = new THREE.Mesh(
    new THREE.PlaneGeometry(SIZE, SIZE, CELLS, CELLS).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 1, flatShading: true }),
  );
  #position = this.mesh.geometry.attributes.position;
  #color = new THREE.BufferAttribute(new Float32Array(3 * this.#position.count), 3);
  /** How many pads hold each vertex, which a neighbour's bank must then leave alone. */
  #holds = new Uint8Array(this.#position.count);

  constructor() {
    this.mesh.geometry.setAttribute('color', this.#color);
    this.mesh.receiveShadow = true;
    this.mesh.frustumCulled = false;
    this.reset();
  }

  reset(): void {
    const tint = new THREE.Color();
    for (let i = 0; i < this.#position.count; i++) {
      const [x, z] = [this.#position.getX(i), this.#position.getZ(i)];
      const y = naturalHeight(x, z);
      const patch = 0.25 * Math.sin(x * 0.7 + 2 * Math.sin(z * 0.45)) * Math.sin(z * 0.6 + 2 * Math.sin(x * 0.3));
      tint.lerpColors(SCRUB, SAND, THREE.MathUtils.smoothstep(y + patch, -1.3, 0.1));
      tint.lerp(ROCK, THREE.MathUtils.smoothstep(y + patch, 0.4, 3));
      tint.multiplyScalar(0.94 + 0.12 * THREE.MathUtils.seededRandom(i * i));
      this.#position.setY(i, y);
      this.#color.setXYZ(i, tint.r, tint.g, tint.b);
    }
    this.#holds.fill(0);
    this.#position.needsUpdate = this.#color.needsUpdate = true;
  }

  /** A triangle with one corner inside a footprint may have another a cell's diagonal outside it. */
  static padOf(radius: number): number {
    return radius + CELL * Math.SQRT2;
  }

  level(site: THREE.Vector3, radius: number): void {
    const pad = Terrain.padOf(radius);
    for (const [i, distance] of this.#around(site, pad + BANK)) {
      const share = 1 - THREE.MathUtils.smoothstep(distance, pad, pad + BANK);
      if (!this.#holds[i]) this.#position.setY(i, THREE.MathUtils.lerp(this.#position.getY(i), site.y, share));
      if (distance <= pad) this.#holds[i]++;
    }
    this.#position.needsUpdate = true;
  }

  release(site: THREE.Vector3, radius: number): void {
    for (const [i] of this.#around(site, Terrain.padOf(radius))) this.#holds[i]--;
  }

  *#around(site: THREE.Vector3, reach: number): Generator<[vertex: number, distance: number]> {
    const cellOf = (metres: number) => THREE.MathUtils.clamp(Math.round((metres + SIZE / 2) / CELL), 0, CELLS);
    for (let row = cellOf(site.z - reach); row <= cellOf(site.z + reach); row++) {
      for (let column = cellOf(site.x - reach); column <= cellOf(site.x + reach); column++) {
        const i = row * (CELLS + 1) + column;
        const distance = Math.hypot(this.#position.getX(i) - site.x, this.#position.getZ(i) - site.z);
        if (distance <= reach) yield [i, distance];
      }
    }
  }
}
