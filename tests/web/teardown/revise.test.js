// The lab's edits, each planned again as the command would plan it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { beforeAll, expect, test } from 'vitest';
import * as changes from '../../../js/tools/teardown/changes.js';
import { readerOf } from '../../../js/tools/teardown/project-files.js';
import { openFiles, withChange, withFiles, withoutFile } from '../../../js/tools/teardown/revise.js';
import { sift } from '../../../js/tools/teardown/sift.js';
import { BOARD, BOM, EXAMPLE, encode, make, STEP, storedKernel, tally, textIn } from './support.js';

const options = { THREE, kernel: storedKernel, cache: new WeakMap() };
const full = test.runIf(process.env.RIGLAB_FULL);
const partsOf = ({ document }) => document.layers.map(({ parts }) => parts);
const layerWith = ({ document }, part) => document.layers.find(({ parts }) => parts.includes(part));
const labelOf = ({ document }, id) => document.labels.find((label) => label.id === id);

async function revised(project, ...list) {
  for (const change of list) project = await withChange(project, change, options);
  return project;
}

let start;
beforeAll(async () => {
  const licence = { name: 'LICENSE', bytes: readFileSync(join(EXAMPLE, 'licences', 'LICENSE')) };
  start = await withFiles(undefined, [tally(STEP), tally(BOARD), licence], options);
});

test('an added label is worded and timed for the user, stays through later runs, and moves with the film', async () => {
  const added = await revised(start, changes.addLabel('coin-cell'));
  const { name, from, to } = labelOf(added, 'coin-cell');
  expect([name, to - from > 2]).toEqual(['Coin cell', true]);
  const longer = await revised(added, ({ film }) => Object.assign(film, { seconds: 45 }));
  expect(labelOf(longer, 'coin-cell').from).toBeGreaterThan(from);
  // With nothing remembered, the command writes the very same files.
  const again = await make([], { previous: readerOf(longer.files) });
  for (const path of ['teardown.json', 'generated.json']) expect(textIn(again, path)).toBe(textIn(longer, path));
});

full('an added close-up gets a camera stop, and the others keep theirs', async () => {
  const stops = ({ document }) => document.labels.filter(({ id }) => id.startsWith('macro-')).map(({ part }) => part);
  const added = await revised(start, changes.addLabel('brass-dial', true), changes.addCaption('Hello'));
  expect(stops(added)).toEqual([...stops(start), 'brass-dial']);
  expect(added.document.camera.length).toBeGreaterThan(start.document.camera.length);
});

full('a removed label stays away, and comes back as it was', async () => {
  const [label] = start.document.labels;
  const removed = await revised(start, changes.removeText('labels', label.id), changes.addCaption('Hello'));
  expect(labelOf(removed, label.id)).toBeUndefined();
  expect(labelOf(await revised(removed, changes.addLabel(label.part)), label.id)).toEqual(label);
});

test('a board takes its soldered parts along, and an emptied layer goes', () => {
  const moved = (...list) => {
    const document = { ...structuredClone(start.document), unknown: { kept: true } };
    for (const change of list) change(document, { project: start });
    expect(document.unknown).toEqual({ kept: true });
    return { document };
  };
  const onTop = moved(changes.moveParts(['circuit-board'], { above: start.document.layers.at(-1).id }));
  expect(partsOf(onTop).at(-1)).toEqual(expect.arrayContaining(['circuit-board', 'U1', 'R1']));
  const { id, parts } = layerWith(start, 'steel-base');
  const joined = moved(changes.stepParts(parts, 1));
  expect(joined.document.layers.map((layer) => layer.id)).not.toContain(id);
  expect(partsOf(joined).flat().sort()).toEqual(partsOf(start).flat().sort());
  const [first, second] = partsOf(start);
  expect(partsOf(moved(changes.moveLayer(start.document.layers[0].id, 1))).slice(0, 2)).toEqual([second, first]);
  expect(() => moved(changes.moveParts(partsOf(start).flat(), null))).toThrow('at least one part');
});

test("turns add up about the product's axes, and a full circle leaves none", () => {
  const turned = (...turns) => {
    const sources = [{ id: STEP }];
    for (const degrees of turns) changes.turnSource(STEP, degrees)({ sources }, { THREE });
    return sources[0].turn;
  };
  const quarter = [0, 90, 0];
  expect([turned(quarter), turned(quarter, quarter, quarter, quarter)]).toEqual([quarter, undefined]);
  // The quarter turn takes +x to -z, and tipping takes that to +y.
  const [x, y, z] = turned(quarter, [90, 0, 0]).map(THREE.MathUtils.degToRad);
  expect(new THREE.Vector3(1, 0, 0).applyEuler(new THREE.Euler(x, y, z, 'ZYX')).y).toBeCloseTo(1);
});

full('a flip is not hidden by what was remembered', async () => {
  const heightOf = ({ stack }, id) => stack.parts[stack.indexOf(id)].box.min[1];
  const flipped = await revised(start, changes.turnSource(STEP, [180, 0, 0]));
  expect([start, flipped].map((each) => heightOf(each, 'keycap') > heightOf(each, 'rubber-foot'))).toEqual([
    true,
    false,
  ]);
});

test('a wrong edit names its field, and one that changes nothing makes no revision', async () => {
  await expect(revised(start, changes.setFields('captions', 'title', { to: 0 }))).rejects.toThrow('captions[0].to');
  expect(await revised(start, changes.moveLayer(start.document.layers[0].id, -1))).toBe(start);
});

full('a file is added or removed, and the others keep their edits and licences', async () => {
  const finished = await revised(start, changes.setMaterial(['shell'], { finish: 'glass' }));
  const added = await withFiles(finished, [tally(BOM)], options);
  expect(added.document.sources.map(({ id, licence }) => `${id} ${licence}`)).toEqual([
    `${STEP} MIT`,
    `${BOARD} MIT`,
    `${BOM} null`,
  ]);
  const removed = await withoutFile(added, BOARD, options);
  expect([removed.document.materials.shell.finish, layerWith(removed, 'U1')]).toEqual(['glass', undefined]);
  expect(removed.files.has(`sources/${BOARD}`)).toBe(false);
});

test('a project that was edited by hand opens planned again, or as stored if a source is missing', async () => {
  const files = new Map(start.files).set('teardown.json', encode(JSON.stringify({ ...start.document, gap: 30 })));
  expect((await openFiles(files, options)).document.camera).not.toEqual(start.document.camera);
  files.delete(`sources/${STEP}`);
  const { document, notes } = await openFiles(files, options);
  expect([document.camera, notes]).toEqual([
    start.document.camera,
    [expect.stringMatching(/cannot be edited.*tally.step/)],
  ]);
});

test("a folder's stray files are passed over, each with its reason", async () => {
  const { inputs, notes } = await sift([
    new File([tally(BOM).bytes], 'pad/old/bom.txt'),
    new File([tally(BOM).bytes], 'pad/bom.txt'),
    new File(['Print in PLA.'], 'pad/README.txt'),
    new File([], 'pad/empty.csv'),
    new File(['x'], 'pad/pad-backups/pad.kicad_pcb'),
    new File(['MIT License'], 'pad/LICENSE.txt'),
  ]);
  expect(inputs.map(({ name }) => name)).toEqual(['bom.txt', 'LICENSE.txt']);
  expect(notes.join('\n')).toMatch(/README.txt was passed over.*\n.*empty.csv.*\n.*old\/bom.txt.*\n.*pad-backups/);
});
