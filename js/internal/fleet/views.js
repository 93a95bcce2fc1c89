// Asks the core what a camera sees, and keeps the textures that tell the GPU: every seen unit's pose, and for each view
// the list of its units. They are textures because three.js uploads attributes before it names the camera.

/** @import { Three } from '../types.js' */
/** @import { Camera, DataTexture, Matrix4 } from 'three' */
/**
 * @typedef {object} View
 * @property {DataTexture} list each unit's row among the poses
 * @property {number} count
 * @property {number} faded how many of the first units are see-through
 * @property {number} version
 */

export const LIST_WIDTH = 64;
const [FLOATS_A_TEXEL, BYTES_A_FLOAT] = [4, 4];
const WEBGPU_COORDINATES = 2001;
const FACES = 6;
/** Past this share of the layers, one call for them all is quicker than one for each. */
const WHOLE_FROM = 0.75;

/** @type {(camera: Camera) => number} A point light turns one camera six ways, and each way is a view. */
function faceOf({ matrixWorld: { elements } }) {
  let axis = 0;
  for (let i = 1; i < 3; i++) if (Math.abs(elements[8 + i]) > Math.abs(elements[8 + axis])) axis = i;
  return 2 * axis + Number(elements[8 + axis] < 0);
}

/** @type {(THREE: any, data: Float32Array, width: number, height: number, layers: number) => any} */
export function poseTexture(THREE, data, width, height, layers) {
  const texture = new (THREE.DataArrayTexture ?? THREE.DataTexture2DArray)(data, width, height, layers);
  return Object.assign(texture, { type: THREE.FloatType, needsUpdate: true });
}

/** @type {(THREE: Three, rows: number) => DataTexture} */
export function listTexture(THREE, rows) {
  const data = new Float32Array(LIST_WIDTH * rows);
  const texture = new THREE.DataTexture(data, LIST_WIDTH, rows, THREE.RedFormat, THREE.FloatType);
  return Object.assign(texture, { needsUpdate: true });
}

/** @type {(THREE: Three, link: import('./link.js').Link) => { poses: any, uploaded: number,
 *   look(renderer: any, camera: Camera | null, placement: Matrix4): View, dispose(): void }} */
export function createViews(THREE, { core, fleet, exchange }) {
  /** @type {View[]} */
  const views = [];
  const toClip = new THREE.Matrix4();
  /** Whether all of the poses wait to be uploaded, and not only some layers. */
  let wholeDue = true;
  /** @type {unknown} */
  let lastContext;

  function countUpload(/** @type {any} */ { image }, share = 1) {
    self.uploaded += image.data.length * share * BYTES_A_FLOAT;
  }

  function sendWhole() {
    self.poses.layerUpdates?.clear();
    self.poses.needsUpdate = true;
    if (!wholeDue) countUpload(self.poses);
    wholeDue = true;
  }

  /** @type {(first: number, width: number, height: number, layers: number) => void} */
  function fitPoses(first, width, height, layers) {
    const image = self.poses?.image;
    const sameShape = image?.width === width && image.height === height && image.depth === layers;
    if (sameShape && image.data.length > 0 && image.data.byteOffset === first * BYTES_A_FLOAT) return;
    const data = core.HEAPF32.subarray(first, first + width * height * layers * FLOATS_A_TEXEL);
    if (sameShape) {
      image.data = data;
      return;
    }
    self.poses?.dispose();
    self.poses = poseTexture(THREE, data, width, height, layers);
    self.poses.onUpdate = () => {
      wholeDue = false;
    };
    wholeDue = false;
    sendWhole();
  }

  function sendTouched() {
    const { poses } = self;
    let touched = 0;
    for (let layer = core.takeTouched(fleet, 0); layer >= 0; layer = core.takeTouched(fleet, layer)) {
      if (!wholeDue) poses.layerUpdates?.add(layer);
      touched++;
    }
    if (touched === 0 || wholeDue) return;
    // Older releases of three.js cannot upload one layer.
    if (!poses.layerUpdates || touched > WHOLE_FROM * poses.image.depth) return sendWhole();
    poses.needsUpdate = true;
    countUpload(poses, touched / poses.image.depth);
  }

  /** @type {(view: View, first: number) => void} */
  function sendList(view, first) {
    const rows = Math.ceil(view.count / LIST_WIDTH);
    const { height } = view.list.image;
    if (rows > height || height > 4 * rows + 4) {
      view.list.dispose();
      view.list = listTexture(THREE, Math.ceil(1.25 * rows) || 1);
    }
    /** @type {Float32Array} */ (view.list.image.data).set(core.HEAPF32.subarray(first, first + view.count));
    view.list.needsUpdate = true;
    countUpload(view.list);
  }

  /** @type {ReturnType<typeof createViews>} */
  const self = {
    poses: null,
    uploaded: 0,
    /** With no camera, the view holds every unit. */
    look(renderer, /** @type {any} */ camera, placement) {
      if (camera) {
        toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(placement);
        exchange().set(toClip.elements);
      }
      const key = camera ? 1 + camera.id * FACES + (camera.fov === 90 ? faceOf(camera) : 0) : 0;
      const depthFromZero = camera?.coordinateSystem === WEBGPU_COORDINATES || camera?.reversedDepth === true;
      const at = core.look(fleet, key, camera !== null, depthFromZero) >>> 2;
      const found = core.HEAPU32;
      views[found[at]] ??= { list: listTexture(THREE, 1), count: 0, faded: 0, version: -1 };
      const view = views[found[at]];
      view.count = found[at + 2];
      view.faded = found[at + 3];
      if (view.version !== found[at + 1]) sendList(view, found[at + 4]);
      view.version = found[at + 1];

      fitPoses(found[at + 5], found[at + 6], found[at + 7], found[at + 8]);
      // Another renderer has missed the last layers, and so has one that lost its context, which renews its `info`.
      if (renderer && renderer.info !== lastContext) {
        lastContext = renderer.info;
        sendWhole();
      }
      sendTouched();
      return view;
    },
    dispose() {
      self.poses?.dispose();
      for (const { list } of views) list.dispose();
    },
  };
  return self;
}
