// The slow steps of planning, each of which keeps its last result. The lab plans again after every edit, and most edits
// leave these as they were.
import { assemble as assembleAnew, forCore } from '../../internal/teardown/assembly.js';
import { core } from '../../internal/teardown/core.js';
import { placeSources as placeAnew } from '../../internal/teardown/placement.js';
import { crossingsIn as findCrossings } from './crossings.js';

/**
 * @template {any[]} Given
 * @template Result
 * @param {(...given: Given) => Result} work
 * @param {(...given: Given) => unknown[]} inputsOf all that the result depends on, compared by identity
 * @returns {(...given: Given) => Result}
 */
function remembered(work, inputsOf) {
  /** @type {{ inputs: unknown[], result: Result } | undefined} */
  let last;
  return (...given) => {
    const inputs = inputsOf(...given);
    if (last?.inputs.length !== inputs.length || last.inputs.some((input, index) => input !== inputs[index]))
      last = { inputs, result: work(...given) };
    return last.result;
  };
}

/** @param {import('../../internal/teardown/sources.js').Loaded[]} loaded */
const contentsOf = (loaded) => loaded.flatMap(({ id, cad, boards, bom }) => [id, cad ?? boards ?? bom]);

export const placeSources = remembered(placeAnew, (THREE, loaded, chosen) => [
  THREE,
  ...contentsOf(loaded),
  ...loaded.map(({ id }) => chosen(id)),
]);

export const assemble = remembered(assembleAnew, (THREE, { sources, up }, loaded) => [
  THREE,
  ...contentsOf(loaded),
  JSON.stringify([up, sources.map((source) => ({ ...source, licence: null, credit: null }))]),
]);

export const planOrder = remembered(
  (/** @type {import('../../internal/teardown/assembly.js').Assembly} */ { parts }) => core().planOrder(forCore(parts)),
  (assembly) => [assembly],
);

export const crossingsIn = remembered(findCrossings, ({ assembly, document: { layers, exits, gap } }) => [
  assembly,
  JSON.stringify([layers, exits, gap]),
]);
