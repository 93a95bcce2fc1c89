// What a run must not get silently wrong: the user's edits, sizes and credit.
import { beforeAll, expect, test } from 'vitest';
import { timelineOf } from '../../../js/tools/film/timeline.js';
import { authorsIn } from '../../../js/tools/teardown/cad-text.js';
import { BOARD, BOM, edited, make, STEP, tally } from './support.js';

const itemOf = (list, id) => list.find((item) => item.id === id);
const numbersIn = (project) => new TextDecoder().decode(project.files.get('FACTS.md')).match(/Dimension line/g) ?? [];

let [board, cad] = [];
beforeAll(async () => {
  [board, cad] = [await make([tally(BOARD), tally(BOM)]), await make([tally(STEP)])];
});

test('files that are named in another order keep their places, by which like-named parts are numbered', async () => {
  const again = await make([tally(BOM), tally(BOARD)], { previous: edited(board) });
  expect(again.document.sources.map(({ id }) => id)).toEqual([BOARD, BOM]);
});

test.each([
  ['a CAD file', () => cad],
  ['a board', () => board],
])('%s that is turned askew shows no overall size, and says so', async (_, project) => {
  const turned = await make([], {
    previous: edited(project(), ({ sources }) => Object.assign(sources[0], { turn: [0, 30, 0] })),
  });
  expect([numbersIn(project()).length, numbersIn(turned).length]).toEqual([3, 0]);
  expect(turned.notes).toContainEqual(expect.stringContaining('no overall size is shown'));
  expect(timelineOf(turned).check()).toEqual([]);
});

test("the closing sheet takes the user's names, and its labels go when it does", async () => {
  const rename = (id, name) => (document) => Object.assign(itemOf(document.labels, id), { name });
  const sheet = await make([], {
    previous: edited(cad, rename('shell', 'Frame')),
    choices: { story: { ending: 'sheet' } },
  });
  expect(itemOf(sheet.document.labels, 'sheet-shell').name).toBe('Frame');
  const drawing = await make([], {
    previous: edited(sheet, rename('sheet-shell', 'Rim')),
    choices: { story: { ending: 'drawing' } },
  });
  expect(drawing.document.labels.filter(({ id }) => id.startsWith('sheet-'))).toEqual([]);
  expect(drawing.notes).toContainEqual(expect.stringContaining('your label sheet-shell'));
});

test('a translation whose caption has changed, and captions that overlap, get a note', async () => {
  const { notes } = await make([], {
    previous: edited(cad, ({ captions, layers }) => {
      itemOf(captions, 'parts').translation = 'Viele Teile';
      captions.push({ id: 'mine', text: 'Hello', from: 0, to: 2 });
      layers.shift();
    }),
  });
  expect(notes).toContainEqual(expect.stringMatching(/^the caption "parts" now reads .*; check its translation$/));
  expect(notes).toContain('the captions "title" and "mine" are up at the same time');
});

test("a converter's banner and a nameless account are not credited", () => {
  const head = "FILE_NAME('a','b',('--- Some Converter ---','Пользователь Windows','Ada'),('Admin'),";
  expect(authorsIn('step', head)).toEqual(['Ada']);
});
