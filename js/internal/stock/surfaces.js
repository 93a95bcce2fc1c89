const { abs, floor, imul, max, min, sqrt } = Math;

/** @typedef {(a: number, b: number, c: number) => number} Ternary */
/** @type {Ternary} */
const mix = (a, b, t) => a + (b - a) * t;
/** @type {Ternary} */
const ramp = (low, high, x) => max(0, min(1, (x - low) / (high - low)));
/** @type {Ternary} */
const rgb = (r, g, b) => min(r * 255, 255) | (min(g * 255, 255) << 8) | (min(b * 255, 255) << 16) | (255 << 24);
const offGrid = (x = 0) => abs(x - floor(x + 0.5));

function random(x = 0, y = 0) {
  const n = imul(x + 7, 374761393) ^ imul(y + 3, 668265263);
  return (imul(n ^ (n >>> 13), 1274126177) >>> 8) / 2 ** 24;
}

/** One row of tiling value noise. */
function noiseRow(size = 0, v = 0, columns = 1, rows = columns) {
  const row = new Float32Array(size);
  const y = floor(v * rows);
  const step = size / columns;
  for (let cell = 0, left = 0; cell <= columns; cell++) {
    const right = mix(random(cell % columns, y), random(cell % columns, (y + 1) % rows), v * rows - y);
    for (let i = 0; cell && i < step; i++) row[(cell - 1) * step + i] = left + ((right - left) * i) / step;
    left = right;
  }
  return row;
}

/**
 * An image painted from the top down when its pixels are first read, which an audit never does.
 * @param {number} size
 * @param {(row: Int32Array, v: number, noise: (columns: number, rows?: number) => Float32Array) => void} paintRow
 */
function lazyImage(size, paintRow) {
  /** @type {Uint8Array} */
  let pixels;
  return {
    width: size,
    height: size,
    get data() {
      if (pixels) return pixels;
      pixels = new Uint8Array(size * size * 4);
      for (let y = size; y--; ) {
        const v = (y + 0.5) / size;
        paintRow(new Int32Array(pixels.buffer, y * size * 4, size), v, (...cells) => noiseRow(size, v, ...cells));
      }
      return pixels;
    },
  };
}

const drips = new Float32Array(512);

// Two riveted panels, nearly white so that any tint shows.
export const plate = lazyImage(512, (row, v, noise) => {
  const [cloud, blotch, grit, brush] = [noise(8), noise(32), noise(128), noise(4, 512)];
  const rise = ((v * 8) % 1) / 8 - 0.0625;
  const rim = offGrid(v);
  for (let x = 0; x < 512; x++) {
    const edge = min(x & 255, -x & 255) / 512;
    const seam = min(edge, rim);
    const rivet = sqrt((edge - 0.035) ** 2 + rise ** 2) / 0.011;
    const scratch = random(x >> 6, (v * 512 + (x & 63) * (((x >> 6) % 3) - 0.8) * 0.3) | 0) > 0.975 ? blotch[x] : 0;
    let grey = 0.73 + 0.08 * brush[x] + 0.08 * cloud[x] + 0.05 * (x >> 8) + 0.22 * scratch;
    if (seam < 0.05) grey *= mix(0.35, 1, ramp(0.001, 0.005, seam)) * (0.85 + 3 * seam);
    if (rivet < 1.5) grey *= rivet < 1 ? 1.1 + rise * 22 : rivet - 0.5;

    const rust = ramp(0.72, 0.86, 0.62 * cloud[x] + 0.22 * blotch[x] + 0.12 * grit[x] + max(0, 0.1 - 2 * seam));
    if (rust || drips[x]) drips[x] = max(rust, drips[x] * (0.955 + 0.04 * random(x >> 2)) - 0.001);
    const stain = max(rust * (0.6 + 0.4 * grit[x]), 0.6 * drips[x]);
    row[x] = rgb(grey * (1 - 0.14 * stain), grey * (1 - 0.5 * stain), grey * (1 - 0.72 * stain));
  }
});

// Covers v from 0 to 2. Cylinders stretch the lower half around a band, so its chevrons are
// shallow; long faces show the upper half unstretched.
export const hazard = lazyImage(256, (row, v, noise) => {
  const [dirt, grit] = [noise(16, 32), noise(128, 256)];
  const slant = v < 0.5 ? 2 * abs(v - 0.25) : 12 * abs(v - 0.75) - 2.5;
  const blur = v < 0.5 ? 0.015 : 0.04;
  for (let x = 0; x < 256; x++) {
    const yellow = ramp(0.25 - blur, 0.25 + blur, offGrid((x * 6) / 256 + slant));
    const chip = ramp(0.72, 0.85, 0.65 * dirt[x] + 0.35 * grit[x]);
    const tone = (paint = 0) => mix(mix(0.12, paint, yellow), 0.38, chip) * (1 - 0.2 * dirt[x]);
    row[x] = rgb(tone(0.97), tone(0.75), tone(0.1));
  }
});

export const grating = lazyImage(128, (row, v, noise) => {
  noise(16).forEach((wear, x) => {
    const grey = x % 8 < 3 || offGrid(v * 8) < 0.07 ? 0.7 + 0.3 * wear : 0.12;
    row[x] = rgb(grey, grey, grey);
  });
});

export const soil = lazyImage(256, (row, _v, noise) => {
  const [damp, clods, grit] = [noise(8), noise(32), noise(128)];
  for (let x = 0; x < 256; x++) {
    const grey = 0.62 + 0.12 * damp[x] + 0.12 * clods[x] + 0.2 * grit[x] ** 2;
    row[x] = rgb(grey, grey, grey);
  }
});
