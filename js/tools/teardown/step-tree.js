// The kernel gives everything below an assembly's second level as one list of meshes, most of them unnamed. This reads
// the products from the STEP text, and shares the meshes out among them again.
import { usableName } from '../../internal/teardown/names.js';
import { unescaped } from './cad-text.js';

/** @import { Cad, CadNode } from '../../internal/teardown/types.js' */
/** @typedef {{ faces: number, solid: boolean }} Body */
/** @typedef {{ name: string, bodies: Body[], children: Product[] }} Product */
/** @typedef {{ product: Product, meshes: number[], children: Use[] }} Use one use of a product, with its own meshes */
/** @typedef {{ type: string, texts: string[], refs: string[] }} Entity */

const TYPES = [
  'PRODUCT(?:_DEFINITION\\w*)?',
  'NEXT_ASSEMBLY_USAGE_OCCURRENCE',
  'SHAPE_DEFINITION_REPRESENTATION',
  '\\w*SHAPE_REPRESENTATION(?:_RELATIONSHIP)?',
  'MANIFOLD_SOLID_BREP|BREP_WITH_VOIDS|FACETED_BREP|SHELL_BASED_SURFACE_MODEL',
  '(?:ORIENTED_)?(?:CLOSED|OPEN)_SHELL',
].join('|');
const ENTITY = new RegExp(`(#\\d+)\\s*=\\s*(${TYPES})\\s*\\(([^';]*(?:'[^']*'[^';]*)*);`, 'g');
const STRING = /'(?:[^']|'')*'/g;
const DEEPEST = 64;

