// Fleets as WebGL draws them, against single rigs, on each supported three.js.
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, serveFolder } from './support/browser.js';
import { ROOT } from './support/fixtures.js';

/** Runs in the page, and gives the tests there `compare` and `newField`. */
async function openStudio(threePackage) {
  // Out of the test runner's sight, which would rewrite the import for Node.
  const load = new Function('url', 'return import(url)');
  const THREE = await load(`/node_modules/${threePackage}/build/three.module.js`);
  const { ch, createRig, seq } = await load('/js/contract.js');
  const { createFleet } = await load('/js/fleet.js');
  const SIZE = 128;
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;

  /** A base, a mast, two lopsided wings that mirror each other, and a lamp that alone is red. */
  function factory() {
    const root = new THREE.Group();
    const paint = new THREE.MeshPhongMaterial({ color: 0x0080ff, specular: 0 });
    const glow = new THREE.MeshPhongMaterial({ color: 0, specular: 0, emissive: 0xff0000 });
    const parts = [];
    function add(name, parent, geometry, y, material = paint) {
      const object = Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true });
      object.position.y = y;
      parent.add(object);
      parts.push({ name, group: name, index: 0, object, explode: [0, 1, 0] });
      return object;
    }
    const mast = add(
      'mast',
      add('base', root, new THREE.BoxGeometry(1.2, 0.6, 1.2), 0.3),
      new THREE.BoxGeometry(0.4, 1.4, 0.4),
      1,
    );
    const wing = new THREE.ConeGeometry(0.4, 1, 3).rotateZ(-1).translate(0.7, 0, 0.1);
    add('right', mast, wing, 0);
    add('left', mast, wing, 0).scale.x = -1;
    add('lamp', mast, new THREE.BoxGeometry(0.6, 0.6, 0.6), 1, glow);
    const clips = Object.entries({
      deploy: [
        seq('rise', 'mast', 0, 1, [ch('position.y', -0.5, 1), ch('rotation.y', 2, 0)]),
        seq('light', 'lamp', 0.4, 0.6, [ch('position.y', 0.5, 1)], { appear: true }),
      ],
      retract: [seq('sink', 'mast', 0, 1, [ch('position.y', 1, -2)], { vanish: true })],
      destroyed: [seq('topple', 'mast', 0, 1, [ch('rotation.z', 0, 0.5)])],
    }).map(([name, sequences]) => [name, { name, sequences }]);
    function fx({ clock, clip }) {
      glow.emissiveIntensity = clip === 'destroyed' ? 0 : 0.6 + 0.3 * Math.sin(clock);
    }
    return createRig({ name: 'beacon', root, parts, clips: Object.fromEntries(clips), fx });
  }

  /** A fleet's interface, over a rig for each unit. */
  function singleRigs() {
    const [root, rigs] = [new THREE.Group(), []];
    return {
      root,
      spawn(matrix) {
        const [rig, holder] = [factory(), new THREE.Group()];
        const setMatrix = (to) => to.decompose(holder.position, holder.quaternion, holder.scale);
        setMatrix(matrix);
        root.add(holder.add(rig.root));
        rigs.push(rig);
        return { ...rig, setMatrix, remove: () => root.remove(holder) };
      },
      update: (dt) => rigs.map((rig) => rig.update(dt)),
    };
  }

  function newField(fleet = createFleet({ THREE, factory, capacity: 64 })) {
    const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 1.5), { castShadow: true });
    sun.position.set(-6, 8, 5);
    sun.shadow.mapSize.set(256, 256);
    Object.assign(sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8 });
    const ground = new THREE.Mesh(
      new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
      new THREE.MeshPhongMaterial({ color: 0x008000, specular: 0 }),
    );
    ground.receiveShadow = true;
    const scene = new THREE.Scene().add(sun, ground, fleet.root);
    const camera = new THREE.PerspectiveCamera(45, 1, 1, 50);
    function lookAt(x, z) {
      camera.position.set(x, 8, z + 11);
      camera.lookAt(x, 0, z);
    }
    lookAt(0, 0);
    const at = (x, z, turn = 0) => new THREE.Matrix4().makeRotationY(turn).setPosition(x, 0, z);
    function draw() {
      renderer.render(scene, camera);
      const [gl, pixels] = [renderer.getContext(), new Uint8Array(SIZE * SIZE * 4)];
      gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels;
    }
    return {
      fleet,
      sun,
      ground,
      at,
      lookAt,
      draw,
      /** Six units in two ranks, each turned its own way and at its own point of `deploy`. */
      squad: () =>
        Array.from({ length: 6 }, (_, i) => {
          const unit = fleet.spawn(at(3 * (i % 3) - 3, i < 3 ? -2 : 2, 0.4 * i));
          unit.setTime('deploy', 0.15 * i + 0.1);
          return unit;
        }),
      deployedAt(x, z) {
        const unit = fleet.spawn(at(x, z));
        unit.setTime('deploy', 1);
        return unit;
      },
      drawCalls: () => draw() && renderer.info.render.calls,
      /** The brightest red in the left and right halves of the picture. */
      lamps() {
        const [pixels, reds] = [draw(), [0, 0]];
        for (let i = 0; i < SIZE * SIZE; i++) {
          const half = Number(i % SIZE >= SIZE / 2);
          reds[half] = Math.max(reds[half], pixels[4 * i]);
        }
        return reds;
      },
    };
  }

  function pixelsApart(a, b) {
    let count = 0;
    for (let i = 0; i < a.length; i += 4) count += [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 6);
    return count;
  }

  /** Draws a squad, changes it and draws it again, as a fleet and as single rigs. */
  function compare(change) {
    const [fleet, singles] = [newField(), newField(singleRigs())].map((field) => {
      const units = field.squad();
      field.fleet.update(0);
      const before = field.draw();
      change({ ...field, units });
      return { before, after: field.draw() };
    });
    return {
      wrong: Math.max(pixelsApart(fleet.before, singles.before), pixelsApart(fleet.after, singles.after)),
      changed: pixelsApart(singles.before, singles.after),
    };
  }
  Object.assign(window, { compare, newField });
}

