// Tally's circuit board and BOM. It is drawn to be looked at: the circuit is not a working one.
import { DIAL, KEYS, SCREWS } from './case.js';

const [WIDTH, DEPTH, CORNER] = [85, 45, 5.5];
const MCU = [27, -13.5];

// Like most real boards, it does not share the case's origin, and its y runs down the page.
const xy = ([x, y]) => `${+(150 + x).toFixed(3)} ${+(100 - y).toFixed(3)}`;
const smd = (x, y, width, depth) =>
  `smd roundrect (at ${x} ${y}) (size ${width} ${depth}) (layers "F.Cu" "F.Mask") (roundrect_rratio 0.2)`;
const drilled = (x, y, size, drill) =>
  `thru_hole circle (at ${x} ${y}) (size ${size} ${size}) (drill ${drill}) (layers "*.Cu" "*.Mask")`;
const steps = (count, pitch) => Array.from({ length: count }, (_, index) => (index - (count - 1) / 2) * pitch);
const twoPads = (x, width, depth) => [smd(-x, 0, width, depth), smd(x, 0, width, depth)];
const quad = (count, reach) =>
  steps(count, 0.5).flatMap((at) =>
    [-reach, reach].flatMap((edge) => [smd(edge, at, 0.85, 0.26), smd(at, edge, 0.26, 0.85)]),
  );

const STOCK = [
  { prefix: 'U', value: 'Radio MCU', name: 'QFN-32_5x5mm_P0.5mm', body: [5, 5], pads: quad(8, 2.5), places: [MCU] },
  { prefix: 'U', value: 'Angle sensor', name: 'QFN-16_3x3mm_P0.5mm', body: [3, 3], pads: quad(4, 1.5), places: [DIAL] },
  {
    prefix: 'Y',
    value: '32 MHz',
    name: 'Crystal_SMD_3225',
    body: [3.2, 2.5],
    pads: twoPads(1.1, 1.3, 2.6),
    places: [[33.6, -13.5]],
  },
  {
    prefix: 'C',
    value: '100 nF',
    name: 'C_0603_1608Metric',
    body: [1.6, 0.8],
    pads: twoPads(0.8, 0.9, 0.95),
    places: [
      [33.6, -10],
      [33.6, -17],
      [23, -19],
      [35, 3],
    ],
  },
  {
    prefix: 'R',
    value: '10 k',
    name: 'R_0603_1608Metric',
    body: [1.6, 0.8],
    pads: twoPads(0.8, 0.8, 0.95),
    places: [
      [23, -8.5],
      [30.5, -19],
      [35, -3],
    ],
  },
  {
    prefix: 'D',
    value: 'Warm white',
    name: 'LED_1206_3216Metric',
    body: [3.2, 1.6],
    pads: twoPads(1.4, 1.2, 1.7),
    places: KEYS.map(([x, y]) => [x, y * 2.1]),
  },
  {
    prefix: 'SW',
    value: 'Linear',
    name: 'SW_Push_Key',
    body: [12.6, 12.6],
    pads: [drilled(-3.5, 0, 2.2, 1.2), drilled(3.5, 0, 2.2, 1.2)],
    places: KEYS,
  },
  { prefix: 'H', name: 'MountingHole_2.2mm_M2_Pad', pads: [drilled(0, 0, 4.4, 2.2)], places: SCREWS },
];

const counts = {};
for (const item of STOCK) {
  counts[item.prefix] ??= 0;
  item.designators = item.places.map(() => item.prefix + ++counts[item.prefix]);
}

const font = (size) => `(effects (font (size ${size} ${size}) (thickness ${+(size * 0.15).toFixed(3)})))`;

function footprints({ name, value = '', body, pads, places, designators }) {
  const line = '(stroke (width 0.12)) (fill none)';
  const box = ([x, y], layer) =>
    `(fp_rect (start ${-x / 2} ${-y / 2}) (end ${x / 2} ${y / 2}) ${line} (layer "${layer}"))`;
  const large = body?.[0] > 10;
  const legend = large ? '0 -3.5' : `${body?.[0] === 5 ? -3.6 : 0} ${-(body?.[1] ?? 0) / 2 - 0.9}`;
  return places.map((place, index) =>
    [
      `(footprint "tally:${name}" (layer "F.Cu") (at ${xy(place)})`,
      `(fp_text reference "${designators[index]}" (at ${legend}) (layer "${body ? 'F.SilkS' : 'F.Fab'}") ${font(0.7)})`,
      `(fp_text value "${value}" (at 0 0) (layer "F.Fab") ${font(0.7)})`,
      ...(body ? [box(body, 'F.Fab')] : ['(attr exclude_from_bom)']),
      ...(large ? [box(body, 'F.SilkS')] : []),
      ...pads.map((pad, number) => `(pad "${number + 1}" ${pad})`),
    ]
      .join('\n    ')
      .concat(')'),
  );
}

