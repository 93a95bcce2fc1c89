import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { folderReader } from '../../../cli/teardown/folder.js';
import { validateDeployable } from '../../../js/contract.js';
import { cadBodies } from '../../../js/internal/teardown/bodies.js';
import { createTeardown } from '../../../js/internal/teardown/deployable.js';
import { boxOf, centreOf, diagonalOf, moved } from '../../../js/internal/teardown/geometry.js';
import { shortened, usableName } from '../../../js/internal/teardown/names.js';
import { readProject } from '../../../js/internal/teardown/project.js';
import { loadTeardown } from '../../../js/teardown.js';
import { timelineOf } from '../../../js/tools/film/timeline.js';
import { forKernel } from '../../../js/tools/teardown/cad-text.js';
import { LICENCE_FILE } from '../../../js/tools/teardown/credits.js';
import { serveFolder } from '../support/browser.js';
import { BOARD, BOM, EXAMPLE, edited, encode, FIXTURES, make, STEP, storedKernel, tally, textIn } from './support.js';

let project;
beforeAll(async () => {
  project = await make([tally(BOM), tally(BOARD), tally(STEP)]);
});

const source = ({ document }, id) => document.sources.find((entry) => entry.id === id);
const label = ({ labels }, id) => labels.find((entry) => entry.id === id);
const codes = ({ mismatches }) => mismatches.map(({ code }) => code);
const sizes = ({ facts }) => facts.filter(({ what }) => what.startsWith('Dimension')).map(({ text }) => text);
const plate = (name) => ({
  ...tally(BOARD, (text) => {
    const edges = text.split('\n').filter((line) => line.includes('Edge.Cuts"))'));
    const holes = [111, 189].flatMap((x) =>
      [81, 119].map((y) => `(gr_circle (center ${x} ${y}) (end ${x + 1.1} ${y}) (layer "Edge.Cuts"))`),
    );
    return `(kicad_pcb (version 20221018) (general (thickness 1.2)) ${edges.join('')} ${holes.join('')})`;
  }),
  name,
});

