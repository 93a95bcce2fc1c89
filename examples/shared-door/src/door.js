import { ch, createRig, seq } from 'riglab/contract.js';
import * as THREE from 'three';

function addBox(parent, color, size, position) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshStandardMaterial({ color }));
  mesh.position.set(...position);
  mesh.castShadow = mesh.receiveShadow = true;
  parent.add(mesh);
}

/** A wall with a hinged leaf. An item from `loadGltf` would do as well. */
export function createDoor() {
  const root = new THREE.Group();
  for (const x of [-1.3, 1.3]) addBox(root, 0xd9cdb8, [1.5, 2.6, 0.3], [x, 1.3, 0]);
  addBox(root, 0xd9cdb8, [1.1, 0.5, 0.3], [0, 2.35, 0]);

  const leaf = new THREE.Group().translateX(-0.55);
  addBox(leaf, 0x157a80, [1.1, 2.08, 0.06], [0.55, 1.06, 0]);
  addBox(leaf, 0xe0b04a, [0.14, 0.04, 0.16], [0.95, 1.05, 0]);
  root.add(leaf);

  return createRig({
    name: 'front door',
    root,
    parts: [{ name: 'leaf', group: 'door', index: 0, object: leaf, explode: [0, 0, 0] }],
    clips: { open: { name: 'open', sequences: [seq('swing', 'leaf', 0, 0.9, [ch('rotation.y', 0, 1.6)])] } },
  });
}
