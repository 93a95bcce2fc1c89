import * as contract from '../../contract.js';
import * as stock from '../../stock.js';
import * as wreck from '../../wreck.js';

/** @type {Map<string, object>} All that a rig file may import. */
export const RIG_MODULES = new Map(
  Object.entries({ './contract.js': contract, './stock.js': stock, './wreck.js': wreck }),
);
