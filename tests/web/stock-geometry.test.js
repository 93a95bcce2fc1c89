import { describe, expect, test } from 'vitest';
import { chamferBox, ringSeg } from '../../js/stock.js';
import { seededRandom } from './support/random.js';
import { THREE_VERSIONS } from './support/three-versions.js';

const TAU = 2 * Math.PI;

describe.each(THREE_VERSIONS)('%s', (_, THREE) => {
  const read = (attribute, i) =>
    new THREE.Vector3(attribute.getX(i), attribute.getY(i), attribute.itemSize > 2 ? attribute.getZ(i) : 0);
  const points = ({ attributes: { position } }) => Array.from({ length: position.count }, (_, i) => read(position, i));
  const boundsOf = (geometry) => {
    geometry.computeBoundingBox();
    return [...geometry.boundingBox.min.toArray(), ...geometry.boundingBox.max.toArray()].map((x) => x + 0);
  };

  function triangles({ index, attributes }) {
    return Array.from({ length: index.count / 3 }, (_, t) => {
      const [at, normals, uvs] = ['position', 'normal', 'uv'].map((name) =>
        [0, 1, 2].map((k) => read(attributes[name], index.getX(3 * t + k))),
      );
      const facing = at[1].clone().sub(at[0]).cross(at[2].clone().sub(at[0]));
      return { at, normals, uvs, facing };
    });
  }

  /** Checks that the surface is closed and faces the way of its unit normals; returns its volume. */
  function expectSolid(geometry) {
    const unmatched = new Map();
    let volume = 0;
    let leastAgreement = 1;
    for (const { at, normals, facing } of triangles(geometry)) {
      volume += at[0].dot(facing) / 6;
      const keys = at.map((point) => point.toArray().join());
      keys.forEach((from, k) => {
        const to = keys[(k + 1) % 3];
        const edge = [from, to].sort().join(' ');
        if (from !== to) unmatched.set(edge, (unmatched.get(edge) ?? 0) + (from < to ? 1 : -1));
      });
      if (facing.length() < 1e-7) continue;
      for (const normal of normals) leastAgreement = Math.min(leastAgreement, normal.dot(facing) / facing.length());
    }
    expect([...unmatched].filter(([, count]) => count)).toEqual([]);
    expect(leastAgreement).toBeGreaterThan(0.5);
    expect(geometry.attributes.uv.array.every(Number.isFinite)).toBe(true);
    expect(volume).toBeGreaterThan(0);
    return volume;
  }

  describe('chamferBox', () => {
    test('is a closed solid with the bounds of BoxGeometry', () => {
      const random = seededRandom(1);
      for (let i = 0; i < 100; i++) {
        const size = [0, 1, 2].map(() => 10 ** random.between(-2.5, 1));
        const box = chamferBox(THREE, ...size, random.pick([undefined, 0, 0.005, 0.3, 50]));
        expect(boundsOf(box)).toEqual(boundsOf(new THREE.BoxGeometry(...size)));
        expectSolid(box);
      }
    });

    test.each([[[]], [[2]], [[0, 1, 1]], [[0, 0, 0]], [[-1, 2, -3]], [['2', null, 1]], [[1, 1, 1, -1]]])(
      'tolerates %j as BoxGeometry does',
      (args) => {
        const box = chamferBox(THREE, ...args);
        expect(boundsOf(box)).toEqual(boundsOf(new THREE.BoxGeometry(...args.slice(0, 3))));
        for (const { array } of Object.values(box.attributes)) expect(array.every(Number.isFinite)).toBe(true);
      },
    );

    test('cuts 0.02, or a third of a thin plate, in 44 triangles', () => {
      const topReach = (box) => Math.max(...points(box).flatMap((p) => (p.y === boundsOf(box)[4] ? [p.x] : [])));
      expect(topReach(chamferBox(THREE, 1, 1, 1))).toBeCloseTo(0.48, 6);
      expect(topReach(chamferBox(THREE, 1, 0.03, 1))).toBeCloseTo(0.49, 6);
      expect(triangles(chamferBox(THREE))).toHaveLength(44);
      expect(triangles(chamferBox(THREE, 1, 1, 1, 0))).toHaveLength(12);
    });

    test('has the groups of BoxGeometry, covering every triangle', () => {
      const box = chamferBox(THREE, 1, 2, 3);
      const plain = triangles(new THREE.BoxGeometry());
      let next = 0;
      expect(box.groups.map((group) => group.materialIndex)).toEqual([0, 1, 2, 3, 4, 5]);
      box.groups.forEach(({ start, count }, i) => {
        expect(start).toBe(next);
        next += count;
        for (const { normals } of triangles(box).slice(start / 3, next / 3)) {
          expect(normals[0].dot(plain[2 * i].normals[0])).toBeGreaterThan(0.5);
        }
      });
      expect(next).toBe(box.index.count);
    });

    test('shows a picture on a squarish face as BoxGeometry does', () => {
      const corners = (box) =>
        new Set(
          triangles(box).flatMap(({ at, normals, uvs }) =>
            at.map((point, k) => [point, normals[k], uvs[k]].map((vector) => vector.toArray()).join()),
          ),
        );
      expect(corners(chamferBox(THREE, 1, 2, 3, 0))).toEqual(corners(new THREE.BoxGeometry(1, 2, 3)));
    });

    test.each([[[4, 0.1, 0.1]], [[0.1, 4, 0.1]], [[0.1, 0.1, 4]]])('keeps texels square on a %j beam', (size) => {
      for (const { at, uvs } of triangles(chamferBox(THREE, ...size, 0))) {
        const scales = [0, 1, 2].map((k) => uvs[k].distanceTo(uvs[(k + 1) % 3]) / at[k].distanceTo(at[(k + 1) % 3]));
        expect(Math.max(...scales) / Math.min(...scales)).toBeCloseTo(1, 3);
      }
    });

    test('names a bad argument', () => {
      expect(() => chamferBox(THREE, 1, Number.NaN, 1)).toThrow('chamferBox: h must be a finite number, got NaN');
      expect(() => chamferBox(THREE, 1, 1, 1, 'soft')).toThrow('chamferBox: chamfer must be');
      expect(() => chamferBox(1, 1, 1)).toThrow('chamferBox: THREE must be the three.js module, got 1');
    });
  });

  describe('ringSeg', () => {
    test('is a closed solid with the box of the true arc', () => {
      const random = seededRandom(2);
      for (let i = 0; i < 60; i++) {
        const rIn = random.chance(0.15) ? 0 : random.between(0.05, 2);
        const rOut = rIn + 10 ** random.between(-2, 0);
        const a0 = random.between(-10, 10);
        const a1 = a0 + random.pick([-1, 1]) * random.between(0.01, 6.2);
        const depth = random.pick([0, 0.02, 0.5]);
        const ring = ringSeg(THREE, rIn, rOut, a0, a1, depth);
        expectSolid(ring);

        const exact = new THREE.Box3();
        for (let k = 0; k <= 2000; k++) {
          const a = a0 + ((a1 - a0) * k) / 2000;
          exact.expandByPoint(new THREE.Vector3(Math.cos(a) * rIn, -0.02, -Math.sin(a) * rIn));
          exact.expandByPoint(new THREE.Vector3(Math.cos(a) * rOut, depth + 0.02, -Math.sin(a) * rOut));
        }
        const expected = [...exact.min.toArray(), ...exact.max.toArray()];
        expect(boundsOf(ring)).toEqual(expected.map((x) => expect.closeTo(x, 4)));
        const radii = points(ring).map((p) => Math.hypot(p.x, p.z));
        expect([Math.min(...radii), Math.max(...radii)]).toEqual([expect.closeTo(rIn, 6), expect.closeTo(rOut, 6)]);
      }
    });

    test.each([
      [0, TAU],
      [0.3, 0.3 - TAU],
      [0, 6.283],
      [0, 360],
    ])('makes a seamless ring from %d to %d', (a0, a1) => {
      const ring = ringSeg(THREE, 1, 1.5, a0, a1, 0.2);
      expect(boundsOf(ring)).toEqual([-1.5, -0.02, -1.5, 1.5, 0.22, 1.5].map(Math.fround));
      expect(expectSolid(ring)).toBeCloseTo(Math.PI * 1.25 * 0.24, 1);
      expect(triangles(ring)).toHaveLength(512);
      const u = ring.attributes.uv.array.filter((_, i) => i % 2 === 0);
      expect(Math.max(...u) % 1).toBe(0);
    });

    test('takes its angles in either order', () => {
      expect(points(ringSeg(THREE, 1, 2, 2, -1, 0.1))).toEqual(points(ringSeg(THREE, 1, 2, -1, 2, 0.1)));
    });

    test.each([[[1, 1, 0, 1, 0.1]], [[1, 2, 1, 1, 0.1]], [[0, 0, 0, 0, 0]]])('stays finite for %j', (args) => {
      const { attributes } = ringSeg(THREE, ...args);
      for (const { array } of Object.values(attributes)) expect(array.every(Number.isFinite)).toBe(true);
    });

    test('names a bad argument', () => {
      expect(() => ringSeg(THREE, 2, 1, 0, 1, 0.1)).toThrow('ringSeg: rIn must be from 0 to rOut (1), got 2');
      expect(() => ringSeg(THREE, 1, 2, 0, 1)).toThrow('ringSeg: depth must be a finite number, got undefined');
      expect(() => ringSeg(THREE, 1, 2, 0, 1, -1)).toThrow('ringSeg: depth must be 0 or more');
      expect(() => ringSeg(THREE, 1, 2, 0, Infinity, 1)).toThrow('ringSeg: a1 must be');
    });
  });
});