const CHANGES = {
  'mid-deploy': ({ fleet, units }) => {
    for (const unit of units) unit.play('deploy', { from: unit.time() });
    fleet.update(0.3);
  },
  'with its shadows, and without': ({ sun }) => {
    sun.castShadow = false;
  },
  'with its mirrored mesh, and without': ({ units }) => {
    for (const unit of units) unit.setPartEnabled('left', false);
  },
  'under a moved root': ({ fleet: { root } }) => {
    root.position.set(1, 0.5, -1);
    root.rotation.y = 0.7;
    root.scale.setScalar(0.8);
  },
  'after removing a middle unit': ({ units }) => units[2].remove(),
  'after spawning another': ({ fleet, deployedAt }) => {
    deployedAt(0, 4.5);
    fleet.update(0);
  },
  'after several updates between two renders': ({ fleet, units, at }) => {
    for (const index of [3, 0, 5]) {
      units[index].play('deploy', { from: 0.9 });
      fleet.update(0.2);
    }
    units[1].setMatrix(at(0, -5));
    fleet.update(0.1);
  },
  'after one wreck is restored and another unit destroyed': ({ fleet, units, draw }) => {
    units[5].setTime('destroyed', 1);
    draw();
    units[5].setTime('deploy', 1);
    draw();
    units[3].setTime('destroyed', 1);
    fleet.update(0);
  },
};

/** Instance matrices are single precision, so an edge may fall on the other side of a pixel's centre. */
const STRAY_PIXELS = 4;

let browser;
let host;
beforeAll(async () => {
  [browser, host] = await Promise.all([launchChromium(), serveFolder(ROOT)]);
});
afterAll(async () => {
  await browser?.close();
  host?.close();
});

describe.each([
  ['three-r137', false],
  ['three-r150', false],
  ['three-r170', true],
  ['three', true],
])('%s', (threePackage, cullsInstances) => {
  const complaints = [];
  let page;
  beforeAll(async () => {
    page = await browser.newPage();
    page.on(
      'console',
      (message) => /GL_INVALID|INVALID_|THREE\.WebGLProgram/.test(message.text()) && complaints.push(message.text()),
    );
    await page.goto(`${host.url}LICENSE`);
    await page.evaluate(openStudio, threePackage);
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(() => page?.close());

  test.each(Object.entries(CHANGES))('a fleet looks like single rigs %s', async (_, change) => {
    const { wrong, changed } = await page.evaluate(`compare(${change})`);
    expect(changed).toBeGreaterThan(10 * STRAY_PIXELS);
    expect(wrong).toBeLessThanOrEqual(STRAY_PIXELS);
  });

  test('draw calls do not grow with the count', async () => {
    const [none, one, many] = await page.evaluate(() =>
      [0, 1, 60].map((count) => {
        const field = newField();
        for (let i = 0; i < count; i++) field.deployedAt(i % 8, -Math.floor(i / 8));
        return field.drawCalls();
      }),
    );
    expect(one).toBeGreaterThan(none);
    expect(many).toBe(one);
  });

  test('a unit far from the origin is drawn while in view, whether spawned or moved there', async () => {
    const pictures = await page.evaluate(() => {
      const field = newField();
      const unit = field.deployedAt(502, -300);
      field.lookAt(500, -300);
      const spawned = field.lamps();
      unit.setMatrix(field.at(-902, 40));
      field.lookAt(-900, 40);
      return [spawned, field.lamps()];
    });
    expect(pictures.map((reds) => reds.map((red) => red > 100))).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  test.runIf(cullsInstances)('a fleet out of view draws nothing', async () => {
    const [away, towards] = await page.evaluate(() => {
      const field = newField();
      field.ground.visible = false;
      field.deployedAt(500, 0);
      field.fleet.update(0);
      const calls = field.drawCalls();
      field.lookAt(500, 0);
      return [calls, field.drawCalls()];
    });
    expect(away).toBe(0);
    expect(towards).toBeGreaterThan(0);
  });

  test('emissives pulse, and a destroyed unit goes dark beside one that glows', async () => {
    const [dim, bright, wrecked] = await page.evaluate(() => {
      const { fleet, deployedAt, lamps } = newField();
      const left = deployedAt(-3, 0);
      deployedAt(3, 0);
      function lampsAfter(dt) {
        fleet.update(dt);
        return lamps();
      }
      const pulse = [lampsAfter(0), lampsAfter(1)];
      left.play('destroyed');
      return [...pulse, lampsAfter(0)];
    });
    expect(bright[0]).toBeGreaterThan(dim[0] + 20);
    expect(bright[1]).toBe(bright[0]);
    expect(wrecked[0]).toBeLessThan(10);
    expect(wrecked[1]).toBe(bright[1]);
  });
});
