// Halcyon, the workshop's own powered suit. It is an ordinary rig: it rises from the floor, and passes the acceptance
// audits.
import * as THREE from 'three';
import { ch, createRig, mirrorClip, seq } from '../../../../js/contract.js';
import { canvasTex } from '../../../../js/stock.js';
import { back, chest, helmet } from './body.js';
import { placed } from './fittings.js';
import { calf, foot, forearm, hand, shoulder, thigh, upperArm } from './limbs.js';
import { createShells } from './shells.js';

/** @import { Finish, Shells } from './shells.js' */
/**
 * @typedef {{ name: string, group: string, draw: (shells: Shells) => void, frame: THREE.Matrix4, explode: number[] }}
 *   Piece
 */

/** How far below its place each part waits: enough to put the highest under the floor. */
const DEPTH = 2.3;

/** @returns {Piece[]} in the order in which they arrive */
function listPieces() {
  /** @type {(from: THREE.Matrix4, down: number, degrees: number[]) => THREE.Matrix4} */
  const below = (from, down, degrees) => from.clone().multiply(placed([0, -down, 0], degrees));
  const arm = placed([0.272, 1.6, -0.008], [5, 0, 14.8]);
  const elbow = below(arm, 0.335, [-20, -14, -3]);
  const hip = placed([0.112, 1.07, 0], [-2, 7, 6.5]);
  const knee = below(hip, 0.48, [5, 0, -1]);
  const ankle = new THREE.Vector3(0, -0.47, 0).applyMatrix4(knee);
  /** @type {[string, string, Piece['draw'], THREE.Matrix4, number[]][]} */
  const limbs = [
    ['shoulder', 'arm', shoulder, placed([0.268, 1.605, -0.008]), [0.42, 0.3, 0]],
    ['upper-arm', 'arm', upperArm, arm, [0.66, 0.08, 0]],
    ['forearm', 'arm', forearm, elbow, [0.9, -0.02, 0.08]],
    ['hand', 'arm', hand, below(elbow, 0.315, [-4, 0, -4]), [1.1, -0.12, 0.16]],
    ['thigh', 'leg', thigh, hip, [0.27, -0.1, 0]],
    ['calf', 'leg', calf, knee, [0.45, -0.24, 0]],
    ['foot', 'leg', foot, placed([ankle.x, 0, ankle.z], [0, 12, 0]), [0.66, -0.34, 0.14]],
  ];
  const mirror = new THREE.Matrix4().makeScale(-1, 1, 1);
  const upright = new THREE.Matrix4();
  return [
    { name: 'torso-front', group: 'torso', draw: chest, frame: upright, explode: [0, 0.04, 0.62] },
    { name: 'torso-back', group: 'torso', draw: back, frame: upright, explode: [0, 0.14, -0.62] },
    ...limbs.flatMap(([name, group, draw, frame, [x, y, z]]) => [
      { name: `left-${name}`, group, draw, frame, explode: [x, y, z] },
      { name: `right-${name}`, group, draw, frame: mirror.clone().multiply(frame), explode: [-x, y, z] },
    ]),
    { name: 'helmet', group: 'head', draw: helmet, frame: upright, explode: [0, 0.44, 0.12] },
  ];
}

/** @returns {Record<Finish, THREE.Material>} */
function makeFinishes() {
  const wear = canvasTex(THREE, (ctx, width, height) => {
    ctx.fillStyle = '#c4c4c4';
    ctx.fillRect(0, 0, width, height);
    ctx.strokeStyle = '#ffffff70';
    ctx.lineWidth = 0.6;
    for (let i = 0; i < 140; i++) {
      const [x, y, dx, dy] = [1, 2, 3, 4].map((k) => THREE.MathUtils.seededRandom(97 * i * k + k));
      ctx.beginPath();
      ctx.moveTo(x * width, y * height);
      ctx.lineTo(x * width + 36 * (dx - 0.5), y * height + 22 * (dy - 0.5));
      ctx.stroke();
    }
  });
  /** @type {(name: string, color: number, metalness: number, roughness: number, more?: object) => THREE.Material} */
  const finish = (name, color, metalness, roughness, more = { roughnessMap: wear }) =>
    new THREE.MeshStandardMaterial({ name, color, metalness, roughness, side: THREE.DoubleSide, ...more });
  return {
    shell: finish('pearl alloy', 0xdde3ea, 0.5, 0.5),
    accent: finish('cobalt enamel', 0x1552d8, 0.55, 0.48),
    metal: finish('gunmetal', 0x78818f, 0.9, 0.62),
    weave: finish('carbon weave', 0x14171d, 0.5, 0.5, {}),
    glass: finish('smoked glass', 0x02060c, 0.9, 0.12, {}),
    light: finish('light guide', 0x000000, 0, 1, { emissive: 0x22ccff, emissiveIntensity: 2.6 }),
  };
}

export function createSuit() {
  const finishes = makeFinishes();
  const root = new THREE.Group();
  const pieces = listPieces();
  const parts = pieces.map(({ name, group, draw, frame, explode }, at) => {
    const shells = createShells();
    shells.within(frame, () => draw(shells));
    const made = shells.finish();
    const object = new THREE.Mesh(
      made.geometry,
      made.finishes.map((finish) => finishes[finish]),
    );
    root.add(object);
    return { name, group, index: pieces.slice(0, at).filter((piece) => piece.group === group).length, object, explode };
  });
  // All are on their way before the first stops, so that none is ever left hanging by itself.
  const sequences = parts.map(({ name }, i) =>
    seq(`raise ${name}`, name, 0.04 * i, 1.6 - 0.04 * i, [ch('position.y', -DEPTH, 0)], {
      ease: 'easeOut',
      appear: true,
      sound: i === 0 ? { id: 'lock', at: 1 } : null,
    }),
  );
  const deploy = { name: 'deploy', sequences };
  return createRig({ name: 'Halcyon suit', root, parts, clips: { deploy, retract: mirrorClip(deploy) } });
}
