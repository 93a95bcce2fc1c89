import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const FOLDER = new URL('../../fixtures/rigs/', import.meta.url);

export const FIXTURE_NAMES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length));

export const fixturePath = (name) => fileURLToPath(new URL(`${name}.js`, FOLDER));
export const fixtureText = (name) => readFileSync(fixturePath(name), 'utf8');

/** The fixture's factory. vitest.config.js supplies its three imports. */
export const loadFixture = async (name) => (await import(/* @vite-ignore */ fixturePath(name))).default;
