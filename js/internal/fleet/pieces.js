// A template's meshes, cut into pieces of one material each, and the regions that those belong to.
import { isRecord, kindOf } from '../describe.js';

/** @import { InstancedMesh, Material, Mesh } from 'three' */
/** @import { Part } from '../types.js' */
/** @import { Template } from './template.js' */
/**
 * What a unit can tint by itself. With both members, it is what matches both.
 * @typedef {object} Region
 * @property {string[]} [parts] names of parts or of their groups; the parts that ride on them are not included
 * @property {string[] | ((material: any) => boolean)} [materials] their names, or a test
 */
/**
 * @typedef {object} Piece
 * @property {number} mesh its number in the template's scene
 * @property {Mesh & Partial<InstancedMesh>} object
 * @property {number} instance -1 unless the object is instanced
 * @property {Material} material
 * @property {Part | null} part
 * @property {number} start its first corner in the object's geometry
 * @property {number} count
 * @property {number} zone
 */

const MOST_REGIONS = 31;

/** @type {(template: Template) => Piece[]} */
export function piecesOf({ scene, sources, deployable }) {
  return scene.meshes.flatMap(({ node }, mesh) => {
    const { instance } = sources[node];
    const object = /** @type {Piece['object']} */ (sources[node].object);
    const { index, attributes, groups, drawRange } = object.geometry;
    const corners = (index ?? attributes.position)?.count ?? 0;
    const materials = [object.material].flat();
    const spans = Array.isArray(object.material) ? groups : [{ start: 0, count: corners, materialIndex: 0 }];
    return spans.flatMap((span) => {
      const material = materials[span.materialIndex ?? 0];
      const start = Math.max(span.start, drawRange.start);
      const length = Math.min(span.start + span.count, drawRange.start + drawRange.count, corners) - start;
      if (!material || !attributes.position || length < 3) return [];
      const count = length - (length % 3);
      return { mesh, object, instance, material, part: deployable.partOf(object), start, count, zone: 0 };
    });
  });
}

/** @type {(name: string, region: Region, pieces: Piece[], allParts: Part[]) => (piece: Piece) => boolean} */
function membership(name, region, pieces, allParts) {
  /** @type {(problem: string) => never} */
  const fail = (problem) => {
    throw new TypeError(`createFleet: region "${name}" ${problem}`);
  };
  /** @type {(kind: string, names: unknown, known: string[]) => void} */
  const check = (kind, names, known) => {
    if (!Array.isArray(names)) fail(`needs its ${kind}s as an array of names, not ${kindOf(names)}`);
    const listed = [...new Set(known)].filter(Boolean).join(', ') || 'none has a name';
    for (const each of names) if (!known.includes(each)) fail(`has an unknown ${kind} "${each}" (known: ${listed})`);
  };
  if (!isRecord(region) || !(region.parts || region.materials)) fail('needs { parts } or { materials }');
  const { parts, materials } = region;
  const partNames = allParts.flatMap((part) => [part.name, part.group]);
  const nameOf = (/** @type {any} */ material) => material.name || (material.stock ?? '');
  const materialNames = pieces.map(({ material }) => nameOf(material));
  if (parts) check('part', parts, partNames);
  if (materials && typeof materials !== 'function') check('material', materials, materialNames);
  /** @param {Piece} piece */
  const holds = ({ part, material }) =>
    (!parts || (part !== null && (parts.includes(part.name) || parts.includes(part.group)))) &&
    (typeof materials === 'function' ? materials(material) : (materials?.includes(nameOf(material)) ?? true));
  if (!pieces.some(holds)) fail('holds no mesh');
  return holds;
}

/**
 * Sets each piece's zone. Returns the zones, each a set of regions as bits; bit 0 is the whole unit.
 * @type {(pieces: Piece[], regions: Record<string, Region>, parts: Part[]) => number[]}
 */
export function assignZones(pieces, regions, parts) {
  if (!isRecord(regions) || Object.keys(regions).length > MOST_REGIONS) {
    throw new TypeError(`createFleet: regions must be an object of at most ${MOST_REGIONS} named regions`);
  }
  const tests = Object.entries(regions).map(([name, region]) => membership(name, region, pieces, parts));
  /** @type {number[]} */
  const zones = pieces.length > 0 ? [] : [1];
  for (const piece of pieces) {
    const bits = tests.reduce((sum, holds, i) => sum + (holds(piece) ? 2 ** (i + 1) : 0), 1);
    piece.zone = zones.includes(bits) ? zones.indexOf(bits) : zones.push(bits) - 1;
  }
  return zones;
}
