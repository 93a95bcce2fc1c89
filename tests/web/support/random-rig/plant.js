import { buildFault } from './faults.js';
import { sequence } from './sequences.js';

/** Plain groups that undo the root's transform, so that a fault's lengths hold in world space. */
function addWorldFrame(THREE, root) {
  const [unscaled, unturned, unmoved] = [new THREE.Group(), new THREE.Group(), new THREE.Group()];
  unscaled.scale.set(1, 1, 1).divide(root.scale);
  unturned.quaternion.copy(root.quaternion).invert();
  unmoved.position.copy(root.position).negate();
  root.add(unscaled.add(unturned.add(unmoved)));
  return unmoved;
}

// A scaled unit cube keeps its faces in doubles; a cube built to size would round them to floats.
function cubeFilling(THREE, { x, y, z }) {
  const cube = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
  cube.position.set(...[x, y, z].map(([low, high]) => (low + high) / 2));
  cube.scale.set(...[x, y, z].map(([low, high]) => high - low));
  cube.updateMatrix();
  return cube;
}

function asInstances(THREE, cubes) {
  const mesh = new THREE.InstancedMesh(cubes[0].geometry, cubes[0].material, cubes.length);
  for (const [instance, cube] of cubes.entries()) mesh.setMatrixAt(instance, cube.matrix);
  return mesh;
}

function createPlot(THREE, { parts, clips }, ground) {
  function part(boxes, { parent, instanced, ...overrides } = {}) {
    const object = new THREE.Group();
    const cubes = boxes.map((box) => cubeFilling(THREE, box));
    for (const mesh of instanced ? [asInstances(THREE, cubes)] : cubes) object.add(mesh);
    (parent?.object ?? ground).add(object);
    const name = `planted-${parts.length}`;
    parts.push({ name, group: name, index: 0, object, explode: [0, 1, 0], ...overrides });
    return parts.at(-1);
  }

  function animate({ name }, at, dur, channels, extra) {
    const { sequences } = clips.deploy;
    sequences.push(sequence(`${name}-${sequences.length}`, name, at, dur, channels, extra));
  }

  return { part, animate, event: (subject, kind, time) => animate(subject, time, 0, [], { [kind]: true }) };
}

/** Adds each kind of fault to `deploy`, far from the rest of the rig, and returns `{ kind, code, part, occurs }`s. */
export function plantFaults(THREE, random, rig, kinds) {
  const world = addWorldFrame(THREE, rig.root);
  return kinds.map((kind, index) => {
    const ground = new THREE.Group();
    ground.position.set(200 + 5 * index, 0, 200);
    world.add(ground);
    const { code, part, occurs } = buildFault(kind, createPlot(THREE, rig, ground), random);
    return { kind, code, part: part.name, occurs };
  });
}
