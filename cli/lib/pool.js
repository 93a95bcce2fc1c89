import { availableParallelism } from 'node:os';

/**
 * Works on one item for each core, and yields the results in the items' order.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} work must not reject
 * @returns {AsyncGenerator<Result>}
 */
export async function* inParallel(items, work) {
  /** @type {(() => void)[]} */
  const waiting = [];
  const results = items.map((item) =>
    new Promise((start) => waiting.push(() => start(undefined)))
      .then(() => work(item))
      .finally(() => waiting.shift()?.()),
  );
  for (const start of waiting.splice(0, availableParallelism())) start();
  for (const result of results) yield await result;
}
