import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { threadKernel } from '../../../cli/teardown/kernel.js';
import { cadBodies } from '../../../js/internal/teardown/bodies.js';
import { core } from '../../../js/internal/teardown/core.js';
import { createTeardown } from '../../../js/internal/teardown/deployable.js';
import { centreOf, merged, sizeOf, trianglesOf } from '../../../js/internal/teardown/geometry.js';
import { readProject } from '../../../js/internal/teardown/project.js';
import {
  catalogueTitle,
  componentTitle,
  findTitle,
  solidTitle,
  titleFromFile,
} from '../../../js/internal/teardown/titles.js';
import { timelineOf } from '../../../js/tools/film/timeline.js';
import { withProducts } from '../../../js/tools/teardown/step-tree.js';
import { withOpenedUp } from '../../../js/tools/teardown/sub-assemblies.js';
import { createShotPlanner } from '../../../web-lab/views/teardown/picture/shot-planner.js';
import { ROOT } from '../support/fixtures.js';
import { edited, encode, make, textIn } from './support.js';

const sizes = ({ facts }) => facts.filter(({ what }) => what.startsWith('Dimension')).map(({ text }) => text);
const codes = ({ mismatches }) => mismatches.map(({ code }) => code);
const boxOf = ({ stack }, id) => stack.parts[stack.indexOf(id)].box;
const named = ({ descriptions }) => [...new Set(descriptions.map(({ name, spec }) => `${name}: ${spec}`))];

function block(min, max) {
  const geometry = new THREE.BoxGeometry(...sizeOf({ min, max })).translate(...centreOf({ min, max }));
  const patches = [{ first: 0, count: 12, color: null }];
  return { ...trianglesOf(new THREE.Mesh(geometry)), normals: geometry.attributes.normal.array, patches };
}

/** A project from `{ file: { part: mesh } }`. The files' text only tells the kernel's stand-in which to give. */
function makeFrom(files) {
  const kernel = async (_, bytes) => {
    const parts = Object.entries(files[new TextDecoder().decode(bytes).split(';')[1]]);
    const children = parts.map(([name], index) => ({ name, meshes: [index], children: [] }));
    return { root: { name: '', meshes: [], children }, meshes: parts.map(([name, mesh]) => ({ ...mesh, name })) };
  };
  const inputs = Object.keys(files).map((name) => ({ name, bytes: encode(`ISO-10303-21;${name};END-ISO-10303-21;`) }));
  return make(inputs, { kernel });
}

