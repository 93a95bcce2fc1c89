import { MathUtils, Quaternion, Vector3 } from 'three';

/**
 * Moves parts off their clip's pose. The rig writes only what changes, so they must be put back after drawing.
 * @param {import('three').Object3D} root the teardown's
 * @param {import('../../../../js/tools/teardown/library.js').FilmFrame['nudges']} nudges
 * @returns {() => void} puts them back
 */
export function nudgeParts(root, nudges) {
  const objects = new Map(nudges.length > 0 ? root.children.map((object) => [object.name, object]) : []);
  const moved = nudges.flatMap(({ part, by, degrees, axis, pivot }) => {
    const object = objects.get(part);
    if (!object) return [];
    const before = { object, position: object.position.clone(), quaternion: object.quaternion.clone() };
    const turn = new Quaternion().setFromAxisAngle(new Vector3(...axis), MathUtils.degToRad(degrees));
    const centre = new Vector3(...pivot);
    object.position
      .sub(centre)
      .applyQuaternion(turn)
      .add(centre)
      .add(new Vector3(...by));
    object.quaternion.premultiply(turn);
    return before;
  });
  return () => {
    for (const { object, position, quaternion } of moved.reverse()) {
      object.position.copy(position);
      object.quaternion.copy(quaternion);
    }
  };
}
