// Tally's mechanical parts, in millimetres with z up.

const corners = (x, y) => [
  [-x, -y],
  [x, -y],
  [-x, y],
  [x, y],
];
export const SCREWS = corners(39, 19);
export const KEYS = [-26, -9, 8].flatMap((x) => [
  [x, 8.5],
  [x, -8.5],
]);
export const DIAL = [30, 0];

const round = (diameter) => [diameter, diameter, diameter / 2];
const OUTLINE = [92, 52, 9];
const screwHoles = SCREWS.map((at) => ({ size: round(2.2), at }));
const KEYCAP = {
  size: [16, 16, 3.4],
  levels: [
    [14.6, 0.3],
    [14.9, 0],
    [16, 0],
    [20.4, 1.3],
    [20.9, 1.7],
    [21.1, 2.4],
  ],
};

export const PARTS = [
  {
    name: 'Rubber foot',
    color: '#2c2d30',
    size: round(9),
    levels: [
      [-1.6, 1],
      [-1, 0.2],
      [0, 0],
    ],
    places: corners(31, 15),
  },
  {
    name: 'Steel base',
    color: '#8d9096',
    size: OUTLINE,
    levels: [
      [0, 0.8],
      [0.8, 0],
      [2, 0],
    ],
    holes: screwHoles,
  },
  {
    name: 'Shell',
    color: '#e9e4d8',
    size: OUTLINE,
    levels: [
      [2, 0.3],
      [2.3, 0],
      [10.7, 0],
      [11, 0.3],
    ],
    holes: [{ size: [87, 47, 6.5] }],
  },
  {
    name: 'Brass standoff',
    color: '#d9b25f',
    size: round(4.6),
    levels: [
      [2, 0],
      [6, 0],
    ],
    holes: [{ size: round(2) }],
    places: SCREWS,
  },
  {
    name: 'Coin cell',
    color: '#d5d7da',
    size: round(20),
    levels: [
      [2, 0.3],
      [2.3, 0],
      [4.6, 0],
      [4.6, 1],
      [5.2, 1.3],
    ],
    places: [[4, 0]],
  },
  {
    name: 'Switch',
    color: '#3a3c41',
    size: [12.6, 12.6, 4.6],
    levels: [
      [7.6, 0],
      [12.6, 0],
      [13.4, 0.8],
      [13.4, 4],
      [14.6, 4],
    ],
    places: KEYS,
  },
  {
    name: 'Aluminium plate',
    color: '#cfd2d6',
    size: OUTLINE,
    levels: [
      [11, 0],
      [12, 0],
      [12.6, 0.6],
    ],
    holes: [...screwHoles, ...KEYS.map((at) => ({ size: [13, 13, 4.6], at })), { size: round(8.2), at: DIAL }],
  },
  {
    name: 'Screw',
    color: '#55575c',
    size: round(4.2),
    levels: [
      [3, 1.1],
      [12.6, 1.1],
      [12.6, 0],
      [13.3, 0],
      [13.7, 0.5],
    ],
    holes: [{ size: [1.2, 1.2, 0.15] }],
    places: SCREWS,
  },
  { name: 'Keycap', color: '#f1ede3', ...KEYCAP, places: KEYS.slice(0, -1) },
  { name: 'Keycap', color: '#ff6b3d', ...KEYCAP, places: KEYS.slice(-1) },
  {
    name: 'Brass dial',
    color: '#e0bb72',
    size: round(22),
    levels: [
      [10, 7],
      [13.2, 7],
      [13.2, 0.4],
      [13.6, 0],
      [17, 0],
      [17.4, 0.4],
      [17.8, 0],
      [21.4, 0],
      [22.4, 1],
    ],
    places: [DIAL],
  },
];
