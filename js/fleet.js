// Many instances of one rig or glTF item. The core culls and poses them, and one mesh for each material draws them.
import { INTERNALS } from './internal/describe.js';
import { createBatches } from './internal/fleet/batches.js';
import { createDrawing } from './internal/fleet/drawing.js';
import { watchEffects } from './internal/fleet/effects.js';
import { linkCore } from './internal/fleet/link.js';
import { createPicking } from './internal/fleet/picking.js';
import { assignZones, piecesOf } from './internal/fleet/pieces.js';
import { openTemplate } from './internal/fleet/template.js';
import { report, sendPlacement, Unit } from './internal/fleet/unit.js';
import { cuesOf, finder } from './internal/names.js';

/** @import { Three } from './internal/types.js' */
/** @typedef {import('./internal/fleet/hits.js').FleetHit} FleetHit */
/** @typedef {import('./internal/types.js').FleetUnit} FleetUnit */
/** @typedef {import('./internal/types.js').UnitCue} UnitCue */
/** @typedef {import('./internal/fleet/pieces.js').Region} Region */
/**
 * @typedef {object} FleetOptions
 * @property {Three} THREE from `three/webgpu`, for WebGPURenderer
 * @property {(options: any) => import('./contract.js').Deployable} [factory] a rig file's default export
 * @property {import('./contract.js').Deployable} [item] in place of `factory`: a glTF item, which stays the host's
 * @property {number} capacity the most units that it will hold at once
 * @property {boolean} [grow] doubles the capacity whenever the fleet is full
 * @property {Record<string, Region>} [regions] what `setColor` and `setOpacity` can name
 * @property {boolean} [castShadow] for every mesh; by default each keeps its own
 * @property {boolean} [receiveShadow] the same
 * @property {boolean} [fxMotion] false draws none of the motion from the rig's `fx`
 * @property {((cue: UnitCue) => void) | null} [playSound] for every unit that has none of its own
 * @property {number} [speed] passed to the factory, which sets the units' speed
 */
/**
 * @typedef {object} FleetStats
 * @property {number} units
 * @property {number} capacity
 * @property {number} posed the units that some camera or shadow sees
 * @property {number} drawn the units in the last pass that drew the fleet, shadows aside
 * @property {number} drawCalls in that pass
 * @property {number} triangles in that pass
 * @property {number} uploaded bytes of poses and lists given to three.js since the fleet was made
 * @property {number} revision changes whenever a unit's place, pose or tint does
 */
/**
 * @typedef {object} Fleet
 * @property {import('./internal/fleet/hits.js').FleetRoot} root raycasts against it give hits with `unit` and `part`
 * @property {(matrix?: import('three').Matrix4, options?: { playSound?: ((cue: UnitCue) => void) | null }) => FleetUnit} spawn
 * @property {(dt: number) => void} update
 * @property {() => FleetStats} stats
 * @property {(options?: import('./internal/types.js').DisposeOptions) => void} dispose
 */

const MAX_CAPACITY = 1_000_000;

/** @type {(THREE: Three) => (color: any) => import('three').Color} What is no colour gives NaN. */
function colorReader(THREE) {
  const read = new THREE.Color();
  return (color) => {
    read.r = Number.NaN;
    return Number.isNaN(color) || color === undefined ? read : read.set(color ?? 0xffffff);
  };
}

