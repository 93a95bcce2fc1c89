// Renders a teardown. It keeps nothing from one frame to the next but shadows, so frames may come in any order.
// @ts-expect-error n8ao has no types
import { N8AOPostPass } from 'n8ao';
import {
  DepthOfFieldEffect,
  EffectComposer,
  EffectPass,
  FXAAEffect,
  RenderPass,
  SelectiveBloomEffect,
} from 'postprocessing';
import * as THREE from 'three';
import { materialsOf, shownMeshes } from '../../../stage/meshes.js';
import { createFloor } from './floor.js';
import { createGrade } from './grade.js';
import { nudgeParts } from './nudges.js';
import { buildStudio } from './studio.js';

export const QUALITIES = {
  draft: { shadowPixels: 1024, occlusionSamples: 8, denoising: 1, blurScale: 0.25 },
  full: { shadowPixels: 2048, occlusionSamples: 16, denoising: 2, blurScale: 0.5 },
};

/** The lens's one aperture, in product radii: blur is full where 1/focus and 1/z differ by its inverse. */
const APERTURE = 0.9;
const BLUR_OF_HEIGHT = 1 / 170;

/** @type {(material: any) => boolean} A board's LEDs are named "lens". */
const emits = (material) => material.name === 'lens' || material.emissive?.getHex() > 0;

/**
 * @param {THREE.WebGLRenderer} renderer with shadow maps that it updates only when asked
 * @param {THREE.PerspectiveCamera} camera
 * @param {keyof typeof QUALITIES} quality
 * @param {THREE.Group} [model] to hold the product
 */
export function createPicture(renderer, camera, quality, model = new THREE.Group()) {
  const { shadowPixels, occlusionSamples, denoising, blurScale } = QUALITIES[quality];
  const scene = new THREE.Scene();
  const studio = buildStudio(scene, shadowPixels);
  const floor = createFloor(renderer);
  scene.add(model, floor.mesh);
  const whole = new THREE.Sphere(new THREE.Vector3(), 1);

  const occlusion = new N8AOPostPass(scene, camera);
  occlusion.autoDetectTransparency = false;
  Object.assign(occlusion.configuration, {
    transparencyAware: false,
    gammaCorrection: false,
    halfRes: true,
    aoSamples: occlusionSamples,
    denoiseSamples: 4 * denoising,
    denoiseIterations: denoising,
    denoiseRadius: 6 * denoising,
    intensity: 3.2,
  });
  const lens = new DepthOfFieldEffect(camera, { resolutionScale: blurScale });
  const bloom = new SelectiveBloomEffect(scene, camera, {
    mipmapBlur: true,
    levels: 5,
    luminanceThreshold: 0.9,
    intensity: 1.1,
  });
  bloom.ignoreBackground = true;
  const glow = new EffectPass(camera, bloom);
  const finish = new EffectPass(camera, new FXAAEffect());
  finish.dithering = true;
  const composer = new EffectComposer(renderer, { frameBufferType: THREE.HalfFloatType });
  const close = new EffectPass(camera, lens, createGrade());
  const wide = new EffectPass(camera, createGrade());
  for (const pass of [new RenderPass(scene, camera), occlusion, glow, close, wide, finish]) composer.addPass(pass);

  /** @type {THREE.MeshStandardMaterial[]} */
  let lenses = [];

  return {
    /** @param {THREE.Object3D | null} root */
    setModel(root) {
      model.clear();
      if (root) model.add(root);
      const emitters = shownMeshes(model).filter((mesh) => materialsOf(mesh).some(emits));
      bloom.selection.set(emitters);
      glow.enabled = emitters.length > 0;
      lenses = /** @type {any[]} */ (emitters.flatMap(materialsOf).filter(({ name }) => name === 'lens'));
    },
    /** @param {THREE.Box3} box around every pose of the product */
    fit(box) {
      studio.fit(box.getBoundingSphere(whole));
      floor.fit(box);
    },
    /** Follows the renderer's size. */
    resize() {
      const { x, y } = renderer.getSize(new THREE.Vector2());
      composer.setSize(x, y, false);
    },
    /**
     * @param {object} shot
     * @param {THREE.Vector3} shot.target what is in focus
     * @param {number} shot.lit from 0 to 1, for the product's LEDs
     * @param {boolean} shot.moved whether a part has moved since the last frame
     * @param {Parameters<typeof nudgeParts>[1]} [shot.nudges]
     */
    draw({ target, lit, moved, nudges = [] }) {
      const focus = camera.position.distanceTo(target);
      camera.near = focus / 30;
      camera.far = focus + 6 * whole.radius;
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
      for (const pass of [glow, close]) pass.mainCamera = camera;
      // From afar all of the product is sharp, and the lens's passes are saved.
      const nearness = 1 - THREE.MathUtils.smoothstep(focus / whole.radius, 1.8, 3.2);
      lens.bokehScale = nearness * renderer.domElement.height * BLUR_OF_HEIGHT;
      close.enabled = nearness > 0;
      wide.enabled = !close.enabled;
      // Near the focus, 1/focus - 1/z is (z - focus) / focus².
      lens.cocMaterial.focusDistance = focus;
      lens.cocMaterial.focusRange = (focus * focus) / (APERTURE * whole.radius) + focus / 2.2;
      occlusion.configuration.aoRadius = focus / 28;
      for (const material of lenses) material.emissive.setRGB(2.6 * lit, 1.9 * lit, 1.1 * lit);
      studio.follow(camera, target);
      const putBack = nudgeParts(model.children[0] ?? model, nudges);
      if (moved) floor.update(model);
      renderer.shadowMap.needsUpdate = true;
      renderer.autoClear = false;
      composer.render(0);
      putBack();
    },
  };
}
