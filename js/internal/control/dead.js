// A collapsed rig is dark and still, whatever its file does.
import { copySettings } from '../copy-material.js';
import { channelsOf } from '../describe.js';
import { matrixOf } from '../read-scene.js';

/** @import { Object3D } from 'three' */
/** @import { Frame } from '../types.js' */

/** @type {(material: any) => any} A copy, since the host may share the material with machines that still stand. */
function unlit(material) {
  if (!material?.emissive?.getHex() && !material?.emissiveNode) return material;
  const copy = copySettings(material, new material.constructor());
  return Object.assign(copy, { emissiveIntensity: 0 }, material.emissiveNode && { emissiveNode: null });
}

/** @type {(object: Object3D, channels: number[]) => void} */
function putBack(object, channels) {
  if (channelsOf(object).every((value, channel) => value === channels[channel])) return;
  object.position.fromArray(channels);
  object.rotation.set(channels[3], channels[4], channels[5]);
  object.scale.fromArray(channels, 6);
}

/**
 * A fall is planned with every group as it was built, so a rotor that `fx` has turned must go back there on the way down.
 * @param {[Object3D, { matrix: number[] }][]} places of the objects that no clip can move
 * @returns puts them a share of the way back
 */
export function homing(places) {
  const strays = places
    .filter(([object, { matrix }]) => matrixOf({ object, instance: -1 }, []).some((value, i) => value !== matrix[i]))
    .map(([object, { matrix }]) => {
      const { position, quaternion, scale } = object;
      const built = /** @type {const} */ ([position.clone(), quaternion.clone(), scale.clone()]);
      object.matrix
        .clone()
        .fromArray(matrix)
        .decompose(...built);
      return { object, channels: channelsOf(object), built };
    });
  return (/** @type {number} */ share) => {
    for (const { object, channels, built } of strays) {
      putBack(object, channels);
      if (!share) continue;
      object.position.lerp(built[0], share);
      object.quaternion.slerp(built[1], share);
      object.scale.lerp(built[2], share);
    }
  };
}

/**
 * `fx` is told that the clip is `destroyed`, as a rig file expects of a wreck, but cannot move what has fallen.
 * @param {any[]} objects all of the rig's own
 * @param {((frame: Frame) => void) | null} [fx]
 */
export function lieDead(objects, fx) {
  const copies = new Map();
  const copyOf = (/** @type {unknown} */ lit) => copies.get(lit) ?? copies.set(lit, unlit(lit)).get(lit);
  const meshes = objects.filter(({ material }) => material).map((mesh) => [mesh, mesh.material]);
  for (const entry of meshes) {
    const [mesh, lit] = entry;
    mesh.material = entry[2] = Array.isArray(lit) ? lit.map(copyOf) : copyOf(lit);
  }
  const lights = objects.filter(({ isLight }) => isLight).map((light) => [light, light.intensity]);
  const switchOff = () => {
    for (const [light] of lights) light.intensity = 0;
  };
  switchOff();
  const fallen = objects.filter(({ visible }) => visible);

  return {
    /** @param {Frame} frame */
    fx(frame) {
      const before = fallen.map(channelsOf);
      frame.clip = 'destroyed';
      fx?.(frame);
      for (const [index, object] of fallen.entries()) putBack(object, before[index]);
      switchOff();
    },
    revive() {
      for (const [mesh, lit, dark] of meshes) if (mesh.material === dark) mesh.material = lit;
      for (const [lit, dark] of copies) if (dark !== lit) dark.dispose();
      for (const [light, intensity] of lights) light.intensity = intensity;
    },
  };
}