/** @type {(template: import('./internal/fleet/template.js').Template, options: FleetOptions) => Fleet} */
function assemble(template, options) {
  const { THREE, grow = false, regions = {}, fxMotion = true, playSound = null } = options;
  const { deployable, description, scene, keyed, speed } = template;
  const pieces = piecesOf(template);
  const link = linkCore({ description, scene, keyed, zones: assignZones(pieces, regions, deployable.parts) });
  const { core, fleet } = link;
  let { capacity } = options;
  if (capacity > core.mostUnits(fleet)) {
    const limit = core.mostUnits(fleet);
    throw new RangeError(`createFleet: ${capacity} of "${deployable.name}" are more than the limit of ${limit}`);
  }
  core.reserve(fleet, capacity);

  const root = Object.assign(new THREE.Group(), { isFleet: /** @type {const} */ (true) });
  root.name = `${deployable.name} fleet`;
  const drawing = createDrawing(THREE, link);
  const meshes = createBatches(THREE, link, drawing, pieces, options);
  const showEffects = template.hasFx && fxMotion ? watchEffects(template, link) : null;
  const partMatrix = new THREE.Matrix4();
  const findRegion = finder(
    'region',
    Object.keys(regions).map((name) => ({ name })),
  );
  let live = true;

  /** @type {import('./internal/fleet/unit.js').Shared} */
  const shared = {
    ...link,
    units: [],
    clipNames: description.clips.map((clip) => clip.name),
    clipIndex: finder('clip', description.clips),
    partIndex: finder('part', description.parts),
    regionIndex: (name) => (name === undefined ? 0 : 1 + findRegion(name)),
    readColor: colorReader(THREE),
    show: meshes.show,
    template,
    cues: cuesOf(description),
    placeCue(cue, unit) {
      const position = new THREE.Vector3().setFromMatrixPosition(unit.partMatrix(cue.part, partMatrix));
      root.updateWorldMatrix(true, false);
      return { ...cue, position: position.applyMatrix4(root.matrixWorld), unit };
    },
  };
  const raycastFor = createPicking(THREE, shared);
  for (const batch of meshes.batches) root.add(Object.assign(batch.mesh, { raycast: raycastFor(batch) }));

  function makeRoom() {
    if (core.size(fleet) < capacity) return;
    const wanted = grow ? Math.min(2 * capacity, core.mostUnits(fleet)) : capacity;
    if (wanted <= capacity) throw new RangeError(`spawn: the fleet is full, at its capacity of ${capacity}`);
    capacity = wanted;
    core.reserve(fleet, capacity);
  }

  /** @type {Fleet} */
  const made = {
    root,
    spawn(matrix = new THREE.Matrix4(), own = undefined) {
      if (!live) throw new Error('spawn: the fleet has been disposed');
      sendPlacement(shared, matrix, 'spawn');
      makeRoom();
      const id = core.spawn(fleet);
      core.setSpeed(fleet, id, speed);
      const unit = new Unit(shared, id, own?.playSound === undefined ? playSound : own.playSound);
      shared.units[id] = unit;
      meshes.show();
      return unit;
    },
    update(dt) {
      if (!live) return;
      core._advance(fleet, dt);
      for (let id = core.nextDue(fleet); id >= 0; id = core.nextDue(fleet))
        report(/** @type {Unit} */ (shared.units[id]));
      if (!live) return;
      if (template.hasFx) deployable.update(dt);
      if (showEffects?.()) meshes.merge();
      meshes.followMaterials();
    },
    stats: () => ({
      units: core.size(fleet),
      capacity,
      posed: core.posed(fleet),
      ...meshes.figures(drawing.lastView()),
      uploaded: drawing.uploaded(),
      revision: core.revision(fleet),
    }),
    dispose(options) {
      if (!live) return;
      live = false;
      for (const unit of shared.units) unit?.remove();
      root.removeFromParent();
      root.clear();
      meshes.dispose();
      drawing.dispose();
      template.dispose(options);
    },
  };
  Object.assign(made.spawn, { [INTERNALS]: template });
  return made;
}

/** @type {(options: FleetOptions) => Fleet} */
export function createFleet(options) {
  const { THREE, capacity, speed } = options ?? {};
  if (!THREE?.InstancedMesh) throw new TypeError('createFleet needs THREE, the three.js module');
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_CAPACITY) {
    throw new RangeError(`createFleet: capacity must be a whole number from 1 to ${MAX_CAPACITY}, not ${capacity}`);
  }
  if (options.item && !Number.isFinite(speed ?? 1)) {
    throw new RangeError(`createFleet: speed must be a finite number, not ${speed}`);
  }
  const template = openTemplate(options);
  try {
    return assemble(template, options);
  } catch (error) {
    template.dispose();
    throw error;
  }
}
