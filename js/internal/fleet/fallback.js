// Draws a fleet under WebGPURenderer when the host's THREE has no nodes to build its shader from. Each piece is then an
// ordinary InstancedMesh of all the units, whose matrices are copied out of the poses.

/** @import { Span } from './merge.js' */
/** @typedef {{ span: Span, mesh: import('three').InstancedMesh, dark: boolean | null }} Copy null for lit and dark alike */

const FLOATS_A_TEXEL = 4;

/** @type {(material: any) => boolean} */
const glows = ({ emissive, emissiveMap }) => Boolean(emissive && (emissive.getHex() !== 0 || emissiveMap));

/** @type {(copy: Copy, poses: { data: Float32Array, width: number }, rows: ArrayLike<number>, count: number) => void} */
function fill({ span, mesh, dark }, { data, width }, rows, count) {
  const { fleetTexels, fleetShade } = mesh.userData.attributes;
  const vertex = mesh.geometry.index?.getX(span.start) ?? 0;
  const zone = fleetTexels.getW(vertex) * width + fleetTexels.getZ(vertex);
  const [matrices, colors] = [mesh.instanceMatrix, /** @type {typeof mesh.instanceMatrix} */ (mesh.instanceColor)];
  for (let unit = 0; unit < count; unit++) {
    const bone = (rows[unit] * width + span.texel) * FLOATS_A_TEXEL;
    const tint = (rows[unit] * width + zone) * FLOATS_A_TEXEL;
    const kept = Number(dark === null || dark === data[tint + 3] < 0);
    for (let axis = 0; axis < 3; axis++) {
      for (let i = 0; i < 3; i++) matrices.array[16 * unit + 4 * axis + i] = kept * data[bone + 4 * axis + i];
      matrices.array[16 * unit + 12 + axis] = data[bone + 4 * axis + 3];
      colors.array[3 * unit + axis] = data[tint + axis] * fleetShade.array[3 * vertex + axis];
    }
    matrices.array[16 * unit + 15] = 1;
  }
  mesh.count = count;
  matrices.needsUpdate = colors.needsUpdate = true;
}

/**
 * @param {import('../types.js').Three} THREE
 * @param {import('./link.js').Link} link
 * @param {ReturnType<typeof import('./views.js').createViews>} views
 */
export function createFallback(THREE, { core, fleet }, views) {
  /** @type {Map<object, { copies: Copy[], spans: Span[], material: any, unlit: any, room: number, revision: number }>} */
  const sets = new Map();

  /** @type {(source: any, spans: Span[], room: number) => NonNullable<ReturnType<typeof sets.get>>} */
  function createSet({ geometry, material }, spans, room) {
    const unlit = glows(material) ? Object.assign(material.clone(), { emissiveIntensity: 0 }) : null;
    const { fleetTexels, fleetShade, ...attributes } = geometry.attributes;
    const copies = spans.flatMap((span) => {
      const own = Object.assign(new THREE.BufferGeometry(), { attributes, index: geometry.index });
      own.setDrawRange(span.start, span.count);
      return (unlit ? [false, true] : [null]).map((dark) => {
        const mesh = new THREE.InstancedMesh(own, dark ? unlit : material, room);
        mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * room), 3);
        mesh.userData.attributes = { fleetTexels, fleetShade };
        return { span, mesh, dark };
      });
    });
    return { copies, spans, material, unlit, room, revision: -1 };
  }

  /** @param {ReturnType<typeof sets.get>} set */
  function free(set) {
    set?.unlit?.dispose();
    for (const { mesh } of set?.copies ?? []) mesh.dispose();
  }

  return {
    /** @type {(source: any, spans: Span[], renderer: any, scene: any, camera: unknown) => import('./views.js').View} */
    draw(source, spans, renderer, scene, camera) {
      if (core.anyFaded(fleet)) {
        throw new TypeError(
          "setOpacity under WebGPURenderer needs createFleet's THREE to be the module 'three/webgpu'",
        );
      }
      const view = views.look(null, null, source.matrixWorld);
      let set = sets.get(source);
      if (!set || set.room < view.count || set.spans !== spans || set.material !== source.material) {
        free(set);
        set = createSet(source, spans, Math.ceil(1.5 * view.count));
        sets.set(source, set);
      }
      if (set.revision !== core.revision(fleet)) {
        set.revision = core.revision(fleet);
        const rows = /** @type {Float32Array} */ (view.list.image.data);
        for (const copy of set.copies) fill(copy, views.poses.image, rows, view.count);
      }
      const lights = renderer.lighting.getNode(scene, camera);
      for (const { mesh } of set.copies) {
        mesh.matrixWorld.copy(source.matrixWorld);
        mesh.receiveShadow = source.receiveShadow;
        renderer.renderObject(mesh, scene, camera, mesh.geometry, mesh.material, null, lights);
      }
      return view;
    },
    dispose: () => sets.forEach(free),
  };
}
