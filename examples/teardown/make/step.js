// Writes a STEP assembly of solids whose sections are rounded rectangles, which includes circles.

const real = (value) => `${Number(value.toFixed(9))}`.replace(/^-?\d+$/, '$&.');
const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const CORNERS = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
const COMPASS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

function createEntities() {
  const lines = [];
  const known = new Map();
  const add = (text) => `#${lines.push(`#${lines.length + 1}=${text};`)}`;
  const shared = (text) => known.get(text) ?? known.set(text, add(text)).get(text);
  const point = (at) => shared(`CARTESIAN_POINT('',(${at.map(real)}))`);
  const direction = (along) => shared(`DIRECTION('',(${along.map((value) => real(value / Math.hypot(...along)))}))`);
  const frame = (at, z = [0, 0, 1], x = [1, 0, 0]) =>
    add(`AXIS2_PLACEMENT_3D('',${point(at)},${direction(z)},${direction(x)})`);
  const line = (from, to) => add(`LINE('',${point(from)},${shared(`VECTOR('',${direction(minus(to, from))},1.)`)})`);
  return { lines, add, point, frame, line };
}

const flag = (value) => (value ? '.T.' : '.F.');

/** The arcs and lines of an outline at one height, anticlockwise. */
function ringOf({ add, point, frame, line }, { size: [width, depth, corner], at: [x, y] = [0, 0] }, [z, inset]) {
  const radius = corner - inset;
  const sides = CORNERS.flatMap(([east, north], quarter) => {
    const centre = [x + east * (width / 2 - corner), y + north * (depth / 2 - corner), z];
    const on = ([cos, sin]) => [centre[0] + radius * cos, centre[1] + radius * sin, z];
    const straight = (quarter % 2 === 0 ? width : depth) > 2 * corner;
    return [{ start: on(COMPASS[quarter]), centre }, ...(straight ? [{ start: on(COMPASS[(quarter + 1) % 4]) }] : [])];
  });
  for (const side of sides) side.vertex = add(`VERTEX_POINT('',${point(side.start)})`);
  for (const [index, side] of sides.entries()) {
    const next = sides[(index + 1) % sides.length];
    const curve = side.centre ? add(`CIRCLE('',${frame(side.centre)},${real(radius)})`) : line(side.start, next.start);
    side.edge = add(`EDGE_CURVE('',${side.vertex},${next.vertex},${curve},.T.)`);
  }
  return { z, radius, sides };
}

function boundOf({ add }, edges, forwards) {
  const loop = add(
    `EDGE_LOOP('',(${edges.map(([edge, sense]) => add(`ORIENTED_EDGE('',*,*,${edge},${flag(sense)})`))}))`,
  );
  return add(`FACE_BOUND('',${loop},${flag(forwards)})`);
}

function levelFace(entities, up, rings) {
  const bounds = rings.map(({ sides }, index) =>
    boundOf(
      entities,
      sides.map(({ edge }) => [edge, true]),
      up === (index === 0),
    ),
  );
  const plane = entities.add(`PLANE('',${entities.frame([0, 0, rings[0].z])})`);
  return entities.add(`ADVANCED_FACE('',(${bounds}),${plane},${flag(up)})`);
}

function wallFaces(entities, low, high, outwards) {
  const { add, frame, line } = entities;
  const growth = high.radius - low.radius;
  if (low.z === high.z) return [levelFace(entities, growth < 0, growth < 0 ? [low, high] : [high, low])];
  const risers = low.sides.map(({ vertex, start }, i) =>
    add(`EDGE_CURVE('',${vertex},${high.sides[i].vertex},${line(start, high.sides[i].start)},.T.)`),
  );
  return low.sides.map(({ start, centre, edge }, i) => {
    const next = (i + 1) % low.sides.length;
    const [a, b] = [minus(low.sides[next].start, start), minus(high.sides[i].start, start)];
    const slope = Math.atan(Math.abs(growth) / (high.z - low.z));
    let surface;
    if (!centre) surface = `PLANE('',${frame(start, [a[1] * b[2], -a[0] * b[2], a[0] * b[1] - a[1] * b[0]], a)})`;
    else if (growth === 0) surface = `CYLINDRICAL_SURFACE('',${frame(centre)},${real(low.radius)})`;
    else surface = `CONICAL_SURFACE('',${frame(centre, [0, 0, growth])},${real(low.radius)},${real(slope)})`;
    const edges = [
      [edge, true],
      [risers[next], true],
      [high.sides[i].edge, false],
      [risers[i], false],
    ];
    return add(`ADVANCED_FACE('',(${boundOf(entities, edges, outwards)}),${add(surface)},${flag(outwards)})`);
  });
}

