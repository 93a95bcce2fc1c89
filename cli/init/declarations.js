// The type declarations that `riglab init` puts beside rig files.
import { forbiddenImports, parseRigFile, syntaxTree } from '../../js/tools/rig-file/library.js';
import { expandPaths, INIT_BANNER } from '../../js/tools/rig-file/paths.js';
import { readRigText } from '../../js/tools/rig-file/read.js';

/** @type {(node: any) => string[]} */
const namesIn = ({ specifiers, declaration }) =>
  [...specifiers.map((/** @type {any} */ { exported }) => exported), ...(declaration?.declarations ?? [declaration])]
    .map((named) => (named?.id ?? named)?.name)
    .filter((name) => name && name !== 'default');

/** @type {(node: any) => string | undefined} */
function factoryNameIn({ type, declaration, specifiers }) {
  if (type === 'ExportDefaultDeclaration') return (declaration.id ?? declaration).name;
  return specifiers?.find((/** @type {any} */ { exported }) => exported?.name === 'default')?.local.name;
}

/** @param {string} code */
function declarationOf(code) {
  const { body } = syntaxTree(code);
  const factory = body.map(factoryNameIn).find(Boolean);
  const type = /\bcreateRig\s*\(/.test(code) ? 'RigFactory' : "RigFactory<import('riglab').Deployable>";
  const named = body.flatMap((node) => (node.type === 'ExportNamedDeclaration' ? namesIn(node) : []));
  return [
    `${INIT_BANNER}, for the rig file beside it.`,
    `declare const _default: import('riglab').${type};`,
    'export default _default;',
    ...named.map((name) => `export declare const ${name}: ${name === factory ? 'typeof _default' : 'any'};`),
    '',
  ].join('\n');
}

/** @type {(path: string) => Promise<string | null>} Null for a module that is no rig file, or does not parse. */
async function codeOf(path) {
  try {
    const source = parseRigFile((await readRigText(path)).text);
    return forbiddenImports(source).length === 0 && /\b(createRig|setTime)\b/.test(source.code) ? source.code : null;
  } catch {
    return null;
  }
}

/** @type {(folder: string) => Promise<[path: string, text: string][]>} */
export async function declarationsIn(folder) {
  /** @type {[string, string][]} */
  const found = [];
  for (const path of expandPaths([folder]).filter((file) => /\.m?js$/.test(file))) {
    const code = await codeOf(path);
    if (code) found.push([path.replace(/\.(m?)js$/, '.d.$1ts'), declarationOf(code)]);
  }
  return found;
}
