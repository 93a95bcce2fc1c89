import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/lib/run.js';

/** @typedef {(options: { THREE: typeof import('three') }) => import('../../js/contract.js').Deployable} Factory */

export const SHARED_FOLDER = join(ROOT, 'tests', 'fixtures', 'rigs');

export const SHARED_RIGS = readdirSync(SHARED_FOLDER)
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length))
  .sort();

/** @type {(name: string) => string} */
export const sharedRigText = (name) => readFileSync(join(SHARED_FOLDER, `${name}.js`), 'utf8');

/**
 * A rig file expects the runtime beside it, so its imports are pointed at `js/`.
 * @type {(name: string) => Promise<Factory>}
 */
export async function loadSharedRig(name) {
  const runtime = new URL('../../js/', import.meta.url);
  const text = sharedRigText(name).replaceAll(/from '\.\/(\w+\.js)'/g, (_, file) => `from "${new URL(file, runtime)}"`);
  return (await import(`data:text/javascript;base64,${Buffer.from(text).toString('base64')}`)).default;
}
