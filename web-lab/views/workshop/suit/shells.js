// The suit's modelling kit. A form is a smooth tube about the y axis, and a plate is an outline draped over one.
// A place on a form is [degrees, y], with 0° to the front (+z) and 90° to +x.
import {
  BufferGeometry,
  CatmullRomCurve3,
  Float32BufferAttribute,
  MathUtils,
  Matrix3,
  Matrix4,
  ShapeUtils,
  Vector2,
  Vector3,
} from 'three';

/** @typedef {(degrees: number, y: number) => Vector3} Surface */
/** @typedef {{ at: Surface, from: number, to: number }} Form */
/** @typedef {'shell' | 'accent' | 'metal' | 'weave' | 'glass' | 'light'} Finish */
/** @typedef {{ point: Vector3, normal: Vector3 }} Corner */
/** @typedef {ReturnType<typeof createShells>} Shells */

const SECTIONS = 48;

/**
 * @param {number[][]} rows each [y, half width, depth in front, depth behind], from the bottom up
 * @param {{ square?: number, keel?: number }} [shape] `square` is 2 for an ellipse; `keel` raises a ridge in front
 * @returns {Form}
 */
export function form(rows, { square = 2.4, keel = 0 } = {}) {
  const heights = new CatmullRomCurve3(
    rows.map(([y]) => new Vector3(0, y, 0)),
    false,
    'catmullrom',
  );
  const girths = new CatmullRomCurve3(
    rows.map(([, ...girth]) => new Vector3(...girth)),
    false,
    'catmullrom',
  );
  const [ys, sections] = [heights.getPoints(SECTIONS).map(({ y }) => y), girths.getPoints(SECTIONS)];
  const girth = new Vector3();
  /** @type {Surface} */
  function at(degrees, y) {
    let above = 1;
    while (above < SECTIONS && ys[above] < y) above++;
    girth.lerpVectors(sections[above - 1], sections[above], MathUtils.inverseLerp(ys[above - 1], ys[above], y));
    const [sin, cos] = [Math.sin(MathUtils.degToRad(degrees)), Math.cos(MathUtils.degToRad(degrees))];
    const reach = (Math.abs(sin) ** square + Math.abs(cos) ** square) ** (-1 / square);
    const ridge = cos > 0 ? keel * (1 - Math.abs(sin)) ** 1.5 : 0;
    return new Vector3(girth.x * sin * reach, y, (cos > 0 ? girth.y : girth.z) * (cos * reach + ridge));
  }
  return { at, from: rows[0][0], to: rows[rows.length - 1][0] };
}

/** @type {(surface: Surface, degrees: number, y: number, lift?: number) => Corner} */
function cornerOn(surface, degrees, y, lift = 0) {
  // From one side only, so that a keel keeps its edge.
  const around = surface(degrees + 0.6, y).sub(surface(degrees + 0.01, y));
  const normal = around.cross(surface(degrees, y + 0.006).sub(surface(degrees, y - 0.006))).normalize();
  return { point: surface(degrees, y).addScaledVector(normal, lift), normal };
}

