// Streaks and sparks behind flying parts: one instanced draw from a ring of segments, which age on the graphics card.
import * as THREE from 'three';
import { lightShape } from './light-shapes.js';

const CAPACITY = 6144;
const SECONDS = 0.8;
/** For all the parts together, in each frame. */
const MOST_STRANDS = 72;
const MOST_STRANDS_A_PART = 4;
/** Two ends, each a place and a time; then a drift and a width. */
const STRIDE = 12;

const VERTEX = `
  uniform float now; attribute vec4 from, to, style;
  void main() {
    vec4 end = position.x < 0.0 ? from : to;
    float age = now - end.w, life = clamp(1.0 - age / ${SECONDS}, 0.0, 1.0);
    vec4 seen = modelViewMatrix * vec4(end.xyz + style.xyz * age, 1.0);
    vec2 along = normalize((modelViewMatrix * vec4(to.xyz - from.xyz - style.xyz * (to.w - from.w), 0.0)).xy + 1e-9);
    seen.xy += vec2(-along.y, along.x) * position.y * style.w * life;
    at = vec3(position.y, life, 0.0);
    gl_Position = projectionMatrix * seen;
  }`;

export function createTrails() {
  const buffer = new THREE.InstancedInterleavedBuffer(new Float32Array(CAPACITY * STRIDE), STRIDE);
  buffer.setUsage(THREE.DynamicDrawUsage);
  const { attributes, index } = new THREE.PlaneGeometry();
  const geometry = Object.assign(new THREE.InstancedBufferGeometry(), { attributes, index, instanceCount: 0 });
  for (const [i, name] of ['from', 'to', 'style'].entries())
    geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, 4, 4 * i));
  const now = { value: 0 };
  const mesh = lightShape(
    geometry,
    'return (cyan * 1.9 + at.y * at.y * 0.1) * at.y * at.y * (1.0 - 2.0 * abs(at.x));',
    {
      vertexShader: VERTEX,
      uniforms: { now },
    },
  );
  mesh.name = 'trails';
  mesh.frustumCulled = false;
  const [start, end, aside, drift] = Array.from({ length: 4 }, () => new THREE.Vector3());
  let [next, before, lastLaid] = [0, 0, -Infinity];

  /** @type {(since: number, width: number) => void} */
  function lay(since, width) {
    const [numbers, at] = [buffer.array, next * STRIDE];
    start.toArray(numbers, at);
    end.toArray(numbers, at + 4);
    drift.toArray(numbers, at + 8);
    numbers[at + 3] = since;
    numbers[at + 7] = lastLaid = now.value;
    numbers[at + 11] = width;
    geometry.instanceCount = Math.max(geometry.instanceCount, next + 1);
    next = (next + 1) % CAPACITY;
    buffer.needsUpdate = true;
  }

  return {
    mesh,
    /** @param {number} dt Returns whether the picture changes. */
    advance(dt) {
      before = now.value;
      now.value += dt;
      if (geometry.instanceCount === 0) return false;
      // The clock starts again, as the card keeps it in single precision.
      if (before - lastLaid > SECONDS) geometry.instanceCount = next = before = now.value = 0;
      return true;
    },
    /**
     * @param {THREE.Vector3} from
     * @param {THREE.Vector3} to
     * @param {number} radius of the part
     * @param {number} part
     * @param {number} parts how many share the strands
     */
    follow(from, to, radius, part, parts) {
      if (part % Math.ceil(parts / MOST_STRANDS) !== 0) return;
      const strands = THREE.MathUtils.clamp(Math.floor(MOST_STRANDS / parts), 1, MOST_STRANDS_A_PART);
      const spread = Math.min(radius, 0.4);
      drift.set(0, 0, 0);
      for (let strand = 0; strand < strands; strand++) {
        aside.setFromSphericalCoords(0.42 * spread, ((strand + 0.5) * Math.PI) / strands, 2.4 * (strand + part));
        start.addVectors(from, aside);
        end.addVectors(to, aside);
        lay(before, strand === 1 ? 0.024 : 0.012);
      }
      end
        .randomDirection()
        .multiplyScalar(0.5 * spread)
        .add(start.lerpVectors(from, to, Math.random()));
      start.copy(end);
      drift.randomDirection().multiplyScalar(0.45);
      lay(now.value - 0.05, 0.012);
    },
  };
}
