import { ch, createRig, seq } from '../../js/contract.js';

const PARTS = 40;
const PER_ROW = 8;

/**
 * Forty boxes that each slide and turn for 0.4 s, 0.1 s apart.
 * @type {import('../lib/shared-rigs.js').Factory}
 */
export function createFortyPart({ THREE }) {
  const root = new THREE.Group();
  const geometry = new THREE.BoxGeometry(0.5, 0.5, 0.5);
  const material = new THREE.MeshStandardMaterial();
  const parts = Array.from({ length: PARTS }, (_, index) => {
    const object = new THREE.Mesh(geometry, material);
    object.position.set(index % PER_ROW, 0.5, Math.floor(index / PER_ROW));
    root.add(object);
    return { name: `box-${index}`, group: 'box', index, object, explode: [0, 1, 0] };
  });
  /** @type {(name: string, slide: [number, number], turn: [number, number]) => import('../../js/contract.js').Clip} */
  const clip = (name, slide, turn) => ({
    name,
    sequences: parts.map((part, index) =>
      seq(`${name}-${index}`, part.name, index * 0.1, 0.4, [ch('position.y', ...slide), ch('rotation.y', ...turn)]),
    ),
  });
  const clips = { deploy: clip('deploy', [-0.5, 0.5], [1.5, 0]), retract: clip('retract', [0.5, -0.5], [0, 1.5]) };
  return createRig({ name: '40-part', root, parts, clips });
}
