// Builds a rig file with a hook between its description and its player, so that the file on disk stays as it is.
import { readFileSync } from 'node:fs';
import * as THREE from 'three';
import { ch, createRig, seq } from '../../../js/contract.js';
import * as stock from '../../../js/stock.js';
import { wreckClip } from '../../../js/wreck.js';
import { FIXTURE_NAMES, fixtureText, ROOT } from '../support/fixtures.js';

export const SHARED = FIXTURE_NAMES;
export const EXAMPLES = ['drill-rig', 'lander', 'observatory', 'solar-flower'];

// The hand-rolled rig calls no createRig, so its text is given the hook, and the one ease that it lacks.
const HAND_ROLLED = [
  [
    'const { root, parts, fx } = buildPylon(THREE);\n  const clips = buildClips();',
    'const { root, parts, fx, clips } = edited({ ...buildPylon(THREE), clips: buildClips() });',
  ],
  ['const EASE = {', 'const EASE = { gravity: (t) => t * t,'],
];

function compile(name) {
  let text = SHARED.includes(name) ? fixtureText(name) : readFileSync(`${ROOT}examples/rigs/${name}.js`, 'utf8');
  for (const [from, to] of HAND_ROLLED) text = text.replace(from, to);
  const factory = text.match(/^export default (?:function )?(\w+)/m)[1];
  const body = text.replace(/^import .*$/gm, '').replace(/^export (default )?/gm, '');
  return new Function(
    `{ edited, createRig, seq, ch, wreckClip, ${Object.keys(stock)} }`,
    `${body}\nreturn ${factory};`,
  );
}

const compiled = new Map();

/** The named rig, after `edit` has changed its `{ root, parts, clips, fx }` at the build pose. */
export function buildRig(name, edit = () => {}) {
  if (!compiled.has(name)) compiled.set(name, compile(name));
  const edited = (draft) => {
    draft.clips = structuredClone(draft.clips);
    draft.root.updateMatrixWorld(true);
    edit(draft);
    return draft;
  };
  const imports = { ...stock, seq, ch, wreckClip, edited, createRig: (draft) => createRig(edited(draft)) };
  return compiled.get(name)(imports)({ THREE });
}