describe('from files', () => {
  test('the board goes on its standoffs, and the layers are in order', () => {
    expect(source(project, BOARD).placement).toEqual({ position: [-150, 100, 6], rotation: [0, 0, 0] });
    const firsts = project.document.layers.map(({ parts }) => parts[0]).join(' ');
    expect(firsts).toBe('rubber-foot steel-base shell circuit-board SW1 aluminium-plate screw keycap');
    expect(project.document.materials['brass-dial'].finish).toBe('metal');
    expect(project.mismatches).toEqual([]);
  });

  test('the bundled example is what its sources make', () => {
    const { layers, labels, camera } = JSON.parse(readFileSync(join(EXAMPLE, 'teardown.json'), 'utf8'));
    expect(project.document).toMatchObject({ layers, labels, camera });
  });

  test('a case drawn on its side and askew gives the same product', async () => {
    const turn = new THREE.Matrix4()
      .makeRotationFromEuler(new THREE.Euler(Math.PI / 2, 0, 0.4))
      .setPosition(7, -300, 20);
    const { root, meshes } = await storedKernel();
    const kernel = async () => ({ root, meshes: meshes.map((mesh) => ({ ...mesh, ...moved(mesh, turn) })) });
    const turned = await make([tally(STEP), tally(BOARD)], { kernel });
    expect(turned.document.up).toEqual([0, -1, 0]);
    expect(turned.assembly.layouts[0].slab.box.min[1]).toBeCloseTo(7.6, 2);
    expect(turned.mismatches).toEqual([]);
  });

  test('plates go over and under a board', async () => {
    const stack = await make([plate('top.kicad_pcb'), tally(BOARD), plate('bottom.kicad_pcb')]);
    const heights = ['bottom.kicad_pcb', BOARD, 'top.kicad_pcb'].map((id) => source(stack, id).placement.position[2]);
    expect(heights[1]).toBeGreaterThanOrEqual(heights[0] + 1.2);
    expect(heights[2]).toBeGreaterThan(heights[1] + 1.6);
    expect(sizes(stack)).toEqual(['85 mm', '45 mm', '1.6 mm']);
  });

  test('a board of a panel can be chosen, and the choice lasts', async () => {
    const rectangle = (x, width) => `(gr_rect (start ${x} 0) (end ${x + width} 20) (layer "Edge.Cuts"))`;
    const panel = {
      name: 'panel.kicad_pcb',
      bytes: encode(`(kicad_pcb (version 20221018) ${rectangle(0, 40)} ${rectangle(50, 30)})`),
    };
    expect(sizes(await make([panel]))).toEqual(['40 mm', '20 mm']); // no thickness is stated, so none is shown
    let chosen = await make([panel], { choices: { sources: { [panel.name]: { board: 2 } } } });
    for (const _ of [1, 2]) chosen = await make([], { previous: edited(chosen) });
    expect(sizes(chosen)).toEqual(['30 mm', '20 mm']);
    await expect(make([panel], { choices: { sources: { [panel.name]: { board: 3 } } } })).rejects.toThrow(
      'boards 1 to 2',
    );
  });

  test('mixed revisions are reported', async () => {
    const board = tally(BOARD, (text) => text.replace('(at 189 81)', '(at 190 81)'));
    const bom = tally(BOM, (text) => text.replace('R1,R2,R3', 'R1,R2,R9'));
    const mixed = await make([tally(STEP), board, bom]);
    expect(codes(mixed).sort()).toEqual(['HOLE_MOVED', 'NOT_IN_BOM', 'NOT_ON_BOARD']);
    expect(textIn(mixed, 'FACTS.md')).toContain(
      'the hole at (190, 81) in tally.kicad_pcb is 1 mm from its place in tally.step',
    );
    const other = tally(BOARD, (text) => text.replaceAll('(at 189 ', '(at 180 ').replace('(at 111 81)', '(at 115 85)'));
    expect(codes(await make([tally(STEP), other]))).toContain('NO_MATCHING_HOLES');
    expect(codes(await make([tally(STEP), tally(BOM)]))).toEqual(['BOM_UNUSED']);
  });

  test('a board and a plate that fit each other are still checked against the case', async () => {
    const elsewhere = (text) =>
      text.replaceAll(/\((at|center) 189 /g, '($1 175 ').replaceAll('(end 190.1 ', '(end 176.1 ');
    const lower = (text) => elsewhere(text).replaceAll(/\((at|center|end) (111|112.1|175|176.1) 119\)/g, '($1 $2 110)');
    const top = plate('top.kicad_pcb');
    const narrow = { ...top, bytes: encode(lower(new TextDecoder().decode(top.bytes))) };
    const { mismatches, agreements } = await make([tally(STEP), tally(BOARD, lower), narrow]);
    expect(agreements.get(BOARD).at(-1)).toMatchObject({ id: top.name, matched: 4 });
    const unmatched = mismatches.filter(({ code }) => code === 'NO_MATCHING_HOLES').map(({ message }) => message);
    expect(unmatched).toEqual(Array(2).fill(expect.stringContaining('those of tally.step;')));
  });

  test("another board's BOM labels nothing, though its designators are the same", async () => {
    const rows = 'Ref,Value,Footprint\nU1,NE555,SOIC-8\n"C1,C2,C3,C4",1u,C_1206\nQ1,BC547,SOT-23\n';
    const other = { name: 'other.csv', bytes: encode(rows) };
    const alone = await make([tally(BOARD), other]);
    expect(alone.mismatches).toEqual([{ code: 'BOM_UNUSED', message: expect.stringContaining('U1 is "NE555"') }]);
    expect(textIn(alone, 'teardown.json')).not.toContain('NE555');
  });

  test('of two BOMs with the same designators, a board takes the one that agrees', async () => {
    const old = { ...tally(BOM, (text) => text.replace('10 k', '22 k')), name: 'old.csv' };
    const { mismatches } = await make([tally(BOARD), old, tally(BOM)]);
    expect(mismatches).toEqual([{ code: 'BOM_UNUSED', message: expect.stringMatching(/^old.csv .* takes one BOM/) }]);
  });

  test('too many parts are refused before any is placed', async () => {
    const [mesh] = (await storedKernel()).meshes;
    const corner = (values) => values.slice(0, 9);
    const triangle = { ...mesh, positions: corner(mesh.positions), normals: corner(mesh.normals), indices: [0, 1, 2] };
    const children = Array.from({ length: 20_000 }, (_, index) => ({
      name: `bolt ${index}`,
      meshes: [0],
      children: [],
    }));
    const cad = { root: { name: '', meshes: [], children }, meshes: [triangle] };
    expect(() => cadBodies({ id: 'a.step', cad })).toThrow('20000 parts in a.step; the limit is 5000');
  });

  test('names that repeat, are missing or are garbled', () => {
    expect(usableName('SOLID (2)', 'Ԡ\bӋ', 'Lid v12:1')).toBe('Lid');
    expect(usableName('Open CASCADE STEP translator 6.9 1', '')).toBe('');
    expect(shortened('Bracket for 18650 cells, 2.25 left side')).toBe('Bracket for…left side');
    const wrapped = "/* it's ours */ISO-10303-21;#1=PRODUCT('\\X2\\30D7\r\n30C1\\X0\\');\nEND-ISO-10303-21;";
    expect(new TextDecoder().decode(forKernel('step', wrapped))).toMatch(/^ISO-10303-21;#1=PRODUCT\('\\X2\\30D730C1/);
  });

  test.each([
    [[], 'name the STEP'],
    [[tally(BOM)], 'a BOM has no shapes'],
    [[tally(STEP), tally(STEP)], 'two files are named tally.step'],
    [[{ name: 'case.stl', bytes: encode('solid') }], 'case.stl: a teardown is made from'],
    [[tally(STEP, (text) => text.slice(0, 5000))], 'tally.step: it is cut short'],
    [[tally(BOARD, (text) => text.slice(0, 5000))], /tally.kicad_pcb: .*line/],
  ])('bad input is refused with $1', (files, message) => expect(make(files)).rejects.toThrow(message));
});

describe('facts', () => {
  test('every number on screen has a row with its file', () => {
    const { labels, captions } = project.document;
    const shown = [...labels.flatMap(({ name, spec }) => [name, spec]), ...captions.map(({ text }) => text)];
    const rows = textIn(project, 'FACTS.md')
      .split('\n## Sources')[0]
      .split('\n')
      .filter((line) => /\| tally/.test(line));
    const numbers = shown.flatMap((text) => text.split(/ · |, /)).filter((text) => /\d/.test(text));
    expect(numbers.length).toBeGreaterThan(10);
    for (const text of numbers)
      expect(
        rows.some((row) => row.startsWith(`| ${text} |`)),
        text,
      ).toBe(true);
    expect(sizes(project)).toEqual(['92 mm', '52 mm', '24 mm']);
  });

  test('an assumed height is marked, and is in no size', async () => {
    const bare = await make([tally(BOARD)]);
    expect(sizes(bare)).toEqual(['85 mm', '45 mm', '1.6 mm']);
    const sized = bare.descriptions.filter(({ data }) => data.rows.some(([what]) => what === 'Size'));
    expect(sized.map(({ name }) => name)).toEqual(['Circuit board']);
    expect(textIn(bare, 'FACTS.md')).toMatch(/The package height of U1, .* is assumed/);
  });

  test('an assumed thickness is not shown when its board is stood on edge', async () => {
    const outline = '(kicad_pcb (version 20221018) (gr_rect (start 0 0) (end 40 20) (layer "Edge.Cuts")))';
    const flat = await make([{ name: 'a.kicad_pcb', bytes: encode(outline) }]);
    const previous = edited(flat, (document) => document.sources[0].placement.rotation.fill(90, 0, 1));
    expect(sizes(await make([], { previous }))).toEqual([]);
  });

  test('a CAD file of one small part does not give the size of the product', async () => {
    const { meshes } = await storedKernel();
    const [smallest] = meshes.toSorted((a, b) => diagonalOf(boxOf(a)) - diagonalOf(boxOf(b)));
    const kernel = async () => ({ root: { name: 'knob', meshes: [0], children: [] }, meshes: [smallest] });
    const { facts } = await make([tally(STEP), tally(BOARD)], { kernel });
    expect(facts.slice(0, 3).map(({ file }) => file)).toEqual([BOARD, BOARD, BOARD]);
  });

  test('a typed number is not put down to a file that happens to hold the same digits', async () => {
    const values = (text) => text.replace('10 k', '100').replace('Linear', '5.1k');
    const made = await make([tally(BOARD, values), tally(BOM, values)]);
    const texts = ['Lasts 100 hours', 'Weighs 5.1kg', '５ years', '5.1k, again 5.1k', '100'];
    const captions = texts.map((text) => ({ id: text, text, from: 0, to: 5 }));
    const { facts } = await readProject(
      edited(made, (document) => Object.assign(document, { captions })),
      { THREE },
    );
    const files = facts.filter(({ what }) => what.startsWith('Caption')).map(({ file }) => file);
    expect(files).toEqual(['teardown.json', 'teardown.json', 'teardown.json', BOM, BOM]);
  });

  test('everyone is credited, or the lack of room is said', async () => {
    const credited = (credit) => {
      const sources = { [BOARD]: { credit: 'Ada', licence: 'MIT' }, [BOM]: { credit, licence: 'CC-BY-SA-4.0' } };
      return make([tally(BOARD), tally(BOM)], { choices: { sources } });
    };
    const both = await credited('Bob');
    expect(both.document.captions.at(-1).text).toBe('Ada · MIT; Bob · CC-BY-SA-4.0');
    expect(both.notes).toEqual([expect.stringContaining('tally-bom.csv is under CC-BY-SA-4.0')]);
    expect((await credited('Bob '.repeat(50))).notes.join()).toContain('no room for the caption "credit"');
  });

  test('a part named like a licence is a part', () => {
    const licences = ['LICENSE', 'Licence.md', 'LICENSE_CC', 'LICENSE-2.0.txt', 'COPYING.LESSER', 'a.step.license'];
    const others = ['license_plate.step', 'licence-holder.kicad_pcb', 'license_plate.FCStd', 'copying.stl'];
    expect([...licences, ...others].filter((name) => LICENCE_FILE.test(name))).toEqual(licences);
  });

  test('licence and credit are what something states, or nothing', async () => {
    expect(project.document.sources.map(({ licence, credit }) => [licence, credit])).toEqual([
      [null, null],
      [null, 'riglab'],
      ['MIT', 'riglab'],
    ]);
    const covered = async (text) =>
      source(await make([plate('a.kicad_pcb'), { name: 'LICENSE', bytes: encode(text) }]), 'a.kicad_pcb');
    expect(
      await covered('Copyright (c) 2024 Ada\nCERN Open Hardware Licence Version 2 - Strongly Reciprocal'),
    ).toMatchObject({
      licence: 'CERN-OHL-S-2.0',
      credit: 'Copyright (c) 2024 Ada',
    });
    expect(await covered('Attribution-NonCommercial-ShareAlike 4.0 International')).toMatchObject({
      licence: 'see LICENSE',
    });
    expect(await covered('knob - Copyright 2022 Ada\nFirmware: MIT License. Hardware: CC BY-SA 4.0.')).toMatchObject({
      licence: 'see LICENSE',
      credit: 'Copyright 2022 Ada',
    });
  });
});

describe('running again', () => {
  test('a label stays on the like part that an earlier release chose, edited or removed', async () => {
    const files = new Map(project.files);
    for (const name of ['teardown.json', 'generated.json']) {
      const document = JSON.parse(textIn(project, name));
      Object.assign(label(document, 'SW1'), { id: 'SW6', part: 'SW6' });
      files.set(name, encode(JSON.stringify(document)));
    }
    const switchesAfter = async (edit) => {
      const { document } = await make([], { previous: edited({ files }, edit), kernel: null });
      return document.labels.filter(({ id }) => id.startsWith('SW')).map(({ id, name }) => `${id} ${name}`);
    };
    expect(await switchesAfter((document) => Object.assign(label(document, 'SW6'), { name: 'Mine' }))).toEqual([
      'SW6 Mine',
    ]);
    const without = (document) => Object.assign(document, { labels: document.labels.filter(({ id }) => id !== 'SW6') });
    expect(await switchesAfter(without)).toEqual([]);
  });

  test('keeps edits, replans around them, and needs no kernel', async () => {
    const previous = edited(project, (document) => {
      document.gap = 25;
      document.film.seconds = 32;
      document.materials.shell.color = '#102030';
      label(document, 'shell').spec = 'Weighs 12 g | <b>';
      label(document, 'SW1').name = 'Key switch';
      document.labels = document.labels.filter(({ id }) => id !== 'steel-base');
    });
    const bom = tally(BOM, (text) => text.replace('Linear', 'Tactile'));
    const once = await make([bom, tally(BOARD), tally(STEP)], { previous, kernel: null });
    const twice = await make([], { previous: edited(once), kernel: null });
    expect(textIn(twice, 'teardown.json')).toBe(textIn(once, 'teardown.json'));
    const { document } = twice;
    expect(document).toMatchObject({ gap: 25, film: { seconds: 32 }, materials: { shell: { color: '#102030' } } });
    expect(label(document, 'SW1')).toMatchObject({ name: 'Key switch', spec: '×6 · Tactile' });
    expect(label(document, 'steel-base')).toBeUndefined();
    expect(document.camera[3].distance).toBeGreaterThan(project.document.camera[3].distance * 1.3);
    expect(timelineOf(twice).check()).toEqual([]);
    expect(textIn(twice, 'FACTS.md')).toContain(
      '| Weighs 12 g \\| \\<b\\> | Label shell | teardown.json | typed by hand',
    );
  });

  test('a macro label pointed at another part takes its words and the camera along, for good', async () => {
    const { id } = project.document.labels.at(-1);
    const previous = edited(project, (document) => Object.assign(label(document, id), { part: 'Y1' }));
    const once = await make([], { previous });
    expect(label(once.document, id)).toMatchObject({ part: 'Y1', name: 'Crystal', spec: 'Y1 · 32 MHz' });
    const [x, , z] = centreOf(once.stack.parts[once.stack.indexOf('Y1')].box);
    const { target } = once.document.camera.findLast(({ stop }) => stop === 'macro');
    expect([target[0], target[2]]).toEqual([expect.closeTo(x, 2), expect.closeTo(z, 2)]);
    expect((await make([], { previous: edited(once) })).document).toEqual(once.document);
  });

  test('a damaged generated.json loses no edit', async () => {
    const read = edited(project, (document) => Object.assign(document, { gap: 25 }));
    const previous = async (path) => (path === 'generated.json' ? encode('{ "sources": 1 }') : read(path));
    const { document, notes } = await make([], { previous });
    expect(document.gap).toBe(25);
    expect(notes).toContainEqual(expect.stringContaining('generated.json was missing or damaged'));
  });

  test('edited layers follow parts that come and go, and nothing is lost unsaid', async () => {
    const previous = edited(project, (document) => {
      document.layers.shift();
      document.materials.R3.color = '#ff0000';
    });
    const next = await make([tally(STEP), tally(BOARD, (text) => text.replace('"R3"', '"R7"'))], { previous });
    const parts = next.document.layers.flatMap((layer) => layer.parts);
    expect(parts.filter((id) => /^R|foot/.test(id))).toEqual(['R1', 'R2', 'R7']);
    expect(next.notes.join()).toMatch(/the source tally-bom.csv, your material for R3/);
    expect(textIn(next, 'teardown.previous.json')).toContain('#ff0000');
  });

  test.each([
    [(d) => Object.assign(d, { version: 2 }), 'it is of version 2, and this riglab reads version 1'],
    [(d) => Object.assign(d, { acent: 1 }), 'unknown member "acent"; did you mean "accent"?'],
    [(d) => Object.assign(d.camera[2], { distance: '9' }), 'camera[2].distance must be a number'],
    [(d) => Object.assign(d.camera[2], { time: 0 }), 'camera[2].time must be later'],
    [(d) => Object.assign(d.sources[0], { id: '../x.csv' }), 'sources[0].id must be the name'],
    [(d) => Object.assign(d.materials.shell, { finish: 'wood' }), 'materials.shell.finish must be one of'],
    [(d) => Object.assign(d.labels[1], { part: 'lid' }), 'labels[1].part is "lid", which is not a part'],
    [(d) => Object.assign(d.film.dimensions, { to: 1 }), 'film.dimensions.to must not be before'],
    [(d) => d.layers[1].parts.push('shell'), 'lists "shell" a second time'],
  ])('a bad edit is refused with $1', async (edit, message) => {
    await expect(readProject(edited(project, edit), { THREE })).rejects.toThrow(message);
  });

  test('edits that spoil the film are named', async () => {
    const spoil = (document) => {
      Object.assign(document.camera[0], { target: [0, 2.5, 0], distance: 0.1 });
      document.labels[0].to = document.labels[0].from + 1;
      document.film.close = document.film.open + 1;
    };
    const notices = timelineOf(await readProject(edited(project, spoil), { THREE })).check();
    expect(notices.map(({ code }) => code)).toEqual(['CAMERA_IN_SOLID', 'READING_TIME', 'CLOSES_EARLY']);
    expect(notices[0].message).toContain('"steel-base" at 0 s');
  });
});

describe('the deployable', () => {
  test('loads from a URL, opens, closes and carries its data', async () => {
    const host = await serveFolder(EXAMPLE);
    const cues = [];
    const rig = await loadTeardown(`${host.url}teardown.json`, { THREE, playSound: (cue) => cues.push(cue) }).finally(
      host.close,
    );
    const size = () => new THREE.Box3().setFromObject(rig.root, true).getSize(new THREE.Vector3()).toArray();
    expect([rig.kind, rig.clip(), Object.keys(rig.clips)]).toEqual(['teardown', 'open', ['open', 'close']]);
    expect(validateDeployable(rig)).toEqual([]);
    const closed = size();
    expect(closed.map((metres) => Math.round(metres * 1e4) / 10)).toEqual([92, 24, 52]);
    rig.setTime('open', 99);
    expect(size()[1]).toBeGreaterThan(0.1);
    rig.play('close');
    while (rig.update(0.1));
    expect(size()).toEqual(closed);
    expect(cues).toHaveLength(7);
    const { data } = rig.parts.find(({ name }) => name === 'SW2');
    expect(data).toMatchObject({ title: 'Switch', count: 6, rows: expect.arrayContaining([['Value', 'Linear']]) });
    expect(rig.root.getObjectByName('front face').material.map.isTexture).toBe(true);
    rig.dispose();
  });

  test("the film's leaders end on the parts as the player poses them", () => {
    const timeline = timelineOf(project);
    const rig = createTeardown(project, { THREE, scale: 1, paint: false });
    for (const { id, from, to } of project.document.labels) {
      const frame = timeline.at((from + to) / 2);
      rig.setTime(frame.clip, frame.clipTime);
      rig.root.updateMatrixWorld();
      const { anchor, part } = label(frame, id);
      const eye = new THREE.Vector3(...frame.eye);
      const [hit] = new THREE.Raycaster(eye, new THREE.Vector3(...anchor).sub(eye).normalize()).intersectObject(
        rig.root,
      );
      expect(rig.partOf(hit.object).name).toBe(part);
      expect(hit.point.distanceTo(new THREE.Vector3(...anchor))).toBeLessThan(0.01);
    }
    expect(timeline.at(19).dimensions.map(({ text }) => text)).toEqual(sizes(project));
    // The feet stay down, and sixteen parts ride on the board.
    expect(timeline.events.filter(({ type }) => type === 'land')).toHaveLength(46 - 4 - 16);
  });

  test('a project of version 1 opens', async () => {
    const rig = await loadTeardown(folderReader(join(FIXTURES, 'v1')), { THREE });
    const sized = rig.parts.map(({ data }) => data.rows[0][1]);
    expect(sized).toEqual(['50.8 × 25.4 × 6.35 mm', '25.4 × 12.7 × 3.18 mm']);
    expect(rig.duration('open')).toBe(1.5);
  });

  test('a project of version 1 runs again with no kernel, and keeps an edit', async () => {
    const read = folderReader(join(FIXTURES, 'v1'));
    const text = readFileSync(join(FIXTURES, 'v1', 'teardown.json'), 'utf8').replace('"gap": 12.7', '"gap": 20');
    const previous = async (path) => (path === 'teardown.json' ? encode(text) : read(path));
    const { document, notes } = await make([], { previous, kernel: null });
    const { sources, layers, materials } = JSON.parse(text);
    expect(document).toMatchObject({ gap: 20, sources, layers, materials });
    expect(notes).toEqual([]);
  });
});
