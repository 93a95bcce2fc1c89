import { SHARED_RIGS } from '../lib/shared-rigs.js';

/**
 * The rigs that each work deals out. `shared` is a mixed army of all the shared rigs.
 * @type {Record<string, string[]>}
 */
export const WORKS = {
  '40-part': ['40-part'],
  shared: SHARED_RIGS,
  ...Object.fromEntries(SHARED_RIGS.map((name) => [name, [name]])),
};