describe('several CAD files', () => {
  const base = { Base: block([0, 0, 0], [60, 40, 12]) };

  test('a plate saved from its own origin goes on top, and counts in the size until it is moved by hand', async () => {
    const project = await makeFrom({ 'top.step': { Top: block([0, 0, 0], [60, 40, 1.5]) }, 'base.step': base });
    expect(project.document.sources.map(({ placedBy }) => placedBy)).toEqual(['outline', 'origin']);
    expect([sizes(project), codes(project)]).toEqual([['60 mm', '40 mm', '13.5 mm'], []]);

    const previous = edited(project, ({ sources }) => sources[0].placement.position.fill(20, 2));
    const raised = await make([], { previous });
    expect([raised.document.sources[0].placedBy, sizes(raised)]).toEqual(['hand', ['60 mm', '40 mm']]);
  });

  test('a file that fits nowhere is laid out, reported, and leaves no overall size', async () => {
    const project = await makeFrom({ 'base.step': base, 'arm.step': { Arm: block([1, 1, 1], [30, 4, 20]) } });
    expect([sizes(project), codes(project)]).toEqual([[], ['NOT_PLACED']]);
    expect(timelineOf(project).at(project.document.film.seconds - 1).dimensions).toEqual([]);
    expect(sizeOf(boxOf(project, 'arm'))[1]).toBeCloseTo(3, 3);
    expect(codes(await readProject(edited(project), { THREE }))).toEqual(['NOT_PLACED']);
  });

  test('a file of parts side by side has no overall size, and one that repeats an assembly is left out', async () => {
    const bed = await makeFrom({ 'a.step': { ...base, Lid: block([70, 0, 0], [130, 40, 2]) } });
    expect([sizes(bed), codes(bed)]).toEqual([[], ['NOT_ASSEMBLED']]);

    const lid = { Lid: block([0, 0, 12], [60, 40, 14]) };
    const project = await makeFrom({ 'orca.step': { ...base, ...lid }, 'orca-lid.step': lid });
    expect([project.stack.parts.length, sizes(project)[2], codes(project)]).toEqual([2, '14 mm', []]);
    expect(project.notes).toEqual([expect.stringContaining('orca-lid.step is left out')]);
    expect((await readProject(edited(project), { THREE })).stack.parts).toHaveLength(2);
  });

  test('parts are named for their shape, their place or their part number', async () => {
    const parts = {
      Body1: block([0, 0, 0], [60, 40, 2]),
      STS3215_03a: block([5, 5, 2], [25, 15, 12]),
      Body2: block([35, 5, 2], [45, 17, 12]),
      Top: block([0, 0, 12], [60, 40, 15]),
    };
    const project = await makeFrom({ 'main.step': parts });
    expect(named(project)).toEqual([
      'Bottom plate: 60 × 40 × 2 mm',
      'Servo: STS3215 03a',
      'Block: 12 × 10 × 10 mm',
      'Top plate: 60 × 40 × 3 mm',
    ]);
    expect(project.facts.filter(({ file }) => file === 'teardown.json')).toEqual([]);
    expect(project.notes).toEqual([expect.stringContaining('no file names the product')]);
  });

  test('`turn` flips or turns a file where it is', async () => {
    const top = { Top: block([0, 0, 12], [60, 40, 14]), Knob: block([5, 5, 14], [9, 9, 20]) };
    const project = await makeFrom({ 'base.step': base, 'top.step': top });
    const turned = (turn) =>
      make([], { previous: edited(project, ({ sources }) => Object.assign(sources[1], { turn })) });
    const flipped = await turned([180, 0, 0]);
    expect(['knob', 'top'].map((id) => Math.round(boxOf(flipped, id).min[1]))).toEqual([12, 18]);
    expect(flipped.document.layers.map(({ parts }) => parts[0])).toEqual(['base', 'knob', 'top']);
    expect(sizeOf(boxOf(await turned([0, 90, 0]), 'top')).map(Math.round)).toEqual([40, 2, 60]);
  });
});

test('a plate with no screws goes over the hot-swap sockets of its board', async () => {
  const keys = [
    [12, 12],
    [31, 12],
    [50, 12],
    [12, 31],
  ];
  const rect = (x, y, right, down) => `(gr_rect (start ${x} ${y}) (end ${right} ${down}) (layer "Edge.Cuts"))`;
  const socket = ([x, y], index) =>
    `(footprint "keys:MX_Hotswap" (layer "F.Cu") (at ${x} ${y}) (attr smd) (property "Reference" "SW${index}")
      (pad "1" smd rect (at -7 -2.5) (size 2.5 2.5) (layers "B.Cu"))
      (pad "2" smd rect (at 6 -5) (size 2.5 2.5) (layers "B.Cu")))`;
  const track = '(segment (start 5 60) (end 50 60) (width 0.2) (layer "F.Cu"))';
  const file = (name, items) => ({
    name,
    bytes: encode(`(kicad_pcb (version 20221018) (general (thickness 1.6)) ${items.join(' ')})`),
  });
  const project = await make([
    file('pad.kicad_pcb', [rect(0, 0, 90, 70), track, ...keys.map(socket)]),
    file('plate.kicad_pcb', [rect(102, 2, 160, 41), ...keys.map(([x, y]) => rect(x + 93, y - 7, x + 107, y + 7))]),
  ]);
  const [board, plate] = ['circuit-board', 'plate'].map((id) => boxOf(project, id));
  const from = [plate.min[0] - board.min[0], plate.max[1] - board.max[1], plate.min[2] - board.min[2]];
  expect(from).toEqual([2, 5, 2].map((length) => expect.closeTo(length, 2)));
});