/** @param {string} text */
function entitiesIn(text) {
  /** @type {Map<string, Entity>} */
  const entities = new Map();
  for (const [, id, type, rest] of text.matchAll(ENTITY))
    entities.set(id, { type, texts: rest.match(STRING) ?? [], refs: rest.replace(STRING, '').match(/#\d+/g) ?? [] });
  return entities;
}

/** @type {(text: string) => Product[]} */
function productsIn(text) {
  const entities = entitiesIn(text);
  const ofType = (/** @type {RegExp} */ type) => [...entities].filter(([, entity]) => type.test(entity.type));
  const first = (/** @type {string | undefined} */ id) => entities.get(id ?? '')?.refs[0];
  /** @type {(id: string, depth?: number) => number} */
  const facesOf = (id, depth = 0) => {
    const refs = entities.get(id)?.refs;
    return refs && depth < 3 ? refs.reduce((sum, ref) => sum + facesOf(ref, depth + 1), 0) : 1;
  };
  /** @type {Map<string, Product>} */
  const products = new Map();
  for (const [id, { refs }] of ofType(/^PRODUCT_DEFINITION(_WITH_ASSOCIATED_DOCUMENTS)?$/)) {
    const names = (entities.get(first(refs[0]) ?? '')?.texts ?? []).map((quoted) => unescaped(quoted.slice(1, -1)));
    products.set(id, { name: names[1] || names[0] || '', bodies: [], children: [] });
  }
  // A part's solids are often in a second representation, tied to its own with no transform.
  /** @type {Map<string, string[]>} */
  const tied = new Map();
  for (const [, { refs }] of ofType(/^SHAPE_REPRESENTATION_RELATIONSHIP$/))
    for (const [side, ref] of refs.entries()) tied.set(ref, [...(tied.get(ref) ?? []), refs[1 - side]]);
  for (const [, { refs }] of ofType(/^SHAPE_DEFINITION_REPRESENTATION$/)) {
    const items = [refs[1], ...(tied.get(refs[1]) ?? [])].flatMap((id) => entities.get(id)?.refs ?? []);
    const product = products.get(first(refs[0]) ?? '');
    for (const item of new Set(items)) {
      const type = entities.get(item)?.type;
      if (type) product?.bodies.push({ faces: facesOf(item), solid: /BREP/.test(type) });
    }
  }
  for (const [, { refs }] of ofType(/^NEXT_ASSEMBLY/)) {
    const child = products.get(refs[1]);
    if (child) products.get(refs[0])?.children.push(child);
  }
  return [...products.values()];
}

/** Shares a list of meshes out among the `counted` bodies of a product. @param {(body: Body) => boolean} counted */
function createFitter(/** @type {Cad} */ cad, counted) {
  /** @type {Map<Product, number>} */
  const counts = new Map();
  /** @type {(product: Product, depth?: number) => number} Infinity for an assembly that contains itself. */
  function bodyCount(product, depth = 0) {
    if (!counts.has(product)) {
      counts.set(product, Infinity);
      if (depth < DEEPEST) {
        const below = product.children.reduce((sum, child) => sum + bodyCount(child, depth + 1), 0);
        counts.set(product, product.bodies.filter(counted).length + below);
      }
    }
    return counts.get(product) ?? 0;
  }

  /**
   * The product made of the meshes from `start` on, and by how many faces they differ from its bodies. The kernel may
   * split a face, and need not keep the file's order.
   * @type {(product: Product, meshes: number[], start?: number) => { use: Use, misfit: number } | null}
   */
  function fitted(product, meshes, start = 0) {
    /** @type {Use} */
    const use = { product, meshes: [], children: [] };
    const bodies = product.bodies.filter(counted);
    const order = product.children.filter((child) => bodyCount(child) > 0);
    let [at, misfit] = [start, 0];
    const ownMisfit = () =>
      bodies.reduce((sum, { faces }, i) => {
        const difference = Math.abs((cad.meshes[meshes[at + i]]?.faces ?? Infinity) - faces);
        return sum + (difference <= faces / 4 ? difference : Infinity);
      }, 0);
    while (order.length > 0 || use.meshes.length < bodies.length) {
      const own = use.meshes.length < bodies.length ? ownMisfit() : Infinity;
      let best = null;
      for (const child of new Set(order)) {
        if (own === 0 || best?.misfit === 0) break;
        const fit = fitted(child, meshes, at);
        if (fit && fit.misfit < (best?.misfit ?? own)) best = fit;
      }
      if (!best && own === Infinity) return null;
      if (best) {
        use.children.push(best.use);
        order.splice(order.indexOf(best.use.product), 1);
      } else use.meshes = meshes.slice(at, at + bodies.length);
      at += best ? bodyCount(best.use.product) : bodies.length;
      misfit += best ? best.misfit : own;
    }
    return { use, misfit };
  }
  return { bodyCount, fitted };
}

/** @type {(solids: Use, surfaces: Use) => Use} */
function together(solids, surfaces) {
  const left = [...surfaces.children];
  const children = solids.children.map((child) => {
    const at = left.findIndex(({ product }) => product === child.product);
    return at < 0 ? child : together(child, left.splice(at, 1)[0]);
  });
  return { ...solids, meshes: [...solids.meshes, ...surfaces.meshes], children: [...children, ...left] };
}

/** @type {(cad: Cad, use: Use) => CadNode} */
function nodeOf(cad, { product: { name }, meshes, children: uses }) {
  const children = uses.map((use) => nodeOf(cad, use));
  // An exporter may wrap a part called "SOLID" in an assembly that has its real name.
  const [only] = children;
  if (children.length === 1 && meshes.length === 0) return { ...only, name: usableName(only.name) ? only.name : name };
  const ownNames = new Set(meshes.map((mesh) => usableName(cad.meshes[mesh].name)).filter(Boolean));
  const whole = children.length === 0 && meshes.length > 1 && usableName(name) && ownNames.size < 2;
  return { name, meshes, children, ...(whole && { whole }) };
}

/**
 * Where the file and the kernel do not agree, the kernel's list stays as it is.
 * @type {(cad: Cad, text: string) => Cad}
 */
export function withProducts(cad, text) {
  /** @type {Product[] | undefined} */
  let products;
  const all = createFitter(cad, () => true);
  const solids = createFitter(cad, ({ solid }) => solid);
  const surfaces = createFitter(cad, ({ solid }) => !solid);

  /**
   * The kernel lists every solid before any open surface.
   * @type {(product: Product, meshes: number[]) => Use | undefined}
   */
  function useOf(product, meshes) {
    const first = solids.fitted(product, meshes);
    const rest = first && surfaces.fitted(product, meshes, solids.bodyCount(product));
    return first && rest ? together(first.use, rest.use) : all.fitted(product, meshes)?.use;
  }

  /** @type {(node: CadNode) => CadNode} */
  function visit(node) {
    if (node.children.length > 0 || node.meshes.length < 2) return { ...node, children: node.children.map(visit) };
    products ??= productsIn(text);
    const alike = products.filter((product) => all.bodyCount(product) === node.meshes.length);
    const named = alike.filter(({ name }) => name === node.name);
    for (const product of named.length > 0 ? named : alike) {
      const use = useOf(product, node.meshes);
      if (!use) continue;
      const found = nodeOf(cad, use);
      // A file of one product with several bodies is that product's design, and its bodies are the parts.
      const whole = found.whole && node.meshes.length < cad.meshes.length;
      return { ...found, name: usableName(node.name) ? node.name : found.name, whole };
    }
    return node;
  }
  return { ...cad, root: visit(cad.root) };
}