function solidOf(entities, { name, size, levels, holes = [] }) {
  const rings = levels.map((level) => ringOf(entities, { size }, level));
  const ends = [rings[0], rings.at(-1)];
  const bores = holes.map((hole) => ends.map(({ z }) => ringOf(entities, hole, [z, 0])));
  const faces = [
    ...rings.slice(1).flatMap((ring, index) => wallFaces(entities, rings[index], ring, true)),
    ...bores.flatMap(([low, high]) => wallFaces(entities, low, high, false)),
    ...ends.map((ring, end) => levelFace(entities, end === 1, [ring, ...bores.map((bore) => bore[end])])),
  ];
  return entities.add(`MANIFOLD_SOLID_BREP('${name}',${entities.add(`CLOSED_SHELL('',(${faces}))`)})`);
}

function styleOf({ add }, solid, color) {
  const rgb = [1, 3, 5].map((at) => real(Number.parseInt(color.slice(at, at + 2), 16) / 255));
  const fill = add(`FILL_AREA_STYLE('',(${add(`FILL_AREA_STYLE_COLOUR('',${add(`COLOUR_RGB('',${rgb})`)})`)}))`);
  const side = add(`SURFACE_SIDE_STYLE('',(${add(`SURFACE_STYLE_FILL_AREA(${fill})`)}))`);
  const usage = add(`SURFACE_STYLE_USAGE(.BOTH.,${side})`);
  return add(`STYLED_ITEM('',(${add(`PRESENTATION_STYLE_ASSIGNMENT((${usage}))`)}),${solid})`);
}

/**
 * A part is `{ name, color, size: [width, depth, corner radius], levels: [[z, inset], …], holes, places }`.
 * A hole is `{ size, at }` and goes right through; a place is `[x, y]`.
 */
export function stepAssembly(title, comment, parts) {
  const entities = createEntities();
  const { add, frame } = entities;
  const application = add("APPLICATION_CONTEXT('automotive design')");
  add(`APPLICATION_PROTOCOL_DEFINITION('international standard','automotive_design',2000,${application})`);
  const units = [
    '(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))',
    '(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))',
    '(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())',
  ].map(add);
  const tolerance = add(`UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE(1.E-06),${units[0]},'','')`);
  const space = add(
    `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((${tolerance}))` +
      `GLOBAL_UNIT_ASSIGNED_CONTEXT((${units}))REPRESENTATION_CONTEXT('',''))`,
  );
  const define = (name, shape) => {
    const product = add(`PRODUCT('${name}','${name}','',(${add(`PRODUCT_CONTEXT('',${application},'mechanical')`)}))`);
    const context = add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`);
    const definition = add(
      `PRODUCT_DEFINITION('design','',${add(`PRODUCT_DEFINITION_FORMATION('','',${product})`)},${context})`,
    );
    add(`SHAPE_DEFINITION_REPRESENTATION(${add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    return definition;
  };
  const origin = frame([0, 0, 0]);
  const frames = parts.map(({ places = [[0, 0]] }) => places.map(([x, y]) => frame([x, y, 0])));
  const whole = add(`SHAPE_REPRESENTATION('',(${[origin, ...frames.flat()]}),${space})`);
  const assembly = define(title, whole);
  const styles = parts.map((part, index) => {
    const solid = solidOf(entities, part);
    const own = frame([0, 0, 0]);
    const shape = add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${own},${solid}),${space})`);
    const definition = define(part.name, shape);
    for (const place of frames[index]) {
      const use = add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('${place.slice(1)}','','',${assembly},${definition},$)`);
      const move = add(`ITEM_DEFINED_TRANSFORMATION('','',${own},${place})`);
      const relation = add(
        `(REPRESENTATION_RELATIONSHIP('','',${shape},${whole})` +
          `REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move})SHAPE_REPRESENTATION_RELATIONSHIP())`,
      );
      add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relation},${add(`PRODUCT_DEFINITION_SHAPE('','',${use})`)})`);
    }
    return styleOf(entities, solid, part.color);
  });
  add(`MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${styles}),${space})`);
  return `/* ${comment} */
ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('${title}','',('riglab'),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN { 1 0 10303 214 1 1 1 1 }'));
ENDSEC;
DATA;
${entities.lines.join('\n')}
ENDSEC;
END-ISO-10303-21;
`;
}