describe('exits', () => {
  const clamp = merged([block([0, 0, 0], [60, 40, 4]), block([0, 0, 4], [4, 40, 10]), block([0, 0, 10], [20, 40, 14])]);
  const parts = { Clamp: clamp, Slide: block([4, 10, 4], [30, 30, 10]) };

  test('the player follows the same path as the film, out and back', async () => {
    const project = await makeFrom({ 'a.step': { ...parts, Cap: block([0, 0, 14], [20, 40, 16]) } });
    expect(project.document.exits).toMatchObject([{ part: 'slide', step: -1 }]);
    expect(project.notes).toEqual([]);
    const exits = [
      ...project.document.exits,
      { part: 'cap', by: [0, 3, 9], step: -2 },
      { part: 'cap', by: [7, 0, 1], step: 1 },
    ];
    const opened = await readProject(
      edited(project, (document) => Object.assign(document, { exits })),
      { THREE },
    );
    const rig = createTeardown(opened, { THREE, scale: 1 });
    for (let time = 0; time < 10; time += 0.23) {
      rig.setTime(...(time < 5 ? ['open', time] : ['close', time - 5]));
      for (const [index, { id, box }] of opened.stack.parts.entries()) {
        const offset = core().offsetAt(opened.stack.motion.moves[index], { open: 0, close: 5 }, time);
        const expected = centreOf(box).map((value, axis) => expect.closeTo(value + offset[axis], 4));
        expect(rig.root.getObjectByName(id).position.toArray(), `${id} at ${time}`).toEqual(expected);
      }
    }
  });

  test('an order in which parts collide is reported, and an exit must name a part', async () => {
    const project = await makeFrom({ 'a.step': parts });
    const layers = ['clamp', 'slide'].map((id) => ({ id, parts: [id], spread: 0 }));
    const forced = await make([], { previous: edited(project, (d) => Object.assign(d, { layers, exits: [] })) });
    expect(forced.notes).toEqual([expect.stringContaining('"slide" passes through "clamp"')]);
    expect(textIn(forced, 'FACTS.md')).toContain('"slide" passes through "clamp"');
    const slip = edited(project, ({ exits }) => Object.assign(exits[0], { part: 'slid' }));
    await expect(readProject(slip, { THREE })).rejects.toThrow('exits[0].part is "slid", which is not a part');
  });
});

