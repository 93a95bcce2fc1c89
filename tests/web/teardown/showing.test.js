// Which project the lab's view ends up with, and what it lets go of. Building one is tested elsewhere.
import { expect, test, vi } from 'vitest';
import { droppedEntry, servedEntry } from '../../../web-lab/views/teardown/library.js';
import { createShowing } from '../../../web-lab/views/teardown/showing.js';
import { guests } from '../../../web-lab/views/workshop/guests.js';

vi.hoisted(() => vi.stubGlobal('document', { baseURI: 'file:///lab/' }));
vi.mock('../../../web-lab/ui/dom.js', () => ({ reducedMotion: { matches: false } }));
vi.mock('../../../js/internal/teardown/timeline.js', () => ({ timelineOf: () => ({}) }));
vi.mock('../../../js/internal/teardown/deployable.js', () => ({
  createTeardown: () => ({ parts: [], dispose: vi.fn() }),
}));

const entry = (url) => ({ title: url, url, load: vi.fn(async () => ({ stack: { motion: { openSeconds: 2 } } })) });

test('a save opens a project that was wrong from the start', async () => {
  const [showing, a] = [createShowing([]), entry('a')];
  a.load.mockRejectedValueOnce(new Error('not JSON'));
  await showing.open(a);
  expect(showing.state).toMatchObject({ opened: null, error: 'not JSON' });
  await showing.reload('a');
  expect(showing.state).toMatchObject({ opened: { entry: a }, error: null });
});

test('the last choice wins over a save, and over an earlier choice that is still loading', async () => {
  const [showing, a, b] = [createShowing([]), entry('a'), entry('b')];
  await showing.open(a);
  await Promise.all([showing.choose(b), showing.choose(a)]);
  expect(showing.state.opened.entry).toBe(a);
  await Promise.all([showing.choose(b), showing.reload('a')]);
  expect(showing.state.opened.entry).toBe(b);
});

test('a teardown that has left the stage is disposed once the workshop has another guest', async () => {
  const showing = createShowing([]);
  await showing.open(entry('a'));
  const { teardown } = showing.state.opened;
  guests.set({ guest: { deployable: teardown } });
  await showing.open(entry('b'));
  expect(teardown.dispose).not.toHaveBeenCalled();
  guests.set({ guest: { deployable: showing.state.opened.teardown } });
  expect(teardown.dispose).toHaveBeenCalledOnce();
  expect(showing.state.opened.teardown.dispose).not.toHaveBeenCalled();
});

test('two projects dropped together are not mixed', async () => {
  const files = ['teardown.json', 'sources/a.csv', 'teardown.json'].map((name) => new File(['{}'], name));
  await expect(droppedEntry(files).load({})).rejects.toThrow('one project at a time');
});

test('a server that has stopped is named as the cause', async () => {
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(servedEntry({ name: 'pad', url: 'pad' }).load({})).rejects.toThrow(/teardown.json of pad.*riglab lab/);
});
