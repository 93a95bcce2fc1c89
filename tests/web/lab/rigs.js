// Small rig files for the lab's tests.

/** `body` goes inside the factory, from line 15, and may change `parts`, `clips` and `fx`. */
export const rigWith = (body = '', name = 'blocks') => `import { createRig, seq, ch } from './contract.js';
export default function create({ THREE, playSound, speed = 1.5 }) {
  const root = new THREE.Group();
  const material = new THREE.MeshStandardMaterial({ color: 0x9aa3ad });
  const parts = [];
  const block = (name, group, size, at, parent = root) => {
    const object = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
    object.position.set(...at);
    parent.add(object);
    parts.push({ name, group, index: parts.length, object, explode: [0, 1, 0] });
    return object;
  };
  const clips = { deploy: { name: 'deploy', sequences: [] }, retract: { name: 'retract', sequences: [] } };
  let fx = null;
  ${body}
  const rig = createRig({ name: ${JSON.stringify(name)}, root, parts, clips, fx, playSound });
  rig.setSpeed(speed);
  return rig;
}
`;

export const BODY_LINE = 15;

export const TOWER_BODY = `const base = block('base', 'base', [2, 1, 2], [0, 0.48, 0]);
  const mast = block('mast', 'mast', [1, 2, 1], [0, 1.4, 0], base);
  block('lamp', 'lamp', [0.3, 0.3, 0.3], [0, 1.1, 0], mast);
  block('foot-0', 'foot', [0.5, 0.5, 0.5], [1.2, 0.2, 0]);
  block('foot-1', 'foot', [0.5, 0.5, 0.5], [-1.2, 0.2, 0]);
  clips.deploy.sequences.push(
    seq('base-rise', 'base', 0, 1, [ch('position.y', -4, 0.48)], { appear: true, sound: { id: 'heavy' } }),
    seq('foot-0-slide', 'foot-0', 1, 0.73, [ch('position.x', 0, 1.2)], { ease: 'linear', sound: { id: 'small', rate: 2 } }),
    seq('foot-1-slide', 'foot-1', 1, 1, [ch('position.x', 0, -1.2)], { ease: 'linear', sound: { id: 'lock', rate: 0.5 } }),
  );
  clips.retract.sequences.push(seq('base-sink', 'base', 0, 1, [ch('position.y', 0.48, -4)], { vanish: true }));`;

/** Passes every audit. `deploy` lasts 2 s and `retract` 1 s. */
export const TOWER = rigWith(TOWER_BODY, 'tower');

/** Has each kind of fault that can be drawn. */
export const FAULTY = rigWith(
  `block('plinth', 'plinth', [2, 1, 2], [0, 0.48, 0]);
  block('hatch', 'hatch', [0.6, 0.4, 0.6], [0.9, 0.78, 0.3]);
  block('core', 'core', [0.5, 0.4, 0.5], [-0.3, 0.5, 0]);
  block('hook', 'hook', [0.4, 0.4, 0.4], [-0.5, 1.7, 0.4]);
  block('crate', 'crate', [0.6, 0.6, 0.6], [2, 0.28, 0]);
  clips.deploy.sequences.push(seq('crate-drop', 'crate', 0.5, 1, [ch('position.y', 0.9, 0.28)], { appear: true }));
  clips.retract.sequences.push(seq('crate-lift', 'crate', 0, 1, [ch('position.y', 0.28, 2)], { vanish: true }));`,
  'faulty',
);