test("products below the kernel's two levels come from the STEP text, in whatever order it lists them", () => {
  let next = 0;
  const lines = [];
  const add = (entity) => lines.push(`#${++next} = ${entity} ;`) && `#${next}`;
  /** A negative count of faces is an open surface. */
  function product(name, faceCounts, children = []) {
    const formation = add(`PRODUCT_DEFINITION_FORMATION('','',${add(`PRODUCT('id','${name}','',(#0))`)})`);
    const definition = add(`PRODUCT_DEFINITION('design','',${formation},#0)`);
    const solids = faceCounts.map((n) =>
      n > 0
        ? add(`MANIFOLD_SOLID_BREP('',${add(`CLOSED_SHELL('',(${Array(n).fill('#0')}))`)})`)
        : add(`SHELL_BASED_SURFACE_MODEL('',(${add(`OPEN_SHELL('',(${Array(-n).fill('#0')}))`)}))`),
    );
    const shape = add(`SHAPE_REPRESENTATION('',(#0),#0)`);
    add(
      `SHAPE_REPRESENTATION_RELATIONSHIP('','',${shape},${add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${solids}),#0)`)})`,
    );
    add(`SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    for (const child of children) add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',${definition},${child},$)`);
    return definition;
  }
  const screw = product('Screw; #2', [], [product('SOLID', [20])]);
  product('Arm', [], [product("Ada''s servo", [6, 9]), screw, product('Bracket', [40]), screw]);
  const namesFor = (faceCounts) => {
    const meshes = faceCounts.map((faces, i) => ({ ...block([i, 0, 0], [i + 50, 9, 9]), name: '', faces }));
    const children = [[0], [1, 2, 3, 4, 5]].map((own, i) => ({ name: ['Foot', 'Arm'][i], meshes: own, children: [] }));
    const cad = withProducts({ root: { name: '', meshes: [], children }, meshes }, lines.join('\n'));
    return cadBodies({ id: 'a.step', cad }).map(({ name }) => name);
  };
  expect(namesFor([6, 41, 6, 9, 20, 20])).toEqual(['Foot', 'Bracket', "Ada's servo", 'Screw; #2', 'Screw; #2']);
  expect(namesFor([6, 7, 7, 7, 7, 7])).toEqual(['Foot', '', '', '', '', '']);
  // The kernel lists open surfaces after all the solids.
  product('Arm', [], [product('Bolt', [-2, 25]), product('Hinge', [12]), product('Pin', [-1, 30])]);
  expect(namesFor([6, 25, 12, 30, 2, 1])).toEqual(['Foot', 'Bolt', 'Hinge', 'Pin']);
});

test('a large repeated sub-assembly, and a bolt with its nut, are not one part', () => {
  const meshes = [];
  const part = (name, x, length) => {
    meshes.push({ ...block([x, 0, 0], [x + length, 5, 5]), name });
    return { name, meshes: [meshes.length - 1], children: [] };
  };
  const group = (name, ...children) => ({ name, meshes: [], children });
  const side = (x) =>
    group(
      'Side',
      part('Bracket', x, 50),
      group('Fixing', part('Bolt', x, 4), part('Nut', x + 4, 2)),
      group('Sensor', part('Can', x + 9, 4), part('Lens', x + 13, 2)),
    );
  const cad = withOpenedUp({ root: group('', group('Rig', side(0), side(50))), meshes });
  const names = ['Bracket', 'Bolt', 'Nut', 'Sensor'];
  expect(cadBodies({ id: 'a.step', cad }).map(({ name }) => name)).toEqual([...names, ...names]);
});

test('titles are words for people', () => {
  const board = (id, title = '') => ({ id, boards: { titleBlock: { title } } });
  const cad = (id, name = '') => ({ id, cad: { root: { name, children: [] } } });
  const files = [cad('Orca_PCB_Case_Top_V2.step'), board('orca-pcb-rev3.kicad_pcb', 'base board')];
  expect(findTitle(files).text).toBe('Orca');
  expect(findTitle([cad('export.step', 'Desk_lamp v12')]).text).toBe('Desk lamp');
  expect(findTitle([board('a.kicad_pcb', 'Orca main board')]).text).toBe('Orca main board');
  expect(findTitle([cad('CaseBase.step'), cad('CasePlate.step'), board('Orca.kicad_pcb')]).text).toBe('Orca');
  expect(findTitle([cad('Plug.step'), cad('Orca_Case.step'), cad('Orca_Cap.step')]).text).toBe('Orca');
  expect(findTitle([cad('20230523-usb-hub-mechanical.step')]).text).toBe('USB hub');
  const names = ['BUTTON', 'Side_short', 'CasePlate', 'L-bracket-assembly', 'HORN_DUMMY', 'ADNS-5050'];
  expect(names.map((name) => solidTitle(name, '')).join()).toBe(
    'Button,Short side,Case plate,L-bracket assembly,Horn,ADNS-5050',
  );
  expect(['17HS4401', 'SG90 bracket', '608ZZ'].map(catalogueTitle)).toEqual([
    'Stepper motor',
    undefined,
    'Ball bearing',
  ]);
  expect(componentTitle('connector', 'J1', '', 'SSD1306-0.91-OLED-4pin')).toBe('OLED display');
  expect(componentTitle('usb', 'J2', '', 'USB_C_Receptacle')).toBe('USB-C connector');
  expect(titleFromFile('CaseBase.step', 'CaseBase', [cad('CaseBase.step'), cad('Lid.step')])).toBe('Case base');
  expect(titleFromFile(files[0].id, 'Body', files)).toBe('Top case');
  expect(solidTitle('ArduinoLeonardo', '')).toBe('Arduino Leonardo');
  expect(solidTitle('Weather station mark two rain gauge', 'Weather station mark two')).toBe('Rain gauge');
  const components = [
    ['chip', 'U1', 'STM32F103'],
    ['chip', 'Q2', '2N7002'],
    ['chip', 'U3', 'LM358'],
    ['key', 'SW1', ''],
  ];
  expect(components.map((traits) => componentTitle(...traits)).join()).toBe(
    'Microcontroller,Transistor,Chip,Key switch',
  );
});

const SHARED = join(ROOT, '..', 'shared');
const full = process.env.RIGLAB_FULL && existsSync(join(SHARED, 'cases'));

describe.skipIf(!full)('with the kernel (skipped without RIGLAB_FULL and ../shared)', { timeout: 180_000 }, () => {
  const read = (paths) =>
    make(
      paths.map((path) => ({ name: basename(path), bytes: readFileSync(path) })),
      { kernel: threadKernel },
    );
  const small = (...names) => read(names.map((name) => join(SHARED, 'cases', 'cad', `${name}.step`)));

  test('a plate from its own origin', async () => {
    const project = await small('base', 'top-plate');
    expect(project.document.layers.map(({ parts }) => parts)).toEqual([['base'], ['plate']]);
    expect(sizes(project)).toEqual(['60 mm', '40 mm', '13.5 mm']);
  });

  test('a Z-up board beside a Y-up tray', async () => {
    const project = await small('board-z-up', 'tray-y-up');
    expect([codes(project), sizes(project)]).toEqual([['NOT_PLACED'], []]);
    expect(sizeOf(boxOf(project, 'board'))[1]).toBeCloseTo(1, 3);
    expect(
      named(project)
        .slice(1, 4)
        .map((text) => text.replace('2 × 1.2 × 0.8 mm', '')),
    ).toEqual(['Resistor: ×2 · ', 'Capacitor: ×3 · ', 'Ferrite bead: ']);
  });

  test.each([
    ['tilted', ['Floor: 1200 × 1200 × 5 mm', 'Sheet: ×2 · 230 × 100 × 4.6 mm']],
    ['nested', ['Foot: 100 × 60 × 5 mm', 'Bracket: 100 × 60 × 4 mm', 'Servo SG9: 20 × 18 × 10 mm']],
    ['gbk-name', ['Stand 底座: 40 × 40 × 5 mm', 'Cap: 40 × 40 × 2 mm']],
  ])('%s', async (name, expected) => expect(named(await small(name))).toEqual(expected));

  /** The shares of a 16:9 frame's width and height that the product spans while its labels are up. */
  function fillOf(project) {
    const { document, stack } = project;
    const camera = new THREE.PerspectiveCamera(30, 16 / 9);
    createShotPlanner(project, { width: 1920, height: 1080 }).aim(camera, document.labels[0].to - 1);
    const seen = new THREE.Box3();
    const point = new THREE.Vector3();
    for (const [index, { mesh }] of stack.parts.entries()) {
      const offset = new THREE.Vector3(...stack.motion.moves[index].offset);
      for (let i = 0; i < mesh.positions.length; i += 3)
        seen.expandByPoint(point.fromArray(mesh.positions, i).add(offset).project(camera));
    }
    return seen.getSize(point).multiplyScalar(0.5);
  }

  test.each([
    ['products/amazing-hand', 'Amazing Hand 底座', 1, '100 mm'],
    ['products/glasgow', 'Glasgow', 3, '14.95 mm'],
    ['products/hackpad-sacul', 'Hackpad', 2, '12.73 mm'],
    ['products/hackpad-wetzii', 'Blueprint AW', 4, '25 mm'],
    ['products/puchi-desktop', '中型プチプチキーボード', 4, '202.88 mm'],
    ['products/so101', 'SO101', 1, undefined],
    ['step/box-sides-inch.step', 'Box sides', 4, '95.25 mm'],
    ['step/puchi-handheld.stp', 'プチプチキーボードハンドヘルド中型', 5, '141.71 mm'],
    ['step/udb-c3-board.step', 'UDB C3 board', 2, '4.86 mm'],
  ])('%s', async (name, title, layers, height) => {
    const path = join(SHARED, 'data', name);
    const project = await read(name.includes('.') ? [path] : readdirSync(path).map((file) => join(path, file)));
    const { document, notes } = project;
    expect([document.title, document.layers.length, sizes(project)[2]]).toEqual([title, layers, height]);
    expect(notes.join()).not.toContain('passes through');
    expect(timelineOf(project).check()).toEqual([]);
    expect(document.labels.map((label) => label.name).join()).not.toMatch(/_|…|Part\b|Resistor|Capacitor/);
    const { x, y } = fillOf(project);
    expect(x).toBeGreaterThan(1 / 3);
    expect(y).toBeGreaterThan(1 / 2);
  });
});
