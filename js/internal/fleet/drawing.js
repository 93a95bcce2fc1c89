// Hooks a fleet's meshes into three's render, so that each pass draws only the units that its camera sees.
import { createFallback } from './fallback.js';
import { glslShading, glslShadowShading, resendUniforms, SEE_THROUGH } from './shading-glsl.js';
import { nodeShading } from './shading-nodes.js';
import { createViews } from './views.js';

/** @import { View } from './views.js' */
/** @typedef {ReturnType<typeof createDrawing>} Drawing */
/** @typedef {{ mesh: any, view: View, mode: number, shading: import('./shading-glsl.js').Shading }} Call */

/**
 * @param {import('../types.js').Three} THREE
 * @param {import('./link.js').Link} link
 */
export function createDrawing(THREE, link) {
  const views = createViews(THREE, link);
  const nodes = nodeShading(THREE);
  const fallback = createFallback(THREE, link, views);
  /** @type {Call[]} A stack, since WebGPURenderer draws its shadows in the middle of another draw. It is reused. */
  const calls = [];
  let depth = 0;
  /** @type {import('./shading-glsl.js').Draw} */
  const draw = /** @type {any} */ ({});
  /** @type {Set<import('three').Material>} */
  const depthMaterials = new Set();
  /** @type {View | undefined} */
  let lastView;

  /** @type {(call: Call) => void} */
  function apply({ mesh, view, mode, shading }) {
    mesh.geometry.instanceCount = mode === SEE_THROUGH ? view.faded : view.count;
    // Older releases of three.js take this from an instanced attribute, and draw nothing without it.
    mesh.geometry._maxInstanceCount = view.count;
    draw.poses = views.poses;
    draw.list = view.list;
    draw.mode = mode;
    shading.use(draw);
  }

  /** @type {(mesh: any, mode: number, renderer: any, camera: any, material: any) => View} */
  function begin(mesh, mode, renderer, camera, material) {
    const glsl = depthMaterials.has(material) ? glslShadowShading : glslShading;
    const shading = (renderer.isWebGPURenderer && nodes) || glsl;
    shading.adopt(material);
    const view = views.look(renderer, mesh.frustumCulled && !camera.isArrayCamera ? camera : null, mesh.matrixWorld);
    calls[depth] ??= { mesh, view, mode, shading };
    const call = calls[depth++];
    call.mesh = mesh;
    call.view = view;
    call.mode = mode;
    call.shading = shading;
    apply(call);
    return view;
  }

  /** @param {any} renderer */
  function end(renderer) {
    if (depth === 0) return;
    calls[--depth].shading.use(null);
    if (depth > 0 && renderer.isWebGPURenderer) apply(calls[depth - 1]);
  }

  /** @type {(mesh: any, mode: number) => void} */
  function hookShadows(mesh, mode) {
    const materials = {
      customDepthMaterial: new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }),
      customDistanceMaterial: new THREE.MeshDistanceMaterial(),
    };
    for (const material of Object.values(materials)) {
      depthMaterials.add(material);
      glslShadowShading.adopt(material);
    }
    if (mesh.onBeforeShadow) {
      Object.assign(mesh, materials);
      // WebGPURenderer calls `onBeforeRender` for shadows too.
      mesh.onBeforeShadow = (/** @type {any[]} */ ...[renderer, , , camera, , material]) => {
        if (renderer.isWebGPURenderer) return;
        begin(mesh, mode, renderer, camera, material);
        resendUniforms(renderer);
      };
      mesh.onAfterShadow = (/** @type {any[]} */ ...[renderer, , , , , material]) => {
        if (renderer.isWebGPURenderer) return;
        end(renderer);
        if (!depthMaterials.has(material)) resendUniforms(renderer);
      };
      return;
    }
    // Before r160 the only sign of a shadow pass is that it asks for the material. Its camera is unknown.
    for (const [name, initial] of Object.entries(materials)) {
      let material = initial;
      Object.defineProperty(mesh, name, {
        get() {
          const view = views.look(null, null, mesh.matrixWorld);
          if (material) glslShadowShading.adopt(material);
          apply({ mesh, view, mode, shading: glslShadowShading });
          return material;
        },
        set(replacement) {
          material = replacement;
        },
      });
    }
  }

  return {
    /** @type {(mesh: import('three').Mesh, mode: number, spans: () => import('./merge.js').Span[]) => void} */
    hook(mesh, mode, spans) {
      // Ahead of the first draw, for the sake of `renderer.compile`.
      (nodes ?? glslShading).adopt(mesh.material);
      mesh.onBeforeRender = (renderer, scene, camera, _geometry, material) => {
        const view =
          'isWebGPURenderer' in renderer && !nodes
            ? fallback.draw(mesh, spans(), renderer, scene, camera)
            : begin(mesh, mode, renderer, camera, material);
        if (!Reflect.get(scene.overrideMaterial ?? scene, 'isShadowPassMaterial')) lastView = view;
      };
      mesh.onAfterRender = end;
      hookShadows(mesh, mode);
    },
    /** The last view that was drawn, shadows aside. */
    lastView: () => lastView,
    uploaded: () => views.uploaded,
    dispose() {
      fallback.dispose();
      views.dispose();
      for (const material of depthMaterials) material.dispose();
      glslShadowShading.use(null);
    },
  };
}