function outline() {
  const turn = (quarter, [x, y]) =>
    [
      [x, y],
      [-x, y],
      [-x, -y],
      [x, -y],
    ][quarter];
  const [x, y, cut] = [WIDTH / 2, DEPTH / 2, CORNER * (1 - Math.SQRT1_2)];
  const edge = '(stroke (width 0.1)) (layer "Edge.Cuts")';
  return [0, 1, 2, 3].flatMap((quarter) => {
    const [start, mid, end] = [
      [x, y - CORNER],
      [x - cut, y - cut],
      [x - CORNER, y],
    ].map((point) => xy(turn(quarter, point)));
    const along = quarter % 2 === 0 ? [x - CORNER, y] : [x, y - CORNER];
    return [
      `(gr_arc (start ${start}) (mid ${mid}) (end ${end}) ${edge})`,
      `(gr_line (start ${xy(turn(quarter, along))}) (end ${xy(turn((quarter + 1) % 4, along))}) ${edge})`,
    ];
  });
}

const track = (layer, points) =>
  points.slice(1).map((to, i) => `(segment (start ${xy(points[i])}) (end ${xy(to)}) (width 0.2) (layer "${layer}"))`);
const via = (at) => `(via (at ${xy(at)}) (size 0.6) (drill 0.3) (layers "F.Cu" "B.Cu"))`;

function copper() {
  const [x, y] = MCU;
  // A bus between the rows of keys, in an order that lets no two lanes cross.
  const keys = [5, 3, 1, 0, 2, 4].flatMap((key, lane) => {
    const [pinY, laneY, riser] = [y - 1.25 + lane * 0.5, -1.25 + lane * 0.5, 17 + lane * 0.5];
    const [padX, padY] = [KEYS[key][0] + 3.5, KEYS[key][1]];
    const bend = [padX, laneY + Math.sign(padY) * 1.5];
    return track('F.Cu', [
      [x - 2.5, pinY],
      [riser + 2, pinY],
      [riser, pinY + 2],
      [riser, laneY - 2],
      [riser - 2, laneY],
      [padX + 1.5, laneY],
      bend,
      [padX, padY],
    ]);
  });
  const sensor = steps(4, 0.5).flatMap((at) =>
    track('F.Cu', [
      [x + at, y + 2.5],
      [x + at, -8 - at * 0.4],
      [DIAL[0] + at, -5 - at * 0.4],
      [DIAL[0] + at, -1.5],
    ]),
  );
  const crystal = [-0.25, 0.25].flatMap((at) =>
    track('F.Cu', [
      [x + 2.5, y + at],
      [32.5, y + at],
    ]),
  );
  const lights = KEYS.flatMap(([keyX, keyY], index) => {
    const [drop, rise] = [
      [keyX + 3.4, keyY * 2.1],
      [x - 1.75 + index * 0.7, y - 4.4 - (index % 2) * 0.9],
    ];
    const lane = Math.sign(keyY) * (21 - index * 0.3);
    return [
      ...track('F.Cu', [[keyX + 1.4, drop[1]], drop]),
      ...track('B.Cu', [
        drop,
        [drop[0] + Math.abs(lane - drop[1]), lane],
        [rise[0] - 1, lane],
        [rise[0], lane - Math.sign(keyY)],
        rise,
      ]),
      ...track('F.Cu', [rise, [x - 1.25 + index * 0.5, y - 3.4], [x - 1.25 + index * 0.5, y - 2.5]]),
      via(drop),
      via(rise),
    ];
  });
  const stitches = steps(9, 3).flatMap((at) => [via([-40.5, at]), via([40.5, at])]);
  return [...keys, ...sensor, ...crystal, ...lights, ...stitches];
}

export const BOARD = `(kicad_pcb (version 20221018) (generator riglab)
  (general (thickness 1.6))
  (title_block (title "Tally") (rev "A") (company "riglab"))
  (layers (0 "F.Cu" signal) (31 "B.Cu" signal) (37 "F.SilkS" user) (44 "Edge.Cuts" user) (49 "F.Fab" user))
  (setup (stackup (layer "F.Mask" (type "Top Solder Mask") (color "Green")) (copper_finish "ENIG")))
  ${[...STOCK.flatMap(footprints), ...outline(), ...copper()].join('\n  ')}
  (gr_text "TALLY" (at ${xy([28, 13])}) (layer "F.SilkS") ${font(3)})
  (gr_circle (center ${xy(DIAL)}) (end ${xy([DIAL[0] + 7.5, 0])}) (stroke (width 0.15)) (fill none) (layer "F.SilkS"))
)
`;

export const BOM = [
  'Reference,Value,Footprint,Qty',
  ...STOCK.filter(({ value }) => value).map(
    ({ designators, value, name }) => `"${designators}",${value},${name},${designators.length}`,
  ),
  '',
].join('\n');