/** Gathers one part's triangles by finish. */
export function createShells() {
  /** @type {Map<Finish, number[]>} six numbers a corner */
  const finishes = new Map();
  let frames = [new Matrix4()];

  /** @type {(finish: Finish, corners: Corner[]) => void} Triangles, drawn once in each of the present frames. */
  function add(finish, corners) {
    const numbers = finishes.get(finish) ?? [];
    finishes.set(finish, numbers);
    const [point, normal] = [new Vector3(), new Vector3()];
    for (const frame of frames) {
      const turn = new Matrix3().getNormalMatrix(frame);
      for (const corner of frame.determinant() < 0 ? corners.toReversed() : corners) {
        point.copy(corner.point).applyMatrix4(frame);
        normal.copy(corner.normal).applyNormalMatrix(turn);
        numbers.push(point.x, point.y, point.z, normal.x, normal.y, normal.z);
      }
    }
  }

  /** @type {(inner: Matrix4[], draw: () => void) => void} */
  function within(inner, draw) {
    const outer = frames;
    frames = outer.flatMap((frame) => inner.map((matrix) => frame.clone().multiply(matrix)));
    draw();
    frames = outer;
  }

  /** @type {(finish: Finish, rows: Corner[][]) => void} */
  function addGrid(finish, rows) {
    const quads = rows
      .slice(1)
      .flatMap((upper, row) =>
        upper
          .slice(1)
          .flatMap((_, i) => [rows[row][i], rows[row][i + 1], upper[i + 1], rows[row][i], upper[i + 1], upper[i]]),
      );
    add(finish, quads);
  }

  /** @type {<T>(steps: number, make: (share: number) => T) => T[]} */
  const along = (steps, make) => Array.from({ length: steps + 1 }, (_, i) => make(i / steps));

  /** @type {(finish: Finish, corners: Vector2[], steps: number, top: (place: Vector2) => Corner) => void} */
  function addFace(finish, corners, steps, top) {
    for (const triangle of ShapeUtils.triangulateShape(corners, [])) {
      const [a, b, c] = triangle.map((i) => corners[i]);
      const rows = along(steps, (v) => {
        const [left, right] = [a.clone().lerp(c, v), b.clone().lerp(c, v)];
        const across = Math.round(steps * (1 - v));
        return across === 0 ? [top(c)] : along(across, (u) => top(left.clone().lerp(right, u)));
      });
      const triangles = rows.slice(1).flatMap((upper, row) =>
        upper.flatMap((corner, i) => {
          const upright = [rows[row][i], rows[row][i + 1], corner];
          return upper[i + 1] ? [...upright, corner, rows[row][i + 1], upper[i + 1]] : upright;
        }),
      );
      add(finish, triangles);
    }
  }

  /** @type {(finish: Finish, edges: Corner[][], height: number) => void} A chamfer, then a wall down to the form. */
  function addRim(finish, edges, height) {
    const bevel = Math.min(0.003, height / 2);
    const outwards = edges.map((edge) =>
      edge.map(({ normal }, i) =>
        (edge[i + 1] ?? edge[i]).point
          .clone()
          .sub((edge[i - 1] ?? edge[i]).point)
          .cross(normal)
          .normalize(),
      ),
    );
    for (const [side, edge] of edges.entries()) {
      const last = edge.length - 1;
      const [before, after] = [outwards[(side + edges.length - 1) % edges.length], outwards[(side + 1) % edges.length]];
      /** @type {(out: number, down: number, lean: number) => Corner[]} */
      const course = (out, down, lean) =>
        edge.map(({ point, normal }, i) => {
          const outward = outwards[side][i];
          const other = i === 0 ? before[last] : i === last ? after[0] : outward;
          const mitre = outward
            .clone()
            .add(other)
            .divideScalar(Math.max(0.6, 1 + outward.dot(other)));
          return {
            point: point.clone().addScaledVector(mitre, out).addScaledVector(normal, -down),
            normal: outward.clone().addScaledVector(normal, lean).normalize(),
          };
        });
      addGrid(finish, [course(bevel, bevel, 0.8), course(0, 0, 1.4)]);
      if (height > 0.005) addGrid('weave', [course(bevel, height, 0), course(bevel, bevel, 0)]);
    }
  }

  return {
    /** @type {(frame: Matrix4, draw: () => void) => void} */
    within: (frame, draw) => within([frame], draw),
    /** @param {() => void} draw also mirrored in x */
    paired: (draw) => within([new Matrix4(), new Matrix4().makeScale(-1, 1, 1)], draw),
    /**
     * @type {(finish: Finish, form: Form, span?: { degrees?: number[], ys?: number[], lift?: number, rows?: number })
     *   => void}
     */
    skin(
      finish,
      { at, from, to },
      { degrees: [left, right] = [0, 360], ys: [low, high] = [from, to], lift = 0, rows = 12 } = {},
    ) {
      const columns = Math.ceil((right - left) / 15);
      addGrid(
        finish,
        along(rows, (v) =>
          along(columns, (u) => cornerOn(at, MathUtils.lerp(left, right, u), MathUtils.lerp(low, high, v), lift)),
        ),
      );
    },
    /**
     * @type {(finish: Finish, form: Form, height: number, outline: number[]) => void} The outline is degrees, y,
     *   degrees, y…
     */
    plate(finish, { at }, height, outline) {
      const corners = outline.flatMap((degrees, i) => (i % 2 ? [] : new Vector2(degrees / 500, outline[i + 1])));
      if (ShapeUtils.isClockWise(corners)) corners.reverse();
      const spanOf = (/** @type {number[]} */ values) => Math.max(...values) - Math.min(...values);
      const size = Math.max(spanOf(corners.map(({ x }) => x)) / 0.024, spanOf(corners.map(({ y }) => y)) / 0.035);
      const steps = MathUtils.clamp(Math.ceil(size), 2, 8);
      const top = (/** @type {Vector2} */ { x, y }) => cornerOn(at, x * 500, y, height);
      addFace(finish, corners, steps, top);
      const edges = corners.map((from, i) =>
        along(steps, (u) => top(from.clone().lerp(corners[(i + 1) % corners.length], u))),
      );
      addRim(finish, edges, height);
    },
    /** @type {(finish: Finish, geometry: BufferGeometry) => void} */
    solid(finish, geometry) {
      const { position, normal } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
      const corners = Array.from({ length: position.count }, (_, i) => ({
        point: new Vector3().fromBufferAttribute(position, i),
        normal: new Vector3().fromBufferAttribute(normal, i),
      }));
      add(finish, corners);
    },
    /** One geometry, with a group for each of the finishes. */
    finish() {
      const geometry = new BufferGeometry();
      /** @type {number[][]} */
      const [positions, normals, uvs] = [[], [], []];
      for (const [index, numbers] of [...finishes.values()].entries()) {
        geometry.addGroup(positions.length / 3, numbers.length / 6, index);
        for (let i = 0; i < numbers.length; i += 6) {
          positions.push(numbers[i], numbers[i + 1], numbers[i + 2]);
          normals.push(numbers[i + 3], numbers[i + 4], numbers[i + 5]);
          uvs.push(2 * (numbers[i] + 0.7 * numbers[i + 2]), 2 * numbers[i + 1]);
        }
      }
      geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
      geometry.setAttribute('normal', new Float32BufferAttribute(normals, 3));
      geometry.setAttribute('uv', new Float32BufferAttribute(uvs, 2));
      return { geometry, finishes: [...finishes.keys()] };
    },
  };
}
