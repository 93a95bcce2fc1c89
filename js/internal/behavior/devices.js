// Turns mouse, pen, touch and WebXR controllers into the two kinds of input that `dispatch` takes.
import { isShown } from './body.js';

/** @import { Object3D } from 'three' */
/** @import { Devices, Input } from './types.js' */

/** A press that travels further than this is a drag of the view. A finger is less steady. */
const CLICK_PIXELS = { mouse: 5, other: 12 };

/**
 * @param {import('../types.js').Three} THREE
 * @param {Devices} devices
 * @param {{ dispatch: (input: Input) => unknown, roots: () => Object3D[] }} room
 */
export function watchDevices(THREE, { element, camera, controllers = [], scene }, { dispatch, roots }) {
  if (element && !camera) throw new TypeError('listen: an element needs the camera that it shows');
  const raycaster = new THREE.Raycaster();
  const stopping = new AbortController();

  /** Only meshes: lines, points and sprites are mostly helpers, such as a controller's own laser. */
  function clickAlongRay() {
    /** @type {Object3D[]} */
    const meshes = [];
    for (const root of scene ? [scene] : roots().filter(isShown)) {
      root.updateWorldMatrix(true, true);
      root.traverseVisible((object) => 'isMesh' in object && !isHeld(object) && meshes.push(object));
    }
    dispatch({ object: raycaster.intersectObjects(meshes, false)[0]?.object });
  }

  /** @param {Object3D | null} object */
  function isHeld(object) {
    while (object && !controllers.includes(object)) object = object.parent;
    return object !== null;
  }

  /** @type {PointerEvent | null} */
  let pressed = null;
  /** @param {PointerEvent} event */
  function press(event) {
    // A second finger makes it a pinch.
    pressed = event.isPrimary && event.button === 0 ? event : null;
  }

  /** @param {PointerEvent} event */
  function release({ clientX, clientY, pointerId, pointerType }) {
    const start = pressed;
    pressed = null;
    if (!element || !camera || start?.pointerId !== pointerId) return;
    const steadiness = CLICK_PIXELS[pointerType === 'mouse' ? 'mouse' : 'other'];
    if (Math.hypot(clientX - start.clientX, clientY - start.clientY) > steadiness) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    const place = new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    // A first-person host aims with the middle of the picture.
    if (element.ownerDocument?.pointerLockElement) place.set(0, 0);
    camera.updateWorldMatrix(true, false);
    raycaster.setFromCamera(place, camera);
    clickAlongRay();
  }
  element?.addEventListener('pointerdown', press, { signal: stopping.signal });
  element?.addEventListener('pointerup', release, { signal: stopping.signal });

  for (const controller of controllers) {
    const select = () => {
      controller.getWorldPosition(raycaster.ray.origin);
      raycaster.ray.direction.set(0, 0, -1).transformDirection(controller.matrixWorld);
      clickAlongRay();
    };
    const events = /** @type {import('three').EventDispatcher<any>} */ (controller);
    events.addEventListener('select', select);
    stopping.signal.addEventListener('abort', () => events.removeEventListener('select', select));
  }

  const tip = new THREE.Vector3();
  return {
    /** three.js hides a controller that is not tracked. */
    poll() {
      for (const controller of controllers)
        dispatch({ hand: controller.uuid, position: controller.visible ? controller.getWorldPosition(tip) : null });
    },
    stop: () => stopping.abort(),
  };
}
