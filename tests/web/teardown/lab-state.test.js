// The teardown view's state: which project is open, how it plays, and what is disposed of. Projects here are fakes.
import { Group } from 'three';
import { expect, test, vi } from 'vitest';
import { ch, createRig, seq } from '../../../js/contract.js';
import { handover } from '../../../web-lab/stage/handover.js';
import { createHistory } from '../../../web-lab/views/teardown/history.js';
import { droppedEntry, servedEntry } from '../../../web-lab/views/teardown/library.js';
import { createTeardownStore } from '../../../web-lab/views/teardown/state.js';

vi.hoisted(() => vi.stubGlobal('document', { baseURI: 'file:///lab/' }));
vi.mock('../../../web-lab/ui/dom.js', () => ({ reducedMotion: { matches: false } }));
vi.mock('../../../js/tools/film/timeline.js', () => ({ timelineOf: () => ({ seconds: 10 }) }));
vi.mock('../../../js/internal/teardown/deployable.js', () => ({
  createTeardown: () => slidingLid(),
}));

function slidingLid() {
  const object = new Group();
  const parts = [{ name: 'lid', group: 'case', index: 0, object, explode: [0, 0, 0] }];
  const open = { name: 'open', sequences: [seq('lift', 'lid', 0, 2, [ch('position.y', 0, 4)], { ease: 'linear' })] };
  const rig = createRig({ name: 'box', root: new Group().add(object), parts, clips: { open } });
  return Object.assign(rig, { dispose: vi.fn() });
}

const entry = (url) => ({
  title: url,
  url,
  history: createHistory(),
  load: vi.fn(async () => ({ document: { title: url }, assembly: {} })),
});

test("the teardown's own player plays, pauses and ends a clip, and a reload keeps its place", async () => {
  const [store, a] = [createTeardownStore([]), entry('a')];
  const lidHeight = () => store.state.opened.teardown.parts[0].object.position.y;
  await store.open(a);
  store.play('open');
  store.tick(0.5);
  await store.reload('a');
  expect([store.state.time, store.state.playing, lidHeight()]).toEqual([0.5, true, 1]);
  store.toggle();
  store.tick(1);
  expect([store.state.time, store.state.playing, lidHeight()]).toEqual([0.5, false, 1]);
  store.toggle();
  store.tick(5);
  expect([store.state.time, store.state.playing, lidHeight()]).toEqual([2, false, 4]);
  store.toggle();
  expect([store.state.time, store.state.playing, lidHeight()]).toEqual([0, true, 0]);
});

test('the film plays for its own length, and stops the clip before it', async () => {
  const store = createTeardownStore([]);
  await store.open(entry('a'));
  store.play('open');
  store.play('film');
  store.tick(3);
  expect([store.state.time, store.state.opened.teardown.playing()]).toEqual([3, false]);
  store.tick(30);
  expect(store.state).toMatchObject({ time: 10, playing: false });
});

test('a save opens a project that was wrong from the start', async () => {
  const [store, a] = [createTeardownStore([]), entry('a')];
  a.load.mockRejectedValueOnce(new Error('not JSON'));
  await store.open(a);
  expect(store.state).toMatchObject({ opened: null, error: 'not JSON' });
  await store.reload('a');
  expect(store.state).toMatchObject({ opened: { entry: a }, error: null });
});

test('the last choice wins over a save, and over an earlier choice that is still loading', async () => {
  const [store, a, b] = [createTeardownStore([]), entry('a'), entry('b')];
  await store.open(a);
  await Promise.all([store.choose(b), store.choose(a)]);
  expect(store.state.opened.entry).toBe(a);
  await Promise.all([store.choose(b), store.reload('a')]);
  expect(store.state.opened.entry).toBe(b);
});

test('a teardown that has left the stage is disposed once the workshop has been lent another', async () => {
  const store = createTeardownStore([]);
  await store.open(entry('a'));
  const { teardown } = store.state.opened;
  handover.set({ loan: { deployable: teardown } });
  await store.open(entry('b'));
  expect(teardown.dispose).not.toHaveBeenCalled();
  handover.set({ loan: { deployable: store.state.opened.teardown } });
  expect(teardown.dispose).toHaveBeenCalledOnce();
  expect(store.state.opened.teardown.dispose).not.toHaveBeenCalled();
});

test('two projects dropped together are not mixed', async () => {
  const files = ['teardown.json', 'sources/a.csv', 'teardown.json'].map((name) => new File(['{}'], name));
  await expect(droppedEntry(files).load({})).rejects.toThrow('one project at a time');
});

test('a server that has stopped is named as the cause', async () => {
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  await expect(servedEntry({ name: 'pad', url: 'pad' }).load({})).rejects.toThrow(/teardown.json of pad.*riglab lab/);
});
