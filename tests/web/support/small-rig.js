import * as newest from 'three';
import { ch, createRig, seq } from '../../../js/contract.js';

export const lift = (name, at, dur, from, to, extra) =>
  seq(name, 'mast', at, dur, [ch('position.y', from, to)], { ease: 'linear', ...extra });

export const clipsOf = (deploy = [], retract = []) => ({
  deploy: { name: 'deploy', sequences: deploy },
  retract: { name: 'retract', sequences: retract },
});

/** A base from y = 0.02 to 1.02, and a mast that stands out of it with a lamp nested on top. It audits clean. */
export function smallDescription(deploy, retract, THREE = newest) {
  const root = new THREE.Group();
  const parts = [];
  const add = (name, parent, size, y) => {
    const object = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshStandardMaterial());
    object.position.y = y;
    parent.add(object);
    parts.push({ name, group: name, index: 0, object, explode: [1, 2, 0] });
    return object;
  };
  add('base', root, [2, 1, 2], 0.52);
  add('lamp', add('mast', root, [0.5, 0.6, 0.5], 1.2), [0.2, 0.2, 0.2], 0.35);
  return { name: 'small', root, parts, clips: clipsOf(deploy, retract) };
}

export function smallRig(deploy, { retract, ...extra } = {}) {
  const heard = [];
  const description = smallDescription(deploy, retract);
  const rig = createRig({ ...description, playSound: (cue) => heard.push(cue.sequence), ...extra });
  const [base, mast, lamp] = description.parts.map((part) => part.object);
  return { rig, base, mast, lamp, heard };
}

/** The text of a rig file whose factory runs `body` on its line 3, then returns a clean rig. */
export const rigText = (body = '', header = '') => `import { createRig, seq, ch } from './contract.js';${header}
export default function create({ THREE, playSound, speed = 1.5 }) {
  ${body}
  const root = new THREE.Group();
  const object = new THREE.Mesh(new THREE.BoxGeometry(1, 1, 1), new THREE.MeshStandardMaterial());
  root.add(object);
  object.position.y = 0.52;
  const parts = [{ name: 'crâte', group: 'crate', index: 0, object, explode: [0, 1, 0] }];
  const rise = seq('rise', 'crâte', 0, 1, [ch('position.y', -1, 0.52)], { appear: true, sound: { id: 'heavy' } });
  const clips = { deploy: { name: 'deploy', sequences: [rise] }, retract: { name: 'retract', sequences: [] } };
  const rig = createRig({ name: 'crâte', root, parts, clips, playSound });
  rig.setSpeed(speed);
  return rig;
}
`;
