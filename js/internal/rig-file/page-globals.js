import { inertCanvas } from '../inert-canvas.js';

/** Stands in, where there is no page, for the globals that rig files paint their own textures with. */
export function providePageGlobals() {
  const canvas = (/** @type {number} */ width = 300, /** @type {number} */ height = 150) =>
    typeof OffscreenCanvas === 'function'
      ? Object.assign(new OffscreenCanvas(width, height), { style: {} })
      : inertCanvas(width, height);
  const element = (/** @type {string} */ tag) =>
    String(tag).toLowerCase() === 'canvas' ? canvas() : { style: {}, addEventListener() {}, removeEventListener() {} };

  const standIns = {
    window: globalThis,
    self: globalThis,
    devicePixelRatio: 1,
    document: {
      createElement: element,
      createElementNS: (/** @type {string} */ _, /** @type {string} */ tag) => element(tag),
    },
    OffscreenCanvas: new Proxy(class {}, { construct: (_, [width, height]) => inertCanvas(width, height) }),
    Path2D: new Proxy(class {}, { construct: () => Object(inertCanvas().getContext('2d')) }),
    ImageData: new Proxy(class {}, {
      construct(_, args) {
        const [data, width, height] =
          typeof args[0] === 'number' ? [new Uint8ClampedArray(args[0] * args[1] * 4), ...args] : args;
        return { data, width, height: height ?? data.length / 4 / width };
      },
    }),
  };
  for (const [name, value] of Object.entries(standIns)) {
    if (!(name in globalThis)) Object.assign(globalThis, { [name]: value });
  }
}
