/** @this {unknown} */
function ignore() {
  return this; // Matrix calls chain.
}

/** @param {number} width @param {number} height */
function blankImage(width, height) {
  [width, height] = [width, height].map((size) => Math.abs(size | 0));
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/**
 * Any other member is a method that does nothing, but for `then`, which would stall an `await`.
 * @param {any} known
 */
const lenient = (known) =>
  new Proxy(known, {
    get: (_, key) => (key in known || key === 'then' || typeof key !== 'string' ? known[key] : ignore),
  });

/**
 * A canvas that takes any 2D painting code and draws nothing.
 * @returns {HTMLCanvasElement}
 */
export function inertCanvas(width = 300, height = 150) {
  /** @type {any} */
  const canvas = {
    width,
    height,
    style: {},
    isInertCanvas: true,
    getContext: (/** @type {string} */ kind) => (kind === '2d' ? context : null),
    toDataURL: () => 'data:,',
    addEventListener: ignore,
    setAttribute: ignore,
    remove: ignore,
  };
  const createStyle = () => lenient({});
  /** @type {any} */
  const context = lenient({
    canvas,
    fillStyle: '#000000',
    strokeStyle: '#000000',
    font: '10px sans-serif',
    globalAlpha: 1,
    lineWidth: 1,
    createLinearGradient: createStyle,
    createRadialGradient: createStyle,
    createConicGradient: createStyle,
    createPattern: createStyle,
    createImageData: (/** @type {any} */ w, h = w.height) => blankImage(w.width ?? w, h),
    getImageData: (_x = 0, _y = 0, w = 0, h = 0) => blankImage(w, h),
    getLineDash: () => [],
    getTransform: () => lenient({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 }),
    measureText(text = '') {
      // Follows the font, so that loops which fit text to a width end.
      const size = Number(/([\d.]+)p[xt]/.exec(context.font)?.[1] ?? 10);
      return { width: `${text}`.length * size * 0.6, actualBoundingBoxAscent: size, actualBoundingBoxDescent: 0 };
    },
  });
  return canvas;
}
