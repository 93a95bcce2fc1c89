// The meshes that draw a fleet: one for each material, and a see-through twin of each while any unit is faded.
import { copySettings } from '../copy-material.js';
import { mergePieces } from './merge.js';
import { SEE_THROUGH, SOLID } from './shading-glsl.js';

/** @import { Mesh } from 'three' */
/** @import { Piece } from './pieces.js' */
/** @typedef {{ castShadow?: boolean, receiveShadow?: boolean }} Shadows */
/** @typedef {{ mesh: Mesh, twin: Mesh | null, pieces: Piece[], spans: import('./merge.js').Span[] }} Batch */

/** @type {(piece: Piece, shadows: Shadows) => Pick<Mesh, 'castShadow' | 'receiveShadow' | 'renderOrder'>} */
const settingsOf = ({ object }, { castShadow = object.castShadow, receiveShadow = object.receiveShadow }) => ({
  castShadow: Boolean(castShadow),
  receiveShadow: Boolean(receiveShadow),
  renderOrder: object.renderOrder,
});

/** @type {(pieces: Piece[], shadows: Shadows) => Piece[][]} Those that one call can draw. */
function groupPieces(pieces, shadows) {
  /** @type {Map<string, Piece[]>} */
  const groups = new Map();
  for (const piece of pieces) {
    const { layers, geometry } = piece.object;
    // three.js shades in another way where these are missing.
    const attributes = ['normal', 'tangent'].map((name) => geometry.hasAttribute(name));
    const key = String([piece.material.uuid, Object.values(settingsOf(piece, shadows)), layers.mask, attributes]);
    if (!groups.get(key)?.push(piece)) groups.set(key, [piece]);
  }
  return [...groups.values()];
}

/** @type {WeakMap<object, { source: object, version: number }>} */
const copied = new WeakMap();

/** @type {(twin: Mesh, mesh: Mesh) => void} Follows whatever `fx` or the host has done to the solid mesh. */
function follow(twin, mesh) {
  const source = /** @type {any} */ (mesh.material);
  let material = /** @type {any} */ (twin.material);
  if (copied.get(material)?.source !== source) {
    if (copied.has(material)) material.dispose();
    twin.material = material = new source.constructor();
    copied.set(material, { source, version: -1 });
  }
  copySettings(source, material).transparent = true;
  const state = /** @type {{ version: number }} */ (copied.get(material));
  if (state.version !== source.version) material.needsUpdate = true;
  state.version = source.version;
  twin.geometry = mesh.geometry;
  twin.receiveShadow = mesh.receiveShadow;
  twin.renderOrder = mesh.renderOrder;
  twin.frustumCulled = mesh.frustumCulled;
  twin.layers.mask = mesh.layers.mask;
}

/**
 * @param {import('../types.js').Three} THREE
 * @param {import('./link.js').Link} link
 * @param {import('./drawing.js').Drawing} drawing
 * @param {Piece[]} pieces
 * @param {Shadows} shadows
 */
export function createBatches(THREE, { core, fleet, exchange }, drawing, pieces, shadows) {
  const [box, sphere] = [new THREE.Box3(), new THREE.Sphere()];
  let boundsRevision = -1;
  function fitBounds() {
    if (boundsRevision === core.revision(fleet)) return;
    boundsRevision = core.revision(fleet);
    core.bounds(fleet);
    box.min.fromArray(exchange());
    box.max.fromArray(exchange(), 3);
    box.getBoundingSphere(sphere);
  }
  /** @type {(volume: object) => PropertyDescriptor} */
  const fitted = (volume) => ({
    get() {
      fitBounds();
      return volume;
    },
    set() {},
  });
  // The bounds are those of all the units, whoever asks and however they would compute them.
  const bounds = {
    boundingBox: fitted(box),
    boundingSphere: fitted(sphere),
    computeBoundingBox: { value() {} },
    computeBoundingSphere: { value() {} },
  };

  /** @type {(material: import('three').Material, mode: number) => Mesh} */
  function createMesh(material, mode) {
    const mesh = Object.defineProperties(new THREE.Mesh(undefined, material), bounds);
    Object.assign(mesh, { name: material.name, matrixAutoUpdate: false, visible: false, matrixWorldNeedsUpdate: true });
    drawing.hook(mesh, mode, () => batches.find((batch) => batch.mesh === mesh)?.spans ?? []);
    return mesh;
  }

  /** @type {Batch[]} */
  const batches = groupPieces(pieces, shadows).map((own) => {
    const mesh = Object.assign(createMesh(own[0].material, SOLID), settingsOf(own[0], shadows));
    mesh.layers.mask = own[0].object.layers.mask;
    return { mesh, twin: null, pieces: own, spans: [] };
  });
  let [anyUnit, anyFaded] = [false, false];

  /** @param {Batch} batch */
  function showTwin(batch) {
    if (anyFaded && !batch.twin) {
      batch.twin = Object.assign(createMesh(batch.pieces[0].material, SEE_THROUGH), { raycast() {} });
      batch.mesh.add(batch.twin);
    }
    if (!batch.twin) return;
    batch.twin.visible = anyFaded;
    if (anyFaded) follow(batch.twin, batch.mesh);
  }

  function merge() {
    const places = core.meshPlaces(fleet);
    for (const batch of batches) {
      const { geometry, spans } = mergePieces(THREE, batch.pieces, places);
      batch.mesh.geometry.dispose();
      batch.mesh.geometry = Object.defineProperties(geometry, bounds);
      batch.mesh.visible = anyUnit && spans.length > 0;
      batch.spans = spans;
    }
  }
  merge();

  return {
    batches,
    /** Call when the core's bones or the template's vertices have changed. */
    merge,
    /** Call when a unit comes, goes or fades. */
    show() {
      const [hadUnit, wasFaded] = [anyUnit, anyFaded];
      anyUnit = core.size(fleet) > 0;
      anyFaded = core.anyFaded(fleet);
      if (anyUnit !== hadUnit) for (const { mesh, spans } of batches) mesh.visible = anyUnit && spans.length > 0;
      if (anyFaded !== wasFaded) batches.forEach(showTwin);
    },
    /** Call after `fx`. */
    followMaterials() {
      if (anyFaded) batches.forEach(showTwin);
    },
    /** @param {import('./views.js').View | undefined} view */
    figures(view) {
      const passes = [view?.count ?? 0, view?.faded ?? 0];
      const shown = batches.filter(({ mesh }) => mesh.visible && /** @type {any} */ (mesh.material).visible);
      const corners = shown.reduce((sum, { mesh }) => sum + (mesh.geometry.index?.count ?? 0), 0);
      return {
        drawn: anyUnit ? passes[0] : 0,
        drawCalls: shown.length * passes.filter(Boolean).length,
        triangles: (corners / 3) * (passes[0] + passes[1]),
      };
    },
    /** Frees what was made here. The materials are the template's. */
    dispose() {
      for (const { mesh, twin } of batches) {
        mesh.geometry.dispose();
        if (twin) /** @type {import('three').Material} */ (twin.material).dispose();
      }
    },
  };
}
