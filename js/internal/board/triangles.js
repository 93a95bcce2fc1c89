/** Collects triangles into an indexed geometry, winding each to agree with its normals. */
export class Triangles {
  /** @type {number[]} */ positions = [];
  /** @type {number[]} */ normals = [];
  /** @type {number[]} */ indices = [];

  /**
   * @param {number[]} position
   * @param {number[]} normal
   */
  vertex(position, normal) {
    this.normals.push(...normal);
    return this.positions.push(...position) / 3 - 1;
  }

  /** @type {(a: number, b: number, c: number) => void} */
  triangle(a, b, c) {
    const { positions: p, normals: n } = this;
    let facing = 0;
    for (let x = 0; x < 3; x++) {
      const [y, z] = [(x + 1) % 3, (x + 2) % 3];
      const across =
        (p[3 * b + y] - p[3 * a + y]) * (p[3 * c + z] - p[3 * a + z]) -
        (p[3 * b + z] - p[3 * a + z]) * (p[3 * c + y] - p[3 * a + y]);
      facing += across * (n[3 * a + x] + n[3 * b + x] + n[3 * c + x]);
    }
    if (facing > 1e-12) this.indices.push(a, b, c);
    else if (facing < -1e-12) this.indices.push(a, c, b);
  }

  /** @type {(a: number, b: number, c: number, d: number) => void} */
  quad(a, b, c, d) {
    this.triangle(a, b, c);
    this.triangle(a, c, d);
  }

  /** @param {import('../types.js').Three} THREE */
  geometry(THREE) {
    return new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(this.positions, 3))
      .setAttribute('normal', new THREE.Float32BufferAttribute(this.normals, 3))
      .setIndex(this.indices);
  }
}
