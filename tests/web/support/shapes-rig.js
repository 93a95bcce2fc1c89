// Small rigs for the checks on triangles. It also runs in a page, so three.js is passed in.
import { createRig } from '../../../js/contract.js';

/**
 * Each shape is a part: `{ name, geometry or size, at, turn, scale, group, parent, material }`.
 * One with `in` is instead a further mesh of that part.
 */
export function shapesRig(THREE, shapes, deploy = [], create = createRig) {
  const root = new THREE.Group();
  const parts = [];
  const objectOf = (name) => parts.find((part) => part.name === name)?.object ?? root;
  for (const { name, size, at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1], group = name, ...shape } of shapes) {
    const geometry = shape.geometry ?? new THREE.BoxGeometry(...size);
    const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(shape.material ?? {}));
    mesh.name = name;
    const object = shape.in ? mesh : new THREE.Group().add(mesh);
    object.position.set(...at);
    object.rotation.set(...turn);
    object.scale.set(...scale);
    objectOf(shape.in ?? shape.parent).add(object);
    if (!shape.in) parts.push({ name, group, index: 0, object, explode: [0, 1, 0] });
  }
  const clips = { deploy: { name: 'deploy', sequences: deploy }, retract: { name: 'retract', sequences: [] } };
  return create({ name: 'shapes', root, parts, clips });
}
