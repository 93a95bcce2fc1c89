import { statSync } from 'node:fs';

/** @type {(a: string, b: string) => boolean} Under any name or link. */
export function isSameFile(a, b) {
  const [first, second] = [a, b].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return Boolean(first && second && first.dev === second.dev && first.ino === second.ino);
}
