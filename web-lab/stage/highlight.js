// Outlines and the spotlight, drawn from a mask so that they show through whatever is in front.
import * as THREE from 'three';
import { repaint, screenPass, UNDRAWN } from './passes.js';

/**
 * @typedef {object} Highlights
 * @property {Set<THREE.Object3D>} hovered
 * @property {Set<THREE.Object3D>} selected
 * @property {Set<THREE.Object3D>} spotlit everything else is dimmed
 */

const OUTLINE_PIXELS = 1.6;

const COMPOSE = `
  uniform sampler2D mask; uniform vec2 reach; uniform float dimming; varying vec2 at;
  vec4 over(vec4 below, vec3 colour, float alpha) { return vec4(colour, 1.0) * alpha + below * (1.0 - alpha); }
  void main() {
    vec3 inside = texture2D(mask, at).rgb;
    vec2 near = vec2(0.0);
    for (int i = 0; i < 8; i++) {
      float angle = float(i) * 0.7854;
      near = max(near, texture2D(mask, at + reach * vec2(cos(angle), sin(angle))).rg);
    }
    vec2 alpha = max(near - inside.rg, 0.0) + inside.rg * vec2(0.16, 0.1);
    vec4 colour = over(vec4(0.0), vec3(0.04, 0.047, 0.06), dimming * (1.0 - 0.5 * inside.b));
    colour = over(colour, vec3(0.85, 0.93, 1.0), alpha.r);
    gl_FragColor = over(colour, vec3(1.0, 0.71, 0.28), alpha.g);
  }`;

/** @param {THREE.WebGLRenderer} renderer */
export function createHighlight(renderer) {
  const mask = new THREE.WebGLRenderTarget(1, 1, { depthBuffer: false, samples: 4 });
  const reach = new THREE.Vector2();
  const compose = screenPass({
    uniforms: { mask: { value: mask.texture }, reach: { value: reach }, dimming: { value: 0 } },
    fragmentShader: COMPOSE,
    transparent: true,
    premultipliedAlpha: true,
  });
  /** One for each mix of the three marks: bit 0 is red, for hovered, and so on. */
  const inks = Array.from({ length: 8 }, (_, bits) => {
    const color = new THREE.Color(bits & 1, (bits >> 1) & 1, bits >> 2);
    return bits === 0
      ? UNDRAWN
      : new THREE.MeshBasicMaterial({ color, blending: THREE.AdditiveBlending, side: THREE.DoubleSide });
  });

  return {
    /** @type {(width: number, height: number) => void} */
    setSize(width, height) {
      mask.setSize(width, height);
      reach.set(1 / width, 1 / height).multiplyScalar(OUTLINE_PIXELS * renderer.getPixelRatio());
    },
    /** @type {(root: THREE.Object3D, camera: THREE.Camera, highlights: Highlights) => void} */
    draw(root, camera, { hovered, selected, spotlit }) {
      if (hovered.size + selected.size + spotlit.size === 0) return;
      repaint(
        renderer,
        { root, camera, target: mask },
        (mesh) => inks[Number(hovered.has(mesh)) + 2 * Number(selected.has(mesh)) + 4 * Number(spotlit.has(mesh))],
      );
      compose(renderer, null, { dimming: spotlit.size > 0 ? 0.72 : 0 });
    },
  };
}
